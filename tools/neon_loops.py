#!/usr/bin/env python3
"""Finds each NEON kernel's hot loop, to check it, show it or estimate its speed.

Needs Debian's llvm-19.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CPUS = ("cortex-a76", "neoverse-n1", "neoverse-v2")
ITERATIONS = 100
# NEON has no 64-bit integer multiply, a complex128 is loaded part by part, and a
# copy by table, a gather of words or a pick of spaced ones loads each by itself.
# A column of four stacked bytes is such a word.
SCALAR_KERNELS = re.compile(
    r"(product|prod|sum_square|conjugate)_\w+_uint64_uint64"
    r"|copy_table_|gather_words_|gather_stacks_uint8_|pick_spaced_"
)

KERNEL = re.compile(r"^\w+ <axial_kernel_(\w+)_neon>:\n((?:.+\n)+)", re.MULTILINE)
BRANCH = re.compile(r"(?:b|b\.\w+|cbn?z|tbn?z) .*?(\w+) <.*")
VECTOR = re.compile(r"\b(v\d+\.\d+[bhsd]|q\d+)\b")
REGISTER_BYTES = {"b": 1, "h": 2, "s": 4, "d": 8, "q": 16, "w": 4, "x": 8}


@dataclass(frozen=True)
class Loop:
    """The instructions of an innermost loop, without its branches."""

    body: list[str]

    def bytes_loaded(self) -> int:
        return sum(map(bytes_loaded, self.body))

    def vector(self) -> int:
        return sum(bool(VECTOR.search(i)) and not is_scalar(i) for i in self.body)

    def scalar(self) -> int:
        return sum(map(is_scalar, self.body))

    def is_vector_code(self) -> bool:
        return self.vector() > self.scalar()


def bytes_loaded(instruction: str) -> int:
    """What an instruction reads from memory other than the stack."""
    mnemonic, _, operands = instruction.partition(" ")
    registers, _, address = operands.rpartition(", [")
    if not mnemonic.startswith("ld") or address.startswith("sp"):
        return 0
    if not registers.startswith("{"):
        narrow = REGISTER_BYTES.get(mnemonic[-1])
        return sum(narrow or REGISTER_BYTES[r[0]] for r in registers.split(", "))
    one_lane = mnemonic.endswith("r")
    return sum(
        (1 if one_lane else int(lanes or 1)) * REGISTER_BYTES[size]
        for lanes, size in re.findall(r"\.(\d*)([bhsd])", registers)
    )


def is_scalar(instruction: str) -> bool:
    """Whether an instruction handles one element, as opposed to an address."""
    if re.match(r"(ld|st)\w+ [wxbhs]\d+.*\[(?!sp)", instruction):
        return True
    return bool(
        re.match(r"(f(?!mov)\w+|[su]cvtf) [hsdwx]\d+, [hsdwx]\d", instruction)
        or re.match(r"(ld\d|st\d|f?mov|[su]mov) .*\[\d+\]", instruction)
    )


def innermost_loops(listing: str) -> Iterator[Loop]:
    code = {
        int(address, 16): " ".join(text.partition("//")[0].split())
        for address, text in re.findall(r"^ *(\w+):(.*)", listing, re.MULTILINE)
    }
    targets = {a: int(m[1], 16) for a in code if (m := BRANCH.fullmatch(code[a]))}
    # Where a loop that was laid out apart jumps to when it ends.
    returns = {
        to
        for a, to in targets.items()
        if code[a].startswith("b ") and to < targets.get(a - 4, a) < a
    }
    for last, first in targets.items():
        inside = range(first, last, 4)
        if (
            inside
            and returns.isdisjoint(inside[1:])
            and not any(
                code[a].split()[0] in ("b", "ret") or first <= targets.get(a, -1) <= a
                for a in inside
            )
        ):
            yield Loop([code[a] for a in inside if a not in targets])


def disassemble() -> str:
    """Builds the kernels, and lists them as an ARMv8.0 CPU would read them."""
    objects = subprocess.check_output(
        [ROOT / "tools/kernel_objects", "--platforms=//third_party/toolchains:arm64"],
        text=True,
    )
    command = ["llvm-objdump-19", "-d", "--no-show-raw-insn", "--mcpu=cortex-a53"]
    return subprocess.check_output(command + objects.splitlines(), text=True)


def hot_loops(listing: str, pattern: str) -> dict[str, Loop]:
    """For each kernel, the innermost loop that reads the most in one pass."""
    return {
        name: max(innermost_loops(text), key=Loop.bytes_loaded, default=Loop([]))
        for name, text in sorted(KERNEL.findall(listing))
        if re.search(pattern, name)
    }


def cycles(loops: dict[str, Loop], cpu: str) -> list[float]:
    """llvm-mca's cycles for one pass of each loop, with its data in L1."""
    source = "".join(
        "\n".join(
            ["# LLVM-MCA-BEGIN"]
            + [re.sub(r"^(adrp \w+), .*", r"\1, 0", i) for i in loop.body]
            + ["# LLVM-MCA-END\n"]
        )
        for loop in loops.values()
    )
    command = ["llvm-mca-19", "-mtriple=aarch64", f"-mcpu={cpu}", "-all-views=false"]
    command += ["-summary-view", f"-iterations={ITERATIONS}"]
    report = subprocess.check_output(command, input=source, text=True)
    return [int(n) / ITERATIONS for n in re.findall(r"Total Cycles: +(\d+)", report)]


def check(listing: str, loops: dict[str, Loop]) -> bool:
    newer = [name for name, text in KERNEL.findall(listing) if "<unknown>" in text]
    for name in newer:
        print(f"FAILED: {name} has an instruction that ARMv8.0 lacks")
    scalar = [name for name, loop in loops.items() if not loop.is_vector_code()]
    unexpected = [name for name in scalar if not SCALAR_KERNELS.search(name)]
    for name in unexpected:
        print(f"FAILED: the hot loop of {name} is mostly scalar")
    print(f"{len(loops) - len(scalar)} of {len(loops)} NEON hot loops are vector code")
    return not newer and not unexpected


def estimate(loops: dict[str, Loop]) -> None:
    row = "{:42}{:>6}{:>7}{:>7}{:>7}" + "{:>13}" * len(CPUS)
    print("One pass of each hot loop, and llvm-mca's estimate of bytes loaded a cycle")
    print(row.format("kernel", "bytes", "instr", "scalar", "stack", *CPUS))
    estimates = zip(*(cycles(loops, cpu) for cpu in CPUS), strict=True)
    for (name, loop), times in zip(loops.items(), estimates, strict=True):
        size = loop.bytes_loaded()
        stack = sum("[sp" in i for i in loop.body)
        rates = (f"{size / time:.1f}" for time in times)
        print(row.format(name, size, len(loop.body), loop.scalar(), stack, *rates))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "estimate", "show"])
    parser.add_argument("kernels", nargs="?", default="", help="a regular expression")
    options = parser.parse_args()
    listing = disassemble()
    loops = hot_loops(listing, options.kernels)
    if not loops:
        parser.error(f"no kernel's name matches '{options.kernels}'")
    if options.action == "check":
        sys.exit(0 if check(listing, loops) else 1)
    elif options.action == "estimate":
        estimate(loops)
    else:
        for name, loop in loops.items():
            print(f"{name}:", *loop.body, sep="\n    ")


if __name__ == "__main__":
    main()

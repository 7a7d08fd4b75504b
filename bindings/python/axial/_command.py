"""The `axial` command."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from axial._model import Report, annotate, require_onnx

if TYPE_CHECKING:
    import onnx

_MAX_LOSSES = 10


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="axial")
    about = "infer the type and shape of every value in an ONNX model"
    commands = parser.add_subparsers(dest="command", required=True)
    infer = commands.add_parser("infer", help=about, description=about)
    infer.add_argument("model", type=Path)
    infer.add_argument(
        "-o", "--output", type=Path, help="save the model here, with its shapes"
    )
    infer.add_argument(
        "--input",
        action="append",
        default=[],
        metavar="NAME=2,3,height,98",
        help="replace an input's shape, and bind the names in it; may be repeated",
    )
    return parser


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """Takes several shapes after one --input too."""
    words: list[str] = []
    for word in sys.argv[1:] if argv is None else argv:
        if words[-2:-1] == ["--input"] and "=" in word and not word.startswith("-"):
            words.append("--input")
        words.append(word)
    return _parser().parse_args(words)


def _extents(text: str) -> Iterator[str]:
    """Splits at the commas that are outside parentheses and quotes."""
    depth = start = 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|[(),]', text):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "," and depth == 0:
            yield text[start : token.start()].strip()
            start = token.end()
    yield text[start:].strip()


def _shapes(options: Sequence[str]) -> dict[str, list[int | str]]:
    shapes: dict[str, list[int | str]] = {}
    for option in options:
        name, _, text = option.rpartition("=")
        extents = list(_extents(text)) if text else []
        if not name or "" in extents or name in shapes:
            raise ValueError(
                f"--input is {option!r}, but must be like NAME=2,3,height, "
                "once for each input"
            )
        shapes[name] = [int(e) if re.fullmatch("-?[0-9]+", e) else e for e in extents]
    return shapes


def _describe(info: onnx.ValueInfoProto) -> str:
    import onnx

    from axial._model_reader import SEQUENCE, UNKNOWN, read_type

    kind, code, dims, optional = read_type(info.type)
    if kind == UNKNOWN:
        return f"{info.name}: {info.type.WhichOneof('value') or 'unknown'}"
    names = {number: name for name, number in onnx.TensorProto.DataType.items()}
    words = "optional " * optional + "sequence of " * (kind == SEQUENCE)
    words += names.get(code, str(code)).lower()
    if dims is None:
        return f"{info.name}: {words} of unknown rank"
    extents = ", ".join("?" if dim is None else str(dim) for dim in dims)
    return f"{info.name}: {words} [{extents}]"


def _summary(model: onnx.ModelProto, report: Report) -> Iterator[str]:
    weights = {tensor.name for tensor in model.graph.initializer}
    yield "Inputs"
    yield from (f"  {_describe(i)}" for i in model.graph.input if i.name not in weights)
    yield "Outputs"
    yield from (f"  {_describe(o)}" for o in model.graph.output)
    # Rounded down, so that 100% means all.
    share = 1000 * report.known // report.values / 10 if report.values else 100
    yield f"Known: {report.known} of {report.values} values ({share:.1f}%)"
    yield f"New names: {len(report.new_names)}"
    if report.unknown_ops:
        yield f"Unknown ops: {', '.join(report.unknown_ops)}"
    if report.losses:
        yield "Knowledge was lost at"
    yield from (f"  {node}: {why}" for node, why in report.losses[:_MAX_LOSSES])
    if len(report.losses) > _MAX_LOSSES:
        yield f"  and {len(report.losses) - _MAX_LOSSES} more"


def _printable(line: str, encoding: str | None) -> str:
    """Keeps a model's names from breaking the line or steering the terminal."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
    return line.encode(encoding or "utf-8", "backslashreplace").decode(
        encoding or "utf-8"
    )


def _infer(arguments: argparse.Namespace) -> list[str]:
    require_onnx()
    from axial import _model_files

    shapes = _shapes(arguments.input)
    model = _model_files.load(arguments.model)
    report = annotate(model, shapes, arguments.model)
    if arguments.output:
        _model_files.save(model, arguments.model, arguments.output)
    return list(_summary(model, report))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _arguments(argv)
    try:
        lines = _infer(arguments)
    except (ImportError, MemoryError, OSError, ValueError) as error:
        line = f"axial: {arguments.model}: {str(error) or 'out of memory'}"
        print(_printable(line, sys.stderr.encoding), file=sys.stderr)
        return 1
    try:
        print(
            *(_printable(x, sys.stdout.encoding) for x in lines), sep="\n", flush=True
        )
    except BrokenPipeError:
        sys.stdout = None  # So that exiting does not flush it again.
    return 0

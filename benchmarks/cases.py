"""What is timed: an op on a shape, as a row of a table."""

import csv
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

FAMILIES = {
    "scan": ("cumsum", "cumprod", "cummax", "cummin", "logcumsumexp"),
    "reduce": (
        *("sum", "mean", "prod", "max", "min", "l1", "l2", "sum_square"),
        *("log_sum", "log_sum_exp", "all", "any"),
    ),
    "arg": ("argmax", "argmin"),
    "transpose": ("transpose",),
    "cast": ("cast",),
}
# "padded" leaves a gap after each row of the input.
FLAGS = ("conjugate", "exclusive", "indices", "last", "padded", "reverse")


def to_dtype(name: str) -> np.dtype[Any]:
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


@dataclass(frozen=True)
class Case:
    op: str
    dtype: str
    shape: tuple[int, ...]
    axes: tuple[int, ...]
    flags: tuple[str, ...] = ()
    to: str | None = None

    def __post_init__(self) -> None:
        ops = [op for family in FAMILIES.values() for op in family]
        if self.op not in ops:
            raise ValueError(f"op is {self.op!r}, but must be one of {ops}")
        if not set(self.flags) <= set(FLAGS):
            raise ValueError(f"options are {self.flags}, but must be among {FLAGS}")

    def __str__(self) -> str:
        words = [self.op, self.dtype, ",".join(map(str, self.shape))]
        if self.axes:
            words.append("@" + ",".join(map(str, self.axes)))
        return " ".join([*words, *self.flags, *([f"to={self.to}"] if self.to else [])])

    @property
    def family(self) -> str:
        return next(name for name, ops in FAMILIES.items() if self.op in ops)

    @property
    def axis(self) -> int:
        return self.axes[0]

    @property
    def input_bytes(self) -> int:
        return math.prod(self.shape) * to_dtype(self.dtype).itemsize

    @property
    def output_dtype(self) -> np.dtype[Any]:
        if self.op in ("all", "any"):
            return to_dtype("bool")
        return to_dtype(self.to or ("int64" if self.family == "arg" else self.dtype))

    @property
    def output_shape(self) -> tuple[int, ...]:
        if self.family == "transpose":
            return tuple(self.shape[axis] for axis in self.axes)
        if self.family in ("scan", "cast"):
            return self.shape
        return tuple(n for axis, n in enumerate(self.shape) if axis not in self.axes)


def parse_case(op: str, dtype: str, shape: str, axes: str, options: str = "-") -> Case:
    """Each of the last three is a list with commas, or "-" for none."""

    def split(text: str) -> list[str]:
        return [] if text == "-" else text.split(",")

    wider = [word[3:] for word in split(options) if word.startswith("to=")]
    return Case(
        op,
        dtype,
        shape=tuple(map(int, split(shape))),
        axes=tuple(map(int, split(axes))),
        flags=tuple(word for word in split(options) if not word.startswith("to=")),
        to=wider[0] if wider else None,
    )


def read_table(path: Path) -> list[Case]:
    with path.open() as table:
        return [
            parse_case(
                r["op"], r["dtype"], r["shape"], r["axes"], r.get("options", "-")
            )
            for r in csv.DictReader(table, delimiter="\t")
        ]

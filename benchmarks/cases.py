"""What is timed: an op on a shape, as a row of a table."""

import csv
import math
from dataclasses import dataclass, field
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
    "softmax": ("softmax", "log_softmax"),
    "norm": (
        "layer_norm",
        "rms_norm",
        "instance_norm",
        "group_norm",
        "lp_normalize",
        "var",
        "std",
    ),
    "topk": ("topk",),
    "sample": ("sample",),
    "index": ("gather", "gather_elements", "concat", "slice", "pad", "tile"),
}
# "padded" leaves a gap after each row of the input.
FLAGS = (
    *("conjugate", "exclusive", "indices", "last", "padded", "reverse", "smallest"),
    *("sorted", "descending", "ties", "peaked", "flat"),  # See data.make_scores.
)
# The name=value options that an op needs, and those that it may have.
REQUIRED_SETTINGS = {
    "group_norm": ("groups",),
    "topk": ("k",),
    "gather": ("count",),
    "gather_elements": ("count",),
    "concat": ("with",),
    "slice": ("range",),
    "pad": ("width",),
    "tile": ("repeats",),
}
OPTIONAL_SETTINGS = {
    "lp_normalize": ("p",),
    "sample": ("temperature", "top_k", "top_p", "min_p"),
    "gather": ("index",),
    "gather_elements": ("index",),
    "pad": ("mode",),
}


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
    settings: dict[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        ops = [op for family in FAMILIES.values() for op in family]
        if self.op not in ops:
            raise ValueError(f"op is {self.op!r}, but must be one of {ops}")
        if not set(self.flags) <= set(FLAGS):
            raise ValueError(f"options are {self.flags}, but must be among {FLAGS}")
        required = REQUIRED_SETTINGS.get(self.op, ())
        optional = OPTIONAL_SETTINGS.get(self.op, ())
        if not set(required) <= set(self.settings) <= {*required, *optional}:
            raise ValueError(
                f"settings are {list(self.settings)}, but {self.op} needs "
                f"{list(required)} and may have {list(optional)}"
            )

    def __str__(self) -> str:
        words = [self.op, self.dtype, ",".join(map(str, self.shape))]
        if self.axes:
            words.append("@" + ",".join(map(str, self.axes)))
        settings = self.settings | ({"to": self.to} if self.to else {})
        return " ".join([*words, *self.flags, *map("=".join, settings.items())])

    def integers(self, name: str) -> list[int]:
        """A setting that is a list, such as range=0:640:2."""
        return [int(word) for word in self.settings[name].split(":")]

    def integer(self, name: str) -> int:
        return int(self.settings[name])

    def shape_with(self, extent: int) -> tuple[int, ...]:
        """The shape, with another extent along the axes."""
        return tuple(extent if i in self.axes else n for i, n in enumerate(self.shape))

    @property
    def reduced_shape(self) -> tuple[int, ...]:
        return tuple(n for axis, n in enumerate(self.shape) if axis not in self.axes)

    @property
    def family(self) -> str:
        return next(name for name, ops in FAMILIES.items() if self.op in ops)

    @property
    def axis(self) -> int:
        return self.axes[0]

    @property
    def input_bytes(self) -> int:
        return math.prod(self.shape) * to_dtype(self.dtype).itemsize


def parse_case(op: str, dtype: str, shape: str, axes: str, *options: str) -> Case:
    """From `shape` on, each is a list with commas, or "-" for none."""

    def split(text: str) -> list[str]:
        return [] if text == "-" else text.split(",")

    words = [word for text in options for word in split(text)]
    settings = dict(word.split("=") for word in words if "=" in word)
    return Case(
        op,
        dtype,
        shape=tuple(map(int, split(shape))),
        axes=tuple(map(int, split(axes))),
        flags=tuple(word for word in words if "=" not in word),
        to=settings.pop("to", None),
        settings=settings,
    )


def read_table(path: Path) -> list[Case]:
    with path.open() as table:
        return [
            parse_case(
                r["op"], r["dtype"], r["shape"], r["axes"], r.get("options", "-")
            )
            for r in csv.DictReader(table, delimiter="\t")
        ]

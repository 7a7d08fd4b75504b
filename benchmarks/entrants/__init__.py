"""One module for each library in the race.

Each has VERSION, and `prepare(case, x, y, threads)`, which returns a call that
computes `case` of `x`. After the first such call, `y` holds the result. Set-up
and allocation are left out of the call wherever the library allows.
"""

import importlib
from collections.abc import Callable
from typing import Protocol, TypeAlias, cast

from benchmarks.cases import Array, Case

Call: TypeAlias = Callable[[], object]

PEERS = ("numpy", "torch", "onnxruntime", "litert")


class UnsupportedError(Exception):
    """The library has no such op, dtype or option."""


class Entrant(Protocol):
    VERSION: str

    def prepare(self, case: Case, x: Array, y: Array, threads: int) -> Call: ...


def load(name: str) -> Entrant:
    return cast(Entrant, importlib.import_module(f"{__name__}.{name}"))

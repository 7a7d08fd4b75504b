"""One package for each library in the race, with a module for each family.

Each has VERSION, and `forms(case, arrays, threads)`, which yields a call for each
good way that the library has to compute `case`; the fastest enters the race. After
the first such call, `arrays.outputs` hold the result. Set-up and allocation are left
out of the call wherever the library allows.
"""

import importlib
from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias, cast

from benchmarks.cases import Case
from benchmarks.data import Operands

Call: TypeAlias = Callable[[], object]

PEERS = ("numpy", "torch", "onnxruntime", "litert")


class UnsupportedError(Exception):
    """The library has no such op, dtype or option."""


class Entrant(Protocol):
    VERSION: str

    def forms(self, case: Case, arrays: Operands, threads: int) -> Iterator[Call]: ...


def load(name: str) -> Entrant:
    return cast(Entrant, importlib.import_module(f"{__name__}.{name}"))

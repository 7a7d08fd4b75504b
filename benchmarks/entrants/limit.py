"""The memory limit: one thread of libc reading or copying as many bytes."""

import ctypes
import platform
from collections.abc import Iterator

import numpy as np

from benchmarks import rules
from benchmarks.cases import Case
from benchmarks.data import Operands, allocate
from benchmarks.entrants import Call

VERSION = " ".join(platform.libc_ver())


def forms(case: Case, arrays: Operands, threads: int) -> Iterator[Call]:
    byte = np.dtype(np.uint8)
    read, written = rules.of(case).traffic(case, arrays)
    if written:
        source, target = (allocate(((read + written) // 2,), byte) for _ in range(2))
        yield lambda: np.copyto(target, source)
    else:
        zeros = allocate((read,), byte)
        # The pointer keeps the array alive.
        start, size = zeros.ctypes.data_as(ctypes.c_void_p), ctypes.c_size_t(read)
        memchr = ctypes.CDLL(None).memchr
        yield lambda: memchr(start, 1, size)

"""The memory limit: one thread of libc reading or copying as many bytes."""

import ctypes
import platform

import numpy as np

from benchmarks.cases import Array, Case
from benchmarks.data import allocate
from benchmarks.entrants import Call

VERSION = " ".join(platform.libc_ver())


def prepare(case: Case, x: Array, y: Array, threads: int) -> Call:
    byte = np.dtype(np.uint8)
    if case.family in ("reduce", "arg"):
        zeros = allocate((x.nbytes,), byte)
        # The pointer keeps the array alive.
        start, size = zeros.ctypes.data_as(ctypes.c_void_p), ctypes.c_size_t(x.nbytes)
        memchr = ctypes.CDLL(None).memchr
        return lambda: memchr(start, 1, size)
    written = y.nbytes + (8 * y.size if "indices" in case.flags else 0)
    source, target = (allocate(((x.nbytes + written) // 2,), byte) for _ in range(2))
    return lambda: np.copyto(target, source)

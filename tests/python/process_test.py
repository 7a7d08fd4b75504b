"""Threads, fork, memory and the choice of instruction set."""

import os
import subprocess
import sys
import textwrap
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import axial

X = np.random.default_rng(0).standard_normal((96, 8200), np.float32)


def results(threads):
    arrays = [
        axial.cumsum(X, threads=threads),
        axial.cumsum(X, 0, threads=threads),
        axial.reduce(X, "sum", threads=threads),
        axial.reduce(X, "l2", 0, threads=threads),
        axial.argmax(X, 1, threads=threads),
        axial.transpose(X, threads=threads),
    ]
    return b"".join(array.tobytes() for array in arrays)


def output_of(program, **environment):
    prelude = "import axial, hashlib, numpy as np, os, resource\n"
    return subprocess.run(
        [sys.executable, "-c", prelude + textwrap.dedent(program)],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
        timeout=120,
        check=True,
    ).stdout.split()


def test_many_callers_with_many_thread_counts_get_the_same_bits():
    want = results(1)
    with ThreadPoolExecutor(4) as callers:
        assert all(callers.map(lambda n: results(n) == want, [1, 2, 3, 2**40] * 4))


def test_the_gil_is_released():
    # With so long an interval, this thread runs again only if an op lets it.
    interval, seen, overtaken = sys.getswitchinterval(), threading.Event(), []
    out = np.empty_like(X)

    def work():
        for _ in range(5000):
            axial.cumsum(X, 1, out=out)
            if seen.is_set():
                return overtaken.append(True)

    sys.setswitchinterval(600)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        seen.set()
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert overtaken


def test_a_strided_input_is_not_copied():
    tracemalloc.start()
    try:
        axial.reduce(X.T[::-2], "sum", 0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < X.nbytes / 100


def test_a_large_result_is_aligned_and_owns_its_memory():
    results = [axial.copy(X[:rows]) for rows in range(2, 20)]
    assert all(y.ctypes.data % 64 == 0 and y.flags.owndata for y in results)
    y = axial.copy(X[:4])
    for rows in (9, 1):
        y.resize((rows, X.shape[1]), refcheck=False)
        assert np.array_equal(y[:4], X[: min(rows, 4)]) and not y[4:].any()


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 has the name elsewhere")
def test_other_arrays_keep_numpys_allocator():
    name_of = np._core.multiarray.get_handler_name
    assert name_of(axial.copy(X)) != name_of(X)
    with pytest.raises(MemoryError):
        axial.copy(np.broadcast_to(np.float32(1), 1 << 56))
    assert name_of(X.copy()) == name_of(X)


def test_a_forked_child_and_its_parent_both_use_threads():
    assert output_of("""
        x = np.ones((64, 1 << 15), np.float32)
        total = lambda: int(axial.reduce(x, "sum", threads=2))
        total()
        if os.fork() == 0:
            print(total())
        else:
            print(os.wait()[1], total())
    """) == [str(1 << 21), "0", str(1 << 21)]


def test_an_idle_pool_sleeps():
    # CPU time, which other load does not add to. OpenBLAS's threads would.
    program = """
        import time
        x = np.ones((64, 1 << 12), np.float32)
        idle = 0
        for _ in range(10):
            axial.reduce(x, "sum", 1, threads=2)
            start = time.process_time()
            time.sleep(0.05)
            idle += time.process_time() - start
        print(idle / 10)
    """
    (seconds,) = output_of(program, OPENBLAS_NUM_THREADS="1")
    assert float(seconds) < 0.005


def test_running_out_of_memory_raises_memory_error():
    assert output_of("""
        x = np.ones(1 << 26, np.float32)
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + (4 << 20),) * 2)
        try:
            axial.cumsum(x)
        except MemoryError:
            # There is no room for a thread's stack either.
            print(int(axial.reduce(x, "sum", threads=2)))
    """) == [str(1 << 26)]


def test_a_cap_on_the_instruction_set_keeps_the_bits():
    program = """
        x = np.random.default_rng(0).standard_normal((33, 4099), np.float32)
        y = axial.cumsum(x, 1).tobytes() + axial.reduce(x, "sum", 1).tobytes()
        print(axial.isa(), hashlib.sha256(y).hexdigest())
    """
    isa, digest = output_of(program)
    assert isa == axial.isa()
    lowest = "neon" if isa == "neon" else "baseline"
    assert output_of(program, AXIAL_ISA="baseline") == [lowest, digest]

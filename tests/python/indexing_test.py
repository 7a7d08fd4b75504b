"""The indexing ops against NumPy."""

import re
from collections.abc import Callable

import ml_dtypes
import numpy as np
import pytest
from arrays import COMPLEXES, REALS, assert_same, sample, writable_layouts

import axial

MODES = ["constant", "edge", "reflect", "symmetric", "wrap"]
PADS = [(0, 1), (2, 9), (20, 3)]
ROWS = np.int32([[3, -4], [0, -1]])
PLACES = np.arange(3 * 4 * 7).reshape(3, 4, 7) * 5 % 36 - 18
# Each op of a (3, 4, 18) array, and NumPy's way to do it.
OPS = {
    "gather": (lambda x, **o: axial.gather(x, ROWS, 1, **o), lambda x: x.take(ROWS, 1)),
    "gather_elements": (
        lambda x, **o: axial.gather_elements(x, PLACES, -1, **o),
        lambda x: np.take_along_axis(x, PLACES, -1),
    ),
    "concat": (
        lambda x, **o: axial.concat([x, x[:, :0], x[:, ::2]], 1, **o),
        lambda x: np.concatenate([x, x[:, ::2]], 1),
    ),
    "pad": (
        lambda x, **o: axial.pad(x, PADS, "reflect", **o),
        lambda x: np.pad(x, PADS, "reflect"),
    ),
    "tile": (
        lambda x, **o: axial.tile(x, (2, 1, 3), **o),
        lambda x: np.tile(x, (2, 1, 3)),
    ),
    "copy": (axial.copy, np.copy),
}


@pytest.mark.parametrize("name", OPS)
@pytest.mark.parametrize("dtype", REALS + COMPLEXES)
def test_every_dtype(name: str, dtype: str) -> None:
    op, reference = OPS[name]
    x = sample(dtype, (3, 4, 18))
    y = op(x)
    assert_same(y, reference(x))
    assert y.flags.c_contiguous and not np.shares_memory(x, y)


@pytest.mark.parametrize("name", OPS)
@pytest.mark.parametrize("dtype", [ml_dtypes.float8_e5m2, "S3", "V16", "M8[s]"])
def test_any_plain_dtype(name: str, dtype: str) -> None:
    op, reference = OPS[name]
    size = np.dtype(dtype).itemsize
    raw = np.random.default_rng(0).integers(1, 100, (3, 4, 18 * size), np.uint8)
    x = raw.view(dtype)
    assert op(x).dtype == x.dtype
    assert op(x).tobytes() == reference(x).tobytes()


@pytest.mark.parametrize("name", OPS)
def test_layouts_and_out(name: str) -> None:
    op, reference = OPS[name]
    x = np.arange(3 * 4 * 18, dtype=np.float32).reshape(3, 4, 18)
    want = reference(x)
    for source in writable_layouts(x).values():
        for out in writable_layouts(np.zeros_like(want)).values():
            assert op(source, out=out, threads=2) is out
            assert_same(out, want)


def test_gather_takes_numbers_lists_and_batches() -> None:
    x = np.arange(24).reshape(2, 3, 4)
    assert_same(axial.gather(x, -1, 2), x[..., -1])
    assert_same(axial.gather(x, [[1], [0]]), x[[[1], [0]], ...])
    assert_same(axial.gather(x, []), x[:0])
    want = np.stack([x[0][:, [3, 0]], x[1][:, [1, 1]]])
    assert_same(axial.gather(x, [[3, 0], [1, 1]], 2, batch_dims=1), want)


def test_threads() -> None:
    x = np.arange(1 << 19, dtype=np.float32).reshape(-1, 8)
    rows = np.random.default_rng(0).integers(-len(x), len(x), len(x))
    assert_same(axial.gather(x, rows, threads=3), x[rows])
    assert_same(axial.concat([x] * 3, 1, threads=3), np.hstack([x] * 3))
    assert_same(axial.pad(x, 2, "wrap", threads=3), np.pad(x, 2, "wrap"))


def test_split() -> None:
    x = np.arange(14).reshape(2, 7)
    for sizes, cuts in [(3, [3, 6]), ([2, -1, 0], [2, 7]), ((7,), [])]:
        parts = axial.split(x, sizes, -1)
        for part, want in zip(parts, np.split(x, cuts, -1), strict=True):
            assert_same(part, want)
    assert [len(part) for part in axial.split(np.arange(6), 4)] == [2, 2, 2, 0]
    out = [np.zeros((1, 7), x.dtype), np.zeros((1, 7), x.dtype)]
    assert axial.split(x, 2, out=out)[1] is out[1]
    assert_same(axial.concat(out), x)
    many = np.arange(300).reshape(3, 100)
    assert_same(axial.concat(axial.split(many, 100, 1), 1), many)


@pytest.mark.parametrize("mode", MODES)
def test_pad_takes_numpys_forms(mode: str) -> None:
    x = np.arange(1, 7).reshape(2, 3)
    for pads in 2, (1, 7), [(1, 2)], [(0, 5), (8, 1)], np.int64([[0, 1], [2, 3]]):
        assert_same(axial.pad(x, pads, mode), np.pad(x, pads, mode), f"{pads=}")
    assert_same(
        axial.pad(x, [(0, 0), (-1, 2)], mode), np.pad(x[:, 1:], [(0, 0), (0, 2)], mode)
    )


def test_pad_values() -> None:
    assert_same(axial.pad(np.int8([7]), (1, 0), value=-5), np.int8([-5, 7]))
    assert np.signbit(axial.pad(np.float16([1]), 1, value=-0.0)[0])
    assert axial.pad(np.ones(1, ml_dtypes.bfloat16), 1, value=-np.inf)[2] == -np.inf
    assert axial.pad(np.complex64([1]), 1, value=2j)[0] == 2j


def test_tile_lines_up_ranks_as_numpy_does() -> None:
    x = np.arange(6).reshape(2, 3)
    for repeats in 2, (), (0, 2), (2, 1, 2):
        assert_same(axial.tile(x, repeats), np.tile(x, repeats))


@pytest.mark.parametrize(
    ("order", "shape", "perm"),
    [
        ("DCR", (2, 3, 3, 2, 4, 5), (0, 3, 4, 1, 5, 2)),
        ("CRD", (2, 2, 3, 3, 4, 5), (0, 1, 4, 2, 5, 3)),
    ],
)
def test_blocks(order: str, shape: tuple[int, ...], perm: tuple[int, ...]) -> None:
    deep = np.arange(720).reshape(2, 18, 4, 5)
    wide = deep.reshape(shape).transpose(perm).reshape(2, 2, 12, 15)
    for last, axes in (False, (0, 1, 2, 3)), (True, (0, 2, 3, 1)):
        a, b = deep.transpose(axes), wide.transpose(axes)
        assert_same(axial.depth_to_space(a, 3, order=order, channels_last=last), b)
        assert_same(axial.space_to_depth(b, 3, order=order, channels_last=last), a)


def test_views() -> None:
    x = np.arange(24.0).reshape(4, 6)
    view = axial.slice(x, [-1, 1], [-(2**63), 2**63 - 1], [1, 0], [-2, 1])
    assert_same(view, x[1:, ::-2])
    assert np.shares_memory(view, x) and view.flags.writeable
    assert_same(axial.slice(x, 1, 3), x[1:3])
    assert_same(axial.slice(x, -9, -20, 0, -1), x[:1])
    view = axial.expand(x[:, :1], (2, 1, 3))
    assert_same(view, np.broadcast_to(x[:, :1], (2, 4, 3)))
    assert np.shares_memory(view, x) and not view.flags.writeable


X = np.zeros((2, 3), np.uint8)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (
            lambda: axial.gather(X, [[0, 2]]),
            ValueError,
            "Gather: indices[0, 1] is 2, but must be in [-2, 1]",
        ),
        (
            lambda: axial.gather(X, [0.5]),
            TypeError,
            "Gather: indices dtype is float64, but must be int32 or int64",
        ),
        (
            lambda: axial.concat([]),
            ValueError,
            "Concat: xs has 0 entries, but must have at least 1",
        ),
        (lambda: axial.concat(X), TypeError, "but must be a list or a tuple"),
        (
            lambda: axial.concat([X, X.view(np.int8)]),
            TypeError,
            "Concat: xs[1] dtype is int8, but must be the first's dtype, uint8",
        ),
        (
            lambda: axial.concat([X, X.T]),
            ValueError,
            "Concat: xs[1] shape is [3, 2], but must have the extent 3 on axis 1",
        ),
        (lambda: axial.split(np.arange(7), 5), ValueError, "4 parts of 2 must fit"),
        (lambda: axial.split(X, []), ValueError, "the number of parts is 0"),
        (lambda: axial.split(X, 2, out=[X]), ValueError, "out has 1 entries"),
        (
            lambda: axial.split(X, 2, out=[X.copy(), X[:0]]),
            ValueError,
            "Split: out[0] shape is [2, 3], but must be [1, 3]",
        ),
        (lambda: axial.pad(X, 1, "mean"), ValueError, "Pad: mode is 'mean'"),
        (lambda: axial.pad(X, [(1, 1)] * 3), ValueError, "Pad: pads has 3 pairs"),
        (lambda: axial.pad(X, (1, 2, 3)), ValueError, "each must be (before, after)"),
        (
            lambda: axial.pad(X, 1, value=[1, 2]),
            ValueError,
            "Pad: value is [1, 2], but must be one value that uint8 can hold",
        ),
        (lambda: axial.tile(X, (2**62, 2**62)), ValueError, "overflows"),
        (lambda: axial.copy(X, out=X), ValueError, "Copy: output overlaps input"),
        (lambda: axial.slice(X, 0, 1, 0, 0), ValueError, "Slice: steps[0] is 0"),
    ],
)
def test_errors(call: Callable[[], object], error: type[Exception], text: str) -> None:
    with pytest.raises(error, match=re.escape(text)):
        call()

"""sum, mean and their kin against NumPy's functions of the same names."""

import array
import re
import tracemalloc
import warnings

import ml_dtypes
import numpy as np
import pytest
from arrays import COMPLEXES, REALS, assert_same, widen
from nodes import ROUNDS, SEED
from numpy.exceptions import AxisError

import axial

TRIALS = 40 * ROUNDS
WITH_DTYPE = ["sum", "prod", "mean"]
NAMES = [*WITH_DTYPE, "max", "min", "any", "all", "var", "std"]
OF_COMPLEX = ["sum", "mean", "any", "all"]
# NumPy does not know bfloat16 for a float, so it adds in it and casts it badly.
DTYPES = [dtype for dtype in REALS if dtype != "bfloat16"] + COMPLEXES
X = np.arange(6, dtype=np.float32).reshape(2, 3)


def draw_view(rng, dtype, values):
    """Of rank 0 to 4, with gaps, and reversed, broadcast and permuted axes."""
    shape = rng.choice([1, 2, 3, 5, 17], rng.integers(5))
    steps = rng.choice([1, 1, 2, -1, -3], len(shape))
    base = np.asarray(rng.choice(values, shape * abs(steps)))
    if np.dtype(dtype).kind == "c":
        base = np.asarray(base + 1j * rng.choice(values, base.shape))
    order = rng.choice(["=", "=", "=", ">"])
    base = base.astype(np.dtype(dtype).newbyteorder(order))
    x = base[(*(slice(None, None, step) for step in steps), ...)]
    if rng.random() < 0.15:
        x = np.broadcast_to(x, (3, *x.shape))
    return x.transpose(rng.permutation(x.ndim))


def draw_axis(rng, rank):
    axes = [int(a) - rank * int(rng.integers(2)) for a in rng.permutation(rank)]
    choices = [None, tuple(axes[: rng.integers(rank + 1)]), *axes[:1]]
    return choices[rng.integers(len(choices))]


def trials(name, dtype, values):
    rng = np.random.default_rng([SEED, *f"{name} {dtype}".encode()])
    for _ in range(TRIALS):
        x = draw_view(rng, dtype, values)
        options = {"axis": draw_axis(rng, x.ndim), "keepdims": rng.random() < 0.5}
        yield rng, x, options, f"AXIAL_TEST_SEED={SEED} {x.shape} {x.strides} {options}"


def assert_like_numpy(name, x, note="", **options):
    """NumPy gives the type, and in double precision the value of a float.

    Elements are small integers, so sums and products round only in the output.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        want = getattr(np, name)(x, **options)
        actual = getattr(axial, name)(x, **options)
        assert type(actual) is type(want), note
        assert (actual.dtype, actual.shape) == (want.dtype, want.shape), note
        if want.dtype.kind in "biu":
            return np.testing.assert_array_equal(actual, want, err_msg=note)
        cast = np.asarray(x).astype(options.pop("dtype", want.dtype))
        exact = np.asarray(getattr(np, name)(widen(cast), **options))
        eps = float(np.finfo(want.dtype).eps)
        bound = eps + 32 * min(eps, 2**-23) if name in ("var", "std", "mean") else 0
        floor = float(np.finfo(want.dtype).smallest_subnormal) if bound else 0
        np.testing.assert_allclose(
            widen(np.asarray(actual)),
            widen(exact.astype(want.dtype)),
            bound,
            floor,
            err_msg=note,
        )


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(n, d) for n in NAMES for d in DTYPES if d not in COMPLEXES or n in OF_COMPLEX],
)
def test_views_and_axes(name, dtype):
    values = {
        "prod": (1, 1, -1) if "float" in dtype else (1, -1, 3),
        "any": (0,) * 15 + (2,),
        "all": (2,) * 15 + (0,),
    }.get(name, (0, 1, 2, 5, 100) if dtype[0] == "u" else (-3, -1, 0, 1, 2, 5))
    for _, x, options, note in trials(name, dtype, values):
        assert_like_numpy(name, x, note, **options)


@pytest.mark.parametrize("name", WITH_DTYPE)
@pytest.mark.parametrize("dtype", DTYPES)
def test_any_result_dtype(name, dtype):
    # Where NumPy's own mean would wrap, or be of bools, it is not a mean.
    narrow = ["bool", "int8", "uint8", "int16", "uint16"]
    unlike = {"sum": [], "prod": COMPLEXES, "mean": narrow}[name]
    results = [result for result in DTYPES if result not in unlike]
    values = (1, 1, 1, 0) if name == "prod" else (0, 1, 2, 5)
    for rng, x, options, note in trials(name, dtype, values):
        result = str(rng.choice(results))
        assert_like_numpy(name, x, f"{note} {result}", dtype=result, **options)


@pytest.mark.parametrize("name", NAMES)
def test_takes_what_asarray_takes(name):
    class HasArray:
        def __array__(self, dtype=None, copy=None):
            return X

    for x in [
        [[1, 2], [3, 250]],
        (0.5, 2.0),
        range(1, 5),
        [X, X],
        [True, False],
        7,
        2.5,
        True,
        np.uint8(200),
        array.array("h", [3, -4]),
        memoryview(b"\x01\xff"),
        HasArray(),
    ]:
        assert_like_numpy(name, x, repr(x))


@pytest.mark.parametrize("name", NAMES)
def test_out_and_threads(name):
    x = np.random.default_rng(SEED).standard_normal((300, 700), np.float32) / 99 + 1
    for axis in (0, None):
        want = np.asarray(getattr(axial, name)(x, axis))
        out = np.zeros_like(want)
        assert getattr(axial, name)(x, axis, out=out, threads=2) is out
        assert_same(out, want)


def test_a_wider_out_stands_for_dtype():
    x = np.float32([2**24, 1, 1])
    assert axial.sum(x, out=np.empty((), np.float64)) == 2**24 + 2
    assert axial.max(x, out=np.empty((), np.float64)) == 2**24
    with pytest.raises(ValueError, match="out dtype is float16, but must be the res"):
        axial.sum(x, out=np.empty((), np.float16))


@pytest.mark.parametrize("name", NAMES)
def test_empty_inputs(name):
    x = np.zeros((3, 0, 2), np.float32)
    assert_like_numpy(name, x, axis=0)
    for axis in (1, None, (0, 1)):
        if name in ("max", "min"):
            with pytest.raises(ValueError, match="axis 1 has extent 0"):
                getattr(axial, name)(x, axis)
        else:
            assert_like_numpy(name, x, axis=axis)


@pytest.mark.parametrize("name", NAMES)
def test_bad_axes(name):
    function = getattr(axial, name)
    for axis, bad in [(2, 2), (-3, -3), ((0, 5), 5)]:
        with pytest.raises(AxisError, match=rf"^\w+: axis {bad} is out of") as raised:
            function(X, axis)
        assert (raised.value.axis, raised.value.ndim) == (bad, 2)
    with pytest.raises(ValueError, match=re.escape("axis[1] is -2, which repeats")):
        function(X, (0, -2))
    with pytest.raises(TypeError, match="axis is of type float"):
        function(X, 1.0)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("axis", [0, -1, 1, (0,)])
def test_axes_of_a_scalar(name, axis):
    try:
        getattr(np, name)(np.array(3), axis)
    except AxisError:
        with pytest.raises(AxisError):
            getattr(axial, name)(np.array(3), axis)
    else:
        assert_like_numpy(name, np.array(3), axis=axis)


@pytest.mark.parametrize(
    ("name", "x", "dtype"),
    [
        ("sum", "bool", None),
        ("sum", "uint8", None),
        ("prod", "int16", None),
        ("mean", "uint8", None),
        ("mean", "uint8", "float32"),
        ("sum", "float32", "float64"),
    ],
)
def test_a_widening_makes_no_copy(name, x, dtype):
    x = np.ones((1000, 1000), x)
    tracemalloc.start()
    try:
        getattr(axial, name)(x, 0, dtype=dtype)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < x.size / 50


def test_bfloat16_adds_in_float32():
    x = np.ones(1024, ml_dtypes.bfloat16)
    for name, want in [("sum", 1024), ("mean", 1), ("max", 1), ("var", 0)]:
        actual = getattr(axial, name)(x)
        assert type(actual) is ml_dtypes.bfloat16 and actual == want


def test_the_deliberate_differences():
    """Each row of the table in docs/python.md."""
    tenths = np.full((1 << 20, 2), 0.1, np.float32)
    assert axial.sum(tenths, 0)[0] == pytest.approx(2**20 / 10, rel=32 * 2**-24)
    assert axial.mean(np.int8([100, 100, 101]), dtype="int8") == 100
    assert np.signbit(axial.sum([-0.0]))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert np.isnan(axial.mean([])) and axial.sum([1e308, 1e308]) == np.inf
    assert type(axial.sum(X.view(np.recarray), 0)) is np.ndarray
    for x in [np.ma.array(X), X.astype(object), X.astype("m8[s]"), ["a"]]:
        with pytest.raises(TypeError, match=r"^ReduceSum: x "):
            axial.sum(x)
    for name in set(NAMES) - set(OF_COMPLEX):
        with pytest.raises(ValueError, match="complex64"):
            getattr(axial, name)(X * 1j)
    with pytest.raises(ValueError, match="overlap"):
        axial.sum(X, 0, out=X[0])


def test_axis_stands_for_axes():
    assert_same(axial.reduce(X, "sum", axis=0), X.sum(0))
    assert axial.unsqueeze(X, axis=0).shape == (1, 2, 3)
    assert axial.squeeze(X[None, :1], axis=0).shape == (1, 3)
    for call in [
        lambda: axial.reduce(X, "sum", 0, axis=0),
        lambda: axial.unsqueeze(X, 0, axis=0),
        lambda: axial.squeeze(X, (), axis=0),
    ]:
        with pytest.raises(TypeError, match="axis is 0, but must be None beside axes"):
            call()
    with pytest.raises(TypeError, match="Unsqueeze: axes is of type NoneType"):
        axial.unsqueeze(X)

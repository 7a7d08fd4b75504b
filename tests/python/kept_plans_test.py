"""A repeated call runs a kept plan, which must never answer for one that differs."""

import copy
import inspect
import itertools
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from arrays import assert_same, at_offset, sample, writable_layouts
from nodes import SEED

import axial

KEEPERS = [name for name, f in vars(axial).items() if hasattr(f, "__wrapped__")]
PLACES = np.int64([[2, -1], [0, 1]])
ARGUMENTS = {
    "reduce": [(("l1",), {}), (("l2",), {"axis": 1}), (("max", (0, 1)), {})],
    "transpose": [((), {}), (((0, 1),), {}), ((), {"conjugate": True})],
    "cast": [((np.float64,), {}), (("int8",), {}), ((), {"dtype": np.dtype("e")})],
    "gather": [((PLACES,), {}), ((PLACES.T, 1), {}), ((PLACES + 4,), {})],
    "gather_elements": [((PLACES,), {}), ((PLACES.astype("i4"),), {"axis": 1})],
    "pad": [((1,), {}), (([(1, 0), (0, 2)], "edge"), {}), ((2,), {"value": 1.5})],
    "tile": [((2,), {}), (([3, 1],), {})],
    "copy": [((), {})],
    "concat": [((), {}), ((1,), {})],
    "depth_to_space": [((2,), {}), ((2,), {"order": "CRD"})],
    "space_to_depth": [((2,), {}), ((2,), {"order": "CRD"})],
}
AXES = [((), {}), ((0,), {}), ((), {"axis": 1}), ((-1,), {"threads": 1})]
# The first call is only noted, and the second keeps its plan.
TIMES = 3
X = sample("float32", (5, 5))


def first_argument(name, x):
    if name == "concat":
        return [x, x[::-1]]
    return np.broadcast_to(x, (2, 4, *x.shape)) if "space" in name else x


def runs_python(call):
    entered = []
    sys.setprofile(lambda frame, event, _: entered.append(frame.f_code.co_filename))
    try:
        call()
    finally:
        sys.setprofile(None)
    return any(name != __file__ for name in entered)


def outcome(function, *args, **keywords):
    try:
        y = function(*args, **keywords)
    except (TypeError, ValueError) as error:
        return str(error)
    return type(y), y.dtype, y.shape, y.strides, y.tobytes()


@pytest.mark.parametrize("name", KEEPERS)
def test_a_kept_plan_gives_what_the_body_gives(name):
    print("AXIAL_TEST_SEED", SEED)
    rng, function = np.random.default_rng(SEED), getattr(axial, name)
    for shape, dtype in itertools.product(
        [(5, 5), (0, 5), (130, 130)], ["float32", ">f4", "int32", "bfloat16", "bool"]
    ):
        for _ in range(TIMES):
            x = rng.integers(0, 3, shape).astype(dtype)
            views = [*writable_layouts(x).values(), at_offset(x, 1), x[:, :3]]
            for view, (args, keywords) in itertools.product(
                views, ARGUMENTS.get(name, AXES)
            ):
                first = first_argument(name, view)
                want = outcome(function.__wrapped__, first, *args, **keywords)
                assert outcome(function, first, *args, **keywords) == want


@pytest.mark.parametrize("name", KEEPERS)
def test_a_repeated_call_runs_no_python(name):
    function, (args, keywords) = getattr(axial, name), ARGUMENTS.get(name, AXES)[0]
    x = first_argument(name, np.ones((4, 1238), np.float32))
    want = function.__wrapped__(x, *args, **keywords)
    outs = [np.zeros_like(want) for _ in range(TIMES)]
    for calls in (
        [partial(function, x, *args, **keywords)] * TIMES,
        [partial(function, x, *args, **keywords, out=out) for out in outs],
    ):
        assert [runs_python(call) for call in calls] == [True, True, False]
    assert_same(outs[-1], np.asarray(want))


def test_a_kept_plan_refuses_as_the_function_does():
    out, frozen = np.zeros((2, 5), "f"), np.zeros((2, 5), "f")
    frozen.flags.writeable = False
    for _ in range(TIMES):
        assert axial.gather(X, np.int64([0, 1]), out=out) is out
    with pytest.raises(ValueError, match=r"indices\[1\] is 5"):
        axial.gather(X, np.int64([3, 5]), out=out)
    assert_same(out, X[:2])
    with pytest.raises(ValueError, match="read-only"):
        axial.gather(X, np.int64([0, 1]), out=frozen)
    x = X.copy()
    with pytest.raises(ValueError, match="overlap"):
        axial.gather(x, np.int64([0, 1]), out=x[1:3])


def test_one_array_in_two_places_is_told_from_two_arrays():
    a, b = np.int64([1, 0, 2]), np.int64([2, 2, 1])
    for x, y in [(a, a)] * TIMES + [(a, b)] * TIMES + [(b, b), (b, a)]:
        assert_same(axial.concat([x, y]), np.concatenate([x, y]))
        assert_same(axial.gather(x, y), x[y])
    for _ in range(TIMES):
        x = b.copy()
        assert axial.cumsum(x, out=x) is x and x.tolist() == [2, 4, 5]
    view = x[:]
    assert axial.cumsum(x, out=view) is view


def test_a_pad_converts_its_value_each_time():
    for _ in range(TIMES):
        with pytest.warns(RuntimeWarning, match="overflow"):
            axial.pad(X, 1, value=1e300)


@pytest.mark.parametrize("count", [40, 64, 65])
def test_a_long_list_is_kept_up_to_a_limit(count):
    for _ in range(TIMES):
        xs = [np.full(3, i, "f") for i in range(count)]
        assert_same(axial.concat(xs), np.concatenate(xs))
        assert_same(axial.run("onnx", "Concat", xs, axis=0)[0], np.concatenate(xs))
    assert runs_python(partial(axial.concat, xs)) == (count > 64)


def test_an_array_that_is_also_a_setting_is_read_again():
    for n in [1] * TIMES + [2, 3]:
        x = np.int64([n])
        assert_same(axial.tile(x, x), np.tile(x, x))
        assert_same(axial.pad(x, x), np.pad(x, x))
        assert_same(axial.gather(X, [n]), X[[n]])


def test_a_dtype_is_kept_with_all_that_it_says():
    for dtype in ["f4", np.dtype("f4", metadata={"unit": "m"}), "M8[s]", "M8[ms]"]:
        x = np.zeros(3, dtype)
        for _ in range(TIMES):
            y = axial.copy(x)
            assert (y.dtype, y.dtype.metadata) == (x.dtype, x.dtype.metadata)


def test_keywords_are_told_apart():
    for _ in range(TIMES):
        assert axial.cumsum(X, 0, reverse=True)[0, 0] == X[:, 0].sum()
        assert axial.cumsum(X, 0, exclusive=True)[0, 0] == 0
        assert len(axial.cummax(X, return_indices=True)) == 2
        assert axial.sum(X, 1, keepdims=True).shape == (5, 1)
        with pytest.raises(TypeError):
            axial.sum(X, 1, True)


def test_an_argument_that_can_change_is_read_again():
    axes, axis, outs = [0], np.array(0), [np.zeros(5, "f") for _ in range(2)]
    nested, kind = (axis,), type("Kind", (), {})
    for i in [0] * TIMES + [1] * TIMES:
        axes[0] = axis[...] = i
        kind.dtype = np.dtype("fd"[i])
        for argument in (axes, axis, nested):
            assert_same(axial.sum(X, argument), X.sum(i))
        assert axial.sum(X, 0, out=outs[i]) is outs[i]
        assert axial.cast(X, kind).dtype == kind.dtype


def test_a_new_argument_at_an_old_address_is_read_again():
    for i in range(60):
        axis = i // 5 % 2
        assert_same(axial.sum(X, tuple([axis])), X.sum(axis))


def test_a_cast_that_comes_first_is_made_each_time():
    for _ in range(TIMES):
        assert axial.sum(np.float32([1.5, 1.5]), dtype=np.int32) == 2


def test_threads_evict_each_others_plans():
    def work(start):
        for size in range(start, start + 400):
            x = np.ones(size, np.int32)
            if any(axial.sum(x) != size for _ in range(TIMES)):
                return False
        return True

    with ThreadPoolExecutor(4) as callers:
        assert all(callers.map(work, [0, 4000, 4100, 50000]))


def test_a_kept_plan_holds_no_array():
    x = X.copy()
    results = [weakref.ref(axial.cumsum(x, 1)) for _ in range(TIMES)]
    watched = weakref.ref(x)
    del x
    assert watched() is None and all(result() is None for result in results)


def test_a_keeper_passes_for_its_function():
    assert {"sum", "cumsum", "argmax", "transpose", "softmax"} <= set(KEEPERS)
    f = axial.cumsum
    assert inspect.isroutine(f) and f.__name__ == "cumsum" and "cumsum" in repr(f)
    assert pickle.loads(pickle.dumps(f)) is copy.deepcopy(f) is weakref.ref(f)() is f
    assert_same(f(x=X, axis=1), X.cumsum(1))
    with_method = type("WithMethod", (np.ndarray,), {"scan": f})
    assert_same(X.view(with_method).scan(1), X.cumsum(1))

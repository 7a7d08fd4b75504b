"""A repeated call runs a kept plan, which must never answer for one that differs."""

import copy
import inspect
import itertools
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from arrays import assert_same, at_offset, sample, writable_layouts
from nodes import SEED

import axial

KEEPERS = [name for name, f in vars(axial).items() if hasattr(f, "__wrapped__")]
ARGUMENTS = {
    "reduce": [(("l1",), {}), (("l2",), {"axis": 1}), (("max", (0, 1)), {})],
    "transpose": [((), {}), (((0, 1),), {}), ((), {"conjugate": True})],
    "cast": [((np.float64,), {}), (("int8",), {}), ((), {"dtype": np.dtype("e")})],
}
AXES = [((), {}), ((0,), {}), ((), {"axis": 1}), ((-1,), {"threads": 1})]
# The first call is only noted, and the second keeps its plan.
TIMES = 3
X = sample("float32", (5, 5))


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
                want = outcome(function.__wrapped__, view, *args, **keywords)
                assert outcome(function, view, *args, **keywords) == want


@pytest.mark.parametrize("name", KEEPERS)
def test_a_repeated_call_runs_no_python(name):
    function, (args, keywords) = getattr(axial, name), ARGUMENTS.get(name, AXES)[0]
    x = np.ones((3, 1237), np.float32)
    calls = [runs_python(lambda: function(x, *args, **keywords)) for _ in range(TIMES)]
    assert calls == [True, True, False]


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

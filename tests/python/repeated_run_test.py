"""`run` keeps plans, which must never answer for a call that differs."""

import ml_dtypes
import numpy as np
import pytest
from arrays import assert_same, at_offset, sample, writable_layouts

import axial
from axial import _dialects

X = sample("float32", (3, 3))


@pytest.fixture
def readings(monkeypatch):
    """Grows by one whenever a call is read in full, and so planned."""
    seen, read = [], _dialects.Node
    monkeypatch.setattr(_dialects, "Node", lambda *a: seen.append(a) or read(*a))
    return seen


def run(op, inputs, **attributes):
    return axial.run("onnx", op, inputs, **attributes)[0]


def test_new_data_reuses_the_plan(readings):
    run("Gather", [X, np.int64([0, 1])], axis=1)
    readings.clear()
    for indices in ([2, 0], [-1, 1]):
        x = X + indices[0]
        assert_same(run("Gather", [x, np.int64(indices)], axis=1), x[:, indices])
    with pytest.raises(ValueError, match="indices"):
        run("Gather", [X, np.int64([0, 3])], axis=1)
    assert not readings


def test_a_changed_setting_is_read_again():
    axis, value = np.array(0), np.array(0, np.float32)
    for axis[...] in (0, 1, 1, 0):
        assert_same(run("CumSum", [X, axis]), X.cumsum(axis))
        assert_same(run("CumSum", [X, int(axis)]), X.cumsum(axis))
        assert_same(run("ArgMax", [X], axis=int(axis), keepdims=0), X.argmax(axis))
    for value[...] in (1, 2, 2):
        want = np.pad(X, 1, constant_values=value)
        assert_same(run("Pad", [X, [1, 1, 1, 1], value]), want)


def test_another_layout_or_dtype_is_planned_again():
    for dtype in ["float32", "int32", ml_dtypes.bfloat16, "float16"] * 2:
        x = X.astype(dtype)
        copies = [*writable_layouts(x).values(), at_offset(x, 1)]
        for y in [*copies, *copies, x[:2], x[:, :2]]:
            assert_same(run("Transpose", [y]), y.T)
    assert_same(run("Transpose", [X.astype(">f4")]), X.T)


def test_one_array_in_two_places():
    for a, b in [(X, X), (X, X + 1), (X + 2, X), (X, X)]:
        assert_same(run("Concat", [a, b], axis=0), np.concatenate([a, b]))
    for repeats in ([1, 2], [2, 1]):
        both = np.int64(repeats * 2).reshape(2, 2)
        assert_same(run("Tile", [both, both[0]]), np.tile(both, repeats))


def test_ints_that_stand_for_data_outlive_the_first_call(readings):
    for _ in range(3):
        assert_same(run("Gather", [X, [2, 0, 2, 1]]), X[[2, 0, 2, 1]])
        litter = [np.full(4, 1) for _ in range(20)]
    assert litter and len(readings) <= 1


def test_equal_values_of_other_types_are_told_apart():
    assert run("ArgMax", [X], axis=1).shape == (3, 1)
    with pytest.raises(TypeError, match="axis"):
        run("ArgMax", [X], axis=1.0)
    with pytest.raises(ValueError, match="select_last_index"):
        for version in (13, 11):
            run("ArgMax", [X], select_last_index=1, version=version)


def test_more_nodes_than_plans_are_kept():
    for size in [*range(600), 0, 599]:
        assert run("Transpose", [np.zeros((size, 1))]).shape == (1, size)


def test_a_list_that_holds_itself_is_refused():
    inputs = []
    inputs.append(inputs)
    with pytest.raises(TypeError, match="input 0 is of type list"):
        run("Transpose", inputs)

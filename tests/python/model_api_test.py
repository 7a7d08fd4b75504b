"""infer_model's names, overrides, declarations, errors and limits."""

import doctest
import re
import time
from pathlib import Path
from typing import Any

import onnx
import pytest
from model_checks import dims_of, shapes_of
from onnx import TensorProto, helper
from small_models import output_of, parse

import axial


def tensor(name: str, dims: Any) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, dims)


def joined(*params: Any) -> onnx.ModelProto:
    inputs = [tensor(f"x{i}", [param]) for i, param in enumerate(params)]
    node = helper.make_node("Concat", [i.name for i in inputs], ["y"], axis=0)
    return helper.make_model(
        helper.make_graph([node], "g", inputs, [tensor("y", None)])
    )


@pytest.mark.parametrize(
    ("params", "total"),
    [
        (["past", "length", "past+length"], "2*length + 2*past"),
        (["batch-size", "batch"], 'batch + "batch-size"'),
        (["batch size"], "batch size"),
        (["a b", '2*"a b"'], '3*"a b"'),
        (['say "\\\n', "min", "é"], '"min" + "say \\"\\\\\\x0a" + "é"'),
        (["__import__('os')", 1], "\"__import__('os')\" + 1"),
        ([None, "?", -1, "x0_0"], "x0_0 + x0_0_1 + x1_0 + x2_0"),
    ],
)
def test_what_an_inputs_dim_param_means(params: list[Any], total: str) -> None:
    inferred = axial.infer_model(joined(*params))
    assert output_of(inferred) == total
    for param, info in zip(params, inferred.graph.input, strict=True):
        assert (dims_of(info) == [param]) == (param not in (None, "?", -1))


def test_new_names_avoid_the_models_own() -> None:
    model = parse('float[n0] x, float["n1+1"] z', "y = NonZero(x)")
    assert output_of(axial.infer_model(model)) == "1, n2"


def test_the_argument_is_unchanged_and_a_second_pass_changes_nothing() -> None:
    model = parse("float[n, ?] x", "a = NonZero(x) y = Transpose(a)")
    before = model.SerializeToString()
    once = axial.infer_model(model)
    assert model.SerializeToString() == before
    assert axial.infer_model(once) == once


def test_inferred_shapes_replace_declared_ones() -> None:
    model = parse("float[n] x", "a = Relu(x) y = NonZero(a)")
    model.graph.value_info.extend([tensor("a", [7, 7]), tensor("gone", [1])])
    model.graph.output[0].CopyFrom(tensor("y", [1, 5]))
    expected = {"x": ["n"], "a": ["n"], "y": [1, "n0"]}
    assert shapes_of(axial.infer_model(model)) == expected


def test_an_unknown_op_keeps_what_is_declared_and_the_rest_goes_on() -> None:
    model = parse(
        "float[n] x",
        "z = NonZero(x) a, b = my.Op(x) c = Neg(b) y = Tile(a, #[2, 2, 2])",
    )
    model.graph.value_info.extend([tensor("a", ["n", "n0", None]), tensor("c", [4])])
    shapes = shapes_of(axial.infer_model(model))
    assert shapes["y"] == ["2*n", "2*n0", "2*n2"]
    assert (shapes["z"], shapes["c"], "b" in shapes) == ([1, "n1"], [4], False)


def test_an_initializer_that_an_input_can_replace_is_no_constant() -> None:
    model = parse("int64[1] k", "y = ConstantOfShape(k)")
    model.graph.initializer.append(helper.make_tensor("k", TensorProto.INT64, [1], [3]))
    assert output_of(axial.infer_model(model)) == "n0"
    model.ir_version = 3
    assert output_of(axial.infer_model(model)) == "3"


def test_an_override_binds_its_names_everywhere_at_once() -> None:
    model = parse('float[b, h, w] x, float[b, "h+1"] z', "y = my.Op(x)")
    model.graph.output[0].CopyFrom(tensor("y", ["b", "2*w"]))
    inferred = axial.infer_model(model, inputs={"x": (2, "w", "h")})
    assert shapes_of(inferred) == {
        "x": [2, "w", "h"],
        "z": [2, "w + 1"],
        "y": [2, "2*h"],
    }


def test_an_override_of_a_number_voids_the_declared_extents() -> None:
    model = parse("float[1, 3] x", "y = my.Op(x)")
    model.graph.output[0].CopyFrom(tensor("y", [1]))
    inferred = axial.infer_model(model, inputs={"x": ["b", None]})
    assert shapes_of(inferred) == {"x": ["b", 3], "y": ["n0"]}


@pytest.mark.parametrize(
    ("inputs", "error", "text"),
    [
        ({"q": [1]}, ValueError, '"q" is no input, but must be one of "x"'),
        ({"x": [1]}, ValueError, "has the shape [1], but must have rank 2"),
        ({"x": [2, 3]}, ValueError, "makes n 3, but must agree with the 2"),
        ({"x": [-1, 1]}, ValueError, "has the extent -1, but each must be in"),
        ({"x": [1.5, 1]}, TypeError, "has the extent 1.5"),
        ({"x": "ab"}, TypeError, "must map names to lists of extents"),
        ([1], TypeError, "inputs is of type list"),
    ],
)
def test_a_bad_override(inputs: Any, error: type[Exception], text: str) -> None:
    with pytest.raises(error, match="^infer_model: .*" + re.escape(text)):
        axial.infer_model(parse("float[n, n] x", "y = Neg(x)"), inputs=inputs)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("y = MatMul(x, x)", None),
        (
            "y = Add(x, w)",
            'Add node with output "y" on "x" [n, 3], "w" [4]: '
            "the extents on axis -1 are 3 and 4, but must be equal or 1",
        ),
        ("y = MatMul(x, w)", "the inner extents are 3 and 4, but must be equal"),
        ("y = Reshape(x, #[0, 4])", "4*n elements, but must have the 3*n"),
        ("y = Reshape(x, #[0, -1, 2])", "must divide the 3*n elements"),
        ("a = Tile(x, #[2, 1]) y = Concat <axis = 1> (a, x)", "must be equal"),
        ("y = Gather(w, #4)", "an index is 4, but must be within the 4"),
        ("y = Pad(w, #[-3, -3])", "must not remove more"),
        ("y = Softmax <axis = 2> (x)", "axis is 2, but must be in [-2, 1]"),
        ("y = Add(w, #1)", "must have the same one"),
        ("y = Add(x)", "input 1 is missing"),
        ("y = Neg(q)", 'input "q" is not defined'),
        ("a = Neg(y) y = Neg(a)", "must have no cycle"),
        ("y = Neg(x) y = Neg(w)", 'defines "y" again'),
    ],
)
def test_a_model_that_cannot_run(body: str, text: str | None) -> None:
    model = parse("float[n, 3] x, float[4] w", body)
    if text is None:
        assert output_of(axial.infer_model(model)) == "3, 3"
        return
    with pytest.raises(ValueError, match=re.escape(text)):
        axial.infer_model(model)


def test_nodes_are_put_in_order() -> None:
    model = parse("float[n] x", "b = Neg(a) a = Neg(x) y = Add(a, b)")
    onnx.checker.check_model(axial.infer_model(model), full_check=True)


def calls(depth: int, last: str, times: int) -> onnx.ModelProto:
    head = '<domain: "my", opset_import: ["": 21, "my": 1]>'
    functions = ""
    for i in range(depth):
        op = f"my.F{i + 1}" if i + 1 < depth else last
        body = f"b = {op}(a)" if times == 1 else f"t = {op}(a) b = {op}(t)"
        functions += f"{head} F{i} (a) => (b) {{ {body} }}"
    return parse("float[n] x", "y = my.F0(x)", functions=functions)


def test_functions_have_limits() -> None:
    assert output_of(axial.infer_model(calls(24, "Neg", 1))) == "n"
    for model in calls(25, "Neg", 1), calls(2, "my.F0", 1):
        with pytest.raises(ValueError, match="nest more than 24 deep"):
            axial.infer_model(model)
    with pytest.raises(ValueError, match="expand to too many nodes"):
        axial.infer_model(calls(24, "Neg", 2))


def chain(step: str, count: int) -> onnx.ModelProto:
    body = " ".join(
        step.replace("$", f"v{i + 1}").replace("@", f"v{i}") for i in range(count)
    )
    constants = "one = Identity(#[1]) end = Identity(#[9223372036854775807]) "
    return parse("float[n] v0, float[m] z", constants + body)


def test_expressions_do_not_grow_with_depth() -> None:
    slices = chain("$ = Slice(@, one, end)", 500)
    assert output_of(axial.infer_model(slices)) == "max(n - 500, 0)"
    squares = "$s = Shape(@) $t = Shape(z) $u = Add($s, $t) $ = Tile(@, $u)"
    shapes = shapes_of(axial.infer_model(chain(squares, 40)))
    texts = [str(dim) for shape in shapes.values() for dim in shape or []]
    assert "n0" in texts and max(map(len, texts)) < 500


def test_time_is_linear() -> None:
    def seconds(count: int) -> float:
        model = chain("$a = Neg(@) $ = Slice($a, one, end)", count // 2)
        start = time.process_time()
        assert output_of(axial.infer_model(model)) == f"max(n - {count // 2}, 0)"
        return time.process_time() - start

    # Quadratic time would be 100 times as long.
    assert seconds(100_000) < 30 * seconds(10_000)


def test_examples_in_the_docs() -> None:
    path = Path(__file__).parents[2] / "docs/models.md"
    result = doctest.testfile(str(path), module_relative=False)
    assert result.attempted > 0 and result.failed == 0

"""The ONNX dialect against ONNX's own node tests, its schemas and ONNX Runtime."""

import numpy as np
import onnx
import pytest
from node_cases import node_cases
from nodes import Node, assert_agree, family, is_indexing_op, is_line_op, nodes
from onnx import helper, numpy_helper
from onnx_runners import NoKernel, run_in_runtime

import axial

OPS = [op for op in axial.ops("onnx") if not is_indexing_op(op) and not is_line_op(op)]
# TensorProto's numbers for the dtypes that axial computes in.
NUMERIC = [*range(1, 8), *range(9, 17)]
FLOAT8 = [17, 18, 19, 20, 24]
SUB_BYTE = [21, 22, 23, 25, 26, 27, 28]


def node_tests():
    return [case for case in node_cases() if len(case.model.graph.node) == 1]


def as_array(x):
    return (
        numpy_helper.to_array(x) if isinstance(x, onnx.TensorProto) else np.asarray(x)
    )


@pytest.mark.parametrize("op", OPS)
def test_onnx_node_tests(op):
    cases = [case for case in node_tests() if case.model.graph.node[0].op_type == op]
    assert cases
    for case in cases:
        graph = case.model.graph
        attributes = {
            a.name: helper.get_attribute_value(a) for a in graph.node[0].attribute
        }
        inputs, (want,) = ([as_array(x) for x in side] for side in case.data_sets[0])
        given = dict(zip([info.name for info in graph.input], inputs, strict=True))
        inputs = [given[name] if name else None for name in graph.node[0].input]
        node = Node("onnx", op, inputs, attributes, case.model.opset_import[0].version)
        types = {
            info.type.tensor_type.elem_type
            for info in (graph.input[0], graph.output[0])
        }
        typed, _ = node.hiding(node.x.shape)
        assert typed.call(axial.infer) == [axial.TensorType(want.dtype, want.shape)]
        if op == "Cast" and types & set(SUB_BYTE):
            with pytest.raises(ValueError, match="must fill whole bytes to run"):
                node.call(axial.run)
            continue
        (actual,) = node.call(axial.run)
        assert (actual.dtype, actual.shape) == (want.dtype, want.shape), case.name
        if op == "Cast":
            np.testing.assert_array_equal(
                actual.astype(float), want.astype(float), err_msg=case.name
            )
        np.testing.assert_allclose(
            actual.astype(float),
            want.astype(float),
            case.rtol,
            case.atol,
            err_msg=case.name,
        )


@pytest.mark.parametrize("op", OPS)
def test_every_opset_takes_the_dtypes_and_attributes_of_its_schema(op):
    first = {"CumSum": 11, "CumProd": 26}.get(op, 1)
    for opset in range(first, min(onnx.defs.onnx_opset_version(), 29) + 1):
        schema = onnx.defs.get_schema(op, opset)
        inputs = [np.array([0] if op != "Reshape" else [1])] * (len(schema.inputs) - 1)
        samples = {"axes": [0], "perm": [0], "shape": [1], "consumed_inputs": [0]}
        samples |= {"to": 1 if opset >= 6 else "FLOAT", "round_mode": "up"}
        attributes = {name: samples.get(name, 0) for name in schema.attributes}

        def error(dtype, inputs=inputs, attributes=attributes, opset=opset, **more):
            x = axial.TensorType(dtype, (1,))
            return Node("onnx", op, [x, *inputs], attributes | more, opset).error()

        for code in NUMERIC + (FLOAT8 + SUB_BYTE if op == "Cast" else []):
            name = f"tensor({onnx.TensorProto.DataType.Name(code).lower()})"
            allowed = name in schema.type_constraints[0].allowed_type_strs
            refusal = error(helper.tensor_dtype_to_np_dtype(code))
            assert (refusal is None) == allowed, (opset, name, refusal)
        others = {"axes", "noop_with_empty_axes", "select_last_index", "allowzero"}
        for name in (others | {"shape", "saturate", "round_mode"}) - set(attributes):
            assert f"'{name}' is unknown" in error("float32", **{name: 0})


def as_model(node):
    names = [f"x{i}" for i in range(len(node.inputs))]
    graph = helper.make_graph(
        [helper.make_node(node.op, names, ["y"], **node.attributes)],
        node.op,
        [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape
            )
            for name, x in zip(names, node.inputs, strict=True)
        ],
        [helper.make_empty_tensor_value_info("y")],
    )
    imports = [helper.make_opsetid("", node.version)]
    return helper.make_model(graph, opset_imports=imports, ir_version=10)


def differs(node):
    """Whether docs/dialects.md lists a difference."""
    if node.op.startswith("ReduceLog"):
        return node.x.dtype.kind != "f"
    if node.op == "Squeeze":
        return len(node.inputs) > 1 and node.inputs[1].size == 0
    is_mean_or_bool = node.op == "ReduceMean" or node.x.dtype == bool
    return family(node.op) == "reduce" and node.x.size == 0 and is_mean_or_bool


@pytest.mark.parametrize("op", OPS)
def test_seeded_nodes_agree_with_onnx_runtime(op):
    compared = 0
    for node in nodes("onnx", op, 200):
        if node.error() or differs(node):
            continue
        (actual,) = node.call(axial.run)
        try:
            (want,) = run_in_runtime(as_model(node), node.inputs)
        except NoKernel:
            continue
        assert_agree(actual, want, node)
        compared += 1
    assert compared >= 50

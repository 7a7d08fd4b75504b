"""infer_model on ONNX's own node tests, with their output shapes stripped."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
from model_checks import dims_of, evaluate, is_concrete, strip
from node_cases import node_cases, output_faults
from onnx import helper, numpy_helper

import axial
from axial._model import annotate


def variant(case: Any, constants: bool, named: bool) -> tuple[Any, dict[str, int]]:
    """With small inputs as initializers, and with a name for each other extent."""
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    strip(model)
    graph, sizes, kept = model.graph, {}, []
    for info, value in zip(graph.input, case.data_sets[0][0], strict=True):
        plain = isinstance(value, np.ndarray | np.generic)
        plain &= info.type.HasField("tensor_type")
        if plain and constants and value.ndim < 2 and value.dtype.kind in "iufb":
            graph.initializer.append(
                numpy_helper.from_array(np.array(value), info.name)
            )
            continue
        kept.append(info)
        if plain and named:
            for dim, size in zip(
                info.type.tensor_type.shape.dim, value.shape, strict=True
            ):
                # An empty input may be all that lets a node run.
                if size != 0:
                    dim.dim_param = f"d{len(sizes)}"
                    sizes[dim.dim_param] = size
    kept = [onnx.ValueInfoProto.FromString(k.SerializeToString()) for k in kept]
    del graph.input[:]
    graph.input.extend(kept)
    model.ir_version = max(model.ir_version, 4)
    return model, sizes


def complaint_about(model: Any) -> str:
    try:
        onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    except onnx.shape_inference.InferenceError as error:
        return str(error)
    return ""


def faults(case: Any, constants: bool, named: bool) -> Iterator[str]:
    model, sizes = variant(case, constants, named)
    theirs = onnx.shape_inference.infer_shapes(model, data_prop=True).graph.output
    for output in model.graph.output:
        if output.type.HasField("tensor_type"):
            output.type.tensor_type.elem_type = 0
    try:
        inferred = axial.infer_model(model)
    except ValueError as error:
        yield str(error)
        return
    ours = inferred.graph.output
    if (complaint := complaint_about(inferred)) and not complaint_about(model):
        yield f"onnx's check says {complaint}"
    for info, other in zip(ours, theirs, strict=True):
        if is_concrete(other) and not is_concrete(info):
            yield f"{info.name} is {dims_of(info)}, but onnx knows {dims_of(other)}"
    yield from output_faults(ours, case.data_sets[0][1], sizes, evaluate)


def all_faults(constants: bool, named: bool) -> list[str]:
    return [f"{c.name}: {f}" for c in node_cases() for f in faults(c, constants, named)]


def test_never_wrong_and_known_wherever_onnx_knows() -> None:
    assert len(node_cases()) > 1500
    assert all_faults(constants=False, named=False) == []


def test_with_the_small_inputs_as_constants() -> None:
    assert all_faults(constants=True, named=False) == []


def test_with_a_name_for_every_extent() -> None:
    assert all_faults(constants=True, named=True) == []


def test_every_op_of_the_default_domain_has_a_rule() -> None:
    unknown = []
    for schema in onnx.defs.get_all_schemas_with_history():
        node = helper.make_node(schema.name, [], ["y"], domain=schema.domain)
        model = helper.make_model(helper.make_graph([node], "g", [], []))
        try:
            unknown += annotate(model, None, None).unknown_ops
        except ValueError as error:
            assert f"{schema.name} node" in str(error)
    assert unknown
    assert [op for op in unknown if not op.startswith("ai.onnx.")] == []

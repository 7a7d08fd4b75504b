"""Checks one export at every opset that could change it."""

import onnx
import pytest
from nodes import assert_agree
from onnx_runners import run_in_runtime

import axial

NEWEST = min(onnx.defs.onnx_opset_version(), 29)
# ONNX Runtime 1.32 refuses any model of a later opset.
NEWEST_IN_RUNTIME = 28


def opsets_to_try(node):
    """The minimum, the newest, and each side of a change to an op that is used."""
    least = node.call(axial.min_opset)
    used = set()
    for opset in (least, NEWEST):
        model = onnx.load_from_string(node.call(axial.to_onnx, opset=opset))
        used |= {proto.op_type for proto in model.graph.node}
    opsets = {least, min(NEWEST_IN_RUNTIME, NEWEST), NEWEST}
    for op in used:
        opset = NEWEST
        while opset > least:
            opset = onnx.defs.get_schema(op, opset).since_version - 1
            opsets |= {opset, opset + 1}
            if not onnx.defs.has(op, max(opset, 1)):
                break
    return sorted(opset for opset in opsets if opset >= least)


def check(model):
    values = [*model.graph.input, *model.graph.output]
    if all(value.type.tensor_type.HasField("shape") for value in values):
        onnx.checker.check_model(model, full_check=True)
        return
    # The checker wants a rank for each input and output of a whole model.
    context = onnx.checker.C.CheckerContext()
    context.ir_version = model.ir_version
    context.opset_imports = {"": model.opset_import[0].version}
    for proto in model.graph.node:
        onnx.checker.check_node(proto, context)
    onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)


def export(node, **options):
    return onnx.load_from_string(node.call(axial.to_onnx, **options))


def check_export(node, arrays, want, compare=assert_agree):
    opsets = opsets_to_try(node)
    with pytest.raises(ValueError, match=f"must be at least {opsets[0]} for"):
        node.call(axial.to_onnx, opset=opsets[0] - 1)
    for opset in opsets:
        model = export(node, opset=opset)
        check(model)
        for optimise in (False, True) if opset <= NEWEST_IN_RUNTIME else ():
            (actual,) = run_in_runtime(model, arrays, optimise)
            compare(actual, want, (node, opset, optimise))

"""axial and its three peers."""

import functools
import re
from collections.abc import Callable, Mapping

import onnx
import onnx_ir
import sympy
from onnx_shape_inference import infer_symbolic_shapes
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

import axial

Tool = Callable[[onnx.ModelProto], onnx.ModelProto]
SCRIPT = "ONNX Runtime's script"


def _onnx_shape_inference(model: onnx.ModelProto) -> onnx.ModelProto:
    inferred = infer_symbolic_shapes(onnx_ir.from_proto(model))
    proto: onnx.ModelProto = onnx_ir.to_proto(inferred)
    return proto


TOOLS: dict[str, Tool] = {
    "axial": axial.infer_model,
    "onnx": lambda model: onnx.shape_inference.infer_shapes(model, data_prop=True),
    "onnx-shape-inference": _onnx_shape_inference,
    SCRIPT: lambda model: SymbolicShapeInference.infer_shapes(model, auto_merge=True),
}


@functools.cache
def _parse(text: str) -> sympy.Expr:
    def function(name: str) -> bool:
        return f"{name}(" in text

    words = set(re.findall(r"[A-Za-z_]\w*", text))
    return sympy.sympify(text, {w: sympy.Symbol(w) for w in words if not function(w)})


def evaluate_peer(text: str, names: Mapping[str, int]) -> int:
    """The value of a peer's dim_param, which is in SymPy's syntax."""
    return names[text] if text in names else _evaluate(text, tuple(names.items()))


@functools.cache
def _evaluate(text: str, names: tuple[tuple[str, int], ...]) -> int:
    value = _parse(text).xreplace({sympy.Symbol(n): sympy.Integer(v) for n, v in names})
    if not value.is_number:
        raise KeyError(text)
    return int(value)

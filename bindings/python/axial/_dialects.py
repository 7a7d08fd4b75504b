"""Ops by a framework's own op and attribute names."""

import operator

from axial import _core
from axial._node import Inputs, Node, Version
from axial._tensor_type import LAYOUTS, TensorType
from axial._typing import Array


def _infer(node: Node) -> list[TensorType]:
    return [
        TensorType(dtype, shape, LAYOUTS[layout], scale=scale, zero_point=zero_point)
        for dtype, shape, layout, scale, zero_point in _core.infer(node.description)
    ]


def ops(dialect: str) -> list[str]:
    """Returns the names of a dialect's ops, sorted."""
    return _core.ops(dialect)


def run(
    dialect: str,
    op: str,
    inputs: Inputs,
    *,
    version: Version = None,
    **attributes: object,
) -> list[Array]:
    """Runs one op and returns its outputs, as new arrays.

    Args:
      dialect: "onnx", "tflite", "paddle" or "mindspore".
      op: One of ops(dialect).
      inputs: A list in the op's order, where None skips one, or a dict by slot
        name. A variadic last slot takes the remaining inputs, or one list. An
        int or a list of ints stands for an integer tensor. A quantised tensor is
        a TensorType whose value is the array.
      version: The source's opset, or its release as "2.4". None is the newest.
      **attributes: By the framework's names. None leaves one out. One name is
        axial's: `outputs` is the number of outputs that the node has. Without
        it, all of the op's are returned, the optional ones too.
    """
    return _core.run(Node, dialect, op, inputs, version, attributes)


def infer(
    dialect: str,
    op: str,
    inputs: Inputs,
    *,
    version: Version = None,
    **attributes: object,
) -> list[TensorType]:
    """Returns the types of an op's outputs, as far as they can be known.

    The arguments are as for `run`, but any tensor may be a TensorType, and a
    list of ints may hold names and None, as the Reshape target ["B", -1] does.
    """
    return _infer(Node(dialect, op, inputs, version, attributes))


def min_opset(
    dialect: str,
    op: str,
    inputs: Inputs,
    *,
    version: Version = None,
    **attributes: object,
) -> int:
    """Returns the lowest opset that `to_onnx` takes for the same arguments.

    Raises ValueError if ONNX cannot express the op.
    """
    return _core.min_opset(Node(dialect, op, inputs, version, attributes).description)


def to_onnx(
    dialect: str,
    op: str,
    inputs: Inputs,
    *,
    opset: int | None = None,
    version: Version = None,
    **attributes: object,
) -> bytes:
    """Returns a serialised ModelProto that computes one op. Needs the onnx package.

    The arguments are as for `infer`. The model's inputs are the TensorTypes, in
    order, and arrays become constants. `opset` defaults to min_opset(), and a
    lower one raises ValueError.
    """
    from axial._onnx_builder import ModelBuilder

    node = Node(dialect, op, inputs, version, attributes)
    opset = (
        _core.min_opset(node.description) if opset is None else operator.index(opset)
    )
    if not 0 <= opset < 2**31:
        raise ValueError(f"{dialect} {op}: opset is {opset}, but must be an ONNX opset")
    builder = ModelBuilder(node.operands)
    _core.to_onnx(node.description, opset, builder)
    return builder.finish(op, _infer(node), opset)

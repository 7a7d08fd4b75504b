"""Receives a mapper's nodes, and makes a model of them with the onnx package."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

try:
    import onnx
    from onnx import helper, numpy_helper
except ImportError as error:
    raise ImportError("to_onnx needs onnx: pip install 'axial-ops[onnx]'") from error

from axial._node import Operand
from axial._tensor_type import Dim, TensorType
from axial._typing import Array

# From this IR version a constant need not be a graph input too.
_LOWEST_IR_VERSION = 4


def _extent(dim: Dim) -> Dim:
    """ONNX takes equal names for equal extents, so an unknown must have none."""
    if not isinstance(dim, str):
        return dim
    if dim in ("", "-1") or "?" in dim.split("*"):
        return None
    return int(dim) if re.fullmatch("[0-9]{1,18}", dim) else dim


def _value_info(
    name: str, type: TensorType, expected: Sequence[Dim] | None = None
) -> onnx.ValueInfoProto:
    code = helper.np_dtype_to_tensor_dtype(type.dtype)
    dims = expected if type.shape is None else type.shape
    shape = None if dims is None else [_extent(dim) for dim in dims]
    return helper.make_tensor_value_info(name, code, shape)


class ModelBuilder:
    """The methods of the library's GraphBuilder, and `finish`."""

    def __init__(self, operands: Sequence[Operand]) -> None:
        self._operands = {operand.name: operand for operand in operands}
        self._numbers = count()
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._expected: dict[int, list[str]] = {}

    def _add_array(self, name: str, array: Array) -> None:
        native = array.astype(array.dtype.newbyteorder("="), copy=False)
        self._constants.append(numpy_helper.from_array(native, name))

    def input_name(self, name: str) -> str:
        array = self._operands[name].array
        if array is not None:
            self._add_array(name, array)
        return name

    def output_name(self, output: int) -> str:
        return f"output{output}"

    def expect_shape(self, output: int, shape: list[str]) -> None:
        self._expected[output] = shape

    def temporary_name(self, hint: str) -> str:
        return f"{hint}_{next(self._numbers)}"

    def add_constant(
        self, name: str, dtype: np.dtype[Any], shape: list[int], data: bytes
    ) -> None:
        self._add_array(name, np.frombuffer(data, dtype).reshape(shape))

    def add_node(
        self,
        op_type: str,
        inputs: list[str],
        outputs: list[str],
        attributes: dict[str, Any],
    ) -> None:
        self._nodes.append(helper.make_node(op_type, inputs, outputs, **attributes))

    def finish(self, name: str, outputs: Sequence[TensorType], opset: int) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            name,
            [
                _value_info(operand.name, operand.type)
                for operand in self._operands.values()
                if operand.type is not None and operand.array is None
            ],
            [
                _value_info(self.output_name(i), type, self._expected.get(i))
                for i, type in enumerate(outputs)
            ],
            self._constants,
        )
        imports = [helper.make_opsetid("", opset)]
        ir_version = max(helper.find_min_ir_version_for(imports), _LOWEST_IR_VERSION)
        model = helper.make_model(
            graph, opset_imports=imports, ir_version=ir_version, producer_name="axial"
        )
        serialised: bytes = model.SerializeToString()
        return serialised

"""Builds a small TFLite model, and runs it with the default delegate, XNNPACK."""

from collections.abc import Sequence
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from benchmarks.cases import Array
from benchmarks.entrants import Call


def _table(name: str, /, **fields: object) -> Any:
    """A table of the schema. It ignores the fields that it does not have."""
    table = getattr(schema, name + "T")()
    vars(table).update(fields)
    return table


class Graph:
    """Its outputs are those of the last operator added, unless `outputs` is set."""

    def __init__(self, inputs: list[Array], *, quantized: bool = False) -> None:
        """XNNPACK takes 8-bit tensors only if they are `quantized`."""
        self._arrays, self._quantized = inputs, quantized
        self._tensors: list[Any] = []
        self._operators: list[Any] = []
        self._codes: list[Any] = []
        self._buffers = [_table("Buffer")]
        self.inputs = [self.tensor(array.shape, array.dtype) for array in inputs]
        self.x = self.inputs[0]
        self.outputs: list[int] = []

    def tensor(self, shape: Sequence[int], dtype: np.dtype[Any] | None = None) -> int:
        """Declares a tensor, by default of the first input's dtype."""
        dtype = self._arrays[0].dtype if dtype is None else dtype
        code = getattr(schema.TensorType, dtype.name.upper())
        tensor = _table("Tensor", name="tensor", shape=list(shape), type=code)
        if self._quantized and dtype.itemsize == 1:
            tensor.quantization = _table(
                "QuantizationParameters", scale=[1.0], zeroPoint=[0]
            )
        self._tensors.append(tensor)
        return len(self._tensors) - 1

    def shape(self, tensor: int) -> list[int]:
        return list(self._tensors[tensor].shape)

    def _index(self, value: int | Array) -> int:
        if isinstance(value, int):
            return value
        index = self.tensor(value.shape, value.dtype)
        self._tensors[index].buffer = len(self._buffers)
        self._buffers.append(_table("Buffer", data=list(value.tobytes())))
        return index

    def add(
        self,
        builtin: str,
        inputs: Sequence[int | Array],
        outputs: list[int],
        options: str | None = None,
        **fields: object,
    ) -> int:
        """Returns the first output. An array is a constant."""
        code = getattr(schema.BuiltinOperator, builtin)
        operator = _table(
            "Operator",
            opcodeIndex=len(self._codes),
            inputs=[self._index(value) for value in inputs],
            outputs=outputs,
        )
        if options:
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, options)
            operator.builtinOptions = _table(options, **fields)
        self._codes.append(
            _table(
                "OperatorCode", builtinCode=code, deprecatedBuiltinCode=min(code, 127)
            )
        )
        self._operators.append(operator)
        self.outputs = outputs
        return outputs[0]

    def map(self, builtin: str, first: int, *others: int | Array) -> int:
        """An elementwise operator, whose result has the shape of `first`."""
        return self.add(builtin, [first, *others], [self.tensor(self.shape(first))])

    def reduce(self, builtin: str, x: int, axes: Sequence[int]) -> int:
        shape = [1 if axis in axes else n for axis, n in enumerate(self.shape(x))]
        inputs: list[int | Array] = [x, np.array(axes, np.int32)]
        return self.add(
            builtin, inputs, [self.tensor(shape)], "ReducerOptions", keepDims=True
        )

    def reshape(self, x: int, shape: Sequence[int]) -> int:
        if self.shape(x) == list(shape):
            return x
        return self.add("RESHAPE", [x, np.array(shape, np.int32)], [self.tensor(shape)])

    def swap_with_last(
        self, x: int, axis: int, dtype: np.dtype[Any] | None = None
    ) -> int:
        """For the operators that work only along the last axis. It undoes itself."""
        shape = self.shape(x)
        if axis == len(shape) - 1:
            return x
        order = np.arange(len(shape), dtype=np.int32)
        order[[axis, -1]] = order[[-1, axis]]
        return self.add(
            "TRANSPOSE", [x, order], [self.tensor([shape[i] for i in order], dtype)]
        )

    def _model(self) -> bytes:
        graph = _table(
            "SubGraph",
            tensors=self._tensors,
            inputs=self.inputs,
            outputs=self.outputs,
            operators=self._operators,
        )
        model = _table(
            "Model",
            version=3,
            operatorCodes=self._codes,
            subgraphs=[graph],
            buffers=self._buffers,
        )
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), b"TFL3")
        return bytes(builder.Output())

    def load(self, outputs: list[Array], threads: int) -> Call | None:
        """Stores one result in `outputs`. Returns None if LiteRT refuses the model."""
        try:
            interpreter = Interpreter(model_content=self._model(), num_threads=threads)
            interpreter.allocate_tensors()
            for index, array in zip(self.inputs, self._arrays, strict=True):
                interpreter.set_tensor(index, array)
            interpreter.invoke()
            results = [interpreter.get_tensor(index) for index in self.outputs]
        except (RuntimeError, ValueError):  # How it refuses a dtype or a rank.
            return None
        for output, result in zip(outputs, results, strict=True):
            output[...] = result.reshape(output.shape)
        call: Call = interpreter.invoke
        return call

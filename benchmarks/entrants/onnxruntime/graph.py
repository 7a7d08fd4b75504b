"""Builds a small ONNX model, and binds it to arrays."""

from typing import Any

import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from benchmarks.cases import Array
from benchmarks.entrants import Call


def element_type(array: Array) -> int:
    return int(helper.np_dtype_to_tensor_dtype(array.dtype))


class Graph:
    """Its outputs are those of the last node added, unless `outputs` is set."""

    def __init__(self, inputs: list[Array], opset: int = 20) -> None:
        self.inputs = {f"x{i}": array for i, array in enumerate(inputs)}
        self.x = "x0"
        self.outputs: list[str] = []
        self._opset = opset
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def _name(self, value: str | Array) -> str:
        if isinstance(value, str):
            return value
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def add(
        self, op: str, *inputs: str | Array, results: int = 1, **attributes: Any
    ) -> str:
        """Returns the name of the first result. An array is a constant."""
        self.outputs = [f"v{len(self._nodes)}_{i}" for i in range(results)]
        names = [self._name(value) for value in inputs]
        self._nodes.append(helper.make_node(op, names, self.outputs, **attributes))
        return self.outputs[0]

    def transpose(self, value: str, order: list[int]) -> str:
        return (
            value
            if order == sorted(order)
            else self.add("Transpose", value, perm=order)
        )

    def _model(self, outputs: dict[str, Array]) -> bytes:
        def describe(arrays: dict[str, Array]) -> list[Any]:
            return [
                helper.make_tensor_value_info(name, element_type(a), a.shape)
                for name, a in arrays.items()
            ]

        graph = helper.make_graph(
            self._nodes,
            "case",
            describe(self.inputs),
            describe(outputs),
            self._constants,
        )
        opsets = [helper.make_opsetid("", self._opset)]
        model = helper.make_model_gen_version(graph, opset_imports=opsets)
        return bytes(model.SerializeToString())

    def bind(self, arrays: list[Array], threads: int) -> Call | None:
        """A call that writes to `arrays`, or None if a node has no kernel."""
        outputs = dict(zip(self.outputs, arrays, strict=True))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        try:
            session = onnxruntime.InferenceSession(self._model(outputs), options)
        except (errors.NotImplemented, errors.InvalidGraph):
            return None
        binding = session.io_binding()
        for bind, named in (
            (binding.bind_input, self.inputs),
            (binding.bind_output, outputs),
        ):
            for name, a in named.items():
                bind(name, "cpu", 0, element_type(a), a.shape, a.ctypes.data)
        return lambda: session.run_with_iobinding(binding)

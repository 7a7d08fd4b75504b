"""Turns a ModelProto into the lists that bindings/python/graph.cc reads."""

import functools
import math
from pathlib import Path
from typing import Any

import onnx
from onnx import AttributeProto, TensorProto, helper

from axial import _core
from axial._model_files import read_external

Dim = int | str | None
# The kind, the element type, the shape, and whether it is optional.
Type = tuple[int, int, tuple[Dim, ...] | None, bool]
UNKNOWN, TENSOR, SEQUENCE = range(3)

_INTS, _FLOATS, _STRINGS, _TENSOR, _GRAPH, _TYPE, _REFERENCE = range(7)
_NO_TYPE: Type = (UNKNOWN, 0, None, False)
# How many elements inference can use, by type: floats, integers and bool.
_LIMITS = dict.fromkeys((1, 2, 3, 4, 5, 9, 11, 12, 13), 64) | dict.fromkeys(
    (TensorProto.INT32, TensorProto.INT64), _core.max_constant_elements
)
# Looking these up in protobuf's classes takes longer than reading a field.
_EXTERNAL = TensorProto.EXTERNAL
_IS_TENSOR, _IS_INT, _IS_INTS = (
    AttributeProto.TENSOR,
    AttributeProto.INT,
    AttributeProto.INTS,
)


def read_type(proto: onnx.TypeProto) -> Type:
    kind, optional = TENSOR, proto.HasField("optional_type")
    if optional:
        proto = proto.optional_type.elem_type
    if proto.HasField("sequence_type"):
        kind, proto = SEQUENCE, proto.sequence_type.elem_type
    if not proto.HasField("tensor_type"):
        return _NO_TYPE
    tensor = proto.tensor_type
    if not tensor.HasField("shape"):
        return kind, tensor.elem_type, None, optional
    dims = [
        dim.dim_value if dim.HasField("dim_value") else dim.dim_param or None
        for dim in tensor.shape.dim[:]
    ]
    return kind, tensor.elem_type, tuple(dims), optional


def _opset(imports: Any) -> int:
    return max((i.version for i in imports if i.domain in ("", "ai.onnx")), default=0)


class Reader:
    """Reads no weight. External data is beside `path`, if the model has one."""

    def __init__(self, path: Path | None) -> None:
        self._path = path

    def model(self, model: onnx.ModelProto) -> tuple[Any, ...]:
        functions = [self._function(f) for f in model.functions]
        opset = _opset(model.opset_import) if model.ir_version >= 3 else 1
        return self._graph(model.graph, 0), opset, functions, model.ir_version

    def _function(self, f: onnx.FunctionProto) -> tuple[Any, ...]:
        inputs = [(name, _NO_TYPE) for name in f.input]
        outputs = [(name, _NO_TYPE) for name in f.output]
        body = inputs, self._nodes(f.node, 0), outputs, (), _infos(f.value_info)
        defaults = [self._attribute(a, 0) for a in f.attribute_proto]
        return f.domain, f.name, body, defaults, _opset(f.opset_import), f.overload

    def _graph(self, graph: onnx.GraphProto, depth: int) -> tuple[Any, ...]:
        if depth > _core.max_nesting:
            raise ValueError(
                f"subgraphs and functions nest more than {_core.max_nesting} deep, "
                "but must nest at most that"
            )
        initializers = [(t.name, self._tensor(t)) for t in graph.initializer]
        initializers += [(t.values.name, _sparse(t)) for t in graph.sparse_initializer]
        return (
            _infos(graph.input),
            self._nodes(graph.node, depth),
            _infos(graph.output),
            initializers,
            _infos(graph.value_info),
            graph,
        )

    def _nodes(self, nodes: Any, depth: int) -> list[tuple[Any, ...]]:
        # A slice is quicker than iterating over one of protobuf's lists.
        return [
            (
                node.op_type,
                node.input[:],
                node.output[:],
                [self._attribute(a, depth) for a in node.attribute[:]],
                node.domain,
                node.name,
                node.overload,
            )
            for node in nodes
        ]

    def _attribute(self, a: AttributeProto, depth: int) -> tuple[str, int, Any]:
        kind = a.type
        if a.ref_attr_name:
            return a.name, _REFERENCE, a.ref_attr_name
        if kind == _IS_TENSOR:
            return a.name, _TENSOR, self._tensor(a.t)
        if kind == _IS_INTS:
            return a.name, _INTS, a.ints[:]
        if kind == _IS_INT:
            return a.name, _INTS, (a.i,)
        if kind == AttributeProto.FLOAT:
            return a.name, _FLOATS, (a.f,)
        if kind == AttributeProto.FLOATS:
            return a.name, _FLOATS, a.floats[:]
        if kind == AttributeProto.STRING:
            return a.name, _STRINGS, (a.s,)
        if kind == AttributeProto.STRINGS:
            return a.name, _STRINGS, a.strings[:]
        if kind == AttributeProto.GRAPH:
            return a.name, _GRAPH, self._graph(a.g, depth + 1)
        if kind == AttributeProto.SPARSE_TENSOR:
            return a.name, _TENSOR, _sparse(a.sparse_tensor)
        if kind == AttributeProto.TYPE_PROTO:
            return a.name, _TYPE, read_type(a.tp)
        return a.name, _INTS, a.ints[:]

    def _tensor(self, tensor: TensorProto) -> tuple[Any, ...]:
        type, dims = tensor.data_type, tensor.dims[:]
        if len(dims) > 32 or not 0 <= math.prod(dims) <= _LIMITS.get(type, -1):
            return type, dims, None, None
        if tensor.data_location == _EXTERNAL:
            size = helper.tensor_dtype_to_np_dtype(type).itemsize * math.prod(dims)
            read = self._path and functools.partial(
                read_external, tensor, size, self._path
            )
            return type, dims, None, read
        if data := tensor.raw_data:
            return type, dims, data, None
        return type, dims, getattr(tensor, helper.tensor_dtype_to_field(type))[:], None


def _sparse(tensor: onnx.SparseTensorProto) -> tuple[Any, ...]:
    return tensor.values.data_type, tensor.dims[:], None, None


def _infos(infos: Any) -> list[tuple[str, Type]]:
    # Most values share their type with others.
    types: dict[bytes, Type] = {}
    result = []
    for info in infos:
        key = info.type.SerializeToString()
        if key not in types:
            types[key] = read_type(info.type)
        result.append((info.name, types[key]))
    return result

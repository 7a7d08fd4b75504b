"""Writes inferred types into a ModelProto."""

from collections.abc import Iterator
from typing import Any

import onnx

from axial._model_reader import SEQUENCE, UNKNOWN, Type


def _tensor_of(proto: onnx.TypeProto) -> onnx.TypeProto.Tensor:
    if proto.HasField("optional_type"):
        proto = proto.optional_type.elem_type
    if proto.HasField("sequence_type"):
        proto = proto.sequence_type.elem_type
    return proto.tensor_type


def _type_proto(type: Type) -> onnx.TypeProto | None:
    kind, element_type, dims, optional = type
    # ONNX has no way to write a shape without an element type.
    if kind == UNKNOWN or element_type == 0:
        return None
    whole = onnx.TypeProto()
    inner = whole.optional_type.elem_type if optional else whole
    tensor = (inner.sequence_type.elem_type if kind == SEQUENCE else inner).tensor_type
    tensor.elem_type = element_type
    if dims is not None:
        tensor.shape.SetInParent()
        for dim in dims:
            if isinstance(dim, int):
                tensor.shape.dim.add(dim_value=dim)
            else:
                tensor.shape.dim.add(dim_param=dim)
    return whole


def _update(info: onnx.ValueInfoProto, type: onnx.TypeProto | None) -> None:
    """Replaces the type, but not the denotations."""
    if type is None:
        return
    old = onnx.TypeProto()
    old.CopyFrom(info.type)
    info.type.CopyFrom(type)
    if old.denotation:
        info.type.denotation = old.denotation
    dims = zip(_tensor_of(old).shape.dim, _tensor_of(info.type).shape.dim, strict=False)
    for before, after in dims:
        if before.denotation:
            after.denotation = before.denotation


def _name_blanks(info: onnx.ValueInfoProto, type: onnx.TypeProto | None) -> None:
    """Leaves an input's own words, and names only the extents that have none."""
    if type is None:
        return
    dims = zip(_tensor_of(info.type).shape.dim, _tensor_of(type).shape.dim, strict=True)
    for old, new in dims:
        unnamed = old.dim_param in ("", "?", "-1")
        blank = old.dim_value < 0 if old.HasField("dim_value") else unnamed
        if blank and new.dim_param:
            old.dim_param = new.dim_param


def _write_graph(
    graph: onnx.GraphProto,
    inferred: Any,
    types: list[onnx.TypeProto | None],
    keep_inputs: bool,
) -> None:
    values, outputs, order = inferred
    count = len(graph.input)
    for info, (_, index) in zip(graph.input, values, strict=False):
        (_name_blanks if keep_inputs else _update)(info, types[index])
    for info, index in zip(graph.output, outputs, strict=True):
        _update(info, types[index])
    pending = dict(values[count:])
    for info in graph.output:
        pending.pop(info.name, None)
    # Entries stay where they are, with their documentation and metadata.
    stale = []
    for position, info in enumerate(graph.value_info):
        index = pending.pop(info.name, None)
        if index is None:
            stale.append(position)
        elif types[index] is not None:
            info.type.CopyFrom(types[index])
    if stale:
        constants = {t.name: t for t in graph.initializer}
        for position in reversed(stale):
            info = graph.value_info[position]
            if tensor := constants.pop(info.name, None):
                type = onnx.helper.make_tensor_type_proto(tensor.data_type, tensor.dims)
                info.type.CopyFrom(type)
            else:
                del graph.value_info[position]
    add = graph.value_info.add
    for name, index in pending.items():
        if types[index] is not None:
            add(name=name, type=types[index])
    if order != sorted(order):
        # Sorting in place copies no weight.
        nodes = graph.node[:]
        places = {id(nodes[index]): place for place, index in enumerate(order)}
        graph.node.sort(key=lambda node: places[id(node)])


def graphs_of(graph: onnx.GraphProto) -> Iterator[onnx.GraphProto]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_of(attribute.g)


def _spell_out_disputed(model: onnx.ModelProto) -> None:
    """Writes a number as a dim_param where onnx's checker expects another."""
    theirs = onnx.ModelProto()
    theirs.CopyFrom(model)
    for graph in graphs_of(theirs.graph):
        del graph.value_info[:]
        for info in graph.output:
            if info.type.HasField("tensor_type"):
                info.type.tensor_type.ClearField("shape")
    try:
        theirs = onnx.shape_inference.infer_shapes(theirs)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        return  # Then no shapes would satisfy the checker.
    for ours, other in zip(
        graphs_of(model.graph), graphs_of(theirs.graph), strict=True
    ):
        expected = {i.name: i.type for i in (*other.value_info, *other.output)}
        for info in (*ours.value_info, *ours.output):
            dims = _tensor_of(expected.get(info.name, info.type)).shape.dim
            for dim, their in zip(_tensor_of(info.type).shape.dim, dims, strict=False):
                numbers = dim.HasField("dim_value") and their.HasField("dim_value")
                if numbers and dim.dim_value != their.dim_value:
                    dim.dim_param = str(dim.dim_value)


def write(model: onnx.ModelProto, result: dict[str, Any], overridden: bool) -> None:
    """`result` is _core.infer_model's, and holds the graphs of `model` itself."""
    types = [_type_proto(type) for type in result["types"]]
    *subgraphs, (main, inferred) = result["graphs"]
    for graph, found in subgraphs:
        _write_graph(graph, found, types, keep_inputs=False)
    _write_graph(main, inferred, types, keep_inputs=not overridden)
    if result["disputed"]:
        _spell_out_disputed(model)

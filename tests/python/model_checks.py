"""Checks inferred shapes against what ONNX Runtime computes."""

import ast
import functools
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import onnx
import onnxruntime

Dims = list[int | str | None]
Feeds = Mapping[str, Any]

_OPERATORS: dict[Any, Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    "min": min,
    "max": max,
}


@functools.cache
def _parse(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def evaluate(text: str, names: Mapping[str, int]) -> int:
    """Python's value of a dim_param. KeyError if it has a name with no value."""

    def value(node: ast.expr) -> int:
        match node:
            case ast.Name(id=name) | ast.Constant(value=str(name)):
                return names[name]
            case ast.Constant(value=int(number)):
                return number
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -value(operand)
            case ast.BinOp(left=left, op=op, right=right):
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(func=ast.Name(id=function), args=arguments):
                return _OPERATORS[function](*map(value, arguments))
        raise SyntaxError(text)

    return names[text] if text in names else value(_parse(text))


def dims_of(info: onnx.ValueInfoProto) -> Dims | None:
    tensor = info.type.tensor_type
    if not tensor.HasField("shape"):
        return None
    return [
        d.dim_value if d.HasField("dim_value") else d.dim_param or None
        for d in tensor.shape.dim
    ]


def is_concrete(info: onnx.ValueInfoProto) -> bool:
    dims = dims_of(info)
    return dims is not None and all(isinstance(dim, int) for dim in dims)


def infos_of(graph: onnx.GraphProto) -> dict[str, onnx.ValueInfoProto]:
    return {i.name: i for i in (*graph.input, *graph.value_info, *graph.output)}


def shapes_of(model: onnx.ModelProto) -> dict[str, Dims | None]:
    return {name: dims_of(info) for name, info in infos_of(model.graph).items()}


def graphs_of(graph: onnx.GraphProto) -> Iterator[onnx.GraphProto]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_of(attribute.g)


def strip(model: onnx.ModelProto) -> None:
    """Removes every shape but those of the inputs."""
    for graph in graphs_of(model.graph):
        del graph.value_info[:]
        for output in graph.output:
            type = output.type
            while (kind := type.WhichOneof("value")) in (
                "optional_type",
                "sequence_type",
            ):
                type = getattr(type, kind).elem_type
            if kind == "tensor_type":
                type.tensor_type.ClearField("shape")


def session_for(model: onnx.ModelProto) -> Any:
    """A session with each node's outputs as its own."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    del probe.graph.output[:]
    for node in probe.graph.node:
        probe.graph.output.extend(onnx.ValueInfoProto(name=o) for o in node.output if o)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = (
        onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    )
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(probe.SerializeToString(), options)


def run(session: Any, feeds: Feeds) -> dict[str, tuple[tuple[int, ...], int]]:
    """The shape and the element type of each tensor, inputs first."""
    names = [output.name for output in session.get_outputs()]
    values = {**feeds, **dict(zip(names, session.run(None, feeds), strict=True))}
    return {
        name: (value.shape, onnx.helper.np_dtype_to_tensor_dtype(value.dtype))
        for name, value in values.items()
        if hasattr(value, "shape")
    }


@dataclass
class Verdict:
    """Names of values, but for `new_names`."""

    known: set[str] = field(default_factory=set)
    wrong: set[str] = field(default_factory=set)
    unnamed: set[str] = field(default_factory=set)
    new_names: set[str] = field(default_factory=set)


def judge(
    model: onnx.ModelProto,
    actual: Mapping[str, tuple[tuple[int, ...], int]],
    evaluate: Callable[[str, Mapping[str, int]], int] = evaluate,
) -> Verdict:
    """Compares the shapes in `model` with those of one run.

    A new name takes its value from the first extent that it stands for alone.
    """
    infos = infos_of(model.graph)
    given = {info.name for info in model.graph.input}
    verdict = Verdict()
    stated: list[tuple[str, int | str, int]] = []
    for name, (shape, type) in actual.items():
        info = infos.get(name, onnx.ValueInfoProto())
        dims = dims_of(info)
        if info.type.tensor_type.elem_type not in (0, type):
            verdict.wrong.add(name)
        if dims is None or None in dims:
            verdict.unnamed.add(name)
        if dims is not None and len(dims) != len(shape):
            verdict.wrong.add(name)
        elif dims is not None:
            pairs = zip(dims, shape, strict=True)
            stated += [(name, dim, size) for dim, size in pairs if dim is not None]
    inputs = {
        d: n for name, d, n in reversed(stated) if name in given and isinstance(d, str)
    }
    inputs = {d: n for d, n in inputs.items() if not _computes(d, inputs, evaluate)}
    every = {
        d: n for _, d, n in reversed(stated) if isinstance(d, str) and d.isidentifier()
    }
    verdict.new_names = every.keys() - inputs.keys()
    every |= inputs
    verdict.known = actual.keys() - given - verdict.unnamed
    for name, dim, size in stated:
        try:
            value = dim if isinstance(dim, int) else evaluate(dim, inputs)
        except KeyError:
            verdict.known.discard(name)
            try:
                value = evaluate(str(dim), every)
            except KeyError:
                verdict.unnamed.add(name)
                continue
        if value != size:
            verdict.wrong.add(name)
    verdict.known -= verdict.wrong
    return verdict


def _computes(
    text: str,
    names: Mapping[str, int],
    evaluate: Callable[[str, Mapping[str, int]], int],
) -> bool:
    """Whether `text` is an expression over the other names."""
    try:
        evaluate(text, {name: n for name, n in names.items() if name != text})
    except (KeyError, SyntaxError):
        return False
    return True

"""Loads and saves a model without loading its external data."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
from google.protobuf.message import DecodeError, EncodeError


def load(path: Path) -> onnx.ModelProto:
    try:
        return onnx.load(path, format="protobuf", load_external_data=False)
    except DecodeError:
        raise ValueError(
            "it is truncated, nested too deeply or no ONNX model"
        ) from None


def _entry(tensor: onnx.TensorProto, key: str) -> str:
    return next((str(e.value) for e in tensor.external_data if e.key == key), "")


def _locate(tensor: onnx.TensorProto, model: Path) -> Path:
    """The file with `tensor`'s data, which a model may not seek just anywhere."""
    location = _entry(tensor, "location")
    file = Path(os.path.realpath(model.parent / location))
    # In a download cache, the model and its data both link into another folder.
    folders = model.parent.resolve(), model.resolve().parent
    if not any(map(file.is_relative_to, folders)) or not file.is_file():
        raise ValueError(
            f"the data of {tensor.name!r} is at {location!r}, "
            "but must be in a file within the model's folder"
        )
    return file


def read_external(tensor: onnx.TensorProto, size: int, model: Path) -> bytes:
    """Also moves the data into `tensor`, where onnx's own inference needs it."""
    offset = _entry(tensor, "offset") or "0"
    with _locate(tensor, model).open("rb") as file:
        if offset.isdecimal() and len(offset) < 19:
            file.seek(int(offset))
            if len(data := file.read(size)) == size:
                tensor.raw_data = data
                tensor.ClearField("data_location")
                tensor.ClearField("external_data")
                return data
    raise ValueError(
        f"the file with the data of {tensor.name!r} must have "
        f"{size} bytes at offset {offset!r}, but has not"
    )


def _in_attributes(attributes: Any) -> Iterator[onnx.TensorProto]:
    for attribute in attributes:
        yield from (attribute.t, *attribute.tensors)
        for sparse in (attribute.sparse_tensor, *attribute.sparse_tensors):
            yield from (sparse.values, sparse.indices)
        for graph in (attribute.g, *attribute.graphs):
            yield from _in_graph(graph)


def _in_graph(graph: onnx.GraphProto) -> Iterator[onnx.TensorProto]:
    yield from graph.initializer
    for sparse in graph.sparse_initializer:
        yield from (sparse.values, sparse.indices)
    for node in graph.node:
        yield from _in_attributes(node.attribute)


def _tensors(model: onnx.ModelProto) -> Iterator[onnx.TensorProto]:
    yield from _in_graph(model.graph)
    for function in model.functions:
        yield from _in_attributes(function.attribute_proto)
        for node in function.node:
            yield from _in_attributes(node.attribute)


def _relocate(model: onnx.ModelProto, source: Path, output: Path) -> dict[Path, Path]:
    """Points external data at files beside `output`, and returns what to copy.

    onnx refuses links, and paths that leave the model's folder.
    """
    copies: dict[Path, Path] = {}
    for tensor in _tensors(model):
        if tensor.data_location != onnx.TensorProto.EXTERNAL:
            continue
        if source.parent.resolve() == output.parent.resolve():
            location = source.parent / _entry(tensor, "location")
            if os.path.realpath(location) == os.path.realpath(output):
                raise ValueError("-o names its external data, but must not")
            continue
        name = f"{output.name}.data{len(copies) or ''}"
        copy = copies.setdefault(_locate(tensor, source), output.with_name(name))
        for entry in tensor.external_data:
            if entry.key == "location":
                entry.value = copy.name
    return copies


def save(model: onnx.ModelProto, source: Path, output: Path) -> None:
    """Writes every file, or none."""
    if not output.parent.is_dir():
        raise ValueError(f"-o is {str(output)!r}, but must be in a folder that exists")
    copies = _relocate(model, source, output)
    targets = [*copies.values(), output]
    for target in targets:
        taken = target.resolve() in copies and copies[target.resolve()] != target
        if taken or (target.exists() and not target.is_file()):
            raise ValueError(f"-o would replace {str(target)!r}, but must not")
    drafts = {t: t.with_name(f".{t.name}.{os.getpid()}") for t in targets}
    try:
        for file, copy in copies.items():
            shutil.copyfile(file, drafts[copy])
        drafts[output].write_bytes(model.SerializeToString())
        for target, draft in drafts.items():
            draft.replace(target)
    except EncodeError:
        raise ValueError("with its shapes it is too large for one file") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)

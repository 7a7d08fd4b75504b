"""Shape inference for a whole ONNX model."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from axial import _core

if TYPE_CHECKING:
    import onnx

Shapes = Mapping[str, Sequence[int | str | None]]


@dataclass(frozen=True)
class Report:
    """What axial::graph::Inference says besides the types."""

    values: int
    known: int
    new_names: list[str]
    losses: list[tuple[str, str]]
    unknown_ops: list[str]


def _extent(name: str, dim: int | str | None) -> int | str | None:
    if dim is None or isinstance(dim, str):
        return dim
    if isinstance(dim, bool) or not hasattr(dim, "__index__"):
        raise TypeError(
            f"inputs: {name!r} has the extent {dim!r}, "
            "but each must be an int, a str or None"
        )
    if not 0 <= operator.index(dim) < 2**63:
        raise ValueError(
            f"inputs: {name!r} has the extent {dim}, but each must be in [0, 2^63)"
        )
    return operator.index(dim)


def _overrides(inputs: Shapes | None) -> dict[str, list[int | str | None]]:
    if inputs is None:
        return {}
    if not isinstance(inputs, Mapping):
        raise TypeError(
            f"inputs is of type {type(inputs).__name__}, but must map names to shapes"
        )
    for name, shape in inputs.items():
        listed = hasattr(shape, "__len__") and not isinstance(shape, str | bytes)
        if not isinstance(name, str) or not listed:
            raise TypeError(
                f"inputs has {name!r}: {shape!r}, "
                "but must map names to lists of extents"
            )
    return {name: [_extent(name, d) for d in shape] for name, shape in inputs.items()}


def require_onnx() -> None:
    try:
        import onnx  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "inference of a model needs onnx: pip install 'axial-ops[onnx]'"
        ) from error


def annotate(
    model: onnx.ModelProto, inputs: Shapes | None, path: Path | None
) -> Report:
    """Infers in place. External data that a shape needs is beside `path`."""
    from axial import _model_reader, _model_writer

    if not model.HasField("graph"):
        raise ValueError("model has no graph, but must have one")
    overrides = _overrides(inputs)
    result = _core.infer_model(_model_reader.Reader(path).model(model), overrides)
    _model_writer.write(model, result, bool(overrides))
    return Report(**{field: result[field] for field in Report.__dataclass_fields__})


def infer_model(
    model: onnx.ModelProto, *, inputs: Shapes | None = None
) -> onnx.ModelProto:
    """Returns a copy of `model` with the type and shape of every value.

    Each extent is a number, a name, or a Python expression over names with
    + - * // % min max. One that depends on data gets a new name. An unknown op
    keeps what the model declares for it.

    Args:
      model: A ModelProto. External data that it has not loaded is not read.
      inputs: New shapes for inputs, by name. Each binds the names that it
        replaces throughout the model. None keeps the declared extent.

    Raises:
      ValueError: The model is malformed, or cannot run on any input.
    """
    require_onnx()
    import onnx

    result = onnx.ModelProto()
    try:
        if not isinstance(model, onnx.ModelProto):
            raise TypeError(
                f"model is of type {type(model).__name__}, but must be a ModelProto"
            )
        result.CopyFrom(model)
        annotate(result, inputs, None)
    except TypeError as error:
        raise TypeError(f"infer_model: {error}") from None
    except ValueError as error:
        raise ValueError(f"infer_model: {error}") from None
    return result

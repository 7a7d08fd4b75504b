"""ONNX's own node tests, which can be collected only once in a process."""

import contextlib
import functools
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import onnx
from model_checks import dims_of
from onnx import helper


@functools.cache
def node_cases() -> list[Any]:
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        return [case for case in collect_testcases(None) if case.model]


def _tensors(info: Any, value: Any) -> Iterator[tuple[Any, tuple[int, ...], int]]:
    """The stated type, the shape and the element type of each tensor in `value`."""
    type = info.type
    while (kind := type.WhichOneof("value")) in ("optional_type", "sequence_type"):
        type = getattr(type, kind).elem_type
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, onnx.TensorProto):
            yield type, tuple(item.dims), item.data_type
        elif item is not None:
            yield type, item.shape, helper.np_dtype_to_tensor_dtype(item.dtype)


def output_faults(
    outputs: Any,
    expected: Any,
    sizes: dict[str, int],
    evaluate: Callable[[str, Mapping[str, int]], int],
) -> Iterator[str]:
    """A name takes its value, in `sizes`, from the first extent that it is."""
    for info, value in zip(outputs, expected, strict=True):
        for type, shape, code in _tensors(info, value):
            if type.tensor_type.elem_type != code:
                yield f"{info.name} has type {type.tensor_type.elem_type}, not {code}"
            dims = dims_of(onnx.ValueInfoProto(type=type))
            wrong = dims is not None and len(dims) != len(shape)
            for dim, size in zip(dims or [], shape, strict=False):
                if isinstance(dim, str) and dim.isidentifier():
                    sizes.setdefault(dim, size)
                # Only outputs have expected values, so an inner name may have none.
                with contextlib.suppress(KeyError):
                    wrong |= dim is not None and evaluate(str(dim), sizes) != size
            if wrong:
                yield f"{info.name} is {dims}, not {shape}, at {sizes}"

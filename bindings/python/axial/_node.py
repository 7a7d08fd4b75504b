"""Describes a call's arguments in the few forms that axial._core reads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from axial import _core
from axial._tensor_type import LAYOUTS, Dim, TensorType, is_dim, is_int
from axial._typing import Array, Tensor

Input: TypeAlias = (
    Tensor | TensorType | int | Sequence[Dim | Tensor | TensorType] | None
)
Inputs: TypeAlias = Sequence[Input] | Mapping[str, Input]
Version: TypeAlias = int | str | tuple[int, ...] | None


class Operand(NamedTuple):
    name: str
    type: TensorType | None
    array: Array | None
    layout: int


def _is_tensor(value: object) -> bool:
    if isinstance(value, type):
        return False
    return isinstance(value, TensorType | np.generic) or hasattr(value, "__dlpack__")


def _is_empty_list(value: object) -> bool:
    return isinstance(value, list | tuple) and not value


def _is_pair(value: object) -> bool:
    return (
        isinstance(value, list | tuple) and len(value) == 2 and all(map(is_int, value))
    )


class Node:
    """A call's arguments. `operands` has its tensors in the order given."""

    def __init__(
        self,
        dialect: str,
        op: str,
        inputs: Inputs,
        version: Version,
        attributes: Mapping[str, object],
    ) -> None:
        self._label = f"{dialect} {op}"
        # Of the tensors that plain ints stand for.
        self._int = np.dtype("int32" if dialect == "tflite" else "int64")
        self.operands: list[Operand] = []
        if isinstance(inputs, Mapping):
            slots = [(self._str("a slot", slot), x) for slot, x in inputs.items()]
            if dialect == "paddle":
                # Its older programs, whose slots have a capital, save an unused
                # one as an empty list.
                slots = [
                    (slot, None if slot[:1].isupper() and _is_empty_list(x) else x)
                    for slot, x in slots
                ]
        elif isinstance(inputs, list | tuple):
            slots = [("", x) for x in inputs]
        else:
            raise self._mistyped("inputs", inputs, "a list or a dict")
        self.description = (
            self._str("dialect", dialect),
            self._str("op", op),
            [
                (slot, self._tensors(slot or f"input {i}", x))
                for i, (slot, x) in enumerate(slots)
            ],
            [
                (name, self._attribute(name, value))
                for name, value in attributes.items()
                if value is not None and name != "outputs"
            ],
            self._version(version),
            attributes.get("outputs"),
        )

    def _mistyped(self, name: str, value: object, valid: str) -> TypeError:
        kind = type(value).__name__
        return TypeError(
            f"{self._label}: {name} is of type {kind}, but must be {valid}"
        )

    def _str(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise self._mistyped(name, value, "a str")
        return value

    def _version(self, version: Any) -> tuple[int, ...] | None:
        if version is None:
            return None
        if is_int(version):
            return (version, 0)
        if isinstance(version, tuple) and version and all(map(is_int, version)):
            return (*version, 0)
        if not isinstance(version, str):
            raise self._mistyped("version", version, "an int, a str or a tuple of ints")
        if match := re.match(r"(\d+)(?:\.(\d+)|$)", version):
            return (int(match[1]), int(match[2] or 0))
        raise ValueError(
            f"{self._label}: version is {version!r}, but must be like '13' or '2.4.1'"
        )

    def _ints(self, name: str, value: Any) -> Array:
        limits = np.iinfo(self._int)
        items = [value] if is_int(value) else value
        if not all(limits.min <= item <= limits.max for item in items):
            raise ValueError(
                f"{self._label}: {name} is {value}, but must fit in {self._int}"
            )
        return np.array(value, self._int)

    def _tensor(self, name: str, value: Any) -> Operand:
        if isinstance(value, int) and is_int(value):
            value = self._ints(name, value)
        label = f"input{len(self.operands)}"
        if isinstance(value, TensorType):
            array = value.value if isinstance(value.value, np.ndarray) else None
            operand = Operand(label, value, array, LAYOUTS.index(value.layout))
        elif _is_tensor(value):
            operand = Operand(label, None, _core.as_array(self._label, name, value), 0)
        else:
            valid = "an array, a TensorType, an int or a list of those"
            raise self._mistyped(name, value, valid)
        self.operands.append(operand)
        return operand

    def _tensors(self, name: str, value: Any) -> list[Operand]:
        if value is None:
            return []
        if not isinstance(value, list | tuple):
            return [self._tensor(name, value)]
        if all(map(is_int, value)):
            return [self._tensor(name, self._ints(name, value))]
        if all(map(is_dim, value)):
            return [
                self._tensor(name, TensorType(self._int, [len(value)], value=value))
            ]
        return [self._tensor(name, item) for item in value]

    def _attribute(self, name: str, value: Any) -> object:
        if isinstance(value, np.bool_ | np.integer | np.floating):
            return value.item()
        if isinstance(value, bool | int | float | str | np.dtype):
            return value
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        if isinstance(value, type):
            return np.dtype(value)
        if hasattr(type(value), "__members__"):
            # An enum, such as Paddle's two for dtypes, whose numbers clash.
            return str(value.name)
        if isinstance(value, Sequence) and all(map(is_int, value)):
            return tuple(value)
        items = value if isinstance(value, list | tuple) else [value]
        if all(map(_is_pair, items)):
            # MindSpore's paddings.
            pairs = self._ints(name, [n for pair in items for n in pair])
            return [self._tensor(name, pairs.reshape(-1, 2))]
        if all(_is_tensor(item) or is_int(item) for item in items):
            return [self._tensor(name, item) for item in items]
        return None

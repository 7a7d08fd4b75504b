from collections.abc import Callable
from typing import Any, SupportsIndex

from numpy.typing import DTypeLike

from axial._typing import Array, Ints, ReduceKind, Tensor

version: str

def isa() -> str: ...
def strategies(run: Callable[[], object], /) -> list[str]: ...
def cumsum(
    x: Tensor,
    axis: SupportsIndex | None,
    exclusive: bool,
    reverse: bool,
    return_indices: bool,
    last: bool,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def cumprod(
    x: Tensor,
    axis: SupportsIndex | None,
    exclusive: bool,
    reverse: bool,
    return_indices: bool,
    last: bool,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def logcumsumexp(
    x: Tensor,
    axis: SupportsIndex | None,
    exclusive: bool,
    reverse: bool,
    return_indices: bool,
    last: bool,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def cummax(
    x: Tensor,
    axis: SupportsIndex | None,
    exclusive: bool,
    reverse: bool,
    return_indices: bool,
    last: bool,
    dtype: DTypeLike | None,
    out: Tensor | tuple[Tensor, Tensor] | None,
    threads: int,
    /,
) -> Array | tuple[Array, Array]: ...
def cummin(
    x: Tensor,
    axis: SupportsIndex | None,
    exclusive: bool,
    reverse: bool,
    return_indices: bool,
    last: bool,
    dtype: DTypeLike | None,
    out: Tensor | tuple[Tensor, Tensor] | None,
    threads: int,
    /,
) -> Array | tuple[Array, Array]: ...
def reduce(
    x: Tensor,
    kind: ReduceKind,
    axes: Ints | None,
    keepdims: bool,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def argmax(
    x: Tensor,
    axis: SupportsIndex | None,
    keepdims: bool,
    last: bool,
    dtype: DTypeLike,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def argmin(
    x: Tensor,
    axis: SupportsIndex | None,
    keepdims: bool,
    last: bool,
    dtype: DTypeLike,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def topk(
    x: Tensor,
    k: SupportsIndex,
    axis: SupportsIndex,
    largest: bool,
    dtype: DTypeLike,
    out: tuple[Tensor, Tensor] | None,
    threads: int,
    /,
) -> tuple[Array, Array]: ...
def transpose(
    x: Tensor, perm: Ints | None, conjugate: bool, out: Tensor | None, threads: int, /
) -> Array: ...
def cast(x: Tensor, dtype: DTypeLike, saturate: bool, round_mode: str, /) -> Array: ...
def unsqueeze(x: Tensor, axes: Ints, /) -> Array: ...
def squeeze(x: Tensor, axes: Ints | None, /) -> Array: ...
def reshape(x: Tensor, shape: Ints, /) -> Array: ...
def as_array(op: str, name: str, value: object, /) -> Array: ...
def ops(dialect: str, /) -> list[str]: ...
def run(node: object, /) -> list[Array]: ...
def infer(node: object, /) -> list[tuple[Any, ...]]: ...
def min_opset(node: object, /) -> int: ...
def to_onnx(node: object, opset: int, builder: object, /) -> None: ...

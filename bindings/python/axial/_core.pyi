from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex, TypeVar

from numpy.typing import DTypeLike

from axial._typing import Array, Ints, ReduceKind, Tensor, Values

_Function = TypeVar("_Function", bound=Callable[..., Any])

version: str
max_constant_elements: int
max_nesting: int

def isa() -> str: ...
def strategies(run: Callable[[], object], /) -> list[str]: ...
def plan_keeper(function: _Function, /) -> _Function: ...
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
def sum(
    x: Values,
    axis: Ints | None,
    dtype: DTypeLike | None,
    keepdims: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Any: ...
def prod(
    x: Values,
    axis: Ints | None,
    dtype: DTypeLike | None,
    keepdims: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Any: ...
def mean(
    x: Values,
    axis: Ints | None,
    dtype: DTypeLike | None,
    keepdims: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Any: ...
def max(
    x: Values, axis: Ints | None, keepdims: bool, out: Tensor | None, threads: int, /
) -> Any: ...
def min(
    x: Values, axis: Ints | None, keepdims: bool, out: Tensor | None, threads: int, /
) -> Any: ...
def any(
    x: Values, axis: Ints | None, keepdims: bool, out: Tensor | None, threads: int, /
) -> Any: ...
def all(
    x: Values, axis: Ints | None, keepdims: bool, out: Tensor | None, threads: int, /
) -> Any: ...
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
def sample(
    logits: Tensor,
    uniform: Tensor | float,
    temperature: Tensor | float,
    top_k: Tensor | SupportsIndex | None,
    top_p: Tensor | float | None,
    min_p: Tensor | float | None,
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
def cast(
    x: Tensor,
    dtype: DTypeLike,
    saturate: bool,
    round_mode: str,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def softmax(
    x: Tensor,
    axis: Ints | None,
    scale: float,
    mask: Tensor | None,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def log_softmax(
    x: Tensor,
    axis: Ints | None,
    scale: float,
    mask: Tensor | None,
    dtype: DTypeLike | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def layer_norm(
    x: Tensor,
    axis: Ints | None,
    scale: Tensor | None,
    bias: Tensor | None,
    residual: Tensor | None,
    epsilon: float,
    sum_out: Tensor | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def rms_norm(
    x: Tensor,
    axis: Ints | None,
    scale: Tensor | None,
    bias: Tensor | None,
    residual: Tensor | None,
    epsilon: float,
    sum_out: Tensor | None,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def lp_normalize(
    x: Tensor, axis: Ints | None, p: int, out: Tensor | None, threads: int, /
) -> Array: ...
def group_norm(
    x: Tensor,
    groups: SupportsIndex | None,
    scale: Tensor | None,
    bias: Tensor | None,
    epsilon: float,
    channels_last: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def instance_norm(
    x: Tensor,
    groups: SupportsIndex | None,
    scale: Tensor | None,
    bias: Tensor | None,
    epsilon: float,
    channels_last: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def var(
    x: Values,
    axis: Ints | None,
    correction: float,
    keepdims: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Any: ...
def std(
    x: Values,
    axis: Ints | None,
    correction: float,
    keepdims: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Any: ...
def gather(
    x: Tensor,
    indices: Tensor,
    axis: SupportsIndex,
    batch_dims: SupportsIndex,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def gather_elements(
    x: Tensor, indices: Tensor, axis: SupportsIndex, out: Tensor | None, threads: int, /
) -> Array: ...
def concat(
    xs: Sequence[Tensor], axis: SupportsIndex, out: Tensor | None, threads: int, /
) -> Array: ...
def split(
    x: Tensor,
    sizes: Ints,
    axis: SupportsIndex,
    out: Sequence[Tensor] | None,
    threads: int,
    /,
) -> list[Array]: ...
def pad(
    x: Tensor,
    pads: Ints | Sequence[Ints],
    mode: str,
    value: object,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def tile(x: Tensor, repeats: Ints, out: Tensor | None, threads: int, /) -> Array: ...
def copy(x: Tensor, out: Tensor | None, threads: int, /) -> Array: ...
def depth_to_space(
    x: Tensor,
    block: SupportsIndex,
    order: str,
    channels_last: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def space_to_depth(
    x: Tensor,
    block: SupportsIndex,
    order: str,
    channels_last: bool,
    out: Tensor | None,
    threads: int,
    /,
) -> Array: ...
def slice(
    x: Tensor, starts: Ints, ends: Ints, axes: Ints | None, steps: Ints | None, /
) -> Array: ...
def expand(x: Tensor, shape: Ints, /) -> Array: ...
def unsqueeze(x: Tensor, axes: Ints | None, /) -> Array: ...
def squeeze(x: Tensor, axes: Ints | None, /) -> Array: ...
def reshape(x: Tensor, shape: Ints, /) -> Array: ...
def flatten(x: Tensor, axis: SupportsIndex, /) -> Array: ...
def as_array(op: str, name: str, value: object, /) -> Array: ...
def ops(dialect: str, /) -> list[str]: ...
def run(
    node_class: type,
    dialect: str,
    op: str,
    inputs: object,
    version: object,
    attributes: object,
    /,
) -> list[Array]: ...
def infer(node: object, /) -> list[tuple[Any, ...]]: ...
def infer_model(model: object, inputs: object, /) -> dict[str, Any]: ...
def min_opset(node: object, /) -> int: ...
def to_onnx(node: object, opset: int, builder: object, /) -> None: ...

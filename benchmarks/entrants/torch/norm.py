"""The norms and the variance."""

import math
from collections.abc import Iterator
from typing import Any

import torch
from torch.nn import functional

from benchmarks import rules_norm
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import Call
from benchmarks.entrants.torch.tensors import allocating, share


def _built_in(case: Case, x: Any, parameters: list[Any]) -> Iterator[Call]:
    """PyTorch's own norms, with the moves that give them their layout and undo it."""
    epsilon = rules_norm.EPSILON
    if case.op in rules_norm.BY_CHANNEL:
        axis = -1 if rules_norm.channels_last(case) else 1
        view, groups, (scale, bias) = (
            x.movedim(axis, 1),
            rules_norm.groups(case),
            parameters,
        )
        yield (
            lambda: (
                functional.group_norm(view, groups, scale, bias, epsilon)
                .movedim(1, axis)
                .contiguous()
            )
        )
        if case.op == "instance_norm":
            yield (
                lambda: (
                    functional.instance_norm(view, weight=scale, bias=bias, eps=epsilon)
                    .movedim(1, axis)
                    .contiguous()
                )
            )
        return
    op, axes = getattr(functional, case.op), case.axes
    last = tuple(range(x.ndim - len(axes), x.ndim))
    view, shape = x.movedim(axes, last), [case.shape[axis] for axis in axes]
    dense = [p.reshape(shape) for p in parameters]
    if axes == last:
        yield lambda: op(x, shape, *dense, eps=epsilon)
    else:
        yield (
            lambda: (
                op(view, shape, *dense, eps=epsilon).movedim(last, axes).contiguous()
            )
        )


def _composed(case: Case, x: Any, parameters: list[Any], y: Any) -> Call:
    """Simpler ops, which move no axis and allocate nothing large."""
    shape, axes, parameter_shape = rules_norm.layout(case)
    x, y, count = x.view(shape), y.view(shape), math.prod(shape[axis] for axis in axes)
    scale, *bias = (p.view(parameter_shape) for p in parameters)

    def normalize() -> None:
        a = torch.sub(x, x.mean(axes, keepdim=True), out=y) if bias else x
        if axes[-1] == x.ndim - 1:
            squares = torch.linalg.vector_norm(a, 2, axes, True).square_()
        else:  # There, vector_norm is not vectorised.
            squares = a.square().sum(axes, keepdim=True)
        torch.mul(a, squares.div_(count).add_(rules_norm.EPSILON).rsqrt_(), out=y)
        if bias:
            torch.addcmul(bias[0], y, scale, out=y)
        else:
            y.mul_(scale)

    return normalize


def forms(case: Case, arrays: Operands) -> Iterator[Call]:
    (x, *parameters), y, axes = map(share, arrays.inputs), share(arrays.y), case.axes
    if case.op in rules_norm.STATISTICS:
        op, scratch = getattr(torch, case.op), torch.empty_like(x)

        def two_passes() -> None:
            torch.sub(x, x.mean(axes, keepdim=True), out=scratch)
            torch.mean(scratch.square_(), axes, out=y)
            if case.op == "std":
                y.sqrt_()

        yield lambda: op(x, axes, correction=0, out=y)
        yield two_passes
    elif case.op == "lp_normalize":
        p = rules_norm.order(case)
        yield lambda: functional.normalize(x, p, case.axis, out=y)
        if p == 1:
            yield lambda: torch.div(x, torch.abs(x, out=y).sum(axes, True), out=y)
        else:
            yield lambda: torch.mul(
                x, torch.mul(x, x, out=y).sum(axes, True).rsqrt_(), out=y
            )
    else:
        for call in _built_in(case, x, parameters):
            yield allocating(y, call)
        yield _composed(case, x, parameters, y)

"""The record of the array ops' signatures. Add to it; never take anything away."""

import inspect

import pytest

import axial

SCAN = (
    "(x, axis=None, *, exclusive=False, reverse=False, dtype=None, out=None, threads=1)"
)
INDEXED_SCAN = (
    "(x, axis=None, *, exclusive=False, reverse=False, return_indices=False, "
    "last=False, dtype=None, out=None, threads=1)"
)
ARG = (
    "(x, axis=None, *, keepdims=False, last=False, dtype='int64', out=None, threads=1)"
)
BLOCKS = "(x, block, *, order='DCR', channels_last=False, out=None, threads=1)"
SOFTMAX = "(x, axis=-1, *, scale=1.0, mask=None, dtype=None, out=None, threads=1)"
NORM_END = "residual=None, epsilon=1e-05, sum_out=None, out=None, threads=1)"
BY_CHANNEL = (
    "*, scale=None, bias=None, epsilon=1e-05, channels_last=False, out=None, threads=1)"
)
VARIANCE = (
    "(x, axis=None, *, correction=0, ddof=None, keepdims=False, out=None, threads=1)"
)
SUM = "(x, axis=None, *, dtype=None, keepdims=False, out=None, threads=1)"
MAX = "(x, axis=None, *, keepdims=False, out=None, threads=1)"
SIGNATURES = {
    **dict.fromkeys(["sum", "prod", "mean"], SUM),
    **dict.fromkeys(["max", "min", "any", "all"], MAX),
    "argmax": ARG,
    "argmin": ARG,
    "cast": "(x, dtype, *, saturate=True, round_mode='up', out=None, threads=1)",
    "concat": "(xs, axis=0, *, out=None, threads=1)",
    "copy": "(x, *, out=None, threads=1)",
    "cummax": INDEXED_SCAN,
    "cummin": INDEXED_SCAN,
    "cumprod": SCAN,
    "cumsum": SCAN,
    "group_norm": "(x, groups, " + BY_CHANNEL,
    "instance_norm": "(x, " + BY_CHANNEL,
    "depth_to_space": BLOCKS,
    "expand": "(x, shape)",
    "flatten": "(x, axis=1)",
    "gather": "(x, indices, axis=0, *, batch_dims=0, out=None, threads=1)",
    "gather_elements": "(x, indices, axis=0, *, out=None, threads=1)",
    "isa": "()",
    "layer_norm": "(x, axis=-1, *, scale=None, bias=None, " + NORM_END,
    "log_softmax": SOFTMAX,
    "lp_normalize": "(x, axis=-1, *, p=2, out=None, threads=1)",
    "rms_norm": "(x, axis=-1, *, scale=None, " + NORM_END,
    "softmax": SOFTMAX,
    "std": VARIANCE,
    "var": VARIANCE,
    "logcumsumexp": SCAN,
    "pad": "(x, pads, mode='constant', *, value=0, out=None, threads=1)",
    "reduce": (
        "(x, kind, axes=None, *, axis=None, keepdims=False, dtype=None, out=None, "
        "threads=1)"
    ),
    "reshape": "(x, shape)",
    "sample": (
        "(logits, uniform, *, temperature=1.0, top_k=None, top_p=None, min_p=None, "
        "out=None, threads=1)"
    ),
    "slice": "(x, starts, ends, axes=None, steps=None)",
    "space_to_depth": BLOCKS,
    "split": "(x, sizes, axis=0, *, out=None, threads=1)",
    "squeeze": "(x, axes=None, *, axis=None)",
    "tile": "(x, repeats, *, out=None, threads=1)",
    "topk": "(x, k, axis=-1, *, largest=True, dtype='int64', out=None, threads=1)",
    "transpose": "(x, perm=None, *, conjugate=False, out=None, threads=1)",
    "unsqueeze": "(x, axes=None, *, axis=None)",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    parameters = inspect.signature(getattr(axial, name)).parameters.values()
    bare = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    assert str(bare) == SIGNATURES[name]


def test_every_public_name_is_exported_and_documented():
    public = {name for name in vars(axial) if not name.startswith("_")}
    assert public == set(axial.__all__)
    assert all(getattr(axial, name).__doc__ for name in public)

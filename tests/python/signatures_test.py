"""The record of the array ops' signatures. Add to it; never change a line."""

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
SIGNATURES = {
    "argmax": ARG,
    "argmin": ARG,
    "cast": "(x, dtype)",
    "cummax": INDEXED_SCAN,
    "cummin": INDEXED_SCAN,
    "cumprod": SCAN,
    "cumsum": SCAN,
    "isa": "()",
    "logcumsumexp": SCAN,
    "reduce": (
        "(x, kind, axes=None, *, keepdims=False, dtype=None, out=None, threads=1)"
    ),
    "reshape": "(x, shape)",
    "squeeze": "(x, axes=None)",
    "topk": "(x, k, axis=-1, *, largest=True, dtype='int64', out=None, threads=1)",
    "transpose": "(x, perm=None, *, conjugate=False, out=None, threads=1)",
    "unsqueeze": "(x, axes)",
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

"""Casts of float8, the bytes of a bool, and complex types that axial lacks."""

import ml_dtypes
import numpy as np
import pytest

import axial

FLOAT8 = ["float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz"]


@pytest.mark.parametrize("name", [*FLOAT8, "float8_e8m0fnu"])
def test_every_float8_widens_as_in_ml_dtypes(name):
    x = np.arange(256, dtype=np.uint8).view(getattr(ml_dtypes, name))
    np.testing.assert_array_equal(axial.cast(x, "float32"), x.astype(np.float32))


@pytest.mark.parametrize("name", FLOAT8)
def test_every_float16_narrows_as_in_ml_dtypes(name):
    dtype = getattr(ml_dtypes, name)
    x = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    largest = float(ml_dtypes.finfo(dtype).max)
    with np.errstate(invalid="ignore"):
        wide = x.astype(np.float32)
        for saturate, source in (False, wide), (True, wide.clip(-largest, largest)):
            y = axial.cast(x, name, saturate=saturate)
            assert y.dtype == dtype
            np.testing.assert_array_equal(
                y.astype(np.float32), source.astype(dtype).astype(np.float32)
            )


def test_round_modes():
    x = np.float32([1.25, 1.5, 2])
    for mode, want in ("up", [2, 2, 2]), ("down", [1, 1, 2]), ("nearest", [1, 2, 2]):
        y = axial.cast(x, "float8_e8m0fnu", round_mode=mode)
        assert y.astype(np.float32).tolist() == want
    with pytest.raises(ValueError, match=r"Cast: round_mode is 'even', but must be"):
        axial.cast(x, "float8_e8m0fnu", round_mode="even")


def test_a_refusal_offers_only_what_cast_takes():
    with pytest.raises(TypeError, match="float8") as refusal:
        axial.cast(np.float32([1]), "U3")
    assert "complex" not in str(refusal.value)


def test_any_nonzero_byte_is_true():
    x = np.uint8([0, 255, 255]).view(bool)
    assert axial.reduce(x, "sum", dtype="int64") == 2
    assert axial.cast(x, "uint8").tolist() == [0, 1, 1]
    assert axial.argmax(np.uint8([1, 255]).view(bool)) == 0


@pytest.mark.parametrize("name", ["complex32", "bcomplex32"])
def test_a_narrow_complex_type_is_not_silently_left_unconjugated(name):
    x = np.zeros((2, 3), getattr(ml_dtypes, name))
    assert axial.transpose(x).shape == (3, 2)
    with pytest.raises(TypeError, match="complex64 or complex128 to be conjugated"):
        axial.transpose(x, conjugate=True)

"""PyTorch's tensors, without a copy."""

import numpy as np
import pytest
from arrays import COMPLEXES, REALS

import axial

torch = pytest.importorskip("torch", reason="PyTorch is too large for the test extra")


@pytest.mark.parametrize("dtype", [*REALS, *COMPLEXES, "float8_e4m3fn", "float8_e5m2"])
def test_a_tensor_is_read_and_written_where_it_lies(dtype):
    x = torch.arange(24).reshape(4, 6).to(getattr(torch, dtype))[1:, ::2]
    view = axial.unsqueeze(x, 0)
    assert (view.ctypes.data, view.dtype.name) == (x.data_ptr(), dtype)
    out = torch.zeros(3, 3).to(x.dtype)
    assert axial.transpose(x, out=out) is out
    assert out.tolist() == x.T.tolist()


def test_ops_agree_with_pytorch():
    x = torch.randint(
        -9, 9, (5, 70), generator=torch.Generator().manual_seed(0)
    ).float()
    assert torch.equal(torch.from_numpy(axial.argmax(x, 1)), x.argmax(1))
    assert torch.equal(torch.from_numpy(axial.reduce(x.T, "min", 0)), x.amin(1))
    _, indices = axial.cummax(x, 1, return_indices=True, last=True)
    assert torch.equal(torch.from_numpy(indices), x.cummax(1).indices)
    want = x.cumsum(1)
    axial.cumsum(x, 1, out=x)
    assert torch.equal(x, want)


def test_empty_scalar_and_expanded_tensors():
    empty = torch.zeros(2, 0)
    assert axial.cumsum(empty, 1, out=empty) is empty
    assert axial.reduce(torch.tensor(4.0), "sum") == 4
    assert axial.reduce(torch.ones(1).expand(3, 5), "sum") == 15


def test_a_view_outlives_the_tensor():
    view = axial.reshape(torch.arange(1 << 20), (2, -1))
    assert np.array_equal(view.ravel(), np.arange(1 << 20))


@pytest.mark.parametrize(
    "tensor",
    [
        torch.ones(2, requires_grad=True),
        torch.ones(2, dtype=torch.complex64).conj(),
        torch.ones(2, dtype=torch.complex64).conj().imag,
        torch.ones(2).to_sparse(),
        torch.ones(2, device="meta"),
    ],
    ids=["gradient", "lazy conjugate", "lazy negation", "sparse", "meta"],
)
def test_a_tensor_that_is_not_plain_memory_is_refused(tensor):
    with pytest.raises(ValueError, match=r"^CumSum: x "):
        axial.cumsum(tensor)


def test_complex32_is_not_silently_left_unconjugated():
    x = torch.zeros(2, 3, 2, dtype=torch.float16).view(torch.complex32)
    for tensor in x, axial.unsqueeze(x, 0):
        with pytest.raises(TypeError, match="to be conjugated"):
            axial.transpose(tensor, conjugate=True)

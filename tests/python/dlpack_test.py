"""The consumer's side of the DLPack protocol, against a producer made here."""

import ctypes as c

import numpy as np
import pytest

import axial

READ_ONLY, IS_COPIED, IS_SUBBYTE_TYPE_PADDED = 1, 2, 4
API_NAME = b"dlpack_exchange_api"
Deleter = c.CFUNCTYPE(None, c.c_void_p)
new_capsule = c.PYFUNCTYPE(c.py_object, c.c_void_p, c.c_char_p, c.c_void_p)(
    ("PyCapsule_New", c.pythonapi)
)


class ManagedTensor(c.Structure):
    """DLManagedTensorVersioned, with its nested structs spelled out."""

    _fields_ = (
        ("major", c.c_uint32),
        ("minor", c.c_uint32),
        ("manager", c.c_void_p),
        ("deleter", Deleter),
        ("flags", c.c_uint64),
        ("data", c.c_void_p),
        ("device_type", c.c_int32),
        ("device_id", c.c_int32),
        ("ndim", c.c_int32),
        ("code", c.c_uint8),
        ("bits", c.c_uint8),
        ("lanes", c.c_uint16),
        ("shape", c.c_void_p),
        ("strides", c.c_void_p),
        ("byte_offset", c.c_uint64),
    )


class Producer:
    """Exports six dense float32s as a (2, 3) tensor, unless told otherwise."""

    NAME = b"dltensor_versioned"

    def __init__(self, **fields):
        self.memory = np.arange(8, dtype=np.float32)
        self.shape = np.int64([2, 3])
        self.deletions = 0
        self.deleter = Deleter(self.delete)
        usual = {
            "major": 1,
            "device_type": 1,
            "ndim": 2,
            "code": 2,
            "bits": 32,
            "lanes": 1,
        }
        addresses = {"data": self.memory.ctypes.data, "shape": self.shape.ctypes.data}
        self.managed = ManagedTensor(
            **usual | addresses | {"deleter": self.deleter} | fields
        )

    def delete(self, address):
        self.deletions += address == c.addressof(self.managed)

    def __dlpack__(self, *, max_version=None):
        assert max_version[0] == 1
        self.capsule = new_capsule(c.addressof(self.managed), self.NAME, None)
        return self.capsule


class Wrapper:
    """Hides a NumPy array behind the protocol as it was before DLPack 1.0."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self):
        return self.array.__dlpack__()


def test_the_capsule_is_marked_used_and_the_tensor_deleted_once():
    tensor = Producer()
    assert axial.reduce(tensor, "sum", 1).tolist() == [3, 12]
    assert tensor.deletions == 1
    assert "used_dltensor_versioned" in repr(tensor.capsule)


def test_a_view_holds_the_tensor_until_it_dies():
    tensor = Producer(byte_offset=8)
    view = axial.reshape(tensor, 6)
    assert view.ctypes.data == tensor.memory[2:].ctypes.data
    assert tensor.deletions == 0
    del view
    assert tensor.deletions == 1


def test_a_later_minor_version_and_a_null_deleter():
    assert axial.argmax(Producer(minor=99, deleter=Deleter())) == 5


def test_an_empty_tensor_may_have_null_data():
    tensor = Producer(data=None)
    tensor.shape[1] = 0
    assert axial.reduce(tensor, "sum", 1).tolist() == [0, 0]
    assert axial.cumsum(tensor, 1, out=tensor) is tensor


@pytest.mark.parametrize(
    ("fields", "dtype"),
    [
        ({"code": 0, "bits": 16}, "int16"),
        ({"code": 1, "bits": 8}, "uint8"),
        ({"code": 4, "bits": 16}, "bfloat16"),
        ({"code": 6, "bits": 8}, "bool"),
        ({"code": 10, "bits": 8}, "float8_e4m3fn"),
        ({"code": 12, "bits": 8}, "float8_e5m2"),
        ({"code": 2, "bits": 16, "lanes": 2}, "void32"),
    ],
)
def test_dtypes(fields, dtype):
    assert axial.transpose(Producer(**fields)).dtype.name == dtype


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"major": 2}, "has DLPack version 2"),
        ({"device_type": 2}, "device type is 2"),
        ({"ndim": 33}, "rank is 33"),
        ({"shape": None}, "shape is null"),
        ({"data": None}, "is a tensor with null data"),
        ({"code": 0, "bits": 4}, "dtype has 1 lanes of 4 bits"),
        ({"bits": 4, "lanes": 2, "flags": IS_SUBBYTE_TYPE_PADDED}, "is padded"),
    ],
)
def test_a_refused_tensor_is_still_deleted(fields, message):
    tensor = Producer(**fields)
    with pytest.raises(ValueError, match="Transpose: x " + message):
        axial.transpose(tensor)
    assert tensor.deletions == 1


@pytest.mark.parametrize("flags", [READ_ONLY, IS_COPIED])
def test_a_read_only_or_copied_tensor_is_no_output(flags):
    tensor = Producer(flags=flags)
    assert not axial.squeeze(tensor).flags.writeable
    with pytest.raises(ValueError, match="out is read-only"):
        axial.cumsum(tensor, 1, out=tensor)


def test_the_c_exchange_api_is_preferred_where_it_serves():
    @c.PYFUNCTYPE(c.c_int, c.py_object, c.POINTER(c.c_void_p))
    def export(tensor, result):
        result[0] = c.addressof(tensor.managed)
        return tensor.status

    table = np.uint64([1, 0, 0, c.cast(export, c.c_void_p).value])

    class Quick(Producer):
        __dlpack_c_exchange_api__ = new_capsule(table.ctypes.data, API_NAME, None)

    class Derived(Quick):
        pass

    def uses_the_table(kind, major=1, status=0):
        tensor = kind()
        table[0], tensor.status = major, status
        assert axial.reshape(tensor, 6).tolist() == [0, 1, 2, 3, 4, 5]
        assert tensor.deletions == 1
        return not hasattr(tensor, "capsule")

    assert uses_the_table(Quick)
    assert not uses_the_table(Quick, major=2)
    assert not uses_the_table(Quick, status=-1)
    assert not uses_the_table(Derived)


def test_a_producer_from_before_version_1():
    x = np.arange(12, dtype=np.int32).reshape(3, 4)
    strided = Wrapper(x[::-1, ::2])
    assert axial.cumsum(strided, 0, out=strided) is strided
    assert x.tolist() == [[12, 1, 18, 3], [12, 5, 16, 7], [8, 9, 10, 11]]


@pytest.mark.parametrize(
    "view_of",
    [
        lambda x: axial.reshape(x, 6),
        lambda x: axial.squeeze(x),
        lambda x: axial.unsqueeze(x, 0),
        lambda x: axial.TensorType("int32", (2, 3), value=x).value,
    ],
    ids=["reshape", "squeeze", "unsqueeze", "TensorType"],
)
def test_a_view_of_an_unversioned_capsule_is_read_only(view_of):
    x = np.zeros((2, 3), np.int32)
    view = view_of(Wrapper(x))
    assert np.shares_memory(view, x)
    assert not view.flags.writeable
    with pytest.raises(ValueError, match="out is read-only"):
        axial.cumsum(view, 0, out=view)
    assert axial.squeeze(Producer()).flags.writeable


def test_an_unversioned_capsule_is_still_an_output():
    values, indices = np.zeros(3, np.int32), np.zeros(3, np.int64)
    out = (Wrapper(values), Wrapper(indices))
    assert axial.cummax(np.int32([2, 1, 3]), return_indices=True, out=out) == out
    assert (values.tolist(), indices.tolist()) == ([2, 2, 3], [0, 0, 2])


def test_a_copy_of_an_unversioned_capsule_is_writable():
    assert axial.reshape(Wrapper(np.zeros((2, 3)).T), 6).flags.writeable


def test_a_producer_that_refuses_or_misbehaves():
    with pytest.raises(ValueError, match="Transpose: x cannot be exported"):
        axial.transpose(Wrapper(np.zeros(2, ">f4")))
    tensor = Producer()
    tensor.NAME = b"used_dltensor_versioned"
    with pytest.raises(TypeError, match="gives a DLPack capsule"):
        axial.transpose(tensor)
    assert tensor.deletions == 0

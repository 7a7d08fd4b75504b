// Python's arrays as tensor views. Everything here needs the GIL.
#ifndef AXIAL_BINDINGS_PYTHON_ARRAY_H_
#define AXIAL_BINDINGS_PYTHON_ARRAY_H_

#include "axial/bindings/python/errors.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/tensor.h"

namespace axial::python {

// Returns `value`, or a NumPy array over its memory if it is a DLPack tensor.
// A NumPy scalar gives rank 0, and anything else raises TypeError.
nb::object ToNumpy(const Argument& argument, nb::handle value);

// Returns `value` if it is an array or a DLPack tensor, and otherwise what
// numpy.asanyarray makes of it.
nb::object FromArrayLike(nb::handle value);

// A NumPy array, kept alive, and its elements.
class Array {
 public:
  // For reading. Copies only what a view cannot describe: swapped bytes, and
  // elements that are not aligned.
  static Array Input(const Argument& argument, nb::handle value);
  // For writing. Raises ValueError if that would need a copy or is forbidden.
  static Array Output(const Argument& argument, nb::handle value);
  // A new, dense, uninitialised array of a numpy.dtype.
  static Array Empty(nb::handle numpy_dtype, const Shape& shape);

  const nb::object& object() const { return array_; }
  nb::handle numpy_dtype() const;
  // The array, or its element as a NumPy scalar if it has rank 0.
  nb::object ArrayOrScalar() const;
  // Only the view of an Output or an Empty array may be written.
  const MutableTensorView& view() const { return view_; }

 private:
  Array(const Argument& argument, nb::object array);

  nb::object array_;
  MutableTensorView view_;
};

// The layout of a NumPy array with each element standing as its first byte, so
// that strides count bytes. The view ops can rearrange any array in this form.
MutableTensorView ByteLayout(const Argument& argument, nb::handle array);

// Returns the view of `array` that has a rearranged ByteLayout.
nb::object ViewOf(nb::handle array, const MutableTensorView& byte_layout);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_ARRAY_H_

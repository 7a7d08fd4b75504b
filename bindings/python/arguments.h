// Reads the arguments that are not arrays.
#ifndef AXIAL_BINDINGS_PYTHON_ARGUMENTS_H_
#define AXIAL_BINDINGS_PYTHON_ARGUMENTS_H_

#include <cstdint>
#include <string_view>

#include "axial/bindings/python/errors.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"

namespace axial::python {

// Whether it has a length and items, and is no string.
bool IsSequence(nb::handle value);

// Takes what operator.index() does, except bool.
int64_t ToInt(const Argument& argument, nb::handle value);

// Takes a bool, a NumPy bool, 0 or 1.
bool ToFlag(const Argument& argument, nb::handle value);

// An int, or None for kFlatten.
Axis ToAxis(const Argument& argument, nb::handle value);

// An int or a sequence of at most kMaxRank ints.
Shape ToInts(const Argument& argument, nb::handle value);

// The same, or None for kAllAxes.
class AxesArgument {
 public:
  AxesArgument(const Argument& argument, nb::handle value)
      : all_(value.is_none()),
        list_(all_ ? Shape() : ToInts(argument, value)) {}

  Axes axes() const { return all_ ? kAllAxes : Axes(list_); }

 private:
  bool all_;
  Shape list_;
};

// The axes of `shape` that `axis=` names. One that is out of range raises
// NumPy's AxisError.
internal::AxisSet ToNumpyAxes(std::string_view op, const AxesArgument& axes,
                              const Shape& shape);

}  // namespace axial::python

#endif  // AXIAL_BINDINGS_PYTHON_ARGUMENTS_H_

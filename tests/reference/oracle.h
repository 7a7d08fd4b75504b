// Every op as a bare loop over a dense tensor.
#ifndef AXIAL_TESTS_REFERENCE_ORACLE_H_
#define AXIAL_TESTS_REFERENCE_ORACLE_H_

#include <string>

#include "axial/tests/reference/call.h"
#include "axial/tests/reference/fold.h"
#include "axial/tests/reference/tensor.h"

namespace axial::test {

struct Outputs {
  Tensor values;
  // Empty unless the call asks for indices.
  Tensor indices;
};

struct Expectation {
  Bounds values;
  Tensor indices;
  // Whether the op only moves bytes, and so keeps even a NaN's payload.
  bool bytewise = false;
};

// `call` must be valid for `input`.
Expectation Oracle(const Call& call, const Tensor& input);

// Describes the first element that is wrong; empty if none is.
std::string FirstError(const Expectation& expected, const Outputs& actual);

// The offset of each element of `shape`, in row-major order.
Dims Offsets(const Dims& shape, const Dims& strides);
Dims DenseStrides(const Dims& shape);

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_ORACLE_H_

// What every algorithm is given. runtime/kernel.h is the caller's side of this.
#ifndef AXIAL_GENERATORS_OPERANDS_H_
#define AXIAL_GENERATORS_OPERANDS_H_

#include <string>
#include <vector>

#include "Halide.h"

namespace axial::generators {

using namespace Halide;  // NOLINT(google-build-using-namespace)

// Every buffer has four dimensions. A scan or reduction runs along `k`, in the
// segments or steps `s`, for the lines (`x`, `y`).
struct Dims {
  Var k{"k"}, s{"s"}, x{"x"}, y{"y"};
  std::vector<Var> all() const { return {k, s, x, y}; }
};

// The dimension that is dense for a row kernel, and for a column kernel.
inline constexpr int kRowDim = 0;
inline constexpr int kColumnDim = 2;

struct Operands {
  std::string algorithm;
  // The dtypes of the input and the output.
  Type from, to;
  Func input, side;
  // The input's extents.
  std::vector<Expr> extents;
  // As in axial::internal::Scalars.
  Expr flip, constant, done, phase, grain, origin, reversed, last;
  // Whether the CPU's own minimum keeps a NaN and orders the zeros, as Least
  // does. Another way to the same result is then quicker.
  bool has_exact_minimum;
};

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_OPERANDS_H_

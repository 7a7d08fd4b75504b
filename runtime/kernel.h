// Calls the compiled Halide kernels. generators/kernel_generator.h is the other
// side of this.
#ifndef AXIAL_RUNTIME_KERNEL_H_
#define AXIAL_RUNTIME_KERNEL_H_

#include <cstdint>

#include "axial/ops/shape/dtype.h"
#include "axial/runtime/block.h"

namespace axial::internal {

// A kernel checks nothing and cannot fail. Its blocks must not be empty.
using Kernel = int (*)(void** arguments);

// Each kernel reads the few of these that concern it.
struct Scalars {
  // The bits to flip in an element, so that the wanted extreme is the least.
  uint64_t flip = 0;
  // A map's factor, divisor or exponent.
  double constant = 0;
  // The steps that a scan has taken. At 0 it ignores its state.
  int64_t done = 0;
  // `done` modulo kScanPeriod.
  int32_t phase = 0;
  // This call's steps, or kScanPeriod or kRowsPerPass if that divides them.
  int32_t grain = 0;
  // Position i has the index origin + i, or origin - 1 - i if `reversed`.
  int64_t origin = 0;
  bool reversed = false;
  // Whether a tie goes to the later position.
  bool last = false;
  // Whether to finish each row of some columns before starting the next.
  bool in_order = false;
};

inline constexpr int kMaxOutputs = 4;

// `side` is a second input with the extents of the first, or null.
void Call(Kernel kernel, const Block& input, const Block* side,
          const Scalars& scalars, const Block* outputs, int output_count);

inline void Call(Kernel kernel, const Block& input, const Block& output,
                 const Scalars& scalars = {}, const Block* side = nullptr) {
  Call(kernel, input, side, scalars, &output, 1);
}

// Integer kernels come in one signedness, which serves bool too.
constexpr DType AsUnsigned(DType dtype) {
  return IsFloat(dtype) ? dtype : IntegerType(SizeOf(dtype), false);
}
constexpr DType AsSigned(DType dtype) {
  return IsFloat(dtype) ? dtype : IntegerType(SizeOf(dtype), true);
}

// Whether casting leaves the bits as they are.
constexpr bool KeepsBits(DType from, DType to) {
  return from == to ||
         (IsInteger(to) && !IsFloat(from) && SizeOf(from) == SizeOf(to));
}

constexpr uint64_t SignBit(DType dtype) {
  return uint64_t{1} << (8 * SizeOf(dtype) - 1);
}

// The extremum kernels find the least float or signed integer.
constexpr uint64_t FlipFor(DType dtype, bool minimum) {
  if (IsFloat(dtype)) return minimum ? 0 : SignBit(dtype);
  return (IsSigned(dtype) ? 0 : SignBit(dtype)) ^ (minimum ? 0 : ~uint64_t{0});
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_KERNEL_H_

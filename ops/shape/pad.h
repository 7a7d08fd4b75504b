// Inference for Pad.
#ifndef AXIAL_OPS_SHAPE_PAD_H_
#define AXIAL_OPS_SHAPE_PAD_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// What Pad puts beside [1, 2, 3], shown for two elements at each end.
enum class PadMode : uint8_t {
  kConstant,   // v v | 1 2 3 | v v
  kEdge,       // 1 1 | 1 2 3 | 3 3
  kReflect,    // 3 2 | 1 2 3 | 2 1
  kSymmetric,  // 2 1 | 1 2 3 | 3 2
  kWrap,       // 2 3 | 1 2 3 | 1 2
};

struct PadOptions {
  PadMode mode = PadMode::kConstant;
  // For kConstant: one element of the tensors' dtype, which a plan copies. Null
  // stands for one whose bits are all 0.
  const void* value = nullptr;
};

namespace internal {

// How many elements the negative pads leave.
constexpr int64_t KeptExtent(int64_t extent, int64_t before, int64_t after) {
  const int64_t rest =
      std::max<int64_t>(extent + std::min<int64_t>(before, 0), 0);
  return std::max<int64_t>(rest + std::min<int64_t>(after, 0), 0);
}

template <typename Dim>
constexpr Status PadExtent(const BasicShape<Dim>& input, int axis,
                           const Dim& before, const Dim& after, PadMode mode,
                           Dim& output) {
  using Traits = DimTraits<Dim>;
  const auto refuse = [&](const char* valid) {
    return Invalid<Misuse::kExtent>("Pad", "the pads of axis ", axis, " are (",
                                    before, ", ", after, "), but must ", valid,
                                    " of input shape ", input);
  };
  // The pads first, so that two huge ones may cancel.
  const std::optional<Dim> pads = CheckedSum(before, after);
  const std::optional<Dim> sum = pads ? CheckedSum(input[axis], *pads) : pads;
  if (IsNegative(sum.value_or(before)))
    return refuse("not remove more than that axis");
  if (!sum) return RefuseOverflow("Pad", axis);
  output = *sum;
  const std::optional<int64_t> extent = Traits::Known(input[axis]);
  if (mode != PadMode::kConstant && extent &&
      Traits::Known(output).value_or(0) > 0 &&
      KeptExtent(*extent, Traits::Known(before).value_or(0),
                 Traits::Known(after).value_or(0)) == 0) {
    return refuse("in this mode have an element to repeat on that axis");
  }
  return {};
}

}  // namespace internal

// Returns `input` with before[i] + after[i] more elements on each axis i. A
// negative pad removes elements, and the modes repeat only those that are left.
// InvalidArgument if an extent would be negative, or if a mode other than
// kConstant has nothing to repeat.
//
//   InferPadShape(Shape{64, 112}, {0, 1}, {0, -2})  // {64, 111}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferPadShape(
    const BasicShape<Dim>& input, const BasicShape<Dim>& before,
    const BasicShape<Dim>& after, PadMode mode = PadMode::kConstant) {
  AXIAL_RETURN_IF_ERROR(internal::CheckShape("Pad", "input", input));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckOneForEachAxis("Pad", "before", before, input));
  AXIAL_RETURN_IF_ERROR(
      internal::CheckOneForEachAxis("Pad", "after", after, input));
  if (mode > PadMode::kWrap) {
    return internal::Invalid("Pad", "mode is ", static_cast<int>(mode),
                             ", but must be in [0, 4]");
  }
  BasicShape<Dim> output = input;
  for (int axis = 0; axis < input.rank(); ++axis) {
    AXIAL_RETURN_IF_ERROR(internal::PadExtent(input, axis, before[axis],
                                              after[axis], mode, output[axis]));
  }
  return internal::CheckedOutput("Pad", output);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_PAD_H_

// Inference for Sample.
#ifndef AXIAL_OPS_SHAPE_SAMPLE_H_
#define AXIAL_OPS_SHAPE_SAMPLE_H_

#include <string_view>

#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {
namespace internal {

inline constexpr std::string_view kSample = "Sample";

}  // namespace internal

// Returns the shape of Sample's tokens, and of its random numbers: that of the
// logits without their last axis. InvalidArgument if they have no axis.
//
//   InferSampleShape(Shape{8, 32000})  // {8}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferSampleShape(
    const BasicShape<Dim>& logits) {
  AXIAL_RETURN_IF_ERROR(
      internal::CheckShape(internal::kSample, "logits", logits));
  if (logits.rank() == 0) {
    return internal::Invalid<internal::Misuse::kAxis>(
        internal::kSample, "logits shape is [], but must have an axis");
  }
  BasicShape<Dim> rows;
  for (int axis = 0; axis + 1 < logits.rank(); ++axis)
    rows.push_back(logits[axis]);
  return rows;
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SAMPLE_H_

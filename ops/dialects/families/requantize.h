// The quantised result of an op that computes in float64.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_H_

#include "axial/ops/dialects/families/formulas.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

// Rounds to the nearest step of the first output, a half upwards, and
// saturates.
inline Draft::Value AddRequantization(Draft& draft, Draft::Value x) {
  const TensorType& type = draft.output(0);
  x = AddWithNumber(draft, "Div", x, type.quantization->scale);
  x = AddWithNumber(draft, "Add", x, type.quantization->zero_point + 0.5);
  x = AddClip(draft, AddCast(draft, draft.Add("Floor", {x}), DType::kFloat32),
              static_cast<float>(Lowest(type.dtype)),
              static_cast<float>(Highest(type.dtype)));
  return AddCast(draft, x, type.dtype);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_REQUANTIZE_H_

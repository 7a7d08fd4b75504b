// The nodes from which an export spells out a formula in floats.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_FORMULAS_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_FORMULAS_H_

#include <cstdint>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal::dialects {

// ONNX Runtime has few kernels for the 16-bit floats, and execution too works
// on them in float32. Quantised integers take float64, so that both round the
// same way.
constexpr DType FormulaType(DType dtype) {
  return IsFloat(dtype) && dtype != DType::kFloat64 ? DType::kFloat32
                                                    : DType::kFloat64;
}

// `x` is float32 or float64.
inline Draft::Value AddWithNumber(Draft& draft, absl::string_view op_type,
                                  Draft::Value x, double number) {
  return draft.Add(op_type,
                   {x, x.dtype == DType::kFloat64
                           ? draft.Scalar(number)
                           : draft.Scalar(static_cast<float>(number))});
}

// No axes mean all.
inline Draft::Value AddStatistic(Draft& draft, ReduceKind kind, Draft::Value x,
                                 const Ints& axes, bool keep_dims = true) {
  const absl::string_view op_type = Text(OpName(kind));
  const Draft::Attributes keep = {{"keepdims", int64_t{keep_dims}}};
  return axes.empty()
             ? draft.Add(op_type, {x}, keep)
             : AddWithAxes(draft, op_type, x, axes, AxesInputOpset(kind), keep);
}

// `x` is float32.
inline Draft::Value AddClip(Draft& draft, Draft::Value x, float lowest,
                            float highest) {
  if (draft.opset() < 11)
    return draft.Add("Clip", {x}, {{"min", lowest}, {"max", highest}});
  return draft.Add("Clip", {x, draft.Scalar(lowest), draft.Scalar(highest)});
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_FORMULAS_H_

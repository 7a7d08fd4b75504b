// The casts of an export.
#ifndef AXIAL_OPS_EXPORT_CASTS_H_
#define AXIAL_OPS_EXPORT_CASTS_H_

#include <cstdint>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/options.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

inline Draft::Value AddCast(Draft& draft, Draft::Value x, DType dtype,
                            Draft::Attributes attributes = {}) {
  if (x.dtype == dtype) return x;
  if (IsComplex(x.dtype) || IsComplex(dtype) || !HasOnnxType(dtype)) {
    draft.Refuse(
        absl::StrCat("a Cast from ", Text(x.dtype), " to ", Text(dtype)));
    return x;
  }
  draft.Need(OpsetOfType(dtype), Text(dtype));
  attributes.emplace_back("to", int64_t{kOnnxTypes[static_cast<int>(dtype)]});
  return draft.Add(dtype, "Cast", {x}, std::move(attributes));
}

// The attributes of a Cast to `dtype`, where they are not ONNX's defaults.
inline Draft::Attributes CastAttributes(DType dtype,
                                        const CastOptions& options) {
  Draft::Attributes attributes;
  if (IsFloat8(dtype) && !options.saturate)
    attributes.emplace_back("saturate", int64_t{0});
  if (dtype == DType::kFloat8E8M0 &&
      options.rounding != ExponentRounding::kUp) {
    attributes.emplace_back(
        "round_mode",
        std::string(options.rounding == ExponentRounding::kDown ? "down"
                                                                : "nearest"));
  }
  return attributes;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_CASTS_H_

// The lines over which Softmax, the norms and Variance take a statistic.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_LINES_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_LINES_H_

#include <optional>
#include <string_view>

#include "absl/strings/string_view.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct LineAxes : AxisArgument {
  bool to_end = false;  // A line runs from the one axis to the last.
};

inline Status CheckIsFloat(std::string_view name, DType dtype) {
  if (IsFloat(dtype)) return {};
  return Invalid("", name, " dtype is ", dtype,
                 ", but must be float16, bfloat16, float32 or float64");
}

// Resolves the axes, and sets `lines` to the shape that has an element for each
// line, as far as it is known.
inline Status InferLines(LineAxes& axes, const MaybeShape& input, KeepDims keep,
                         MaybeShape& lines) {
  if (!input) return {};
  const auto rule = [&](const SymbolicShape& shape,
                        Ints& list) -> Result<SymbolicShape> {
    if (list.size() == 1) {
      AXIAL_RETURN_IF_ERROR(
          CheckAxis("", {axes.name()}, list[0], shape.rank(), shape));
    }
    AxisSet set = 0;
    AXIAL_RETURN_IF_ERROR(CollectListed(axes, list, shape, set));
    list = ListOf(axes.to_end ? EveryAxis(shape.rank()) & ~(set - 1) : set);
    return InferReduceShape(shape, list, keep);
  };
  return InferOverAxes(axes, rule, *input, lines);
}

// For an export: a line's axes, where none means all. Nothing if only the run
// or the rank would tell.
inline std::optional<Ints> ListedAxes(Draft& draft, const LineAxes& axes) {
  if (axes.resolved) return axes.resolved;
  std::optional<Ints> given = ConstantAxes(draft, axes);
  if (!given || !axes.to_end) return given;
  if (given->front() == 0) return Ints();
  if (given->front() > 0 || given->front() < -kMaxRank) return std::nullopt;
  return Range(given->front(), 0);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_LINES_H_

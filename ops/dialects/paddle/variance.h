// Paddle's var, std and variance.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_VARIANCE_H_
#define AXIAL_OPS_DIALECTS_PADDLE_VARIANCE_H_

#include "absl/strings/match.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/variance.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline VarianceOp ReadVariance(NodeReader& reader, bool root) {
  VarianceOp op = {reader.Data(kInput), root};
  op.axes.list = ReadAxes(reader, "axis");
  op.axes.merges_repeats = op.axes.empty_is_all = true;
  op.axes.of_scalar = ScalarAxes::kZeroOrMinusOne;
  op.keep_dims = reader.Flag("keepdim");
  if (absl::EndsWith(reader.op(), "variance")) return op;
  // The kernel reads only the correction, which Python derives from the flag.
  const bool unbiased = reader.Flag("unbiased", true);
  op.correction = reader.Float("correction", unbiased ? 1 : 0);
  return op;
}

inline constexpr OpEntry kVarianceOps[] = {
    {&kDialect, "var variance pd_op.var pd_op.variance",
     With<ReadVariance, false>},
    {&kDialect, "std pd_op.std", With<ReadVariance, true>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_VARIANCE_H_

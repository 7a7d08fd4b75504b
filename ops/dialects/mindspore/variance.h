// MindSpore's variances and standard deviations.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_VARIANCE_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_VARIANCE_H_

#include "absl/strings/match.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/variance.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

inline VarianceOp ReadVariance(NodeReader& reader, bool root) {
  const bool is_older = reader.op() == "ReduceStd";
  VarianceOp op = {reader.Data(kInput), root,
                   is_older || absl::EndsWith(reader.op(), "Mean")};
  op.axes.list = ReadInts(reader, is_older ? "axis" : "dim");
  op.axes.merges_repeats = op.axes.empty_is_all = true;
  op.axes.of_scalar = ScalarAxes::kZeroOrMinusOne;
  op.keep_dims = reader.Flag(is_older ? "keep_dims" : "keepdim");
  op.correction = is_older ? (reader.Flag("unbiased", true) ? 1 : 0)
                           : reader.Float("correction", 1);
  return op;
}

inline constexpr OpEntry kVarianceOps[] = {
    {&kDialect, "Var VarMean", With<ReadVariance, false>},
    {&kDialect, "ReduceStd Std StdMean", With<ReadVariance, true>},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_VARIANCE_H_

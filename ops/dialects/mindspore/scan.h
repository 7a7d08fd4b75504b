// MindSpore's scans.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_SCAN_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_SCAN_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/scan.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/scan.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadCumSum(NodeReader& reader) {
  ScanOp op(reader.Data(kInput), ScanKind::kSum);
  IntList axis = reader.Required("axis", ReadInts(reader, "axis"));
  // Only the first element counts.
  if (axis.items && axis.items->size() > 1) axis.items->resize(1);
  op.axis.list = reader.Single(axis);
  op.options.exclusive = reader.Flag("exclusive");
  op.options.reverse = reader.Flag("reverse");
  return op;
}

inline constexpr OpEntry kScanOps[] = {
    {&kDialect, "CumSum", ReadCumSum},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_SCAN_H_

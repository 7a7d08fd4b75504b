// Paddle's scans.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_SCAN_H_
#define AXIAL_OPS_DIALECTS_PADDLE_SCAN_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/scan.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/scan.h"

namespace axial::internal::dialects::paddle {

inline ScanOp ReadScan(NodeReader& reader, ScanKind kind) {
  ScanOp op(reader.Data(kInput), kind);
  op.axis = ReadAxis(reader, "axis dim", IntList::Of({-1}));
  op.options.exclusive = reader.Flag("exclusive");
  op.options.reverse = reader.Flag("reverse");
  if (kind == ScanKind::kLogSumExp) {
    op.dtype = ForLogs(op.dtype);
    op.starts_at_lowest = true;
  }
  op.dtype = ReadType(reader, "dtype").value_or(op.dtype);
  op.cast = kCastRules;
  return op;
}

inline ScanOp ReadScanWithIndices(NodeReader& reader, ScanKind kind) {
  ScanOp op(reader.Data(kInput), kind);
  op.axis = ReadAxis(reader, "axis", IntList::Of({-1}));
  op.index_dtype = ReadType(reader, "dtype").value_or(DType::kInt64);
  op.options.ties = Ties::kLast;
  return op;
}

inline constexpr OpEntry kScanOps[] = {
    {&kDialect, "cumsum pd_op.cumsum pd_op.cumsum_",
     With<ReadScan, ScanKind::kSum>},
    {&kDialect, "cumprod pd_op.cumprod pd_op.cumprod_",
     With<ReadScan, ScanKind::kProd>},
    {&kDialect, "logcumsumexp pd_op.logcumsumexp",
     With<ReadScan, ScanKind::kLogSumExp>},
    {&kDialect, "cummax pd_op.cummax",
     With<ReadScanWithIndices, ScanKind::kMax>},
    {&kDialect, "cummin pd_op.cummin",
     With<ReadScanWithIndices, ScanKind::kMin>},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_SCAN_H_

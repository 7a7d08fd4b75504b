// ONNX's scans.
#ifndef AXIAL_OPS_DIALECTS_ONNX_SCAN_H_
#define AXIAL_OPS_DIALECTS_ONNX_SCAN_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/scan.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/scan.h"

namespace axial::internal::dialects::onnx {

inline ScanOp ReadScan(NodeReader& reader, ScanKind kind) {
  const auto opset_for = [&](DType dtype) { return ScanOpset(kind, dtype); };
  ScanOp op(ReadInput(reader, opset_for), kind);
  op.axis.list =
      reader.Single(reader.Required("axis", reader.Tensor("axis", {})));
  op.options.exclusive = reader.Flag("exclusive");
  op.options.reverse = reader.Flag("reverse");
  return op;
}

inline constexpr OpEntry kScanOps[] = {
    {&kDialect, "CumSum", With<ReadScan, ScanKind::kSum>},
    {&kDialect, "CumProd", With<ReadScan, ScanKind::kProd>},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_SCAN_H_

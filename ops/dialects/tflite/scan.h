// TFLite's and ONE's scans.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_SCAN_H_
#define AXIAL_OPS_DIALECTS_TFLITE_SCAN_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/scan.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/scan.h"

namespace axial::internal::dialects::tflite {

inline CanonicalOp ReadCumSum(NodeReader& reader) {
  ScanOp op(reader.Data(kInput), ScanKind::kSum);
  op.axis.list = ReadAxis(reader, DType::kInt32);
  op.options.exclusive = reader.Flag("exclusive");
  op.options.reverse = reader.Flag("reverse");
  return op;
}

inline constexpr OpEntry kScanOps[] = {
    {&kDialect, "CUMSUM CumSum", ReadCumSum},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_SCAN_H_

// TFLite's and ONE's arg ops.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_ARG_H_
#define AXIAL_OPS_DIALECTS_TFLITE_ARG_H_

#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/arg.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/arg.h"

namespace axial::internal::dialects::tflite {

inline ArgOp ReadArg(NodeReader& reader, ArgKind kind) {
  ArgOp op(ReadMaybeQuantized(reader), kind);
  op.axes.list = ReadAxis(reader, std::nullopt);
  op.index_dtype =
      reader.Type("output_type outputType", kTypes).value_or(DType::kInt64);
  return op;
}

inline constexpr OpEntry kArgOps[] = {
    {&kDialect, "ARG_MAX ArgMax", With<ReadArg, ArgKind::kMax>},
    {&kDialect, "ARG_MIN ArgMin", With<ReadArg, ArgKind::kMin>},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_ARG_H_

// TFLite's and ONE's TOPK_V2.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_TOPK_H_
#define AXIAL_OPS_DIALECTS_TFLITE_TOPK_H_

#include <cstdint>
#include <cstring>
#include <optional>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/topk.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial::internal::dialects::tflite {

// k is int32 or int16. The reader loads no int16, so that is widened here.
inline IntList ReadK(NodeReader& reader) {
  const Operand* const k = reader.Unchecked("k");
  const IntTensorRule rule = {DType::kInt32, 0, kMaxRank};
  if (k == nullptr || k->type.dtype != DType::kInt16)
    return reader.Single(reader.Required("k", reader.IntsIn("k", k, rule)));
  Operand wide = *k;
  wide.type.dtype = DType::kInt32;
  wide.data = nullptr;
  IntList list = reader.IntsIn("k", &wide, rule);
  list.sources = {k};
  if (k->data != nullptr && list.items && list.items->size() == 1) {
    int16_t value = 0;
    std::memcpy(&value, k->data, sizeof(value));
    list.items->front() = value;
  }
  return reader.Single(list);
}

inline CanonicalOp ReadTopK(NodeReader& reader) {
  TopKOp op(ReadMaybeQuantized(reader));
  op.k = ReadK(reader);
  // A model file has this on the second output tensor.
  op.index_dtype = reader.Type("output_type", kTypes).value_or(DType::kInt32);
  if (op.index_dtype != DType::kInt32 && op.index_dtype != DType::kInt16) {
    reader.Fail(absl::Substitute(
        "output_type is $0, but must be int32 or int16", Text(op.index_dtype)));
  }
  return op;
}

inline constexpr OpEntry kTopKOps[] = {{&kDialect, "TOPK_V2 TopKV2", ReadTopK}};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_TOPK_H_

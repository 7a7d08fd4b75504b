// TFLite's and ONE's Transpose.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_TRANSPOSE_H_
#define AXIAL_OPS_DIALECTS_TFLITE_TRANSPOSE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/transpose.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"

namespace axial::internal::dialects::tflite {

inline CanonicalOp ReadTranspose(NodeReader& reader) {
  TransposeOp op(Move{ReadMaybeQuantized(reader)});
  op.perm.list =
      reader.Required("perm", reader.Tensor("perm", {DType::kInt32, 1, 1}));
  return op;
}

inline constexpr OpEntry kTransposeOps[] = {
    {&kDialect, "TRANSPOSE Transpose", ReadTranspose},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_TRANSPOSE_H_

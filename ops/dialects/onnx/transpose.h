// ONNX's Transpose.
#ifndef AXIAL_OPS_DIALECTS_ONNX_TRANSPOSE_H_
#define AXIAL_OPS_DIALECTS_ONNX_TRANSPOSE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/transpose.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::onnx {

inline CanonicalOp ReadTranspose(NodeReader& reader) {
  TransposeOp op(Move{ReadInput(reader, OpsetToMove)});
  op.perm.list = reader.List("perm", NodeReader::kList);
  reader.NonNegative(op.perm.list);
  op.perm.empty_is_all = op.perm.list.name.empty();
  return op;
}

inline constexpr OpEntry kTransposeOps[] = {
    {&kDialect, "Transpose", ReadTranspose},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_TRANSPOSE_H_

// Paddle's Transpose.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_TRANSPOSE_H_
#define AXIAL_OPS_DIALECTS_PADDLE_TRANSPOSE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/transpose.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline CanonicalOp ReadTranspose(NodeReader& reader) {
  TransposeOp op(Move{reader.Data(kInput)});
  op.perm.list =
      reader.Required("perm", reader.List("perm axis", NodeReader::kList));
  return op;
}

inline constexpr OpEntry kTransposeOps[] = {
    {&kDialect, "transpose transpose2 pd_op.transpose pd_op.transpose_",
     ReadTranspose},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_TRANSPOSE_H_

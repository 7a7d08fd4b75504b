// MindSpore's Transpose.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_TRANSPOSE_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_TRANSPOSE_H_

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/transpose.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadTranspose(NodeReader& reader) {
  TransposeOp op(ReadMove(reader));
  op.perm.list = ReadInts(reader, "perm", 1);
  reader.NonNegative(op.perm.list);
  op.perm.empty_is_all = op.images_of_rank_3 = true;
  const DType dtype = op.input->type.dtype;
  const bool conjugate = reader.Flag("conjugate");
  op.conjugate = conjugate && IsComplex(dtype);
  if (conjugate && dtype == OpaqueDType(4)) {
    reader.Fail(
        "input dtype is an opaque type of 4 bytes, as complex32 is, but must "
        "be complex64 or complex128 to conjugate");
  }
  return op;
}

inline constexpr OpEntry kTransposeOps[] = {
    {&kDialect, "Transpose", ReadTranspose},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_TRANSPOSE_H_

// Paddle's Cast.
#ifndef AXIAL_OPS_DIALECTS_PADDLE_CAST_H_
#define AXIAL_OPS_DIALECTS_PADDLE_CAST_H_

#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/paddle/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::paddle {

inline CanonicalOp ReadCast(NodeReader& reader) {
  const Operand* const input = reader.Data(kInput);
  const std::optional<DType> dtype = ReadType(reader, "dtype out_dtype");
  if (!dtype) reader.Missing("dtype");
  return CastOp{input, dtype.value_or(input->type.dtype), kCastRules};
}

inline constexpr OpEntry kCastOps[] = {
    {&kDialect, "cast pd_op.cast pd_op.cast_", ReadCast},
};

}  // namespace axial::internal::dialects::paddle

#endif  // AXIAL_OPS_DIALECTS_PADDLE_CAST_H_

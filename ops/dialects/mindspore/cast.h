// MindSpore's Cast.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_CAST_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_CAST_H_

#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::mindspore {

inline CanonicalOp ReadCast(NodeReader& reader) {
  const Operand* const input = reader.Data(kInput);
  const std::optional<DType> dtype =
      ReadType(reader, "dtype dst_type", "dtype dst_type dstT");
  if (!dtype) reader.Missing("dtype");
  return CastOp{input, dtype.value_or(input->type.dtype)};
}

inline constexpr OpEntry kCastOps[] = {
    {&kDialect, "Cast", ReadCast},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_CAST_H_

// TFLite's and ONE's Cast.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_CAST_H_
#define AXIAL_OPS_DIALECTS_TFLITE_CAST_H_

#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"

namespace axial::internal::dialects::tflite {

inline CanonicalOp ReadCast(NodeReader& reader) {
  const Operand* const input = reader.Data(kInput);
  // Its kernel never looks at the scale.
  reader.AcceptQuantized(input);
  const std::optional<DType> dtype =
      reader.Type("out_data_type outDataType", kTypes);
  if (!dtype) reader.Missing("out_data_type");
  return CastOp{
      input, dtype.value_or(input->type.dtype), {ComplexCast::kRealPartIsTrue}};
}

inline constexpr OpEntry kCastOps[] = {
    {&kDialect, "CAST Cast", ReadCast},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_CAST_H_

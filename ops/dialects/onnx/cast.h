// ONNX's Cast.
#ifndef AXIAL_OPS_DIALECTS_ONNX_CAST_H_
#define AXIAL_OPS_DIALECTS_ONNX_CAST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/onnx/dialect.h"
#include "axial/ops/dialects/reader.h"

namespace axial::internal::dialects::onnx {

inline ExponentRounding ReadRoundMode(NodeReader& reader) {
  const Attribute* const mode = reader.Find("round_mode");
  if (mode == nullptr) return ExponentRounding::kUp;
  const auto* const text = std::get_if<std::string>(&mode->value);
  if (text == nullptr) {
    reader.Mistyped("round_mode", "of another type", "a string");
  } else if (*text == "down") {
    return ExponentRounding::kDown;
  } else if (*text == "nearest") {
    return ExponentRounding::kNearest;
  } else if (*text != "up") {
    reader.Fail(absl::Substitute(
        "round_mode is '$0', but must be 'up', 'down' or 'nearest'", *text));
  }
  return ExponentRounding::kUp;
}

inline DType ReadTo(NodeReader& reader) {
  const auto& attributes = reader.node().attributes;
  const auto to = attributes.find("to");
  if (to != attributes.end() && Opset(reader) >= 6 &&
      std::holds_alternative<std::string>(to->second.value)) {
    reader.Mistyped("to", "a string", "an int from version 6");
  }
  // An error offers only what this opset's Cast takes.
  DTypeCodes codes = kOnnxTypes;
  const auto* const number = to != attributes.end()
                                 ? std::get_if<int64_t>(&to->second.value)
                                 : nullptr;
  for (size_t i = 0; i < codes.size(); ++i) {
    const bool is_given = number != nullptr && *number == codes[i];
    if (!is_given && CastOpset(static_cast<DType>(i)) > Opset(reader))
      codes[i] = -1;
  }
  const std::optional<DType> dtype = reader.Type("to", codes);
  if (!dtype) reader.Missing("to");
  if (dtype) CheckDType(reader, CastOpset, "to", *dtype);
  return dtype.value_or(DType::kFloat32);
}

inline CanonicalOp ReadCast(NodeReader& reader) {
  CastOp op = {ReadInput(reader, CastOpset), ReadTo(reader)};
  if (Opset(reader) >= 19)
    op.rules.float8.saturate = reader.Flag("saturate", true);
  if (Opset(reader) < 24) return op;
  // No other type has a use for it, so any value passes there.
  if (op.dtype == DType::kFloat8E8M0) {
    op.rules.float8.rounding = ReadRoundMode(reader);
  } else {
    reader.Find("round_mode");
  }
  return op;
}

inline constexpr OpEntry kCastOps[] = {
    {&kDialect, "Cast", ReadCast},
};

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_CAST_H_

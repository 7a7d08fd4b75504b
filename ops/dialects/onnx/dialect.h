// What ONNX's ops share. Each is read in the form that the node's opset gives
// it.
#ifndef AXIAL_OPS_DIALECTS_ONNX_DIALECT_H_
#define AXIAL_OPS_DIALECTS_ONNX_DIALECT_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/names.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects::onnx {

inline constexpr Dialect kDialect = {"onnx", "consumed_inputs"};

inline constexpr IntTensorRule kInt64Vector = {DType::kInt64, 1, 1};

inline int64_t Opset(const NodeReader& reader) {
  return reader.node().version.value_or(Version{kNewestOpset}).major;
}

inline void CheckDType(NodeReader& reader, FirstOpset opset_for,
                       absl::string_view name, DType dtype) {
  const int first = opset_for(dtype);
  if (first == kNever) {
    std::string valid;
    for (size_t i = 0; i < kOnnxTypes.size(); ++i) {
      const auto other = static_cast<DType>(i);
      if (opset_for(other) > Opset(reader)) continue;
      absl::StrAppend(&valid, valid.empty() ? "" : ", ", Text(other));
    }
    reader.Fail(absl::Substitute("$0 is $1, but must be one of $2", name,
                                 Text(dtype), valid));
  } else if (first > Opset(reader)) {
    reader.Fail(absl::Substitute(
        "version is $0, but must be at least $1 for the dtype $2",
        Opset(reader), first, Text(dtype)));
  }
}

// Checks the opset and the input's dtype against the op's.
inline void CheckOpset(NodeReader& reader, FirstOpset opset_for,
                       const Operand& input) {
  const int first = opset_for(DType::kFloat32);
  const Version version = reader.node().version.value_or(Version{kNewestOpset});
  if (version.major < first || version.major > kNewestOpset ||
      version.minor != 0) {
    reader.Fail(absl::Substitute(
        "version is $0$1, but must be an opset in [$2, $3]", version.major,
        version.minor == 0 ? "" : absl::StrCat(".", version.minor), first,
        kNewestOpset));
  }
  CheckDType(reader, opset_for, "input dtype", input.type.dtype);
}

// Reads the first slot, and checks it so.
inline const Operand* ReadInput(NodeReader& reader, FirstOpset opset_for,
                                Names slot = "data x input") {
  const Operand* const input = reader.Data(slot);
  CheckOpset(reader, opset_for, *input);
  return input;
}

// Axes are an attribute, and from `input_opset` an input. Exporters wrote
// negative ones before the specification allowed them, and runtimes take them.
inline IntList ReadAxes(NodeReader& reader, int input_opset,
                        const IntTensorRule& rule = kInt64Vector) {
  return Opset(reader) >= input_opset ? reader.Tensor("axes", rule)
                                      : reader.List("axes", NodeReader::kList);
}

}  // namespace axial::internal::dialects::onnx

#endif  // AXIAL_OPS_DIALECTS_ONNX_DIALECT_H_

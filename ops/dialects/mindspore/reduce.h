// MindSpore's reductions.
#ifndef AXIAL_OPS_DIALECTS_MINDSPORE_REDUCE_H_
#define AXIAL_OPS_DIALECTS_MINDSPORE_REDUCE_H_

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <string>
#include <variant>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/reduce.h"
#include "axial/ops/dialects/mindspore/dialect.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/shape/reduce.h"

namespace axial::internal::dialects::mindspore {

struct Mode {
  const char* name;
  ReduceKind kind;
};
// In the order of the schema's ReduceMode.
inline constexpr Mode kModes[] = {
    {"ReduceMean", ReduceKind::kMean},
    {"ReduceMax", ReduceKind::kMax},
    {"ReduceMin", ReduceKind::kMin},
    {"ReduceProd", ReduceKind::kProd},
    {"ReduceSum", ReduceKind::kSum},
    {"ReduceSumSquare", ReduceKind::kSumSquare},
    {"ReduceASum", ReduceKind::kL1},
    {"ReduceAll", ReduceKind::kAll},
    {"ReduceL2", ReduceKind::kL2},
};

inline ReduceOp ReadReduce(NodeReader& reader, ReduceKind kind) {
  ReduceOp op(reader.Data(kInput), kind);
  op.axes.list = ReadInts(reader, "axes axis");
  op.axes.merges_repeats = op.refuses_empty = op.copies_layout = true;
  op.axes.empty_is_all = !reader.Flag("skip_mode");
  op.keep_dims = reader.Flag("keep_dims keepDims");
  op.to_end = reader.Flag("reduce_to_end reduceToEnd");
  const double coeff = reader.Float("coeff", 0);
  if (!op.to_end) return op;
  op.axes.list = reader.Single(op.axes.list);
  op.keep_dims = false;
  if (!(std::abs(coeff) > 1e-5) || coeff == 1) return op;
  if (std::abs(coeff) > FLT_MAX || op.dtype != DType::kFloat32 ||
      IsLogical(kind)) {
    reader.Fail(absl::Substitute(
        "coeff is $0, but must be 0 or 1 unless it and the result are float32",
        coeff));
  } else {
    op.coefficient = static_cast<float>(coeff);
  }
  return op;
}

// The mode is a number, or a name with or without its "Reduce".
inline ReduceKind ReadMode(NodeReader& reader) {
  const Attribute* const mode = reader.Find("mode");
  if (mode == nullptr) return kModes[0].kind;
  const auto* const number = std::get_if<int64_t>(&mode->value);
  const auto* const text = std::get_if<std::string>(&mode->value);
  std::string valid;
  for (const Mode& known : kModes) {
    const bool matches =
        text == nullptr
            ? number != nullptr && *number == &known - kModes
            : *text == known.name ||
                  absl::EqualsIgnoreCase("Reduce" + *text, known.name);
    if (matches) return known.kind;
    absl::StrAppend(&valid, valid.empty() ? "" : ", ", &known - kModes, " (",
                    known.name, ")");
  }
  if (number == nullptr && text == nullptr) {
    reader.Mistyped("mode", "of another type", "an int or a string");
  } else {
    reader.Fail(absl::Substitute("mode is $0, but must be one of $1",
                                 text ? *text : absl::StrCat(*number), valid));
  }
  return kModes[0].kind;
}

inline CanonicalOp ReadReduceFusion(NodeReader& reader) {
  return ReadReduce(reader, ReadMode(reader));
}

inline constexpr OpEntry kReduceOps[] = {
    {&kDialect, "ReduceFusion Reduce", ReadReduceFusion},
    {&kDialect, "ReduceSum", With<ReadReduce, ReduceKind::kSum>},
    {&kDialect, "ReduceMean", With<ReadReduce, ReduceKind::kMean>},
    {&kDialect, "ReduceProd", With<ReadReduce, ReduceKind::kProd>},
    {&kDialect, "ReduceMax", With<ReadReduce, ReduceKind::kMax>},
    {&kDialect, "ReduceMin", With<ReadReduce, ReduceKind::kMin>},
    {&kDialect, "ReduceAll", With<ReadReduce, ReduceKind::kAll>},
    {&kDialect, "ReduceAny", With<ReadReduce, ReduceKind::kAny>},
};

}  // namespace axial::internal::dialects::mindspore

#endif  // AXIAL_OPS_DIALECTS_MINDSPORE_REDUCE_H_

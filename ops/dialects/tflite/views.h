// TFLite's and ONE's ops that change only the shape.
#ifndef AXIAL_OPS_DIALECTS_TFLITE_VIEWS_H_
#define AXIAL_OPS_DIALECTS_TFLITE_VIEWS_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/dialect.h"
#include "axial/ops/dialects/families/reshape.h"
#include "axial/ops/dialects/families/squeeze.h"
#include "axial/ops/dialects/families/unsqueeze.h"
#include "axial/ops/dialects/reader.h"
#include "axial/ops/dialects/tflite/dialect.h"

namespace axial::internal::dialects::tflite {

inline CanonicalOp ReadExpandDims(NodeReader& reader) {
  UnsqueezeOp op(Move{ReadMaybeQuantized(reader)});
  op.axes.list = ReadAxis(reader, std::nullopt);
  return op;
}

inline CanonicalOp ReadSqueeze(NodeReader& reader) {
  SqueezeOp op(Move{ReadMaybeQuantized(reader)});
  op.axes.list = reader.List("squeeze_dims squeezeDims", NodeReader::kList);
  op.axes.merges_repeats = op.axes.empty_is_all = true;
  return op;
}

inline CanonicalOp ReadReshape(NodeReader& reader) {
  ReshapeOp op(Move{ReadMaybeQuantized(reader)});
  const bool is_one = reader.op() == "Reshape";
  op.zero = is_one ? ZeroRule::kCopyIfItFits : ZeroRule::kLiteral;
  const Operand* const tensor = reader.Unchecked("shape");
  op.target = reader.List("new_shape newShape", NodeReader::kList);
  // Any other tensor yields to the option, whose default is a scalar's shape.
  if (tensor != nullptr &&
      (!tensor->type.shape || tensor->type.shape->rank() == 1) &&
      (tensor->type.dtype == DType::kInt32 ||
       (is_one && tensor->type.dtype == DType::kInt64))) {
    op.target = reader.IntsIn("shape", tensor, {});
    return op;
  }
  const std::optional<Shape> input = op.input->type.concrete_shape();
  if (op.target.name.empty() && input &&
      std::any_of(input->begin(), input->end(),
                  [](int64_t n) { return n != 1; })) {
    reader.Fail(
        "new_shape is missing, but is required unless shape is an int32 vector "
        "or the input has one element");
  }
  // Old converters wrote a scalar's shape as [0].
  if (op.target.values() == Ints{0}) op.target.items->clear();
  return op;
}

inline constexpr OpEntry kViewOps[] = {
    {&kDialect, "EXPAND_DIMS ExpandDims", ReadExpandDims},
    {&kDialect, "SQUEEZE Squeeze", ReadSqueeze},
    {&kDialect, "RESHAPE Reshape", ReadReshape},
};

}  // namespace axial::internal::dialects::tflite

#endif  // AXIAL_OPS_DIALECTS_TFLITE_VIEWS_H_

// What the ops that only move elements share.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_MOVE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_MOVE_H_

#include <utility>

#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

struct Move {
  const Operand* input = nullptr;
  bool copies_layout = false;  // Even though the axes change.
};

// The input's dtype and quantisation, with another shape.
inline TensorType MovedType(const Move& op, MaybeShape shape) {
  const TensorType& input = op.input->type;
  return {input.dtype, std::move(shape),
          op.copies_layout ? input.layout : Layout::kNone, input.quantization};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_MOVE_H_

// Shapes that are only partly known.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_SHAPES_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_SHAPES_H_

#include <algorithm>
#include <cstddef>
#include <optional>

#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

// Nothing for an unknown rank.
using MaybeShape = std::optional<SymbolicShape>;

inline SymbolicShape Repeated(size_t rank,
                              const SymbolicDim& dim = SymbolicDim::Unknown()) {
  SymbolicShape shape;
  while (rank-- > 0) shape.push_back(dim);
  return shape;
}

// What is true of a shape that is either `a` or `b`.
inline MaybeShape Either(MaybeShape a, const MaybeShape& b) {
  if (!a || !b || a->rank() != b->rank()) return std::nullopt;
  for (int axis = 0; axis < a->rank(); ++axis) {
    if ((*a)[axis] != (*b)[axis]) (*a)[axis] = SymbolicDim::Unknown();
  }
  return a;
}

inline bool HasZero(const SymbolicShape& shape) {
  return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

inline bool IsScalar(const Operand& operand) {
  return operand.type.shape && operand.type.shape->rank() == 0;
}

inline bool MayBeEmpty(const Operand& operand) {
  return !operand.type.concrete_shape() || HasZero(*operand.type.shape);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_SHAPES_H_

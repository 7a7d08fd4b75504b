// What the reductions and the arg ops share: the axes that they remove.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_COLLAPSE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_COLLAPSE_H_

#include <utility>

#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

struct Collapse {
  KeepDims keep() const { return static_cast<KeepDims>(keep_dims); }

  const Operand* input = nullptr;
  AxisArgument axes;
  bool keep_dims = false;
  bool scalar_as_vector = false;  // A result of rank 0 has the shape [1].
  bool copies_layout = false;     // Even if axes are removed.
};

inline TensorType CollapsedType(const Collapse& op, DType dtype,
                                MaybeShape shape) {
  if (op.scalar_as_vector && shape && shape->rank() == 0) shape->push_back(1);
  const bool same_layout = op.keep_dims || op.copies_layout;
  return {dtype, std::move(shape),
          same_layout ? op.input->type.layout : Layout::kNone};
}

// Gives an exported result the shape that CollapsedType has.
inline Draft::Value AsInferred(Draft& draft, const Collapse& op,
                               Draft::Value x) {
  if (!op.scalar_as_vector) return x;
  const MaybeShape& shape = draft.output(0).shape;
  if (!shape)
    return draft.Refuse(x, "a scalar as [1] when the rank is unknown");
  return shape->rank() == 1 ? AddReshape(draft, x, {-1}) : x;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_COLLAPSE_H_

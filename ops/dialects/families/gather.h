// Gather and GatherElements.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_GATHER_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_GATHER_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/move.h"
#include "axial/ops/dialects/families/one_axis.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// Paddle takes a column of indices as a vector, and in one op a scalar too.
enum class IndexShape : uint8_t { kAny, kScalarOrVector, kVector };

struct GatherOp : Move {
  const Operand* indices = nullptr;
  AxisArgument axis = {};
  int64_t batch_dims = 0;
  IndexShape index_shape = IndexShape::kAny;
  bool takes_int16 = false;
};

struct GatherElementsOp : Move {
  const Operand* indices = nullptr;
  AxisArgument axis = {};
};

inline Status CheckIndexType(DType dtype, bool takes_int16) {
  if (IsSigned(dtype) && SizeOf(dtype) >= (takes_int16 ? 2 : 4)) return {};
  return Invalid("", "indices dtype is ", dtype, ", but must be ",
                 takes_int16 ? "int16, " : "", "int32 or int64");
}

// Whether the indices are read as a vector, which they may not be already.
inline bool FlattensIndices(const GatherOp& op) {
  const MaybeShape& shape = op.indices->type.shape;
  if (op.index_shape == IndexShape::kAny || (shape && shape->rank() == 1))
    return false;
  return op.index_shape == IndexShape::kVector || (shape && shape->rank() == 2);
}

inline Status InferOp(GatherOp& op, OutputTypes& outputs) {
  AXIAL_RETURN_IF_ERROR(CheckIndexType(op.indices->type.dtype, op.takes_int16));
  MaybeShape indices = op.indices->type.shape;
  if (indices && op.index_shape != IndexShape::kAny &&
      (indices->rank() > 2 ||
       (indices->rank() == 2 &&
        !DimTraits<SymbolicDim>::MayEqual((*indices)[1], 1)))) {
    return Invalid("", "indices shape is ", *indices,
                   ", but must be that of a scalar, a vector or one column");
  }
  if (FlattensIndices(op)) {
    const SymbolicDim count = !indices               ? SymbolicDim::Unknown()
                              : indices->rank() == 0 ? SymbolicDim(1)
                                                     : (*indices)[0];
    indices = SymbolicShape{count};
  }
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  const MaybeShape& input = op.input->type.shape;
  if (!input) return {};
  // Without the indices' rank, the axis is still checked.
  const auto rule = [&](int64_t axis) {
    return InferGatherShape(*input, indices.value_or(SymbolicShape()), axis,
                            indices ? op.batch_dims : 0);
  };
  AXIAL_RETURN_IF_ERROR(InferAlong(op.axis, *input, rule, output));
  if (!indices) output.reset();
  return {};
}

inline Status InferOp(GatherElementsOp& op, OutputTypes& outputs) {
  AXIAL_RETURN_IF_ERROR(CheckIndexType(op.indices->type.dtype, false));
  const MaybeShape& input = op.input->type.shape;
  const MaybeShape& indices = op.indices->type.shape;
  MaybeShape& output = outputs.emplace_back(MovedType(op, std::nullopt)).shape;
  if (!input && !indices) return {};
  const SymbolicShape unknown = Repeated((input ? input : indices)->size());
  const auto rule = [&](int64_t axis) {
    return InferGatherElementsShape(input.value_or(unknown),
                                    indices.value_or(unknown), axis);
  };
  return InferAlong(op.axis, unknown, rule, output);
}

// Moves the axes [middle, end) of `x` to `begin`.
inline Draft::Value AddRotation(Draft& draft, Draft::Value x, int rank,
                                int64_t begin, int64_t middle, int64_t end) {
  if (begin == middle || middle == end) return x;
  Ints perm = Range(0, rank);
  std::rotate(perm.begin() + begin, perm.begin() + middle, perm.begin() + end);
  return draft.Add("Transpose", {x}, {{"perm", perm}});
}

// GatherND has batches, but takes only the axis that follows them.
inline Draft::Value ExportBatches(const GatherOp& op, Draft& draft,
                                  Draft::Value x, Draft::Value indices,
                                  int64_t axis, int64_t batch) {
  draft.Need(12, "batch_dims");
  const int index_rank = op.indices->type.shape->rank();
  x = AddRotation(draft, x, op.input->type.shape->rank(), batch, axis,
                  axis + 1);
  indices = AddWithAxes(draft, "Unsqueeze",
                        AddCast(draft, indices, DType::kInt64), {index_rank});
  x = draft.Add("GatherND", {x, indices}, {{"batch_dims", batch}});
  return AddRotation(draft, x, draft.output(0).shape->rank(), batch, index_rank,
                     index_rank + axis - batch);
}

inline Draft::Values ExportOp(const GatherOp& op, Draft& draft) {
  const int64_t axis = ExportedAxis(draft, op.axis);
  const MaybeShape& shape = op.indices->type.shape;
  if (op.batch_dims != 0 && !draft.output(0).shape)
    draft.Refuse("batch_dims when the rank is unknown");
  if (op.index_shape == IndexShape::kScalarOrVector && !shape)
    draft.Refuse("indices that may be a column when the rank is unknown");
  if (!draft.status().ok()) return {};
  Draft::Value indices = draft.Input(*op.indices);
  if (indices.dtype == DType::kInt16)
    indices = AddCast(draft, indices, DType::kInt32);
  if (FlattensIndices(op)) indices = AddReshape(draft, indices, {-1});
  const int64_t batch = op.batch_dims + (op.batch_dims < 0 ? shape->rank() : 0);
  return {CarryMove(draft, draft.Input(*op.input), kNever, [&](Draft::Value x) {
    return batch == 0 ? draft.Add("Gather", {x, indices}, {{"axis", axis}})
                      : ExportBatches(op, draft, x, indices, axis, batch);
  })};
}

inline Draft::Values ExportOp(const GatherElementsOp& op, Draft& draft) {
  draft.Need(11, "GatherElements");
  return {CarryMove(draft, draft.Input(*op.input), kNever, [&](Draft::Value x) {
    return draft.Add("GatherElements", {x, draft.Input(*op.indices)},
                     {{"axis", ExportedAxis(draft, op.axis)}});
  })};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_GATHER_H_

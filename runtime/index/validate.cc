// Finds an index that is out of range, before a gather writes anything.
#include <algorithm>
#include <cstdint>

#include "axial/generators/index/index_check.h"
#include "axial/ops/builtins.h"
#include "axial/ops/plan/gather.h"
#include "axial/runtime/block.h"
#include "axial/runtime/index/indices.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

// A shorter row does not repay a kernel's call.
constexpr int64_t kLeastRow = int64_t{4} * kCheckedLanes;
constexpr int64_t kLongestRow = 1 << 20;

// The indices' loops in row-major order. A broadcast is looked at once.
Nest<1> LoopsOf(const TensorSpec& indices) {
  Nest<1> nest;
  for (int axis = indices.rank() - 1; axis >= 0; --axis) {
    if (const int64_t stride = ByteStride(indices, axis); stride != 0)
      nest.Add({indices.shape()[axis], {stride}});
  }
  return nest;
}

bool IsValid(int64_t index, int64_t length) {
  return index >= -length && index < length;
}

bool RowIsValid(const GatherPlan& plan, const char* row, int64_t count,
                int64_t stride) {
  const DType dtype = plan.indices.dtype();
  if (stride != SizeOf(dtype) || count < kLeastRow) {
    for (int64_t i = 0; i < count; ++i) {
      if (!IsValid(ReadIndex(row + i * stride, dtype), plan.length))
        return false;
    }
    return true;
  }
  uint64_t signs[kCheckedLanes];
  Call(IndexCheckKernel(dtype, DType::kUInt64),
       Block(row, dtype, {count, 1, 1, 1}, {stride, 0, 0, 0}),
       Block(signs, DType::kUInt64, {kCheckedLanes, 1, 1, 1}), {plan.length});
  uint64_t any = 0;
  for (const uint64_t sign : signs) any |= sign;
  return any >> 63 == 0;
}

// Names the first bad index in row-major order. There may no longer be one.
AXIAL_COLD Status RefuseFirst(const GatherPlan& plan, const char* data) {
  const TensorSpec& indices = plan.indices;
  const Nest<1> nest = LoopsOf(indices);
  for (int64_t i = 0, count = nest.Count(); i < count; ++i) {
    const int64_t index =
        ReadIndex(data + nest.OffsetOf(i)[0], indices.dtype());
    if (IsValid(index, plan.length)) continue;
    Shape place = indices.shape();
    for (int axis = place.rank() - 1; axis >= 0; --axis) {
      const int64_t extent = ByteStride(indices, axis) != 0 ? place[axis] : 1;
      place[axis] = i % extent;
      i /= extent;
    }
    const std::string_view op = plan.operands.op();
    if (plan.length == 0) {
      return Invalid(op, "indices", place, " is ", index,
                     ", but an axis of extent 0 has no valid index");
    }
    return Invalid(op, "indices", place, " is ", index, ", but must be in [",
                   -plan.length, ", ", plan.length - 1, "]");
  }
  return {};
}

}  // namespace

Status ValidateIndices(const Outline& outline, const Addresses& at) {
  const auto& plan = static_cast<const GatherPlan&>(outline);
  const char* const data = static_cast<const char*>(at.input(1));
  Nest<1> nest = LoopsOf(plan.indices);
  Offsets<1> origin = {};
  nest.FollowMemory(0, origin);
  const Tiling rows(nest, {EvenSize(nest[0].extent, kLongestRow), 1, 1, 1});
  bool valid = true;
  rows.ForEach(0, rows.Count(), [&](const Tile<1>& row) {
    valid = valid && RowIsValid(plan, data + origin[0] + row.origin[0],
                                row.extents[0], nest[0].stride[0]);
  });
  return valid ? Status() : RefuseFirst(plan, data);
}

}  // namespace axial::internal

// The layout of the scratch that each worker has.
#ifndef AXIAL_OPS_PLAN_WORKSPACE_H_
#define AXIAL_OPS_PLAN_WORKSPACE_H_

#include <cstdint>

#include "axial/ops/plan/order.h"
#include "axial/ops/plan/tiling.h"

namespace axial::internal {

// The most scratch that a worker may need, unless its op states an allowance.
inline constexpr int64_t kMaxWorkspace = 256 << 10;
// A workspace up to this size lives on the stack of a serial call.
inline constexpr int64_t kStackWorkspace = 20 << 10;

// `count` values of T at one place in every workspace.
template <typename T>
struct Slot {
  T* In(char* workspace) const {
    return reinterpret_cast<T*>(workspace + offset);
  }

  int64_t offset = 0;
  int64_t count = 0;
};

// Bytes for a dtype that is known only at run time, in rows `pitch` apart.
struct RowSlot {
  char* In(char* workspace, int64_t row = 0) const {
    return workspace + offset + row * pitch;
  }

  int64_t offset = 0;
  int64_t pitch = 0;
};

// Hands out slots one after another, each aligned to a logical vector. Only a
// plan reserves, so an executor cannot use more than Plan::scratch_size() says.
class WorkspaceLayout {
 public:
  template <typename T>
  Slot<T> Reserve(int64_t count) {
    const int64_t offset = bytes_;
    bytes_ += RoundUp(count * static_cast<int64_t>(sizeof(T)), kVectorBytes);
    return {offset, count};
  }

  // For what must grow with an argument, and so is outside the bound.
  template <typename T>
  Slot<T> ReserveAllowance(int64_t count) {
    const Slot<T> slot = Reserve<T>(count);
    allowance_ += bytes_ - slot.offset;
    return slot;
  }

  RowSlot ReserveRows(int64_t rows, int64_t pitch) {
    return {Reserve<char>(rows * pitch).offset, pitch};
  }

  int64_t bytes() const { return bytes_; }
  bool IsWithinBound() const { return bytes_ - allowance_ <= kMaxWorkspace; }

 private:
  int64_t bytes_ = 0;
  int64_t allowance_ = 0;
};

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_WORKSPACE_H_

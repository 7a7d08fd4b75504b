// The part of a plan that every family has.
#ifndef AXIAL_OPS_PLAN_OUTLINE_H_
#define AXIAL_OPS_PLAN_OUTLINE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/ops/address_space.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/workspace.h"
#include "axial/ops/status.h"

namespace axial::internal {

class Workers;

// Moving less than this does not repay waking a thread.
inline constexpr int64_t kBytesPerWorker = 256 << 10;

// A family's plan derives from this, and adds its loops and its decisions. It
// is plain data that holds no tensor's address, and generic code sees only this
// part. Once `operands` and `validate` have passed a call, it cannot fail.
struct Outline {
  int64_t UsefulWorkers() const {
    return std::max<int64_t>(operands.bytes_moved() / kBytesPerWorker, 1);
  }
  int WorkerCount(int offered) const {
    return static_cast<int>(std::clamp<int64_t>(offered, 1, UsefulWorkers()));
  }
  size_t ScratchSize(int offered) const {
    const int workers = WorkerCount(offered);
    if (workers == 1 && workspace.bytes() <= kStackWorkspace) return 0;
    return SaturatedSize(workers * workspace.bytes());
  }

  Operands operands;
  WorkspaceLayout workspace;
  // The name of what the plan has chosen, as "family/strategy", and that of its
  // choice for an output that replaces the first input, if it differs.
  std::string_view strategy = "empty";
  std::string_view strategy_in_place;
  // If not null, checks data, such as indices, before anything is written.
  Status (*validate)(const Outline&, const Addresses&) = nullptr;
};

// Carries out a checked plan that writes something. A program links only the
// executors that it names.
template <typename FamilyPlan>
using ExecutorOf = void(const FamilyPlan&, const Addresses&, const Workers&);
using Executor = ExecutorOf<Outline>*;

template <typename FamilyPlan, ExecutorOf<FamilyPlan>* kExecute>
void ExecuteAs(const Outline& plan, const Addresses& at,
               const Workers& workers) {
  kExecute(static_cast<const FamilyPlan&>(plan), at, workers);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_OUTLINE_H_

// An op that is checked and laid out once, to be run many times.
#ifndef AXIAL_OPS_PLAN_H_
#define AXIAL_OPS_PLAN_H_

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>

#include "axial/ops/addresses.h"
#include "axial/ops/context.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/run.h"
#include "axial/ops/status.h"

namespace axial {

class Plan;

namespace internal {
template <typename FamilyPlan>
Result<Plan> MakePlan(const Status& prepared, Executor executor,
                      const FamilyPlan& plan);
inline const Outline& OutlineOf(const Plan& plan);
}  // namespace internal

// An immutable, trivially copyable value that holds no tensor's address. Many
// threads may run one plan at once, each with its own scratch. It is valid only
// in the process that made it.
//
//   Result<Plan> plan = PlanCumSum(spec, /*axis=*/1, spec);
//   Status status = plan->Run(input, output, context);
class Plan {
 public:
  // A plan that refuses to run.
  // NOLINTNEXTLINE(modernize-use-equals-default): `const Plan` would not
  // compile.
  Plan() {}

  // The bytes of Context::scratch that Run needs with that many workers: at
  // most 256 KiB each unless the op says otherwise, and 0 for a small serial
  // op.
  size_t scratch_size(int workers = 1) const {
    return executor_ != nullptr ? outline().ScratchSize(workers) : 0;
  }
  static constexpr size_t scratch_alignment() { return internal::kVectorBytes; }

  // Runs on tensors that match the plan's specs, without allocating.
  // InvalidArgument, with nothing written, for a null or misaligned address,
  // tensors that overlap, or too little scratch.
  Status Run(const void* input, void* output,
             const Context& context = {}) const {
    return RunWith({input}, {output}, context);
  }

  // `indices` is the second output, and is null unless the plan has one.
  Status RunWithIndices(const void* input, void* output, void* indices,
                        const Context& context = {}) const {
    return RunWith({input}, {output, indices}, context);
  }

  // For any op.
  Status RunWith(InputAddresses inputs, OutputAddresses outputs,
                 const Context& context = {}) const {
    if (executor_ == nullptr) {
      return internal::Invalid("Run", "plan is empty, but must come from a ",
                               "Plan function that succeeded");
    }
    return internal::Run(executor_, outline(), {inputs, outputs}, context);
  }

 private:
  template <typename FamilyPlan>
  friend Result<Plan> internal::MakePlan(const Status&, internal::Executor,
                                         const FamilyPlan&);
  friend const internal::Outline& internal::OutlineOf(const Plan&);

  template <typename FamilyPlan>
  Plan(internal::Executor executor, const FamilyPlan& plan)
      : executor_(executor) {
    static_assert(std::is_base_of_v<internal::Outline, FamilyPlan> &&
                  std::is_trivially_copyable_v<FamilyPlan> &&
                  sizeof(plan) <= sizeof(storage_));
    std::memcpy(storage_, &plan, sizeof(plan));
  }

  const internal::Outline& outline() const {
    return *std::launder(reinterpret_cast<const internal::Outline*>(storage_));
  }

  internal::Executor executor_ = nullptr;
  // The family's plan.
  alignas(internal::Outline) unsigned char storage_[5800];
};

namespace internal {

template <typename FamilyPlan>
Result<Plan> MakePlan(const Status& prepared, Executor executor,
                      const FamilyPlan& plan) {
  AXIAL_RETURN_IF_ERROR(CheckPrepared(prepared, plan));
  return Plan(executor, plan);
}

// `plan` is not empty.
inline const Outline& OutlineOf(const Plan& plan) { return plan.outline(); }

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_PLAN_H_

// An op that is checked and laid out once, to be run many times.
#ifndef AXIAL_OPS_PLAN_H_
#define AXIAL_OPS_PLAN_H_

#include <cstddef>

#include "axial/ops/context.h"
#include "axial/ops/plan/problem.h"
#include "axial/ops/plan/run.h"
#include "axial/ops/status.h"

namespace axial {

class Plan;

namespace internal {
inline Result<Plan> MakePlan(const Status& prepared, Executor executor,
                             const Problem& problem);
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
  Plan() = default;

  // The bytes of Context::scratch that Run needs with that many workers: at
  // most 256 KiB each, and 0 for a small serial op.
  size_t scratch_size(int workers = 1) const {
    return problem_.ScratchSize(workers);
  }
  static constexpr size_t scratch_alignment() { return internal::kVectorBytes; }

  // Runs on tensors that match the plan's specs, without allocating.
  // InvalidArgument, with nothing written, for a null or misaligned address,
  // tensors that overlap, or too little scratch.
  Status Run(const void* input, void* output,
             const Context& context = {}) const {
    return RunWithIndices(input, output, nullptr, context);
  }

  // `indices` is null unless the plan is for CumMax or CumMin with indices.
  Status RunWithIndices(const void* input, void* output, void* indices,
                        const Context& context = {}) const {
    if (executor_ == nullptr) {
      return internal::Invalid("Run", "plan is empty, but must come from a ",
                               "Plan function that succeeded");
    }
    return internal::Run(executor_, problem_, {input, output, indices},
                         context);
  }

 private:
  friend Result<Plan> internal::MakePlan(const Status&, internal::Executor,
                                         const internal::Problem&);

  Plan(internal::Executor executor, const internal::Problem& problem)
      : executor_(executor), problem_(problem) {}

  internal::Executor executor_ = nullptr;
  internal::Problem problem_;
};

namespace internal {

inline Result<Plan> MakePlan(const Status& prepared, Executor executor,
                             const Problem& problem) {
  AXIAL_RETURN_IF_ERROR(prepared);
  return Plan(executor, problem);
}

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_PLAN_H_

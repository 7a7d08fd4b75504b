#include "axial/bindings/c/execution.h"

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>

#include "axial/ops/version.h"
#include "axial/runtime/isa.h"

struct axial_plan {
  // Tells a plan from memory that planning never wrote. It spells "axialpln".
  static constexpr uint64_t kMark = 0x617869616c706c6e;

  uint64_t mark;
  axial::Plan plan;
};

namespace axial::internal {
namespace {

static_assert(std::is_trivially_copyable_v<axial_plan>);
static_assert(alignof(axial_plan) <= alignof(int64_t));
static_assert(AXIAL_SCRATCH_ALIGNMENT % Plan::scratch_alignment() == 0);

Status CheckPlanAddress(std::string_view op, const axial_plan* plan) {
  if (plan == nullptr) {
    return Invalid(op, "plan is null, but must be axial_plan_size() bytes");
  }
  const auto excess = reinterpret_cast<uintptr_t>(plan) % alignof(int64_t);
  if (excess == 0) return {};
  return Invalid(op, "plan is ", excess, " bytes past a multiple of ",
                 alignof(int64_t), ", but must be aligned as an int64_t");
}

Status CheckPlan(const axial_plan* plan) {
  AXIAL_RETURN_IF_ERROR(CheckPlanAddress("Run", plan));
  if (plan->mark == axial_plan::kMark) return {};
  return Invalid("Run",
                 "plan is unset, but must come from an axial_plan_ function");
}

template <typename Address>
Status CheckList(std::string_view argument, const Address* list, size_t count) {
  if (list != nullptr || count == 0) return {};
  return Invalid("Run", argument, " is null, but must hold ", count,
                 " addresses");
}

Status RunPlan(const axial_plan* plan, InputAddresses inputs,
               OutputAddresses outputs, const axial_context* context) {
  AXIAL_RETURN_IF_ERROR(CheckPlan(plan));
  AXIAL_RETURN_IF_ERROR(CheckList("inputs", inputs.begin(), inputs.size()));
  AXIAL_RETURN_IF_ERROR(CheckList("outputs", outputs.begin(), outputs.size()));
  CContext lent;
  AXIAL_RETURN_IF_ERROR(lent.Read("Run", context));
  return plan->plan.RunWith(inputs, outputs, lent.get());
}

}  // namespace

Status CContext::Read(std::string_view op, const axial_context* context) {
  if (context == nullptr) return {};
  // When fields are added, the earlier sizes stay valid too.
  if (context->struct_size != sizeof(axial_context)) {
    return Invalid(op, "context struct_size is ", context->struct_size,
                   ", but must be ", sizeof(axial_context));
  }
  if (context->parallel_for != nullptr && context->workers < 1) {
    return Invalid(op, "context workers is ", context->workers,
                   ", but must be at least 1");
  }
  fields_ = *context;
  return {};
}

void CContext::Run(int64_t count, Task run, void* closure) {
  fields_.parallel_for(fields_.user_data, count, run, closure);
}

axial_status StorePlan(CCall& call, const Result<Plan>& plan,
                       axial_plan* memory, size_t size, axial_error* error) {
  call.Check(plan.status());
  call.Check(CheckPlanAddress(call.op(), memory));
  if (size < sizeof(axial_plan)) {
    call.Check(Invalid(call.op(), "plan_size is ", size,
                       ", but must be at least ", sizeof(axial_plan)));
  }
  if (call.ok()) new (memory) axial_plan{axial_plan::kMark, *plan};
  return call.Finish(error);
}

}  // namespace axial::internal

const char* axial_version() { return AXIAL_VERSION; }

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a whole literal.
const char* axial_isa() { return axial::IsaName().data(); }

size_t axial_plan_size() { return sizeof(axial_plan); }

size_t axial_plan_scratch_size(const axial_plan* plan, int workers) {
  return axial::internal::CheckPlan(plan).ok()
             ? plan->plan.scratch_size(workers)
             : 0;
}

axial_status axial_run(const axial_plan* plan, const void* input, void* output,
                       void* indices, const axial_context* context,
                       axial_error* error) {
  return axial::internal::Report(
      axial::internal::RunPlan(plan, {input}, {output, indices}, context),
      error);
}

axial_status axial_run_with(const axial_plan* plan, const void* const* inputs,
                            size_t input_count, void* const* outputs,
                            size_t output_count, const axial_context* context,
                            axial_error* error) {
  return axial::internal::Report(
      axial::internal::RunPlan(plan, axial::InputAddresses(inputs, input_count),
                               axial::OutputAddresses(outputs, output_count),
                               context),
      error);
}

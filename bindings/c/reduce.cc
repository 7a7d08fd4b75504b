// The C API's reductions.
#include "axial/ops/reduce.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::ReduceKind;
using axial::internal::CCall;

static_assert(AXIAL_ANY == static_cast<int>(ReduceKind::kAny));

CCall Begin(int kind, const DLTensor* input, axial_flags flags) {
  return {"Reduce", kind,  axial::internal::kLastReduceKind,
          input,    flags, AXIAL_ALL_AXES | AXIAL_KEEP_DIMS};
}

}  // namespace

axial_status axial_infer_reduce(int kind, const DLTensor* input,
                                const int64_t* axes, size_t count,
                                axial_flags flags, axial_tensor* output,
                                axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const axial::Axes over = call.ReadAxes("axes", axes, count);
  const auto op = static_cast<ReduceKind>(kind);
  call.WriteInferred(
      axial::InferReduceShape(call.input().shape(), over, call.keep_dims(), op),
      axial::InferReduceDType(op, call.input().dtype()), output);
  return call.Finish(error);
}

axial_status axial_reduce(int kind, const DLTensor* input, const int64_t* axes,
                          size_t count, axial_flags flags,
                          const DLTensor* output, const axial_context* context,
                          axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const axial::Axes over = call.ReadAxes("axes", axes, count);
  const auto y = call.ReadTensor("output", output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Reduce(static_cast<ReduceKind>(kind), call.input(), over, y,
                         call.keep_dims(), lent);
  });
}

axial_status axial_plan_reduce(int kind, const DLTensor* input,
                               const int64_t* axes, size_t count,
                               axial_flags flags, const DLTensor* output,
                               axial_plan* plan, size_t plan_size,
                               axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const axial::Axes over = call.ReadAxes("axes", axes, count);
  const auto y = call.ReadTensor("output", output);
  return StorePlan(call,
                   axial::PlanReduce(static_cast<ReduceKind>(kind),
                                     call.input(), over, y, call.keep_dims()),
                   plan, plan_size, error);
}

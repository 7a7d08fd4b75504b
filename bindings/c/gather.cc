// The C API's Gather and GatherElements.
#include "axial/ops/gather.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

using axial::internal::CCall;

axial_status axial_infer_gather(const DLTensor* input, const DLTensor* indices,
                                int64_t axis, int64_t batch_dims,
                                axial_tensor* output, axial_error* error) {
  CCall call("Gather", input);
  const auto at = call.ReadTensor("indices", indices);
  call.WriteInferred(axial::InferGatherShape(call.input().shape(), at.shape(),
                                             axis, batch_dims),
                     call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_gather(const DLTensor* input, const DLTensor* indices,
                          int64_t axis, int64_t batch_dims,
                          const DLTensor* output, const axial_context* context,
                          axial_error* error) {
  CCall call("Gather", input);
  const auto at = call.ReadTensor("indices", indices);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Gather(call.input(), at, axis, y, {batch_dims}, lent);
  });
}

axial_status axial_plan_gather(const DLTensor* input, const DLTensor* indices,
                               int64_t axis, int64_t batch_dims,
                               const DLTensor* output, axial_plan* plan,
                               size_t plan_size, axial_error* error) {
  CCall call("Gather", input);
  const auto at = call.ReadTensor("indices", indices);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call,
                   axial::PlanGather(call.input(), at, axis, y, {batch_dims}),
                   plan, plan_size, error);
}

axial_status axial_infer_gather_elements(const DLTensor* input,
                                         const DLTensor* indices, int64_t axis,
                                         axial_tensor* output,
                                         axial_error* error) {
  CCall call("GatherElements", input);
  const auto at = call.ReadTensor("indices", indices);
  call.WriteInferred(
      axial::InferGatherElementsShape(call.input().shape(), at.shape(), axis),
      call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_gather_elements(const DLTensor* input,
                                   const DLTensor* indices, int64_t axis,
                                   const DLTensor* output,
                                   const axial_context* context,
                                   axial_error* error) {
  CCall call("GatherElements", input);
  const auto at = call.ReadTensor("indices", indices);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::GatherElements(call.input(), at, axis, y, lent);
  });
}

axial_status axial_plan_gather_elements(const DLTensor* input,
                                        const DLTensor* indices, int64_t axis,
                                        const DLTensor* output,
                                        axial_plan* plan, size_t plan_size,
                                        axial_error* error) {
  CCall call("GatherElements", input);
  const auto at = call.ReadTensor("indices", indices);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call, axial::PlanGatherElements(call.input(), at, axis, y),
                   plan, plan_size, error);
}

// The C API's Transpose and ReshapeCopy, which move elements unread.
#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/bindings/dlpack/dl_tensor.h"
#include "axial/c_api.h"
#include "axial/ops/reshape_copy.h"
#include "axial/ops/transpose.h"

namespace {

using axial::internal::CCall;

CCall BeginTranspose(const DLTensor* input, axial_flags flags) {
  CCall call("Transpose", input, flags, AXIAL_ALL_AXES | AXIAL_CONJUGATE);
  if (call.ok() && call.Has(AXIAL_CONJUGATE) &&
      axial::internal::IsOpaqueComplex(input->dtype)) {
    call.Check(axial::internal::Invalid(
        call.op(), "input dtype is complex, with ", input->dtype.lanes,
        " lane(s) of ", input->dtype.bits,
        " bits, but must be complex64 or complex128 to be conjugated"));
  }
  return call;
}

axial::Conjugate ConjugateOf(const CCall& call) {
  return call.Has(AXIAL_CONJUGATE) ? axial::Conjugate::kYes
                                   : axial::Conjugate::kNo;
}

}  // namespace

axial_status axial_infer_transpose(const DLTensor* input, const int64_t* perm,
                                   size_t count, axial_flags flags,
                                   axial_tensor* output, axial_error* error) {
  CCall call = BeginTranspose(input, flags);
  const axial::Axes order = call.ReadAxes("perm", perm, count);
  call.WriteInferred(axial::InferTransposeShape(call.input().shape(), order),
                     call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_transpose(const DLTensor* input, const int64_t* perm,
                             size_t count, axial_flags flags,
                             const DLTensor* output,
                             const axial_context* context, axial_error* error) {
  CCall call = BeginTranspose(input, flags);
  const axial::Axes order = call.ReadAxes("perm", perm, count);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Transpose(call.input(), order, y, ConjugateOf(call), lent);
  });
}

axial_status axial_plan_transpose(const DLTensor* input, const int64_t* perm,
                                  size_t count, axial_flags flags,
                                  const DLTensor* output, axial_plan* plan,
                                  size_t plan_size, axial_error* error) {
  CCall call = BeginTranspose(input, flags);
  const axial::Axes order = call.ReadAxes("perm", perm, count);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(
      call, axial::PlanTranspose(call.input(), order, y, ConjugateOf(call)),
      plan, plan_size, error);
}

axial_status axial_reshape_copy(const DLTensor* input, const DLTensor* output,
                                const axial_context* context,
                                axial_error* error) {
  CCall call("ReshapeCopy", input);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::ReshapeCopy(call.input(), y, lent);
  });
}

axial_status axial_plan_reshape_copy(const DLTensor* input,
                                     const DLTensor* output, axial_plan* plan,
                                     size_t plan_size, axial_error* error) {
  CCall call("ReshapeCopy", input);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call, axial::PlanReshapeCopy(call.input(), y), plan,
                   plan_size, error);
}

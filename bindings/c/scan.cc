// The C API's scans.
#include "axial/ops/scan.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::ScanKind;
using axial::internal::CCall;

static_assert(AXIAL_LOGCUMSUMEXP == static_cast<int>(ScanKind::kLogSumExp));

CCall Begin(int kind, const DLTensor* input, axial_flags flags) {
  return {"Scan",
          kind,
          ScanKind::kLogSumExp,
          input,
          flags,
          AXIAL_ALL_AXES | AXIAL_EXCLUSIVE | AXIAL_REVERSE | AXIAL_LAST};
}

axial::ScanOptions OptionsOf(const CCall& call) {
  return {call.Has(AXIAL_EXCLUSIVE), call.Has(AXIAL_REVERSE),
          call.Has(AXIAL_LAST) ? axial::Ties::kLast : axial::Ties::kFirst};
}

axial::MutableTensorView ReadIndices(CCall& call, const DLTensor* indices) {
  return indices != nullptr ? call.ReadTensor("indices", indices)
                            : axial::MutableTensorView();
}

}  // namespace

axial_status axial_infer_scan(int kind, const DLTensor* input, int64_t axis,
                              axial_flags flags, axial_tensor* output,
                              axial_error* error) {
  CCall call = Begin(kind, input, flags);
  call.WriteInferred(
      axial::InferScanShape(call.input().shape(), call.ReadAxis(axis),
                            static_cast<ScanKind>(kind)),
      call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_scan(int kind, const DLTensor* input, int64_t axis,
                        axial_flags flags, const DLTensor* output,
                        const DLTensor* indices, const axial_context* context,
                        axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const auto y = call.ReadTensor("output", output);
  const auto at = ReadIndices(call, indices);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Scan(
        static_cast<ScanKind>(kind), call.input(), call.ReadAxis(axis), y,
        indices != nullptr ? &at : nullptr, OptionsOf(call), lent);
  });
}

axial_status axial_plan_scan(int kind, const DLTensor* input, int64_t axis,
                             axial_flags flags, const DLTensor* output,
                             const DLTensor* indices, axial_plan* plan,
                             size_t plan_size, axial_error* error) {
  CCall call = Begin(kind, input, flags);
  const auto y = call.ReadTensor("output", output);
  const auto at = ReadIndices(call, indices);
  return StorePlan(
      call,
      axial::PlanScan(static_cast<ScanKind>(kind), call.input(),
                      call.ReadAxis(axis), y,
                      indices != nullptr ? &at : nullptr, OptionsOf(call)),
      plan, plan_size, error);
}

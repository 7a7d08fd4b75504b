// The C API's Pad.
#include "axial/ops/pad.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::internal::CCall;

static_assert(AXIAL_PAD_WRAP == static_cast<int>(axial::PadMode::kWrap));

axial::PadMode ReadMode(CCall& call, int mode) {
  if (mode >= 0 && mode <= AXIAL_PAD_WRAP)
    return static_cast<axial::PadMode>(mode);
  call.Check(axial::internal::Invalid(call.op(), "mode is ", mode,
                                      ", but must be in [0, ",
                                      int{AXIAL_PAD_WRAP}, "]"));
  return {};
}

}  // namespace

axial_status axial_infer_pad(int mode, const DLTensor* input,
                             const int64_t* before, const int64_t* after,
                             size_t count, axial_tensor* output,
                             axial_error* error) {
  CCall call("Pad", input);
  const axial::PadMode how = ReadMode(call, mode);
  const axial::IntSpan lead = call.ReadAxes("before", before, count).list();
  const axial::IntSpan trail = call.ReadAxes("after", after, count).list();
  call.WriteInferred(
      axial::InferPadShape(call.input().shape(), axial::Shape(lead),
                           axial::Shape(trail), how),
      call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_pad(int mode, const DLTensor* input, const int64_t* before,
                       const int64_t* after, size_t count, const void* value,
                       const DLTensor* output, const axial_context* context,
                       axial_error* error) {
  CCall call("Pad", input);
  const axial::PadMode how = ReadMode(call, mode);
  const axial::IntSpan lead = call.ReadAxes("before", before, count).list();
  const axial::IntSpan trail = call.ReadAxes("after", after, count).list();
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Pad(call.input(), lead, trail, y, {how, value}, lent);
  });
}

axial_status axial_plan_pad(int mode, const DLTensor* input,
                            const int64_t* before, const int64_t* after,
                            size_t count, const void* value,
                            const DLTensor* output, axial_plan* plan,
                            size_t plan_size, axial_error* error) {
  CCall call("Pad", input);
  const axial::PadMode how = ReadMode(call, mode);
  const axial::IntSpan lead = call.ReadAxes("before", before, count).list();
  const axial::IntSpan trail = call.ReadAxes("after", after, count).list();
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call,
                   axial::PlanPad(call.input(), lead, trail, y, {how, value}),
                   plan, plan_size, error);
}

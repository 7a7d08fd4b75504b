// The C API's Slice and Expand.
#include "axial/ops/slice.h"

#include "axial/bindings/c/call.h"
#include "axial/c_api.h"
#include "axial/ops/expand.h"

using axial::internal::CCall;

axial_status axial_slice(const DLTensor* input, const int64_t* starts,
                         const int64_t* ends, const int64_t* axes,
                         const int64_t* steps, size_t count, axial_tensor* view,
                         axial_error* error) {
  CCall call("Slice", input);
  const axial::IntSpan first = call.ReadAxes("starts", starts, count).list();
  const axial::IntSpan last = call.ReadAxes("ends", ends, count).list();
  const axial::Axes along =
      axes != nullptr ? call.ReadAxes("axes", axes, count) : axial::kAllAxes;
  const axial::IntSpan by =
      call.ReadAxes("steps", steps, steps != nullptr ? count : 0).list();
  const auto slice = axial::Slice(call.input(), first, last, along, by);
  call.WriteView(slice, view);
  if (call.ok()) {
    // The first element may lie before the input's, where no byte_offset leads.
    view->dl.data = slice->data();
    view->dl.byte_offset = 0;
  }
  return call.Finish(error);
}

axial_status axial_expand(const DLTensor* input, const int64_t* shape,
                          size_t count, axial_tensor* view,
                          axial_error* error) {
  CCall call("Expand", input);
  const axial::IntSpan extents = call.ReadAxes("shape", shape, count).list();
  call.WriteView(axial::Expand(call.input(), extents), view);
  return call.Finish(error);
}

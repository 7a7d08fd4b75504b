// The C API's view ops.
#include "axial/bindings/c/call.h"
#include "axial/c_api.h"
#include "axial/ops/flatten.h"
#include "axial/ops/reshape.h"
#include "axial/ops/squeeze.h"
#include "axial/ops/unsqueeze.h"

using axial::internal::CCall;

axial_status axial_unsqueeze(const DLTensor* input, const int64_t* axes,
                             size_t count, axial_tensor* view,
                             axial_error* error) {
  CCall call("Unsqueeze", input);
  const axial::Axes inserted = call.ReadAxes("axes", axes, count);
  call.WriteView(axial::Unsqueeze(call.input(), inserted.list()), view);
  return call.Finish(error);
}

axial_status axial_squeeze(const DLTensor* input, const int64_t* axes,
                           size_t count, axial_flags flags, axial_tensor* view,
                           axial_error* error) {
  CCall call("Squeeze", input, flags, AXIAL_ALL_AXES);
  const axial::Axes removed = call.ReadAxes("axes", axes, count);
  call.WriteView(axial::Squeeze(call.input(), removed), view);
  return call.Finish(error);
}

axial_status axial_reshape(const DLTensor* input, const int64_t* shape,
                           size_t count, axial_tensor* view,
                           axial_error* error) {
  CCall call("Reshape", input);
  const axial::Axes extents = call.ReadAxes("shape", shape, count);
  call.WriteView(axial::Reshape(call.input(), extents.list()), view);
  return call.Finish(error);
}

axial_status axial_flatten(const DLTensor* input, int64_t axis,
                           axial_tensor* view, axial_error* error) {
  CCall call("Flatten", input);
  call.WriteView(axial::Flatten(call.input(), axis), view);
  return call.Finish(error);
}

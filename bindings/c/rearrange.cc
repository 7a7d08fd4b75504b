// The C API's Copy, Tile, DepthToSpace and SpaceToDepth.
#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"
#include "axial/ops/copy.h"
#include "axial/ops/depth_to_space.h"
#include "axial/ops/tile.h"

namespace {

using axial::internal::CCall;

axial::BlockOptions ReadBlockOptions(CCall& call, int layout, int order) {
  using axial::internal::Invalid;
  if (layout != AXIAL_NCHW && layout != AXIAL_NHWC) {
    call.Check(Invalid(call.op(), "layout is ", layout,
                       ", but must be AXIAL_NCHW or AXIAL_NHWC"));
  }
  if (order != AXIAL_DCR && order != AXIAL_CRD) {
    call.Check(Invalid(call.op(), "order is ", order,
                       ", but must be AXIAL_DCR or AXIAL_CRD"));
  }
  return {
      order == AXIAL_CRD ? axial::DepthOrder::kCrd : axial::DepthOrder::kDcr,
      layout == AXIAL_NHWC ? axial::Channels::kLast : axial::Channels::kFirst};
}

}  // namespace

axial_status axial_copy(const DLTensor* input, const DLTensor* output,
                        const axial_context* context, axial_error* error) {
  CCall call("Copy", input);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Copy(call.input(), y, lent);
  });
}

axial_status axial_plan_copy(const DLTensor* input, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error) {
  CCall call("Copy", input);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call, axial::PlanCopy(call.input(), y), plan, plan_size,
                   error);
}

axial_status axial_infer_tile(const DLTensor* input, const int64_t* repeats,
                              size_t count, axial_tensor* output,
                              axial_error* error) {
  CCall call("Tile", input);
  const axial::IntSpan times = call.ReadAxes("repeats", repeats, count).list();
  call.WriteInferred(
      axial::InferTileShape(call.input().shape(), axial::Shape(times)),
      call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_tile(const DLTensor* input, const int64_t* repeats,
                        size_t count, const DLTensor* output,
                        const axial_context* context, axial_error* error) {
  CCall call("Tile", input);
  const axial::IntSpan times = call.ReadAxes("repeats", repeats, count).list();
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::Tile(call.input(), times, y, lent);
  });
}

axial_status axial_plan_tile(const DLTensor* input, const int64_t* repeats,
                             size_t count, const DLTensor* output,
                             axial_plan* plan, size_t plan_size,
                             axial_error* error) {
  CCall call("Tile", input);
  const axial::IntSpan times = call.ReadAxes("repeats", repeats, count).list();
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call, axial::PlanTile(call.input(), times, y), plan,
                   plan_size, error);
}

axial_status axial_infer_depth_to_space(const DLTensor* input, int64_t block,
                                        int layout, axial_tensor* output,
                                        axial_error* error) {
  CCall call("DepthToSpace", input);
  const auto options = ReadBlockOptions(call, layout, AXIAL_DCR);
  call.WriteInferred(axial::InferDepthToSpaceShape(call.input().shape(), block,
                                                   options.channels),
                     call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_depth_to_space(const DLTensor* input, int64_t block,
                                  int layout, int order, const DLTensor* output,
                                  const axial_context* context,
                                  axial_error* error) {
  CCall call("DepthToSpace", input);
  const auto options = ReadBlockOptions(call, layout, order);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::DepthToSpace(call.input(), block, y, options, lent);
  });
}

axial_status axial_plan_depth_to_space(const DLTensor* input, int64_t block,
                                       int layout, int order,
                                       const DLTensor* output, axial_plan* plan,
                                       size_t plan_size, axial_error* error) {
  CCall call("DepthToSpace", input);
  const auto options = ReadBlockOptions(call, layout, order);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call,
                   axial::PlanDepthToSpace(call.input(), block, y, options),
                   plan, plan_size, error);
}

axial_status axial_infer_space_to_depth(const DLTensor* input, int64_t block,
                                        int layout, axial_tensor* output,
                                        axial_error* error) {
  CCall call("SpaceToDepth", input);
  const auto options = ReadBlockOptions(call, layout, AXIAL_DCR);
  call.WriteInferred(axial::InferSpaceToDepthShape(call.input().shape(), block,
                                                   options.channels),
                     call.input().dtype(), output);
  return call.Finish(error);
}

axial_status axial_space_to_depth(const DLTensor* input, int64_t block,
                                  int layout, int order, const DLTensor* output,
                                  const axial_context* context,
                                  axial_error* error) {
  CCall call("SpaceToDepth", input);
  const auto options = ReadBlockOptions(call, layout, order);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::SpaceToDepth(call.input(), block, y, options, lent);
  });
}

axial_status axial_plan_space_to_depth(const DLTensor* input, int64_t block,
                                       int layout, int order,
                                       const DLTensor* output, axial_plan* plan,
                                       size_t plan_size, axial_error* error) {
  CCall call("SpaceToDepth", input);
  const auto options = ReadBlockOptions(call, layout, order);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call,
                   axial::PlanSpaceToDepth(call.input(), block, y, options),
                   plan, plan_size, error);
}

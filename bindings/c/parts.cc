// The C API's Concat and Split. They read each DLTensor of a list when it is
// needed, since there is nowhere to keep views of them all.
#include "axial/ops/plan/parts.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/bindings/dlpack/dl_tensor.h"
#include "axial/c_api.h"
#include "axial/ops/plan/run_parts.h"
#include "axial/ops/shape/concat.h"
#include "axial/ops/shape/split.h"
#include "axial/ops/tensor_list.h"
#include "axial/runtime/index/parts.h"

namespace axial::internal {
namespace {

using Tensors = const DLTensor* const*;

// For a tensor that CheckList has accepted.
MutableTensorView ViewOf(const DLTensor* tensor) {
  MutableTensorView view;
  static_cast<void>(ReadDlTensor("", "", tensor, view));
  return view;
}

// Every entry must have the very type of `model`, or of the first if that is
// null: all the types of a size that are not axial's own look alike to the op.
Status CheckList(std::string_view op, std::string_view name, Tensors list,
                 size_t count, const DLTensor* model) {
  if (count == 0) return RefuseEmptyList(op, name);
  if (list == nullptr)
    return Invalid(op, name, " is null, but must hold ", count, " entries");
  for (size_t i = 0; i < count; ++i) {
    const ArgumentName argument = {name, i};
    MutableTensorView view;
    if (!ReadDlTensor(op, name, list[i], view).ok())
      return ReadDlTensor(op, Concat(argument).view(), list[i], view);
    const DLDataType have = list[i]->dtype;
    const DLDataType want = (model != nullptr ? model : list[0])->dtype;
    if (have.code != want.code || have.bits != want.bits ||
        have.lanes != want.lanes) {
      return Invalid(op, argument, " dtype has code, bits and lanes ",
                     IntSpan{have.code, have.bits, have.lanes},
                     ", but must have the ",
                     model != nullptr ? "input's, " : "first's, ",
                     IntSpan{want.code, want.bits, want.lanes});
    }
  }
  return {};
}

auto CallOn(int whole_is, const TensorSpec& whole, int64_t axis, Tensors list,
            size_t count) {
  return PartsCall{whole_is, whole, axis, count,
                   [list](size_t i) { return ViewOf(list[i]); }};
}

template <typename Parts>
Result<Plan> PlanParts(const PartsCall<Parts>& call,
                       const PlanStorage& storage) {
  PartsPlan plan;
  return MakePlan(PrepareParts(call, storage, plan), kPartsExecutor, plan);
}

Result<Shape> JoinedShape(Tensors inputs, size_t count, int64_t axis) {
  Shape joined;
  for (size_t i = 0; i < count; ++i) {
    AXIAL_RETURN_IF_ERROR(JoinShape("Concat", {"inputs", i},
                                    ViewOf(inputs[i]).shape(), axis, joined));
  }
  return joined;
}

Result<Shape> PartShape(const Shape& input, int64_t axis, const int64_t* sizes,
                        size_t count, size_t i) {
  const auto part = static_cast<int64_t>(i);
  return sizes != nullptr
             ? InferSplitShape(input, axis, IntSpan(sizes, count), part)
             : InferEvenSplitShape(input, axis, static_cast<int64_t>(count),
                                   part);
}

}  // namespace
}  // namespace axial::internal

using namespace axial::internal;  // NOLINT(google-build-using-namespace)

size_t axial_plan_storage_size(size_t count) {
  return axial::PlanStorage::SizeFor(count);
}

axial_status axial_infer_concat(const DLTensor* const* inputs, size_t count,
                                int64_t axis, axial_tensor* output,
                                axial_error* error) {
  const axial::Status list =
      CheckList("Concat", "inputs", inputs, count, nullptr);
  if (!list.ok()) return Report(list, error);
  CCall call("Concat", inputs[0]);
  call.WriteInferred(JoinedShape(inputs, count, axis), call.input().dtype(),
                     output);
  return call.Finish(error);
}

axial_status axial_concat(const DLTensor* const* inputs, size_t count,
                          int64_t axis, const DLTensor* output,
                          const axial_context* context, axial_error* error) {
  const axial::Status list =
      CheckList("Concat", "inputs", inputs, count, nullptr);
  if (!list.ok()) return Report(list, error);
  CCall call("Concat", inputs[0]);
  const auto y = call.ReadOutputOfSameType(output);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return RunParts(CallOn(kOutput, y, axis, inputs, count), y.data(),
                    kPartsExecutor, lent);
  });
}

axial_status axial_plan_concat(const DLTensor* const* inputs, size_t count,
                               int64_t axis, const DLTensor* output,
                               axial_plan* plan, size_t plan_size,
                               void* storage, size_t storage_size,
                               axial_error* error) {
  const axial::Status list =
      CheckList("Concat", "inputs", inputs, count, nullptr);
  if (!list.ok()) return Report(list, error);
  CCall call("Concat", inputs[0]);
  const auto y = call.ReadOutputOfSameType(output);
  return StorePlan(call,
                   PlanParts(CallOn(kOutput, y, axis, inputs, count),
                             {storage, storage_size}),
                   plan, plan_size, error);
}

axial_status axial_infer_split(const DLTensor* input, int64_t axis,
                               const int64_t* sizes, size_t count,
                               axial_tensor* outputs, axial_error* error) {
  CCall call("Split", input);
  const axial::Shape& shape = call.input().shape();
  const axial::Result<axial::Shape> first =
      PartShape(shape, axis, sizes, count, 0);
  call.WriteInferred(first, call.input().dtype(), outputs);
  for (size_t i = 1; i < count && call.ok(); ++i) {
    // The sizes are now checked, and need not all be read again for each part.
    axial::Shape part = shape;
    if (sizes != nullptr && sizes[i] >= 0) {
      part[WrapAxis(axis, shape.rank())] = sizes[i];
    } else {
      part = *PartShape(shape, axis, sizes, count, i);
    }
    call.WriteInferred(part, call.input().dtype(), outputs + i);
  }
  return call.Finish(error);
}

axial_status axial_split(const DLTensor* input, int64_t axis,
                         const DLTensor* const* outputs, size_t count,
                         const axial_context* context, axial_error* error) {
  CCall call("Split", input);
  if (call.ok())
    call.Check(CheckList("Split", "outputs", outputs, count, input));
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return RunParts(CallOn(kInput, call.input(), axis, outputs, count),
                    call.input().data(), kPartsExecutor, lent);
  });
}

axial_status axial_plan_split(const DLTensor* input, int64_t axis,
                              const DLTensor* const* outputs, size_t count,
                              axial_plan* plan, size_t plan_size, void* storage,
                              size_t storage_size, axial_error* error) {
  CCall call("Split", input);
  if (call.ok())
    call.Check(CheckList("Split", "outputs", outputs, count, input));
  if (!call.ok()) return call.Finish(error);
  return StorePlan(call,
                   PlanParts(CallOn(kInput, call.input(), axis, outputs, count),
                             {storage, storage_size}),
                   plan, plan_size, error);
}

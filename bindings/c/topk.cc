// The C API's TopK.
#include "axial/ops/topk.h"

#include "axial/bindings/c/call.h"
#include "axial/bindings/c/execution.h"
#include "axial/c_api.h"

namespace {

using axial::MutableTensorView;
using axial::internal::CCall;
using axial::internal::kTopK;

// What running and planning read alike.
class Arguments {
 public:
  Arguments(CCall& call, int order, const DLTensor* values,
            const DLTensor* indices)
      : options_{order == AXIAL_LARGEST},
        has_values_(values != nullptr),
        has_indices_(indices != nullptr) {
    if (order != AXIAL_LARGEST && order != AXIAL_SMALLEST) {
      call.Check(axial::internal::Invalid(
          kTopK, "order is ", order,
          ", but must be AXIAL_LARGEST or AXIAL_SMALLEST"));
    }
    if (has_values_) values_ = call.ReadTensor("values", values);
    if (has_indices_) indices_ = call.ReadTensor("indices", indices);
  }

  const axial::TopKOptions& options() const { return options_; }
  const MutableTensorView* values() const {
    return has_values_ ? &values_ : nullptr;
  }
  const MutableTensorView* indices() const {
    return has_indices_ ? &indices_ : nullptr;
  }

 private:
  axial::TopKOptions options_;
  bool has_values_, has_indices_;
  MutableTensorView values_, indices_;
};

}  // namespace

axial_status axial_infer_topk(const DLTensor* input, int64_t k, int64_t axis,
                              axial_tensor* values, axial_tensor* indices,
                              axial_error* error) {
  CCall call(kTopK, input);
  const axial::DType dtype = call.input().dtype();
  const auto shape = axial::InferTopKShape(call.input().shape(), k, axis);
  call.Check(shape.status());
  call.Check(axial::internal::CheckRealDType(kTopK, "input", dtype));
  // The indices are the larger, so only they can be refused.
  if (indices != nullptr)
    call.WriteInferred(shape, axial::DType::kInt64, indices);
  if (values != nullptr) call.WriteInferred(shape, dtype, values);
  return call.Finish(error);
}

axial_status axial_topk(const DLTensor* input, int64_t k, int64_t axis,
                        int order, const DLTensor* values,
                        const DLTensor* indices, const axial_context* context,
                        axial_error* error) {
  CCall call(kTopK, input);
  const Arguments given(call, order, values, indices);
  return RunOnce(call, context, error, [&](const axial::Context& lent) {
    return axial::TopK(call.input(), k, axis, given.values(), given.indices(),
                       given.options(), lent);
  });
}

axial_status axial_plan_topk(const DLTensor* input, int64_t k, int64_t axis,
                             int order, const DLTensor* values,
                             const DLTensor* indices, axial_plan* plan,
                             size_t plan_size, axial_error* error) {
  CCall call(kTopK, input);
  const Arguments given(call, order, values, indices);
  return StorePlan(call,
                   axial::PlanTopK(call.input(), k, axis, given.values(),
                                   given.indices(), given.options()),
                   plan, plan_size, error);
}

#include "axial/bindings/c/call.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/bindings/dlpack/dl_tensor.h"
#include "axial/ops/plan/checks.h"

namespace axial::internal {
namespace {

static_assert(AXIAL_MAX_RANK == kMaxRank);
static_assert(AXIAL_INVALID_ARGUMENT ==
              static_cast<int>(StatusCode::kInvalidArgument));
static_assert(AXIAL_RESOURCE_EXHAUSTED ==
              static_cast<int>(StatusCode::kResourceExhausted));
static_assert(AXIAL_FAILED_PRECONDITION ==
              static_cast<int>(StatusCode::kFailedPrecondition));

Status CheckFlags(std::string_view op, axial_flags flags, axial_flags allowed) {
  if ((flags & ~allowed) == 0) return {};
  // In the order of their bits.
  constexpr std::string_view kNames[] = {
      "AXIAL_ALL_AXES",    "AXIAL_KEEP_DIMS",  "AXIAL_EXCLUSIVE",
      "AXIAL_REVERSE",     "AXIAL_LAST",       "AXIAL_CONJUGATE",
      "AXIAL_NO_SATURATE", "AXIAL_ROUND_DOWN", "AXIAL_ROUND_NEAREST"};
  Message valid;
  axial_flags bit = 1;
  for (const std::string_view name : kNames) {
    if ((allowed & bit) != 0) {
      valid = Concat(valid.view(), valid.view().empty() ? "" : " | ", name);
    }
    bit <<= 1;
  }
  return Invalid(op, "flags is ", flags, ", but must be within ", valid.view());
}

}  // namespace

axial_status Report(const Status& status, axial_error* error) {
  if (!status.ok() && error != nullptr) {
    const size_t size =
        status.message().copy(error->message, sizeof(error->message) - 1);
    error->message[size] = '\0';
  }
  return static_cast<axial_status>(status.code());
}

CCall::CCall(std::string_view op, const DLTensor* input, axial_flags flags,
             axial_flags allowed)
    : op_(op),
      dl_input_(input),
      flags_(flags),
      status_(CheckFlags(op, flags, allowed)),
      input_(ReadTensor("input", input)) {}

void CCall::CheckKind(int kind, int last) {
  if (kind >= 0 && kind <= last) return;
  Check(Invalid(op_, "kind is ", kind, ", but must be in [0, ", last, "]"));
}

Axes CCall::ReadAxes(std::string_view argument, const int64_t* list,
                     size_t count) {
  if (Has(AXIAL_ALL_AXES)) return kAllAxes;
  if (count > kMaxRank) {
    Check(Invalid(op_, argument, " has ", count,
                  " entries, but must have at most ", kMaxRank));
  } else if (list == nullptr && count > 0) {
    Check(
        Invalid(op_, argument, " is null, but must hold ", count, " entries"));
  }
  return ok() ? IntSpan(list, count) : IntSpan();
}

MutableTensorView CCall::ReadTensor(std::string_view argument,
                                    const DLTensor* tensor) {
  MutableTensorView view;
  Check(ReadDlTensor(op_, argument, tensor, view));
  return view;
}

MutableTensorView CCall::ReadOutputOfSameType(const DLTensor* output) {
  const MutableTensorView view = ReadTensor("output", output);
  // The op itself refuses another type that it computes in, and by name.
  if (!ok() || std::min(view.dtype(), input_.dtype()) <= DType::kComplex128)
    return view;
  const DLDataType want = dl_input_->dtype;
  const DLDataType have = output->dtype;
  if (have.code != want.code || have.bits != want.bits ||
      have.lanes != want.lanes) {
    Check(Invalid(op_, "output dtype has code, bits and lanes ",
                  IntSpan{have.code, have.bits, have.lanes},
                  ", but must have the input's, ",
                  IntSpan{want.code, want.bits, want.lanes}));
  }
  return view;
}

void CCall::WriteInferred(const Result<Shape>& shape, DType dtype,
                          axial_tensor* output) {
  Check(shape.status());
  if (!ok()) return;
  const TensorSpec spec(dtype, *shape);
  Check(CheckSpec(op_, "output", spec));
  const DLDataType type = dtype == input_.dtype() ? dl_input_->dtype
                          : dtype == DType::kBool ? DLDataType{kDLBool, 8, 1}
                          : dtype == DType::kFloat64
                              ? DLDataType{kDLFloat, 64, 1}
                              : DLDataType{kDLInt, 64, 1};
  Write("output", spec, {nullptr, {kDLCPU, 0}, 0, type, nullptr, nullptr, 0},
        output);
}

void CCall::WriteView(const Result<MutableTensorView>& view,
                      axial_tensor* output) {
  Check(view.status());
  if (ok()) Write("view", *view, *dl_input_, output);
}

void CCall::Write(std::string_view argument, const TensorSpec& spec,
                  DLTensor dl, axial_tensor* output) {
  if (output == nullptr) {
    Check(Invalid(op_, argument, " is null, but must be an axial_tensor"));
  }
  if (!ok()) return;
  std::copy(spec.shape().begin(), spec.shape().end(), output->shape);
  std::copy(spec.strides().begin(), spec.strides().end(), output->strides);
  dl.ndim = spec.rank();
  dl.shape = output->shape;
  dl.strides = output->strides;
  output->dl = dl;
}

}  // namespace axial::internal

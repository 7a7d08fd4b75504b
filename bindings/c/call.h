// Carries one call between the C API's types and the C++ API's.
#ifndef AXIAL_BINDINGS_C_CALL_H_
#define AXIAL_BINDINGS_C_CALL_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/c_api.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// Returns the code of `status`, and copies an error's message.
axial_status Report(const Status& status, axial_error* error);

// Reads the arguments of a call. It keeps the first error among them, and from
// then on writes nothing, so a function checks once, at its end. What it reads
// from a bad argument is still safe to infer from and to plan with.
class CCall {
 public:
  CCall(std::string_view op, const DLTensor* input, axial_flags flags = 0,
        axial_flags allowed = 0);
  // For a family of ops, named `family` until `kind` is known to be in
  // [0, last].
  template <typename Kind>
  CCall(std::string_view family, int kind, Kind last, const DLTensor* input,
        axial_flags flags, axial_flags allowed)
      : CCall(kind >= 0 && kind <= static_cast<int>(last)
                  ? OpName(static_cast<Kind>(kind))
                  : family,
              input, flags, allowed) {
    CheckKind(kind, static_cast<int>(last));
  }

  bool ok() const { return status_.ok(); }
  void Check(const Status& status) {
    if (ok() && !status.ok()) status_ = status;
  }
  axial_status Finish(axial_error* error) const {
    return Report(status_, error);
  }

  std::string_view op() const { return op_; }
  const MutableTensorView& input() const { return input_; }
  bool Has(axial_flags flag) const { return (flags_ & flag) != 0; }
  KeepDims keep_dims() const {
    return Has(AXIAL_KEEP_DIMS) ? KeepDims::kYes : KeepDims::kNo;
  }

  Axis ReadAxis(int64_t axis) const {
    return Has(AXIAL_ALL_AXES) ? kFlatten : axis;
  }
  Axes ReadAxes(std::string_view argument, const int64_t* list, size_t count);
  MutableTensorView ReadTensor(std::string_view argument,
                               const DLTensor* tensor);
  // For the ops that move elements unread, to which all types of a size that
  // are not axial's own would look alike.
  MutableTensorView ReadOutputOfSameType(const DLTensor* output);

  // Sets `output` to a dense tensor without memory. `dtype` is the input's,
  // bool, int64 or float64.
  void WriteInferred(const Result<Shape>& shape, DType dtype,
                     axial_tensor* output);
  void WriteView(const Result<MutableTensorView>& view, axial_tensor* output);

 private:
  void CheckKind(int kind, int last);
  void Write(std::string_view argument, const TensorSpec& spec, DLTensor dl,
             axial_tensor* output);

  std::string_view op_;
  const DLTensor* dl_input_;
  axial_flags flags_;
  Status status_;
  MutableTensorView input_;
};

}  // namespace axial::internal

#endif  // AXIAL_BINDINGS_C_CALL_H_

// The options of Sample.
#ifndef AXIAL_OPS_SAMPLE_OPTIONS_H_
#define AXIAL_OPS_SAMPLE_OPTIONS_H_

#include <cstdint>
#include <optional>

#include "axial/ops/tensor.h"

namespace axial {

// One number for all rows, or a tensor. That has an element for each row, or
// rank 0, and is float32 or float64; for a count, int32 or int64.
template <typename T>
class PerRow {
 public:
  // NOLINTBEGIN(google-explicit-constructor): an option is set to either.
  PerRow(T number) : number_(number) {}
  PerRow(const TensorView& tensor) : tensor_(tensor) {}
  PerRow(const MutableTensorView& tensor) : tensor_(tensor) {}
  // NOLINTEND(google-explicit-constructor)

  T number() const { return number_; }
  // Null for a number.
  const TensorView* tensor() const { return tensor_ ? &*tensor_ : nullptr; }

 private:
  T number_ = 0;
  std::optional<TensorView> tensor_;
};

// They apply in this order, and the defaults keep every token.
struct SampleOptions {
  // Divides the logits. It is finite and at least 0, which means ArgMax.
  PerRow<double> temperature = 1.0;
  // Keeps this many of the likeliest tokens, which is at least 1.
  PerRow<int64_t> top_k = INT64_MAX;
  // Keeps the fewest likeliest whose share of those reaches this, in [0, 1].
  PerRow<double> top_p = 1.0;
  // Keeps those at least this many times as likely as the likeliest, in [0, 1].
  PerRow<double> min_p = 0.0;
};

}  // namespace axial

#endif  // AXIAL_OPS_SAMPLE_OPTIONS_H_

// Exact integer results from the kernels that ONNX Runtime has at any opset.
#ifndef AXIAL_OPS_EXPORT_INTEGERS_H_
#define AXIAL_OPS_EXPORT_INTEGERS_H_

#include <cstdint>
#include <vector>

#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/shape/dtype.h"

namespace axial::internal::dialects {

// Flips the top bit of a uint64, so that as an int64 it keeps its order.
inline Draft::Value FlipTopBit(Draft& draft, Draft::Value x) {
  return draft.Add("Add", {x, draft.Scalar(uint64_t{1} << 63)});
}

// Truncates a float64 that is not negative, and saturates at the highest
// `dtype`. Min will not do: float64 lacks the highest uint64.
inline Draft::Value Saturate(Draft& draft, Draft::Value x, DType dtype) {
  const uint64_t highest =
      ~uint64_t{0} >> (64 - 8 * SizeOf(dtype) + (IsSigned(dtype) ? 1 : 0));
  const Draft::Value limit = draft.Scalar(static_cast<double>(highest) + 1);
  const Draft::Value fits = AddCast(
      draft, draft.Add(DType::kBool, "Less", {x, limit}), DType::kUInt64);
  const Draft::Value top = draft.Scalar(highest);
  const Draft::Value gap =
      draft.Add("Sub", {top, AddCast(draft, x, DType::kUInt64)});
  return draft.Add("Sub", {top, draft.Add("Mul", {gap, fits})});
}

// The wrapping sum or the exact mean of uint64. `reduce_sum` adds up an int64
// tensor, which ONNX Runtime does in float64. So each element is cut into three
// digits, whose sums are exact over 2^31 elements.
template <typename ReduceSum>
Draft::Value SumByDigits(Draft& draft, Draft::Value x, bool mean,
                         const ReduceSum& reduce_sum) {
  using Value = Draft::Value;
  const Value base = draft.Scalar(uint64_t{1} << 22);
  const auto sum = [&](Value digits) {
    return AddCast(draft, reduce_sum(AddCast(draft, digits, DType::kInt64)),
                   DType::kUInt64);
  };
  const auto remainder = [&](Value dividend, Value divisor, Value quotient) {
    return draft.Add("Sub", {dividend, draft.Add("Mul", {quotient, divisor})});
  };
  const auto append = [&](Value high, Value low) {
    return draft.Add("Add", {draft.Add("Mul", {high, base}), low});
  };
  std::vector<Value> lower;  // The higher digit first.
  while (lower.size() < 2) {
    const Value high = draft.Add("Div", {x, base});
    lower.insert(lower.begin(), sum(remainder(x, base, high)));
    x = high;
  }
  Value total = sum(x);
  if (!mean) return append(append(total, lower[0]), lower[1]);
  const Value zeros = draft.Add("Sub", {x, x});
  const Value count = sum(draft.Add("Add", {zeros, draft.Scalar(uint64_t{1})}));
  // Long division, since the whole sum may not fit.
  Value digit = draft.Add("Div", {total, count});
  Value quotient = digit;
  for (const Value next : lower) {
    total = append(remainder(total, count, digit), next);
    digit = draft.Add("Div", {total, count});
    quotient = append(quotient, digit);
  }
  return quotient;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_INTEGERS_H_

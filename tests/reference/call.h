// Any op and its options as one value, so that tests need no templates.
#ifndef AXIAL_TESTS_REFERENCE_CALL_H_
#define AXIAL_TESTS_REFERENCE_CALL_H_

#include <optional>
#include <string>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

// Scans, reductions, arg-reductions, then the ops that move data.
enum class Op {
  kCumSum,
  kCumProd,
  kCumMax,
  kCumMin,
  kLogCumSumExp,
  kSum,
  kMean,
  kProd,
  kMax,
  kMin,
  kL1,
  kL2,
  kSumSquare,
  kLogSum,
  kLogSumExp,
  kAll,
  kAny,
  kArgMax,
  kArgMin,
  kTranspose,
  kCast,
  kReshapeCopy,
};
inline constexpr int kOpCount = static_cast<int>(Op::kReshapeCopy) + 1;

constexpr bool IsScan(Op op) { return op <= Op::kLogCumSumExp; }
constexpr bool IsReduction(Op op) { return op >= Op::kSum && op <= Op::kAny; }
constexpr bool IsArg(Op op) { return op == Op::kArgMax || op == Op::kArgMin; }
constexpr bool IsMove(Op op) { return op >= Op::kTranspose; }
constexpr bool IsLogical(Op op) { return op == Op::kAll || op == Op::kAny; }
constexpr bool IsProduct(Op op) {
  return op == Op::kProd || op == Op::kCumProd;
}
constexpr bool HasIndices(Op op) {
  return op == Op::kCumMax || op == Op::kCumMin;
}
constexpr bool IsExtremum(Op op) {
  return HasIndices(op) || IsArg(op) || op == Op::kMax || op == Op::kMin;
}
constexpr bool IsLog(Op op) {
  return op == Op::kLogCumSumExp || op == Op::kLogSum || op == Op::kLogSumExp;
}

// The name that the library's errors use.
std::string NameOf(Op op);

//   Call(Op::kCumSum).Along({1}).Exclusive().Into(DType::kInt64)
struct Call {
  explicit Call(Op op) : op(op) {}

  Call Along(const Dims& list) const { return With(&Call::axes, list); }
  Call Into(DType dtype) const { return With(&Call::output, dtype); }
  Call WithIndices(DType dtype) const { return With(&Call::indices, dtype); }
  Call ToShape(const Dims& dims) const { return With(&Call::new_shape, dims); }
  Call Exclusive() const { return With(&Call::exclusive, true); }
  Call Reverse() const { return With(&Call::reverse, true); }
  Call Last() const { return With(&Call::last, true); }
  Call Keep() const { return With(&Call::keep_dims, true); }
  Call Conjugated() const { return With(&Call::conjugate, true); }

  // Whether the op runs along `axis` of an input of `rank`.
  bool Covers(int axis, int rank) const;
  DType OutputDType(DType input) const;
  Dims OutputShape(const Dims& input) const;

  Op op;
  // The axis, axes or permutation. Absent: flattened, every axis or reversed.
  std::optional<Dims> axes;
  // Absent: the op's usual output dtype.
  std::optional<DType> output;
  std::optional<DType> indices;
  Dims new_shape;
  bool exclusive = false;
  bool reverse = false;
  bool last = false;
  bool keep_dims = false;
  bool conjugate = false;

 private:
  template <typename Field, typename Value>
  Call With(Field Call::*field, const Value& value) const {
    Call copy = *this;
    copy.*field = value;
    return copy;
  }
};

std::string ToString(const Call& call);

// The input axis of each of Transpose's output axes.
Dims Permutation(const Call& call, int rank);

// Whether the documentation promises `op` from `input` to `output`.
bool IsDefined(Op op, DType input, DType output);

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_CALL_H_

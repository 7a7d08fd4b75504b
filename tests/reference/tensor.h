// Dense tensors that own their elements, for the oracle and the tests. Of the
// library, this folder uses only the names of the dtypes.
#ifndef AXIAL_TESTS_REFERENCE_TENSOR_H_
#define AXIAL_TESTS_REFERENCE_TENSOR_H_

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "axial/ops/shape/dtype.h"

namespace axial::test {

// Holds every value of every real dtype exactly.
using Real = long double;
using Dims = std::vector<int64_t>;

enum class Family { kBool, kSigned, kUnsigned, kFloat, kComplex, kOpaque };

Family FamilyOf(DType dtype);
constexpr bool IsFloat8(DType dtype) {
  return dtype >= DType::kFloat8E4M3FN && dtype <= DType::kFloat8E8M0;
}
int BytesOf(DType dtype);
std::string NameOf(DType dtype);
// The type of a complex number's parts; any other type is its own.
DType PartOf(DType dtype);
// The ends of a real dtype's range: infinite for floats.
Real Lowest(DType dtype);
Real Highest(DType dtype);

int64_t Product(const Dims& dims);
std::string ToString(const Dims& dims);

class Tensor {
 public:
  Tensor() = default;
  // All bits zero.
  Tensor(DType dtype, Dims shape);
  // Repeats `values` until the tensor is full.
  Tensor(DType dtype, Dims shape, const std::vector<Real>& values);

  DType dtype() const { return dtype_; }
  const Dims& shape() const { return shape_; }
  // The numbers that Get and Set index: two for each complex element.
  int64_t size() const { return size_; }
  uint8_t* data() { return bytes_.data(); }
  const uint8_t* data() const { return bytes_.data(); }
  const std::vector<uint8_t>& bytes() const { return bytes_; }

  Real Get(int64_t i) const;
  // Rounds once, to nearest even. Into an integer: truncates and saturates, and
  // NaN gives 0.
  void Set(int64_t i, Real value);
  // The stored bits, sign-extended for signed integers.
  uint64_t Bits(int64_t i) const;
  // Keeps the low bits.
  void SetBits(int64_t i, uint64_t bits);
  bool IsNan(int64_t i) const;

  // The same bytes under another description.
  Tensor As(DType dtype, Dims shape) const;

 private:
  DType dtype_ = DType::kFloat32;
  DType part_ = DType::kFloat32;
  int part_bytes_ = 4;
  Dims shape_ = {0};
  int64_t size_ = 0;
  std::vector<uint8_t> bytes_;
};

// The first number whose bits differ, or -1. Any two NaNs count as the same.
int64_t FirstDifference(const Tensor& a, const Tensor& b);
bool operator==(const Tensor& a, const Tensor& b);
std::ostream& operator<<(std::ostream& out, const Tensor& tensor);

}  // namespace axial::test

#endif  // AXIAL_TESTS_REFERENCE_TENSOR_H_

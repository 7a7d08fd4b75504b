#include "axial/tests/reference/tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <utility>

#include "axial/tests/reference/half.h"

namespace axial::test {
namespace {

struct Facts {
  const char* name;
  Family family;
  int bytes;
};

constexpr Facts kFacts[] = {
    {"bool", Family::kBool, 1},           {"int8", Family::kSigned, 1},
    {"int16", Family::kSigned, 2},        {"int32", Family::kSigned, 4},
    {"int64", Family::kSigned, 8},        {"uint8", Family::kUnsigned, 1},
    {"uint16", Family::kUnsigned, 2},     {"uint32", Family::kUnsigned, 4},
    {"uint64", Family::kUnsigned, 8},     {"float16", Family::kFloat, 2},
    {"bfloat16", Family::kFloat, 2},      {"float32", Family::kFloat, 4},
    {"float64", Family::kFloat, 8},       {"complex64", Family::kComplex, 8},
    {"complex128", Family::kComplex, 16},
};

Facts Lookup(DType dtype) {
  const int value = static_cast<int>(dtype);
  if (dtype <= DType::kComplex128) return kFacts[value];
  // The oracle moves float8, but only tests/ops/float8_test.cc converts it.
  if (IsFloat8(dtype)) return {"float", Family::kOpaque, 1};
  return {"opaque", Family::kOpaque,
          value - static_cast<int>(OpaqueDType(1)) + 1};
}

template <typename T>
T Load(const uint8_t* data, int64_t i) {
  T value;
  std::memcpy(&value, data + i * sizeof(T), sizeof(T));
  return value;
}

template <typename T>
void Store(uint8_t* data, int64_t i, T value) {
  std::memcpy(data + i * sizeof(T), &value, sizeof(T));
}

}  // namespace

Family FamilyOf(DType dtype) { return Lookup(dtype).family; }
int BytesOf(DType dtype) { return Lookup(dtype).bytes; }

std::string NameOf(DType dtype) {
  const Facts facts = Lookup(dtype);
  if (facts.family != Family::kOpaque) return facts.name;
  return facts.name + std::to_string(8 * facts.bytes);
}

DType PartOf(DType dtype) {
  if (dtype == DType::kComplex64) return DType::kFloat32;
  return dtype == DType::kComplex128 ? DType::kFloat64 : dtype;
}

Real Lowest(DType dtype) {
  if (FamilyOf(dtype) == Family::kFloat) return -INFINITY;
  return FamilyOf(dtype) == Family::kSigned ? -Highest(dtype) - 1 : 0;
}

Real Highest(DType dtype) {
  const Facts facts = Lookup(dtype);
  if (facts.family == Family::kFloat) return INFINITY;
  if (facts.family == Family::kBool) return 1;
  const uint64_t ones = ~uint64_t{0} >> (64 - 8 * facts.bytes);
  return facts.family == Family::kSigned ? ones >> 1 : ones;
}

int64_t Product(const Dims& dims) {
  int64_t product = 1;
  for (const int64_t dim : dims) product *= dim;
  return product;
}

std::string ToString(const Dims& dims) {
  std::string text;
  for (const int64_t dim : dims) {
    text += (text.empty() ? "" : ", ") + std::to_string(dim);
  }
  return "[" + text + "]";
}

Tensor::Tensor(DType dtype, Dims shape)
    : dtype_(dtype),
      part_(FamilyOf(dtype) == Family::kOpaque ? DType::kUInt8 : PartOf(dtype)),
      part_bytes_(BytesOf(part_)),
      shape_(std::move(shape)),
      size_(Product(shape_) * BytesOf(dtype) / part_bytes_),
      bytes_(size_ * part_bytes_) {}

Tensor::Tensor(DType dtype, Dims shape, const std::vector<Real>& values)
    : Tensor(dtype, std::move(shape)) {
  const int64_t period = std::min(size_, static_cast<int64_t>(values.size()));
  for (int64_t i = 0; i < period; ++i) Set(i, values[i]);
  for (int64_t full = period; 0 < full && full < size_; full *= 2) {
    std::memcpy(data() + full * part_bytes_, data(),
                std::min(full, size_ - full) * part_bytes_);
  }
}

uint64_t Tensor::Bits(int64_t i) const {
  switch (part_) {
    case DType::kInt8:
      return Load<int8_t>(data(), i);
    case DType::kInt16:
      return Load<int16_t>(data(), i);
    case DType::kInt32:
      return Load<int32_t>(data(), i);
    default:
      if (part_bytes_ == 1) return Load<uint8_t>(data(), i);
      if (part_bytes_ == 2) return Load<uint16_t>(data(), i);
      if (part_bytes_ == 4) return Load<uint32_t>(data(), i);
      return Load<uint64_t>(data(), i);
  }
}

void Tensor::SetBits(int64_t i, uint64_t bits) {
  if (part_bytes_ == 1) Store<uint8_t>(data(), i, bits);
  if (part_bytes_ == 2) Store<uint16_t>(data(), i, bits);
  if (part_bytes_ == 4) Store<uint32_t>(data(), i, bits);
  if (part_bytes_ == 8) Store<uint64_t>(data(), i, bits);
}

Real Tensor::Get(int64_t i) const {
  switch (part_) {
    case DType::kFloat16:
      return kFloat16Format.Decode(Load<uint16_t>(data(), i));
    case DType::kBFloat16:
      return kBFloat16Format.Decode(Load<uint16_t>(data(), i));
    case DType::kFloat32:
      return Load<float>(data(), i);
    case DType::kFloat64:
      return Load<double>(data(), i);
    case DType::kUInt64:
      return Bits(i);
    default:
      return static_cast<int64_t>(Bits(i));
  }
}

void Tensor::Set(int64_t i, Real value) {
  switch (part_) {
    case DType::kBool:
      return SetBits(i, value != 0 ? 1 : 0);
    case DType::kFloat16:
      return SetBits(i, kFloat16Format.Encode(value));
    case DType::kBFloat16:
      return SetBits(i, kBFloat16Format.Encode(value));
    case DType::kFloat32:
      return Store(data(), i, static_cast<float>(value));
    case DType::kFloat64:
      return Store(data(), i, static_cast<double>(value));
    default:
      if (std::isnan(value)) return SetBits(i, 0);
      value = std::clamp(value, Lowest(part_), Highest(part_));
      SetBits(i, value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value))
                           : static_cast<uint64_t>(value));
  }
}

bool Tensor::IsNan(int64_t i) const {
  switch (part_) {
    case DType::kFloat16:
      return kFloat16Format.IsNan(Load<uint16_t>(data(), i));
    case DType::kBFloat16:
      return kBFloat16Format.IsNan(Load<uint16_t>(data(), i));
    case DType::kFloat32:
      return std::isnan(Load<float>(data(), i));
    case DType::kFloat64:
      return std::isnan(Load<double>(data(), i));
    default:
      return false;
  }
}

Tensor Tensor::As(DType dtype, Dims shape) const {
  Tensor result(dtype, std::move(shape));
  result.bytes_ = bytes_;
  return result;
}

int64_t FirstDifference(const Tensor& a, const Tensor& b) {
  if (a.bytes() == b.bytes()) return -1;
  for (int64_t i = 0; i < a.size(); ++i) {
    if (a.Bits(i) != b.Bits(i) && !(a.IsNan(i) && b.IsNan(i))) return i;
  }
  return -1;
}

bool operator==(const Tensor& a, const Tensor& b) {
  return a.dtype() == b.dtype() && a.shape() == b.shape() &&
         FirstDifference(a, b) < 0;
}

std::ostream& operator<<(std::ostream& out, const Tensor& tensor) {
  constexpr int64_t kMostShown = 40;
  out << NameOf(tensor.dtype()) << ToString(tensor.shape()) << " {"
      << std::setprecision(20);
  for (int64_t i = 0; i < std::min(tensor.size(), kMostShown); ++i) {
    out << (i > 0 ? ", " : "") << tensor.Get(i);
  }
  return out << (tensor.size() > kMostShown ? ", ...}" : "}");
}

}  // namespace axial::test

#include "axial/tests/reference/oracle.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <utility>

namespace axial::test {
namespace {

bool IsIntegral(DType dtype) { return FamilyOf(dtype) <= Family::kUnsigned; }

Tensor Convert(const Tensor& input, DType dtype) {
  if (dtype == input.dtype()) return input;
  const bool wraps =
      IsIntegral(input.dtype()) && IsIntegral(dtype) && dtype != DType::kBool;
  Tensor output(dtype, input.shape());
  for (int64_t i = 0; i < input.size(); ++i) {
    if (wraps) {
      output.SetBits(i, input.Bits(i));
    } else {
      output.Set(i, input.Get(i));
    }
  }
  return output;
}

Tensor Permute(const Call& call, const Tensor& input) {
  const Dims dense = DenseStrides(input.shape());
  Dims strides;
  for (const int64_t axis : Permutation(call, static_cast<int>(dense.size()))) {
    strides.push_back(dense[axis]);
  }
  Tensor output(input.dtype(), call.OutputShape(input.shape()));
  const int bytes = BytesOf(input.dtype());
  uint8_t* next = output.data();
  for (const int64_t offset : Offsets(output.shape(), strides)) {
    next = std::copy_n(input.data() + offset * bytes, bytes, next);
  }
  if (call.conjugate && FamilyOf(input.dtype()) == Family::kComplex) {
    const uint64_t sign = uint64_t{1} << (4 * bytes - 1);
    for (int64_t i = 1; i < output.size(); i += 2) {
      output.SetBits(i, output.Bits(i) ^ sign);
    }
  }
  return output;
}

Expectation Move(const Call& call, const Tensor& input) {
  const DType dtype = call.OutputDType(input.dtype());
  const Tensor output = call.op == Op::kTranspose ? Permute(call, input)
                        : call.op == Op::kCast
                            ? Convert(input, dtype)
                            : input.As(dtype, call.new_shape);
  return {{output, output}, {}, dtype == input.dtype()};
}

// The offsets of the axes that `call` runs along, or of the others. The two
// parts of a complex number are one more of the others.
Dims OffsetsOf(const Call& call, const Tensor& input, bool covered) {
  const int rank = static_cast<int>(input.shape().size());
  Dims full = input.shape();
  full.push_back(FamilyOf(input.dtype()) == Family::kComplex ? 2 : 1);
  Dims shape = full;
  for (int axis = 0; axis <= rank; ++axis) {
    if ((axis < rank && call.Covers(axis, rank)) != covered) shape[axis] = 1;
  }
  return Offsets(shape, DenseStrides(full));
}

void ScanLine(const Call& call, const Tensor& input, int64_t start,
              const Dims& line, Expectation& expected) {
  const auto length = static_cast<int64_t>(line.size());
  Fold fold(call, PartOf(input.dtype()));
  for (int64_t step = 0; step < length; ++step) {
    const int64_t position = call.reverse ? length - 1 - step : step;
    const int64_t i = start + line[position];
    if (!call.exclusive) fold.Add(input, i, position);
    fold.Write(expected.values, i);
    if (call.indices) expected.indices.SetBits(i, fold.position());
    if (call.exclusive) fold.Add(input, i, position);
  }
}

bool Allows(const Bounds& bounds, const Tensor& actual, int64_t i) {
  const uint64_t bits = actual.Bits(i);
  if (bits == bounds.low.Bits(i) || bits == bounds.high.Bits(i)) return true;
  if (actual.IsNan(i)) return bounds.low.IsNan(i) || bounds.high.IsNan(i);
  if (bounds.low.Bits(i) == bounds.high.Bits(i)) return false;
  // A NaN below a number is the logarithm of a sum that may have either sign.
  const Real value = actual.Get(i);
  return !(value < bounds.low.Get(i)) && value <= bounds.high.Get(i);
}

std::string Describe(const char* name, const Tensor& actual, int64_t i,
                     const Tensor& low, const Tensor& high) {
  std::ostringstream text;
  text << std::setprecision(20) << name << "[" << i << "] is " << actual.Get(i)
       << " (0x" << std::hex << actual.Bits(i) << "), but must be "
       << low.Get(i);
  if (low.Bits(i) != high.Bits(i)) text << " to " << high.Get(i);
  return text.str();
}

}  // namespace

Dims Offsets(const Dims& shape, const Dims& strides) {
  if (Product(shape) == 0) return {};
  Dims offsets = {0};
  offsets.reserve(Product(shape));
  for (int axis = static_cast<int>(shape.size()) - 1; axis >= 0; --axis) {
    const size_t inner = offsets.size();
    for (int64_t index = 1; index < shape[axis]; ++index) {
      for (size_t i = 0; i < inner; ++i) {
        offsets.push_back(offsets[i] + index * strides[axis]);
      }
    }
  }
  return offsets;
}

Dims DenseStrides(const Dims& shape) {
  Dims strides(shape.size(), 1);
  for (int axis = static_cast<int>(shape.size()) - 1; axis > 0; --axis) {
    strides[axis - 1] = strides[axis] * std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

Expectation Oracle(const Call& call, const Tensor& input) {
  if (IsMove(call.op)) return Move(call, input);
  const DType dtype = call.OutputDType(input.dtype());
  const Dims shape = call.OutputShape(input.shape());
  const Tensor elements =
      IsArg(call.op) || IsLogical(call.op) ? input : Convert(input, dtype);
  Expectation expected{{Tensor(dtype, shape), Tensor(dtype, shape)}, {}};
  if (call.indices) expected.indices = Tensor(*call.indices, shape);
  const Dims line = OffsetsOf(call, elements, /*covered=*/true);
  int64_t next = 0;
  for (const int64_t start : OffsetsOf(call, elements, /*covered=*/false)) {
    if (IsScan(call.op)) {
      ScanLine(call, elements, start, line, expected);
      continue;
    }
    Fold fold(call, PartOf(elements.dtype()));
    int64_t position = 0;
    for (const int64_t offset : line) {
      fold.Add(elements, start + offset, position++);
    }
    fold.Write(expected.values, next++);
  }
  return expected;
}

std::string FirstError(const Expectation& expected, const Outputs& actual) {
  const auto& [low, high] = expected.values;
  if (actual.values.bytes() != low.bytes()) {
    for (int64_t i = 0; i < low.size(); ++i) {
      if (expected.bytewise ? actual.values.Bits(i) != low.Bits(i)
                            : !Allows(expected.values, actual.values, i)) {
        return Describe("output", actual.values, i, low, high);
      }
    }
  }
  const int64_t i = FirstDifference(expected.indices, actual.indices);
  if (i < 0) return "";
  return Describe("indices", actual.indices, i, expected.indices,
                  expected.indices);
}

}  // namespace axial::test

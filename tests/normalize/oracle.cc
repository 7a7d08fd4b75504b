#include "axial/tests/normalize/oracle.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "axial/tests/reference/oracle.h"

namespace axial::test {
namespace {

using Reals = std::vector<Real>;

Real Rounded(DType dtype, Real value) {
  return Tensor(dtype, {}, {value}).Get(0);
}

class Evaluation {
 public:
  explicit Evaluation(const NormalizeCall& call)
      : call_(call), shape_(call.input.shape()) {
    const DType input = call.input.dtype();
    wide_ = call.output == DType::kFloat64 || input == DType::kFloat64 ||
            (FamilyOf(input) != Family::kFloat && BytesOf(input) >= 4);
    unit_ = std::ldexp(1.0L, wide_ ? -53 : -24);
    tiny_ = std::ldexp(1.0L, wide_ ? -1022 : -126);
    FindLines();
    const auto of_shape = [](const Dims& shape) {
      return Allowed{shape, Reals(Product(shape), NAN), Reals(Product(shape))};
    };
    result_ = {of_shape(IsVariance(call.op) ? line_shape_ : shape_),
               of_shape(shape_), of_shape(line_shape_), of_shape(line_shape_)};
  }

  AllowedOutputs Run() {
    Prepare();
    scale_ = Spread(call_.scale, 1);
    bias_ = Spread(call_.bias, 0);
    for (size_t line = 0; line < lines_.size(); ++line) {
      if (lines_[line].empty()) continue;
      IsSoftmax(call_.op) ? Softmax(lines_[line]) : Normalize(line);
    }
    return result_;
  }

 private:
  // The index along `axis` of each element.
  Dims IndicesAlong(int64_t axis) const {
    Dims strides(shape_.size());
    strides[axis] = 1;
    return Offsets(shape_, strides);
  }

  void FindLines() {
    Dims line_of;
    if (call_.op == Normalization::kGroup) {
      line_shape_ = {shape_[0], call_.groups};
      line_of = IndicesAlong(0);
      const Dims channel = IndicesAlong(call_.axes[0]);
      for (size_t i = 0; i < line_of.size(); ++i)
        line_of[i] = line_of[i] * call_.groups +
                     channel[i] * call_.groups / shape_[call_.axes[0]];
    } else {
      line_shape_ = shape_;
      for (const int64_t axis : call_.axes) line_shape_[axis] = 1;
      Dims strides = DenseStrides(line_shape_);
      for (const int64_t axis : call_.axes) strides[axis] = 0;
      line_of = Offsets(shape_, strides);
    }
    lines_.resize(Product(line_shape_));
    for (size_t i = 0; i < line_of.size(); ++i)
      lines_[line_of[i]].push_back(static_cast<int64_t>(i));
  }

  Reals Broadcast(const Tensor& tensor) const {
    Dims own = tensor.shape();
    own.insert(own.begin(), shape_.size() - own.size(), 1);
    Dims strides = DenseStrides(own);
    for (size_t i = 0; i < own.size(); ++i) strides[i] *= own[i] == 1 ? 0 : 1;
    Reals values;
    for (const int64_t offset : Offsets(shape_, strides))
      values.push_back(tensor.Get(offset));
    return values;
  }

  Reals Spread(const std::optional<Tensor>& tensor, Real absent) const {
    Reals values(Product(shape_), absent);
    if (!tensor) return values;
    if (call_.op != Normalization::kGroup) return Broadcast(*tensor);
    const Dims channel = IndicesAlong(call_.axes[0]);
    for (size_t i = 0; i < values.size(); ++i)
      values[i] =
          tensor->Get(channel[i] * tensor->size() / shape_[call_.axes[0]]);
    return values;
  }

  // In the accumulator's own arithmetic, since rounding twice would differ.
  template <typename T>
  static Real ScaleAndAdd(Real x, double scale, Real addend) {
    const volatile T product = static_cast<T>(x) * static_cast<T>(scale);
    return product + static_cast<T>(addend);
  }

  void Prepare() {
    Reals& x = result_.sum.value;
    x = Broadcast(call_.input);
    const Reals addend =
        call_.addend ? Broadcast(*call_.addend) : Reals(x.size());
    const bool masks = call_.addend && call_.addend->dtype() == DType::kBool;
    const double scale = IsSoftmax(call_.op) ? call_.number : 1;
    for (size_t i = 0; i < x.size(); ++i) {
      x[i] = (wide_ ? ScaleAndAdd<double>
                    : ScaleAndAdd<float>)(x[i], scale, masks ? 0 : addend[i]);
      if (masks && addend[i] == 0) x[i] = -INFINITY;
      if (IsNorm(call_.op) && call_.addend)
        x[i] = Rounded(call_.input.dtype(), x[i]);
    }
  }

  void Softmax(const Dims& line) {
    const Reals& x = result_.sum.value;
    Real top = -INFINITY, sum = 0;
    for (const int64_t i : line) top = std::max(top, x[i]);
    Reals& y = result_.output.value;
    for (const int64_t i : line) sum += y[i] = std::exp(x[i] - top);
    const Real log = std::log(sum);
    for (const int64_t i : line) {
      const Real gap = x[i] - top;
      y[i] = call_.op == Normalization::kSoftmax ? y[i] / sum : gap - log;
      if (std::isinf(gap)) continue;
      result_.output.error[i] = call_.op == Normalization::kLogSoftmax
                                    ? 32 * unit_ * std::max<Real>(1, -y[i])
                                : y[i] < 2 * tiny_
                                    ? 2 * tiny_
                                    : (32 - 2 * gap) * unit_ * y[i];
    }
  }

  void Normalize(size_t index) {
    const Dims& line = lines_[index];
    const Reals& x = result_.sum.value;
    const Normalization op = call_.op;
    const auto count = static_cast<Real>(line.size());
    const bool centres =
        op == Normalization::kLayer || op >= Normalization::kGroup;
    // The mean is `first + offset`.
    Real first = centres ? x[line[0]] : 0, offset = 0, sum = 0;
    for (int pass = 0; centres && pass < 2; ++pass) {
      first += std::exchange(offset, 0);
      for (const int64_t i : line) offset += (x[i] - first) / count;
    }
    for (const int64_t i : line) {
      const Real gap = x[i] - first - offset;
      sum += op == Normalization::kL1 ? std::fabs(gap) : gap * gap;
    }
    const auto allow = [&](Allowed& allowed, size_t i, Real value, Real size) {
      allowed.value[i] = value;
      if (std::isfinite(size))
        allowed.error[i] = 64 * unit_ * std::max(size, tiny_);
    };
    if (IsVariance(op)) {
      Real value = sum / std::max<Real>(count - call_.number, 0);
      if (op == Normalization::kDeviation) value = std::sqrt(value);
      return allow(result_.output, index, value, value == 0 ? NAN : value);
    }
    const bool averages = op != Normalization::kL1 && op != Normalization::kL2;
    Real divisor = sum / (averages ? count : 1) + call_.number;
    if (op != Normalization::kL1) divisor = std::sqrt(divisor);
    // An infinity leaves a line without moments.
    allow(result_.mean, index, std::isnan(sum) ? sum : first + offset,
          std::fabs(first + offset) + std::sqrt(sum / count));
    allow(result_.inverse_deviation, index, 1 / divisor, 1 / divisor);
    for (const int64_t i : line) {
      const Real value = divisor == 0 ? 0 : (x[i] - first - offset) / divisor;
      const Real size =
          sum == 0 ? 0
                   : std::max<Real>(1, std::fabs(value)) * std::fabs(scale_[i]);
      allow(result_.output, i, value * scale_[i] + bias_[i],
            size + std::fabs(bias_[i]) / 32);
    }
  }

  const NormalizeCall& call_;
  const Dims& shape_;
  bool wide_;
  // The accumulator's unit of roundoff, and its least normal number.
  Real unit_, tiny_;
  Dims line_shape_;
  std::vector<Dims> lines_;
  Reals scale_, bias_;
  AllowedOutputs result_;
};

}  // namespace

AllowedOutputs Oracle(const NormalizeCall& call) {
  return Evaluation(call).Run();
}

std::string FirstError(const Allowed& allowed, const Tensor& actual) {
  Tensor bounds(actual.dtype(), {2});
  for (int64_t i = 0; i < actual.size(); ++i) {
    const Real exact = allowed.value[i], found = actual.Get(i);
    bounds.Set(0, exact - allowed.error[i]);
    bounds.Set(1, exact + allowed.error[i]);
    if (std::isnan(exact) ? std::isnan(found)
                          : bounds.Get(0) <= found && found <= bounds.Get(1))
      continue;
    std::ostringstream text;
    text.precision(17);
    text << "element " << i << " is " << found << ", but must be within "
         << allowed.error[i] << " of " << exact << ". ";
    return text.str();
  }
  return "";
}

}  // namespace axial::test

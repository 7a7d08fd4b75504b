#include "axial/tests/reference/fold.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace axial::test {
namespace {

// The contract's bound, in unit roundoffs.
constexpr int kDrift = 32;
// What the final logarithm of LogSum may add, in unit roundoffs.
constexpr int kLogError = 4;

Real UnitRoundoff(DType dtype) {
  return dtype == DType::kFloat64 ? 0x1p-53L : 0x1p-24L;
}

Real Tiniest(DType dtype) {
  return dtype == DType::kFloat64 ? DBL_TRUE_MIN : FLT_TRUE_MIN;
}

// double is ample for the narrower dtypes, and far quicker on AArch64.
Real Exp(Real x, DType dtype) {
  return dtype == DType::kFloat64 ? std::exp(x)
                                  : std::exp(static_cast<double>(x));
}

Real Log(Real x, DType dtype) {
  return dtype == DType::kFloat64 ? std::log(x)
                                  : std::log(static_cast<double>(x));
}

void SetRange(Bounds& bounds, int64_t i, Real low, Real high) {
  bounds.low.Set(i, low);
  bounds.high.Set(i, high);
}

void SetExactly(Bounds& bounds, int64_t i, Real value) {
  bounds.low.Set(i, value);
  bounds.high.SetBits(i, bounds.low.Bits(i));
}

void SetAround(Bounds& bounds, int64_t i, Real value, Real error) {
  if (error == 0 || !std::isfinite(value)) return SetExactly(bounds, i, value);
  SetRange(bounds, i, value - error, value + error);
}

}  // namespace

void LongSum::Add(Real x) {
  const Real sum = high_ + x;
  // A long double of 113 bits needs no second word.
  if constexpr (LDBL_MANT_DIG < 100) {
    if (std::isfinite(sum)) {
      const Real taken = sum - high_;
      low_ += (high_ - (sum - taken)) + (x - taken);
    }
  }
  high_ = sum;
}

void LongSum::Scale(Real factor) {
  high_ *= factor;
  low_ *= factor;
}

Real LongSum::value() const { return low_ == 0 ? high_ : high_ + low_; }

Fold::Fold(const Call& call, DType dtype)
    : call_(call),
      dtype_(dtype),
      is_float_(FamilyOf(dtype) == Family::kFloat),
      is_minimum_(call.op == Op::kMin || call.op == Op::kCumMin ||
                  call.op == Op::kArgMin),
      extremum_(is_minimum_ ? Highest(dtype) : Lowest(dtype)),
      wrapped_(IsProduct(call.op) ? 1 : 0) {}

void Fold::Add(const Tensor& input, int64_t i, int64_t position) {
  if (IsExtremum(call_.op)) {
    AddExtremum(input.Get(i), position);
  } else if (IsLogical(call_.op)) {
    if (input.Get(i) != 0) ++nonzero_count_;
  } else if (is_float_) {
    AddFloat(input.Get(i));
  } else if (call_.op == Op::kL2) {
    sum_.Add(input.Get(i) * input.Get(i));
  } else {
    AddInteger(input.Bits(i));
  }
  ++count_;
}

void Fold::AddExtremum(Real x, int64_t position) {
  const bool tie = x == extremum_ || (std::isnan(x) && std::isnan(extremum_));
  const bool better =
      !tie && (std::isnan(x) || (is_minimum_ ? x < extremum_ : x > extremum_));
  if (count_ == 0 || better || (tie && call_.last)) position_ = position;
  // As a value, -0.0 is below 0.0.
  if (better || (tie && std::signbit(x) == is_minimum_)) extremum_ = x;
}

void Fold::AddInteger(uint64_t bits) {
  const bool negative = FamilyOf(dtype_) == Family::kSigned && bits >> 63 == 1;
  if (IsProduct(call_.op)) {
    wrapped_ *= bits;
  } else if (call_.op == Op::kSumSquare) {
    wrapped_ += bits * bits;
  } else {
    wrapped_ += call_.op == Op::kL1 && negative ? 0 - bits : bits;
  }
  integer_sum_ += negative ? -static_cast<absl::int128>(0 - bits) : bits;
}

void Fold::AddFloat(Real x) {
  switch (call_.op) {
    case Op::kProd:
    case Op::kCumProd:
      product_ *= x;
      if (std::fabs(x) != 1) ++rounding_count_;
      return;
    case Op::kLogSumExp:
    case Op::kLogCumSumExp:
      return AddExponential(x);
    case Op::kL1:
      x = std::fabs(x);
      break;
    case Op::kL2:
    case Op::kSumSquare:
      x *= x;
      break;
    default:
      break;
  }
  sum_.Add(x);
  magnitude_ += std::fabs(x);
}

// Keeps the sum of exp(x - extremum_).
void Fold::AddExponential(Real x) {
  if (std::isnan(x) || x > extremum_) {
    sum_.Scale(Exp(extremum_ - x, dtype_));
    extremum_ = x;
  }
  if (std::isfinite(extremum_)) sum_.Add(Exp(x - extremum_, dtype_));
}

void Fold::Write(Bounds& bounds, int64_t i) const {
  if (IsArg(call_.op)) {
    SetExactly(bounds, i, position_);
  } else if (IsLogical(call_.op)) {
    const bool all = nonzero_count_ == count_;
    SetExactly(bounds, i, call_.op == Op::kAll ? all : nonzero_count_ > 0);
  } else if (IsExtremum(call_.op)) {
    SetExactly(bounds, i, extremum_);
  } else if (is_float_) {
    WriteFloat(bounds, i);
  } else {
    WriteInteger(bounds, i);
  }
}

void Fold::WriteInteger(Bounds& bounds, int64_t i) const {
  if (call_.op == Op::kL2) {
    const Real squares = sum_.value();
    if (squares < 0x1p53L) {
      return SetExactly(bounds, i, std::sqrt(static_cast<double>(squares)));
    }
    const Real root = std::sqrt(squares);
    return SetAround(bounds, i, root, kDrift * 0x1p-53L * root);
  }
  const uint64_t bits = call_.op == Op::kMean
                            ? static_cast<uint64_t>(integer_sum_ / count_)
                            : wrapped_;
  bounds.low.SetBits(i, bits);
  bounds.high.SetBits(i, bits);
}

void Fold::WriteFloat(Bounds& bounds, int64_t i) const {
  const Real u = UnitRoundoff(dtype_);
  const Real sum = count_ == 0 ? 0 : sum_.value();
  const Real drift = kDrift * u * magnitude_;
  switch (call_.op) {
    case Op::kProd:
    case Op::kCumProd:
      return SetAround(bounds, i, product_,
                       std::fabs(product_) * u * rounding_count_);
    case Op::kMean:
      return SetAround(bounds, i, sum / count_, drift / count_);
    case Op::kL2: {
      const Real root = std::sqrt(sum);
      return SetAround(bounds, i, root, kDrift * u * root);
    }
    case Op::kSumSquare:  // Each square may underflow.
      return SetAround(bounds, i, sum,
                       sum == 0 ? 0 : drift + count_ * Tiniest(dtype_));
    case Op::kLogSum: {
      const Real log = Log(sum, dtype_);
      if (!std::isfinite(sum) || drift == 0) return SetExactly(bounds, i, log);
      const Real high = Log(sum + drift, dtype_);
      const Real error = kLogError * u * std::max(1.0L, std::fabs(high));
      return SetRange(bounds, i, Log(sum - drift, dtype_) - error,
                      high + error);
    }
    case Op::kLogSumExp:
    case Op::kLogCumSumExp: {
      if (!std::isfinite(extremum_)) return SetExactly(bounds, i, extremum_);
      const Real result = extremum_ + Log(sum, dtype_);
      return SetAround(bounds, i, result,
                       kDrift * u * std::max(1.0L, std::fabs(result)));
    }
    default:
      // An exclusive sum may or may not include the 0.0 that it starts from.
      if (call_.exclusive && count_ > 0 && drift == 0 && std::signbit(sum)) {
        return SetRange(bounds, i, -0.0L, 0.0L);
      }
      return SetAround(bounds, i, sum, drift);
  }
}

}  // namespace axial::test

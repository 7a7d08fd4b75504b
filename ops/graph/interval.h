// Bounds on integers.
#ifndef AXIAL_OPS_GRAPH_INTERVAL_H_
#define AXIAL_OPS_GRAPH_INTERVAL_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace axial::internal {

// The ends are doubles, which have infinities. Beyond kExact they are moved
// outwards, so no rounding can narrow an interval.
struct Interval {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  static constexpr double kExact = 0x1p52;

  static Interval Between(double low, double high) {
    return {low < -kExact ? -kInfinity : std::min(low, kExact),
            high > kExact ? kInfinity : std::max(high, -kExact)};
  }
  static Interval Of(int64_t number) {
    return Between(static_cast<double>(number), static_cast<double>(number));
  }
  static Interval From(double low) { return {low, kInfinity}; }

  bool empty() const { return low > high; }

  double low = -kInfinity;
  double high = kInfinity;
};

inline Interval Intersect(Interval a, Interval b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

inline Interval operator+(Interval a, Interval b) {
  return Interval::Between(a.low + b.low, a.high + b.high);
}

inline Interval operator*(Interval a, Interval b) {
  const auto times = [](double x, double y) {
    return x == 0 || y == 0 ? 0 : x * y;
  };
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high),
                   times(a.high, b.low), times(a.high, b.high)});
  return Interval::Between(low, high);
}

// Bounds on a // b wherever it is defined.
inline Interval FloorDivide(Interval a, Interval b) {
  if (b.low < 0) return {};
  const double least = std::max(b.low, 1.0);
  const double most = std::max(b.high, 1.0);
  const bool endless = most == Interval::kInfinity;
  Interval result{std::floor(a.low / least), std::floor(a.high / least)};
  if (a.low >= 0) result.low = endless ? 0 : std::floor(a.low / most);
  if (a.high < 0) result.high = endless ? -1 : std::floor(a.high / most);
  return result;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_GRAPH_INTERVAL_H_

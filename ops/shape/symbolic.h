// Named and unknown extents, for every Infer...Shape function.
#ifndef AXIAL_OPS_SHAPE_SYMBOLIC_H_
#define AXIAL_OPS_SHAPE_SYMBOLIC_H_

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/builtins.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// A number times any names and unknowns, such as 12, "B*T" or "3*?". A name
// stands for one extent wherever it appears; two unknowns are unrelated.
//
//   InferReshapeShape(SymbolicShape{"B", "T", 12, 64}, {-1, 768})  // B*T, 768
class SymbolicDim {
 public:
  SymbolicDim() = default;
  // NOLINTBEGIN(google-explicit-constructor): shapes mix numbers and names.
  SymbolicDim(int64_t number) : number_(number) {}
  SymbolicDim(int number) : number_(number) {}
  SymbolicDim(const char* text) : SymbolicDim(std::string_view(text)) {}
  // NOLINTEND(google-explicit-constructor)
  // Reads a product of identifiers, numbers and "?". Model files write "" and
  // "-1" for an unknown too. Any other text is one name.
  explicit SymbolicDim(std::string_view text) : number_(1) {
    if (text.empty() || text == "-1") text = kUnknown;
    if (!ReadProduct(text)) {
      number_ = 1;
      factors_.assign(1, std::string(text));
    }
  }
  static SymbolicDim Unknown() { return SymbolicDim(kUnknown); }

  // The extent, if it is a plain number.
  std::optional<int64_t> number() const {
    return factors_.empty() ? std::optional(number_) : std::nullopt;
  }
  // Whether even the values of the names would not settle the extent.
  bool is_unknown() const {
    return std::binary_search(factors_.begin(), factors_.end(), kUnknown);
  }

  // The number first, then the names in alphabetical order: "768*B*T".
  std::string ToString() const {
    if (number_ == 1 && factors_.size() == 1) return factors_[0];
    std::string text;
    if (number_ != 1 || factors_.empty()) text = std::to_string(number_);
    for (const std::string& factor : factors_) {
      if (!text.empty()) text += '*';
      text += IsPlain(factor) ? factor : "(" + factor + ")";
    }
    return text;
  }

  // Unknown if the number overflows.
  friend SymbolicDim operator*(SymbolicDim a, const SymbolicDim& b) {
    if (internal::MulOverflows(a.number_, b.number_, &a.number_)) {
      return Unknown();
    }
    if (a.number_ == 0) return 0;
    for (const std::string& factor : b.factors_) a.Insert(factor);
    return a;
  }
  // Compares the expressions, so unknowns are equal.
  friend bool operator==(const SymbolicDim& a, const SymbolicDim& b) {
    return a.number_ == b.number_ && a.factors_ == b.factors_;
  }
  friend bool operator!=(const SymbolicDim& a, const SymbolicDim& b) {
    return !(a == b);
  }
  friend void AppendTo(internal::Message& message, const SymbolicDim& dim) {
    message.Append(dim.ToString());
  }

 private:
  friend struct internal::DimTraits<SymbolicDim>;

  static constexpr std::string_view kUnknown = "?";
  // Longer text is one name, which bounds the cost of arithmetic.
  static constexpr int kMaxParsedFactors = 2 * kMaxRank;

  static bool IsPlain(std::string_view factor) {
    const auto in_identifier = [](char c) {
      return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
             (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
    };
    return factor == kUnknown ||
           (!factor.empty() &&
            std::all_of(factor.begin(), factor.end(), in_identifier));
  }

  void Insert(std::string_view factor) {
    factors_.emplace(std::upper_bound(factors_.begin(), factors_.end(), factor),
                     factor);
  }

  bool ReadProduct(std::string_view text) {
    for (int count = 0; count < kMaxParsedFactors; ++count) {
      const std::string_view factor = text.substr(0, text.find('*'));
      if (!IsPlain(factor)) return false;
      int64_t number = 0;
      const auto parsed =
          std::from_chars(factor.data(), factor.data() + factor.size(), number);
      if (parsed.ptr != factor.data() + factor.size()) {
        Insert(factor);
      } else if (parsed.ec != std::errc() ||
                 internal::MulOverflows(number_, number, &number_)) {
        return false;
      }
      if (factor.size() == text.size()) {
        if (number_ == 0) factors_.clear();
        return true;
      }
      text.remove_prefix(factor.size() + 1);
    }
    return false;
  }

  int64_t number_ = 0;
  std::vector<std::string> factors_;  // Sorted. Empty if the number is 0.
};

using SymbolicShape = BasicShape<SymbolicDim>;

namespace internal {

template <>
struct DimTraits<SymbolicDim> {
  static std::optional<int64_t> Known(const SymbolicDim& dim) {
    return dim.number();
  }
  static SymbolicDim Multiply(const SymbolicDim& a, const SymbolicDim& b) {
    return a * b;
  }
  static bool MayEqual(const SymbolicDim& a, const SymbolicDim& b) {
    if (a.number() && b.number()) return a == b;
    if (a.number()) return a.number_ % b.number_ == 0;
    if (b.number()) return b.number_ % a.number_ == 0;
    return true;  // Both may be 0.
  }
  static std::optional<SymbolicDim> Divide(SymbolicDim a,
                                           const SymbolicDim& b) {
    if (b.number_ == 0) return std::nullopt;
    if (a.number_ == 0) return a;
    bool cancels = true;
    for (const std::string& factor : b.factors_) {
      const auto same = std::find(a.factors_.begin(), a.factors_.end(), factor);
      if (same == a.factors_.end() || factor == SymbolicDim::kUnknown) {
        cancels = false;
      } else {
        a.factors_.erase(same);
      }
    }
    const bool divides = a.number_ % b.number_ == 0;
    if (!divides && a.number()) return std::nullopt;
    if (!divides || !cancels) return SymbolicDim::Unknown();
    a.number_ /= b.number_;
    return a;
  }

  // A product can say only the sum of two multiples of the same names.
  static SymbolicDim Add(SymbolicDim a, const SymbolicDim& b) {
    if (a.number_ == 0) return b;
    if (b.number_ == 0) return a;
    if (a.factors_ != b.factors_ || a.is_unknown() ||
        AddOverflows(a.number_, b.number_, &a.number_)) {
      return SymbolicDim::Unknown();
    }
    return a.number_ == 0 ? 0 : a;
  }
  static SymbolicDim CeilDivide(SymbolicDim dim, int64_t divisor) {
    if (!dim.number() && dim.number_ % divisor != 0)
      return SymbolicDim::Unknown();
    dim.number_ = DimTraits<int64_t>::CeilDivide(dim.number_, divisor);
    return dim;
  }
  static SymbolicDim Merge(const SymbolicDim& a, const SymbolicDim& b) {
    return b.number() || a.is_unknown() ? b : a;
  }
  static SymbolicDim Broadcast(const SymbolicDim& a, const SymbolicDim& b) {
    if (a == b || !MayEqual(a, 1)) return a;
    return MayEqual(b, 1) ? SymbolicDim::Unknown() : b;
  }
  // Known only if the slice runs from one end of the axis to the other.
  static SymbolicDim SlicedExtent(const SymbolicDim& dim,
                                  const SymbolicDim& start,
                                  const SymbolicDim& end, int64_t step) {
    const auto is_before_all = [](const SymbolicDim& bound) {
      return bound == INT64_MIN || bound == -INT64_MAX;
    };
    const auto is_past_all = [&](const SymbolicDim& bound) {
      return bound == INT64_MAX || (bound == dim && !dim.is_unknown());
    };
    const bool whole =
        step > 0 ? (start == 0 || is_before_all(start)) && is_past_all(end)
                 : (start == -1 || is_past_all(start)) && is_before_all(end);
    if (!whole || step == INT64_MIN) return SymbolicDim::Unknown();
    return CeilDivide(dim, step > 0 ? step : -step);
  }
};

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SYMBOLIC_H_

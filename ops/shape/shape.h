// Shapes over any dimension type, and lists of axes.
#ifndef AXIAL_OPS_SHAPE_SHAPE_H_
#define AXIAL_OPS_SHAPE_SHAPE_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "axial/ops/builtins.h"
#include "axial/ops/status.h"

namespace axial {

inline constexpr int kMaxRank = 32;

// A borrowed list of axes, extents or strides, for use as a parameter: braces,
// a std::vector, a std::array or a Shape converts to it.
class IntSpan {
 public:
  constexpr IntSpan() = default;
  template <typename Int,
            typename = std::enable_if_t<std::is_same_v<Int, int64_t>>>
  constexpr IntSpan(const Int* data, size_t size) : data_(data), size_(size) {}
  // NOLINTBEGIN(google-explicit-constructor): a view of what the caller has.
  constexpr IntSpan(const std::initializer_list<int64_t>& list)
      : IntSpan(list.begin(), list.size()) {}
  template <
      typename Container,
      typename = std::enable_if_t<std::is_same_v<
          decltype(std::declval<const Container&>().data()), const int64_t*>>>
  constexpr IntSpan(const Container& container)
      : IntSpan(container.data(), container.size()) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr int64_t operator[](size_t i) const { return data_[i]; }
  constexpr const int64_t* begin() const { return data_; }
  constexpr const int64_t* end() const { return data_ + size_; }

 private:
  const int64_t* data_ = nullptr;
  size_t size_ = 0;
};

// Up to kMaxRank extents, stored in place. A longer list keeps its rank() but
// only its first kMaxRank extents, and every op refuses it.
template <typename Dim>
class BasicShape {
 public:
  constexpr BasicShape() = default;
  constexpr BasicShape(std::initializer_list<Dim> dims) {
    for (const Dim& dim : dims) push_back(dim);
  }
  constexpr explicit BasicShape(IntSpan extents) {
    for (const int64_t extent : extents) {
      if (rank_ == kMaxRank) break;
      push_back(Dim(extent));
    }
    rank_ = extents.size() < INT32_MAX ? static_cast<int>(extents.size())
                                       : INT32_MAX;
  }

  constexpr int rank() const { return rank_; }
  // The number of extents that are stored.
  constexpr size_t size() const { return rank_ < kMaxRank ? rank_ : kMaxRank; }
  constexpr const Dim* data() const { return dims_; }
  constexpr const Dim* begin() const { return dims_; }
  constexpr const Dim* end() const { return dims_ + size(); }
  constexpr const Dim& operator[](int axis) const { return dims_[axis]; }
  constexpr Dim& operator[](int axis) { return dims_[axis]; }

  constexpr void push_back(const Dim& dim) {
    if (rank_ < kMaxRank) dims_[rank_] = dim;
    if (rank_ < INT32_MAX) ++rank_;
  }

  friend constexpr bool operator==(const BasicShape& a, const BasicShape& b) {
    if (a.rank_ != b.rank_) return false;
    for (size_t i = 0; i < a.size(); ++i) {
      if (!(a.dims_[i] == b.dims_[i])) return false;
    }
    return true;
  }
  friend constexpr bool operator!=(const BasicShape& a, const BasicShape& b) {
    return !(a == b);
  }

 private:
  int rank_ = 0;
  Dim dims_[kMaxRank] = {};
};

// Concrete extents, at compile time or at run time.
using Shape = BasicShape<int64_t>;

constexpr void AppendTo(internal::Message& message, IntSpan list) {
  message.AppendList(list);
}
template <typename Dim>
constexpr void AppendTo(internal::Message& message,
                        const BasicShape<Dim>& shape) {
  message.AppendList(shape);
}

namespace internal {

// The elements that a slice takes from one axis.
struct SliceRange {
  int64_t first = 0;
  int64_t count = 0;
};

// A negative bound counts from the end. Both are then clamped to [0, extent],
// or for a negative step `start` to [0, extent - 1] and `end` to
// [-1, extent - 1]. `step` is not 0. No value overflows.
constexpr SliceRange ClampSlice(int64_t extent, int64_t start, int64_t end,
                                int64_t step) {
  if (extent == 0) return {};
  const int64_t highest = step > 0 ? extent : extent - 1;
  const auto place = [&](int64_t bound, int64_t lowest) {
    if (bound < 0) bound += extent;
    return bound < lowest ? lowest : bound > highest ? highest : bound;
  };
  const int64_t first = place(start, 0);
  const int64_t stop = place(end, step > 0 ? 0 : -1);
  if (step > 0 ? stop <= first : stop >= first) return {};
  return {first, (stop - first - (step > 0 ? 1 : -1)) / step + 1};
}

// What inference needs of a dimension type, besides `Dim(int64_t)`, `==` and
// AppendTo. Symbolic dimensions specialise it.
template <typename Dim>
struct DimTraits;

template <>
struct DimTraits<int64_t> {
  // The extent, if it is a plain number.
  static constexpr std::optional<int64_t> Known(int64_t dim) { return dim; }
  // CheckShape has ruled out overflow.
  static constexpr int64_t Multiply(int64_t a, int64_t b) { return a * b; }
  // False if the two differ whatever their symbols stand for.
  static constexpr bool MayEqual(int64_t a, int64_t b) { return a == b; }
  // Nothing if `b` is 0 or cannot divide `a`.
  static constexpr std::optional<int64_t> Divide(int64_t a, int64_t b) {
    if (b == 0 || a % b != 0) return std::nullopt;
    return a / b;
  }

  // Only the rules of the indexing ops need the rest.

  // The caller has ruled out overflow. Either may be negative.
  static constexpr int64_t Add(int64_t a, int64_t b) { return a + b; }
  // The quotient of an extent and a positive number, rounded up.
  static constexpr int64_t CeilDivide(int64_t dim, int64_t divisor) {
    return dim / divisor + (dim % divisor != 0);
  }
  // Of two extents that must be equal, the one that says more.
  static constexpr int64_t Merge(int64_t a, int64_t /*b*/) { return a; }
  // What two extents broadcast to. The rules ask only if neither is a number.
  static constexpr int64_t Broadcast(int64_t a, int64_t b) {
    return a == 1 ? b : a;
  }
  // The extent of a slice, with the bounds read as ClampSlice reads them. The
  // rules ask only if one of the first three is not a number.
  static constexpr int64_t SlicedExtent(int64_t dim, int64_t start, int64_t end,
                                        int64_t step) {
    return ClampSlice(dim, start, end, step).count;
  }
};

// Refuses a rank above kMaxRank, a negative extent, and nonzero extents whose
// product overflows. `argument` names the tensor.
template <typename Name, typename Dim>
constexpr Status CheckShape(std::string_view op, const Name& argument,
                            const BasicShape<Dim>& shape) {
  if (shape.rank() > kMaxRank) {
    return Invalid(op, argument, " rank is ", shape.rank(),
                   ", but must be at most ", kMaxRank);
  }
  int64_t count = 1;
  for (const Dim& dim : shape) {
    const int64_t extent = DimTraits<Dim>::Known(dim).value_or(1);
    if (extent < 0) {
      return Invalid<Misuse::kExtent>(
          op, argument, " has the extent ", extent,
          ", but extents must be at least 0; its shape is ", shape);
    }
    if (extent > 0 && MulOverflows(count, extent, &count)) {
      return Invalid<Misuse::kExtent>(
          op, argument,
          " element count overflows, but must be below 2^63; its shape is ",
          shape);
    }
  }
  return {};
}

// The number of elements of a shape that CheckShape accepts.
template <typename Dim>
constexpr Dim ElementCount(const BasicShape<Dim>& shape) {
  Dim count(1);
  for (const Dim& dim : shape) count = DimTraits<Dim>::Multiply(count, dim);
  return count;
}

}  // namespace internal
}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_SHAPE_H_

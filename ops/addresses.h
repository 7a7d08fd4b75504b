// Lists of the addresses that a plan runs on.
#ifndef AXIAL_OPS_ADDRESSES_H_
#define AXIAL_OPS_ADDRESSES_H_

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace axial {
namespace internal {

// A borrowed list, for use as a parameter: braces, a std::vector or a
// std::array converts to it.
template <typename T>
class List {
 public:
  constexpr List() = default;
  // A template, so that `{address, nullptr}` is never taken for this.
  template <typename Item, typename Size,
            typename = std::enable_if_t<std::is_same_v<Item, T> &&
                                        std::is_integral_v<Size>>>
  constexpr List(const Item* data, Size size) : data_(data), size_(size) {}
  // NOLINTBEGIN(google-explicit-constructor): a view of what the caller has.
  constexpr List(const std::initializer_list<T>& list)
      : List(list.begin(), list.size()) {}
  template <
      typename Container,
      typename = std::enable_if_t<std::is_same_v<
          std::decay_t<decltype(*std::declval<const Container&>().data())>, T>>>
  constexpr List(const Container& container)
      : List(container.data(), container.size()) {}
  // NOLINTEND(google-explicit-constructor)

  constexpr size_t size() const { return size_; }
  constexpr const T& operator[](size_t i) const { return data_[i]; }
  constexpr const T* begin() const { return data_; }
  constexpr const T* end() const { return data_ + size_; }

 private:
  const T* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace internal

// The address of each tensor's first element, in the order that the op's header
// gives. An optional tensor that the plan lacks is null, or left off the end.
using InputAddresses = internal::List<const void*>;
using OutputAddresses = internal::List<void*>;

}  // namespace axial

#endif  // AXIAL_OPS_ADDRESSES_H_

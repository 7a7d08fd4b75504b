// Fixed-capacity text for errors. No standard formatter is constexpr in C++17.
#ifndef AXIAL_OPS_MESSAGE_H_
#define AXIAL_OPS_MESSAGE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "axial/ops/builtins.h"

namespace axial::internal {

// Text that ends in "..." if it outgrew its capacity.
class Message {
 public:
  constexpr std::string_view view() const { return {text_, size_}; }

  // Appends text, an integer, or a type for which argument-dependent lookup
  // finds `AppendTo(Message&, const T&)`.
  template <typename T>
  constexpr void Append(const T& part) {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      AppendText(part);
    } else if constexpr (std::is_unsigned_v<T>) {
      AppendDigits(part);
    } else if constexpr (std::is_integral_v<T>) {
      const auto bits = static_cast<uint64_t>(int64_t{part});
      if (part < 0) AppendText("-");
      AppendDigits(part < 0 ? 0 - bits : bits);
    } else {
      AppendTo(*this, part);
    }
  }

  // Spares an unoptimised program a copy of that for each length of literal.
  constexpr void Append(const char* text) { AppendText(text); }

  // Appends "[a, b, c]".
  template <typename Range>
  constexpr void AppendList(const Range& range) {
    std::string_view separator;
    AppendText("[");
    for (const auto& item : range) {
      if (size_ == kCapacity) break;
      AppendText(separator);
      Append(item);
      separator = ", ";
    }
    AppendText("]");
  }

 private:
  static constexpr size_t kCapacity = 250;

  constexpr void AppendText(std::string_view text) {
    for (const char c : text) {
      if (size_ == kCapacity) {
        text_[size_ - 1] = text_[size_ - 2] = text_[size_ - 3] = '.';
        return;
      }
      text_[size_++] = c;
    }
  }

  constexpr void AppendDigits(uint64_t value) {
    if (value >= 10) AppendDigits(value / 10);
    AppendText(std::string_view("0123456789").substr(value % 10, 1));
  }

  uint8_t size_ = 0;
  char text_[kCapacity + 1] = {};
};

template <typename... Parts>
AXIAL_ALWAYS_INLINE constexpr Message Concat(const Parts&... parts) {
  Message message;
  (message.Append(parts), ...);
  return message;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_MESSAGE_H_

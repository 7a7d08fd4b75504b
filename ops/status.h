// Errors that work in constexpr code and never touch the heap.
#ifndef AXIAL_OPS_STATUS_H_
#define AXIAL_OPS_STATUS_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/builtins.h"
#include "axial/ops/message.h"

namespace axial {

// The values are those of absl::StatusCode.
enum class StatusCode : uint8_t {
  kOk = 0,
  kInvalidArgument = 3,
  kResourceExhausted = 8,
  // The arguments are valid but this form cannot serve them, such as a Reshape
  // that needs a copy.
  kFailedPrecondition = 9,
};

namespace internal {

// The kind of a mistake, for the compiler's diagnostic on constexpr shapes.
enum class Misuse : uint8_t { kOther, kAxis, kRepeat, kPermutation, kExtent };

// Not constexpr, so that reaching one fails to compile and names the mistake.
inline void AxisIsOutOfRange() {}
inline void AxisIsRepeated() {}
inline void PermIsNotAPermutation() {}
inline void ExtentsDoNotFitTheOp() {}
inline void ArgumentIsInvalid() {}

}  // namespace internal

// Success, or an error that names the op, the argument, its value and what is
// valid. "axial/ops/absl_status.h" converts it to absl::Status.
class [[nodiscard]] Status {
 public:
  constexpr Status() : none_() {}
  constexpr Status(StatusCode code, const internal::Message& message,
                   internal::Misuse misuse = internal::Misuse::kOther)
      : code_(code), misuse_(misuse), message_(message) {}

  constexpr bool ok() const { return code_ == StatusCode::kOk; }
  constexpr StatusCode code() const { return code_; }
  // Empty on success. NUL-terminated, and lives as long as this Status.
  constexpr std::string_view message() const {
    return ok() ? std::string_view("") : message_.view();
  }

 private:
  template <typename T>
  friend class Result;

  constexpr void StopConstantEvaluation() const {
    using internal::Misuse;
    if (ok()) return;
    if (misuse_ == Misuse::kAxis) internal::AxisIsOutOfRange();
    if (misuse_ == Misuse::kRepeat) internal::AxisIsRepeated();
    if (misuse_ == Misuse::kPermutation) internal::PermIsNotAPermutation();
    if (misuse_ == Misuse::kExtent) internal::ExtentsDoNotFitTheOp();
    internal::ArgumentIsInvalid();
  }

  StatusCode code_ = StatusCode::kOk;
  internal::Misuse misuse_ = internal::Misuse::kOther;
  // A union, so that success does not pay for clearing the text.
  union {
    char none_;
    internal::Message message_;
  };
};

// A value, or the error that prevented it. Reading the value of an error fails
// to compile in a constant expression, and gives T() at run time.
template <typename T>
class [[nodiscard]] Result {
 public:
  // NOLINTBEGIN(google-explicit-constructor): either is returned as a Result.
  constexpr Result(const T& value) : value_(value) {}
  constexpr Result(const Status& error) : status_(error), value_() {}
  // NOLINTEND(google-explicit-constructor)

  constexpr bool ok() const { return status_.ok(); }
  constexpr const Status& status() const { return status_; }
  constexpr const T& value() const {
    status_.StopConstantEvaluation();
    return value_;
  }
  constexpr const T& operator*() const { return value(); }
  constexpr const T* operator->() const { return &value(); }

 private:
  Status status_;
  T value_;
};

namespace internal {

// Returns InvalidArgument with the text "op: parts...".
template <Misuse kMisuse = Misuse::kOther, typename... Parts>
AXIAL_COLD AXIAL_NOINLINE constexpr Status Invalid(std::string_view op,
                                                   const Parts&... parts) {
  return Status(StatusCode::kInvalidArgument, Concat(op, ": ", parts...),
                kMisuse);
}

}  // namespace internal
}  // namespace axial

// Returns the Status `expression` from the calling function if it is an error.
#define AXIAL_RETURN_IF_ERROR(expression)                 \
  if (const ::axial::Status& axial_status = (expression); \
      !axial_status.ok()) {                               \
    return axial_status;                                  \
  }                                                       \
  static_assert(true)

#endif  // AXIAL_OPS_STATUS_H_

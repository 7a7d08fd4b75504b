// Which output dtypes the scans and reductions accept for an input dtype.
#ifndef AXIAL_OPS_SHAPE_WIDENING_H_
#define AXIAL_OPS_SHAPE_WIDENING_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/shape/dtype.h"
#include "axial/ops/status.h"

namespace axial::internal {

// The dtypes that an op computes in.
enum class Domain : uint8_t {
  kFloats,   // The log ops.
  kNumbers,  // Integers and floats.
  kOrdered,  // Numbers and bool.
  kSummable  // Numbers and complex.
};

constexpr bool IsSameOrWider(DType input, DType output) {
  if (input == output) return true;
  if (IsComplex(input)) return output == DType::kComplex128;
  if (!IsReal(input) || !IsReal(output)) return false;
  if (input == DType::kBool) return true;
  if (IsFloat(output)) {
    return SizeOf(output) >= 4 &&
           (IsInteger(input) || SizeOf(output) > SizeOf(input));
  }
  return IsInteger(input) && SizeOf(output) > SizeOf(input) &&
         (IsSigned(output) || !IsSigned(input));
}

// An op acts as if its input were first cast to the output's dtype.
constexpr Status CheckDTypes(std::string_view op, Domain domain, DType input,
                             DType output) {
  if (!IsSameOrWider(input, output)) {
    return Invalid(op, "output dtype is ", output,
                   ", but must be the input's dtype, ", input,
                   ", or a wider one");
  }
  if (IsFloat(output) || (IsInteger(output) && domain != Domain::kFloats) ||
      (output == DType::kBool && domain == Domain::kOrdered) ||
      (IsComplex(output) && domain == Domain::kSummable)) {
    return {};
  }
  constexpr std::string_view kValid[] = {
      "a float type", "an integer or float type",
      "bool, an integer or a float type", "an integer, float or complex type"};
  return Invalid(op, "dtype is ", output, ", but must be ",
                 kValid[static_cast<int>(domain)],
                 IsReal(output) ? "; ask for such an output dtype" : "");
}

constexpr Status CheckIndexDType(std::string_view op, std::string_view argument,
                                 DType dtype) {
  if (dtype == DType::kInt32 || dtype == DType::kInt64) return {};
  return Invalid(op, argument, " dtype is ", dtype,
                 ", but must be int32 or int64");
}

constexpr Status CheckRealDType(std::string_view op, std::string_view argument,
                                DType dtype) {
  if (IsReal(dtype)) return {};
  return Invalid(op, argument, " dtype is ", dtype,
                 ", but must be bool, an integer or a float type");
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_SHAPE_WIDENING_H_

// The options of the computing ops.
#ifndef AXIAL_OPS_OPTIONS_H_
#define AXIAL_OPS_OPTIONS_H_

#include <cstdint>

#include "axial/ops/shape/axes.h"

namespace axial {

// Which of several equal extremes gives its index. A reverse scan counts from
// the end. NaNs tie with each other, and so do -0.0 and 0.0.
enum class Ties : bool { kFirst, kLast };

struct ScanOptions {
  // Leaves out the current element, so the first output is the identity.
  bool exclusive = false;
  // Starts at the end of the axis.
  bool reverse = false;
  // For the indices of CumMax and CumMin.
  Ties ties = Ties::kFirst;
};

struct ArgOptions {
  KeepDims keep_dims = KeepDims::kNo;
  Ties ties = Ties::kFirst;
};

// Which power of two a value becomes in float8_e8m0fnu. Half-way goes up.
enum class ExponentRounding : uint8_t { kUp, kDown, kNearest };

// For a cast to a float8 type, with the meanings and defaults of ONNX's Cast.
struct CastOptions {
  // Whether a value past the range becomes its end, instead of a NaN or, in
  // float8_e5m2, an infinity.
  bool saturate = true;
  ExponentRounding rounding = ExponentRounding::kUp;
};

// Whether Transpose negates imaginary parts. Other dtypes are unaffected.
enum class Conjugate : bool { kNo, kYes };

}  // namespace axial

#endif  // AXIAL_OPS_OPTIONS_H_

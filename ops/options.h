// The options of the computing ops.
#ifndef AXIAL_OPS_OPTIONS_H_
#define AXIAL_OPS_OPTIONS_H_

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

// Whether Transpose negates imaginary parts. Other dtypes are unaffected.
enum class Conjugate : bool { kNo, kYes };

}  // namespace axial

#endif  // AXIAL_OPS_OPTIONS_H_

// Casts between any real dtypes.
#ifndef AXIAL_RUNTIME_COPY_CAST_H_
#define AXIAL_RUNTIME_COPY_CAST_H_

#include "axial/ops/shape/dtype.h"
#include "axial/runtime/copy/conversion.h"

namespace axial::internal {

Conversion FindCast(DType from, DType to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_CAST_H_

// The casts that staging needs, between blocks of any strides.
#ifndef AXIAL_RUNTIME_COPY_CONVERT_H_
#define AXIAL_RUNTIME_COPY_CONVERT_H_

#include "axial/runtime/block.h"
#include "axial/runtime/copy/conversion.h"

namespace axial::internal {

// Takes any real dtypes, except a float to an integer and a 64-bit integer to a
// 16-bit float, whose kernels a scan should not have to link.
Conversion FindConversion(DType from, DType to);

// Applies that. The blocks have the same extents, and do not overlap.
void Convert(const Block& from, const Block& to);

// Casts `value`, a whole number, an infinity or a float's NaN, into every
// element.
void Fill(double value, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_CONVERT_H_

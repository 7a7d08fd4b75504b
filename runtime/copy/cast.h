// Casts between blocks of any real dtypes and any strides.
#ifndef AXIAL_RUNTIME_COPY_CAST_H_
#define AXIAL_RUNTIME_COPY_CAST_H_

#include "axial/runtime/block.h"

namespace axial::internal {

// The blocks have the same extents, and do not overlap.
void CastBlock(const Block& from, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_CAST_H_

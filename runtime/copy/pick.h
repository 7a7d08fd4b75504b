// Copies every second, third or fourth word with vectors. It is apart from
// Copy, so that a scan does not have to link its kernels.
#ifndef AXIAL_RUNTIME_COPY_PICK_H_
#define AXIAL_RUNTIME_COPY_PICK_H_

#include "axial/runtime/block.h"

namespace axial::internal {

// For words that lie so in dimension 0 of `from`, and are adjacent in `to`.
void CopyEveryNth(const Block& from, const Block& to);

// That where it applies, and otherwise Copy.
void PickOrCopy(const Block& from, const Block& to);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_PICK_H_

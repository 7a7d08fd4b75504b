// The second pass of a float product.
#ifndef AXIAL_RUNTIME_REDUCE_SERIAL_PRODUCT_H_
#define AXIAL_RUNTIME_REDUCE_SERIAL_PRODUCT_H_

#include "axial/runtime/reduce/segmented_lines.h"

namespace axial::internal {

// Recomputes in a serial loop's order those of `products` that are not normal
// numbers, since a lane or a segment can leave the range where a serial loop
// does not.
void RepairProducts(const SegmentedLines& lines, const Block& products,
                    char* workspace);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_SERIAL_PRODUCT_H_

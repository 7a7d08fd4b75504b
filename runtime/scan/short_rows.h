// Scans rows of at most one period, which need no state between calls.
#ifndef AXIAL_RUNTIME_SCAN_SHORT_ROWS_H_
#define AXIAL_RUNTIME_SCAN_SHORT_ROWS_H_

#include "axial/runtime/scan/scanner.h"

namespace axial::internal {

// May overwrite the element between two rows of an exclusive scan.
void ScanShortRows(const ScanMethod& method, const ScanPlan& plan,
                   const Block& input, const Block& output, char* workspace);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_SHORT_ROWS_H_

// Sums two or three rows whose elements alternate, without taking them apart.
#ifndef AXIAL_RUNTIME_SCAN_INTERLEAVED_H_
#define AXIAL_RUNTIME_SCAN_INTERLEAVED_H_

#include <cstdint>

#include "axial/runtime/scan/scanner.h"

namespace axial::internal {

// Does what it can of Scanner::Scan, with the same bits, and returns the
// element at which it stopped.
int64_t ScanInterleaved(const Scanner& scanner, int64_t first, int64_t end,
                        char* workspace);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_INTERLEAVED_H_

// Runs any scan, tile by tile.
#ifndef AXIAL_RUNTIME_SCAN_RUN_SCAN_H_
#define AXIAL_RUNTIME_SCAN_RUN_SCAN_H_

#include "axial/runtime/scan/scanner.h"

namespace axial::internal {

void RunScan(const ScanMethod& method, const ScanPlan& plan,
             const Addresses& at, const Workers& workers);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_RUN_SCAN_H_

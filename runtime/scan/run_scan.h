// Runs any scan: picks the tiles, and the kernel that suits their lines.
#ifndef AXIAL_RUNTIME_SCAN_RUN_SCAN_H_
#define AXIAL_RUNTIME_SCAN_RUN_SCAN_H_

#include "axial/runtime/executors.h"
#include "axial/runtime/scan/scanner.h"

namespace axial::internal {

void RunScan(const ScanMethod& method, const Problem& problem,
             const Addresses& at, const Workers& workers);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_RUN_SCAN_H_

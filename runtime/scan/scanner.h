// Feeds a tile of lines to a scan kernel, staging what it cannot take directly.
#ifndef AXIAL_RUNTIME_SCAN_SCANNER_H_
#define AXIAL_RUNTIME_SCAN_SCANNER_H_

#include <cstdint>

#include "axial/ops/plan/scan.h"
#include "axial/ops/plan/scan_kernels.h"
#include "axial/runtime/block.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// A call counts its steps in 32 bits.
inline constexpr int64_t kLongestRow = 1 << 24;
// A kernel's outputs and its state.
inline constexpr int kMaxScanOutputs = 4;

class Scanner;

// What one scan links.
struct ScanMethod {
  Kernel<ScanArguments> For(ScanForm form, const ScanPlan& plan) const {
    return find(form, plan.kernel_dtype, plan.kernel_dtype);
  }

  Kernel<ScanArguments> (*find)(ScanForm, DType, DType);
  // Scans a tile with several workers, if the plan lets them share its lines.
  void (*share)(const Scanner&, const Workers&) = nullptr;
};

// An inclusive scan of some lines.
class Scanner {
 public:
  Scanner(const ScanMethod& method, const ScanPlan& plan, ScanStrategy strategy,
          const Block& input, const Block& output, const Block& indices);

  // Scans the elements [first, end) of each line, from the state in
  // `workspace`. A row's `first` is a multiple of its lanes.
  void Scan(int64_t first, int64_t end, char* workspace) const;

  // Those elements as the kernel needs them, at most staged_length().
  Block Load(int64_t first, int64_t count, char* workspace) const;
  // How many elements of each line the staging buffer holds.
  int64_t staged_length() const { return staged_length_; }
  int64_t step() const { return step_; }

  // The `i`th value of each line's state, which is a vector for a row.
  Block State(int i, char* workspace) const;

  const ScanMethod& method() const { return method_; }
  const ScanPlan& plan() const { return plan_; }
  const Block& input() const { return input_; }
  const Block& output() const { return output_; }

 private:
  struct Start {
    const Block& lines;
    int64_t element;
  };

  Block Staging(int64_t count, DType dtype, char* buffer) const;
  void ScanStaged(int64_t first, int64_t count, char* workspace) const;
  void ScanStreamed(int64_t first, int64_t end, char* workspace) const;
  int64_t StripOf(int64_t width) const;
  void CallKernel(int64_t first, int64_t count, const Start& input,
                  const Start& output, const Start& indices,
                  char* workspace) const;

  const ScanMethod& method_;
  const ScanPlan& plan_;
  ScanStrategy strategy_;
  const Block& input_;
  const Block& output_;
  const Block& indices_;
  // The elements of a line that one step takes.
  int64_t step_;
  int64_t staged_length_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SCAN_SCANNER_H_

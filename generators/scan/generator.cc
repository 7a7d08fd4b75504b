// The kernels of the scans.
#include <vector>

#include "axial/generators/kernel.h"
#include "axial/generators/scan/algorithms.h"
#include "axial/ops/plan/scan_kernels.h"
#include "axial/schedules/scan.h"

namespace axial::generators {
namespace {

Kernel DefineScan(ScanSource in) {
  const bool whole = in.form == "short_rows";
  const bool rows = in.form != "columns";
  const int width = in.form == "triples" ? 3 : in.form == "pairs" ? 2 : 1;
  const int lanes = rows ? width * LanesOf(AccumulatorOf(in.from)) : 1;
  const int dense_dim = rows ? kRowDim : kColumnDim;
  ScanFuncs f = ScanLines(in, lanes / width, width, whole);
  Promise(in.input, dense_dim);
  Promise(f.result, dense_dim, lanes);
  std::vector<OutputImageParam> buffers = f.result.output_buffers();
  if (rows) {
    in.input.dim(1).set_stride(lanes);
    buffers.front().dim(1).set_stride(lanes);
  }
  // Nothing reads the last state of whole lines, so they all share one.
  for (size_t i = f.outputs; i < buffers.size(); ++i) {
    for (int dim = 1; dim <= (whole ? 3 : 1); ++dim)
      buffers[i].dim(dim).set_stride(0);
  }
  Kernel kernel({in.input}, in, {f.result},
                [=](auto& isa, auto& passes) mutable {
                  schedules::ScheduleScan(f, in, lanes, width, isa, passes);
                });
  if (rows) {
    kernel.plain_schedule = [=]() mutable {
      schedules::SchedulePlainScan(f, lanes);
    };
  }
  return kernel;
}

Kernel DefinePacked(ScanSource in) {
  ScanFuncs f = ScanShortLines(in);
  Promise(in.input, 1);
  Promise(f.result, 1, 1);
  return {{in.input}, in, {f.result}, [=](auto& isa, auto&) mutable {
            schedules::SchedulePackedScan(f.result, f.dims, in.input,
                                          AccumulatorOf(in.from), isa);
          }};
}

Kernel DefineTotals(const Source& in) {
  const bool rows = in.form == "rows";
  TotalFuncs f = TotalPeriods(in, rows ? LanesOf(in.to) : 1);
  Promise(in.input, rows ? kRowDim : kColumnDim);
  Promise(f.result, rows ? kAnyStrides : kColumnDim, 1);
  internal::TotalsArguments none;
  return {{in.input}, none, {f.result}, [=](auto& isa, auto& passes) mutable {
            if (rows) return schedules::ScheduleRowTotals(f, isa, passes);
            schedules::ScheduleColumnTotals(f);
          }};
}

Kernel Define(const KernelSpec& spec) {
  if (spec.algorithm == "totals") return DefineTotals(Source(spec));
  if (spec.form == "packed") return DefinePacked(ScanSource(spec));
  return DefineScan(ScanSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

// The kernels of the scans.
#include <vector>

#include "axial/generators/kernel_generator.h"
#include "axial/generators/scan_algorithms.h"
#include "axial/schedules/scan.h"

namespace axial::generators {
namespace {

class ScanGenerator : public KernelGenerator<ScanGenerator> {
 public:
  Func Build(const Operands& in) {
    if (form.value() == "totals") return BuildTotals(in);
    const bool rows = form.value() == "rows";
    const Type accumulator = AccumulatorOf(in.from);
    const int lanes = rows ? LanesOf(accumulator) : 1;
    const int dense_dim = rows ? kRowDim : kColumnDim;
    ScanFuncs f = ScanLines(in, lanes);
    Promise(input, dense_dim);
    Promise(f.result, dense_dim, lanes);
    std::vector<OutputImageParam> buffers = f.result.output_buffers();
    for (size_t i = f.outputs; i < buffers.size(); ++i) buffers[i].dim(1).set_stride(0);
    if (rows) {
      schedules::ScheduleRowScan(f, lanes);
    } else {
      schedules::ScheduleColumnScan(f, accumulator);
    }
    return f.result;
  }

 private:
  Func BuildTotals(const Operands& in) {
    TotalFuncs f = TotalPeriods(in);
    Promise(input, kRowDim);
    Promise(f.result, kAnyStrides, 1);
    schedules::SchedulePeriodTotals(f, get_target());
    return f.result;
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::ScanGenerator>(argc,
                                                                          argv);
}

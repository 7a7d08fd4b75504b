// The kernels of the scans.
#include <vector>

#include "axial/generators/kernel_generator.h"
#include "axial/generators/scan_algorithms.h"
#include "axial/schedules/add_on_multipliers.h"
#include "axial/schedules/keep_in_registers.h"
#include "axial/schedules/load_first.h"
#include "axial/schedules/scan.h"

namespace axial::generators {
namespace {

class ScanGenerator : public KernelGenerator<ScanGenerator> {
 public:
  void generate() {
    KernelGenerator::generate();
    AddPass(new schedules::LoadFirst(
        "input", schedules::TuningFor(get_target()).scan_vectors));
    if (algorithm.value() == "totals")
      AddPass(new schedules::KeepInRegisters(get_target()));
    const bool rows = form.value() == "rows" || form.value() == "short_rows";
    if (rows && algorithm.value() == "cum_sum" &&
        schedules::TuningFor(get_target()).HasMasks())
      AddPass(new schedules::AddOnMultipliers);
  }

  Func Build(const Operands& in) {
    if (in.algorithm == "totals")
      return BuildTotals(in, form.value() == "rows");
    if (form.value() == "packed") return BuildPacked(in);
    const bool whole = form.value() == "short_rows";
    const bool rows = form.value() != "columns";
    const int width = form.value() == "triples" ? 3
                      : form.value() == "pairs" ? 2
                                                : 1;
    const Type accumulator = AccumulatorOf(in.from);
    const int lanes = rows ? width * LanesOf(accumulator) : 1;
    const int dense_dim = rows ? kRowDim : kColumnDim;
    ScanFuncs f = ScanLines(in, lanes / width, width, whole);
    Promise(input, dense_dim);
    Promise(f.result, dense_dim, lanes);
    std::vector<OutputImageParam> buffers = f.result.output_buffers();
    if (rows) {
      input.dim(1).set_stride(lanes);
      buffers.front().dim(1).set_stride(lanes);
    }
    // Nothing reads the last state of whole lines, so they all share one.
    for (size_t i = f.outputs; i < buffers.size(); ++i) {
      for (int dim = 1; dim <= (whole ? 3 : 1); ++dim)
        buffers[i].dim(dim).set_stride(0);
    }
    if (whole) {
      schedules::ScheduleShortRowScan(f, lanes, get_target());
    } else if (rows) {
      schedules::ScheduleRowScan(f, lanes, width, get_target());
    } else if (in.algorithm == "chain") {
      schedules::ScheduleChain(f, natural_vector_size(accumulator));
    } else {
      schedules::ScheduleColumnScan(f, accumulator, in_order, get_target());
    }
    return f.result;
  }

 private:
  Func BuildPacked(const Operands& in) {
    ScanFuncs f = ScanShortLines(in);
    Promise(input, 1);
    Promise(f.result, 1, 1);
    schedules::SchedulePackedScan(f.result, f.dims, input,
                                  AccumulatorOf(in.from), get_target());
    return f.result;
  }

  Func BuildTotals(const Operands& in, bool rows) {
    TotalFuncs f = TotalPeriods(in, rows ? LanesOf(in.to) : 1);
    Promise(input, rows ? kRowDim : kColumnDim);
    Promise(f.result, rows ? kAnyStrides : kColumnDim, 1);
    if (rows) {
      schedules::ScheduleRowTotals(f, get_target());
    } else {
      schedules::ScheduleColumnTotals(f);
    }
    return f.result;
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::ScanGenerator>(argc,
                                                                          argv);
}

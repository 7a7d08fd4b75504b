// The kernels of the reductions and the arg-reductions.
#include "axial/generators/arg_algorithms.h"
#include "axial/generators/kernel_generator.h"
#include "axial/generators/reduce_algorithms.h"
#include "axial/schedules/add_on_multipliers.h"
#include "axial/schedules/keep_in_registers.h"
#include "axial/schedules/prefetch.h"
#include "axial/schedules/reduce.h"

namespace axial::generators {
namespace {

class ReduceGenerator : public KernelGenerator<ReduceGenerator> {
 public:
  void generate() {
    KernelGenerator::generate();
    if (form.value() == "columns")
      AddPass(
          new schedules::MaskLanes(schedules::ExtentOf(output, kColumnDim)));
    if (form.value() == "rows" || form.value() == "long_rows")
      AddPass(new schedules::Prefetch("input", read_ahead,
                                      schedules::Prefetch::Lines::kSome));
    if (form.value() != "rows") return;
    AddPass(new schedules::KeepInRegisters(get_target()));
    if (algorithm.value() == "sum" && from.value() == "float16" &&
        schedules::TuningFor(get_target()).HasMasks())
      AddPass(new schedules::AddOnMultipliers);
  }

  Func Build(const Operands& in) {
    const bool rows = form.value() == "rows" || form.value() == "long_rows";
    return rows ? BuildRows(in) : BuildColumns(in);
  }

 private:
  Func BuildRows(const Operands& in) {
    const bool arg = in.algorithm == "arg";
    const bool extremum = in.algorithm == "extremum";
    const bool long_rows = form.value() == "long_rows";
    RowFuncs f = long_rows ? ArgLongRows(in)
                 : arg     ? ArgRows(in)
                           : ReduceRows(in);
    Promise(input, kRowDim);
    Promise(f.result, kAnyStrides, 1);
    // A comparison takes several instructions, and a sum only one.
    const int grouped_vectors = arg || extremum ? 32 : 1;
    schedules::ScheduleRowReduction(f, in.to, in.extents[0], grouped_vectors,
                                    get_target());
    if ((long_rows || extremum) && FlipsLast(in))
      schedules::SeparateMinima(f, in.flip);
    return f.result;
  }

  Func BuildColumns(const Operands& in) {
    const bool arg = in.algorithm == "arg";
    const bool packed = form.value() == "packed";
    // A product must match a serial loop, and a packed line has no passes.
    static_assert(internal::kLongestPacked <= internal::kColumnPass);
    const bool serial = in.algorithm == "product" || packed;
    ColumnFuncs f = arg ? ArgColumns(in)
                    : in.algorithm == "compensated_sum"
                        ? CompensatedSumColumns(in)
                        : ReduceColumns(in, serial);
    Promise(input, packed ? kRowDim : kColumnDim);
    Promise(f.result, kColumnDim, 1);
    if (packed) {
      schedules::SchedulePackedReduction(f, in.to, input, get_target());
    } else if (form.value() == "wide_columns") {
      schedules::ScheduleWideColumnReduction(f, in.to, get_target());
    } else {
      schedules::ScheduleColumnReduction(f, in.to, get_target());
    }
    return f.result;
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::ReduceGenerator>(
      argc, argv);
}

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
    const bool arg = in.algorithm == "arg";
    const bool packed = form.value() == "packed";
    const bool wide = form.value() == "wide_columns";
    if (form.value() != "columns" && !packed && !wide) {
      RowFuncs f = !arg                     ? ReduceRows(in)
                   : form.value() == "rows" ? ArgRows(in)
                                            : ArgLongRows(in);
      Promise(input, kRowDim);
      Promise(f.result, kAnyStrides, 1);
      // A comparison takes several instructions, and a sum only one.
      const int grouped = arg || in.algorithm == "extremum" ? 32 : 1;
      schedules::ScheduleRowReduction(f, in.to, in.extents[0], grouped,
                                      get_target());
      const bool has_trees =
          form.value() == "long_rows" || in.algorithm == "extremum";
      if (has_trees && FlipsLast(in)) schedules::SeparateMinima(f, in.flip);
      return f.result;
    }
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
    } else if (wide) {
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

// The kernels of the reductions and the arg-reductions.
#include "axial/generators/arg_algorithms.h"
#include "axial/generators/kernel_generator.h"
#include "axial/generators/reduce_algorithms.h"
#include "axial/schedules/reduce.h"

namespace axial::generators {
namespace {

class ReduceGenerator : public KernelGenerator<ReduceGenerator> {
 public:
  Func Build(const Operands& in) {
    const bool arg = in.algorithm == "arg";
    const bool packed = form.value() == "packed";
    if (form.value() != "columns" && !packed) {
      RowFuncs f = !arg                     ? ReduceRows(in)
                   : form.value() == "rows" ? ArgRows(in)
                                            : ArgLongRows(in);
      Promise(input, kRowDim);
      Promise(f.result, kAnyStrides, 1);
      schedules::ScheduleRowReduction(f, in.to, get_target());
      return f.result;
    }
    // A product must match a serial loop.
    const bool serial = in.algorithm == "product";
    ColumnFuncs f = arg ? ArgColumns(in)
                    : in.algorithm == "compensated_sum"
                        ? CompensatedSumColumns(in)
                        : ReduceColumns(in, serial);
    Promise(input, packed ? kRowDim : kColumnDim);
    Promise(f.result, kColumnDim, 1);
    if (packed) {
      schedules::SchedulePackedReduction(f, in.to, input, get_target());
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

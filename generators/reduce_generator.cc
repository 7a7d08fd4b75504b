// The kernels of the reductions and the arg-reductions.
#include "axial/generators/kernel_generator.h"
#include "axial/generators/reduce_algorithms.h"
#include "axial/schedules/reduce.h"

namespace axial::generators {
namespace {

class ReduceGenerator : public KernelGenerator<ReduceGenerator> {
 public:
  Func Build(const Operands& in) {
    const bool arg = in.algorithm == "arg";
    if (form.value() == "rows") {
      RowFuncs f = arg ? ArgRows(in) : ReduceRows(in);
      Promise(input, kRowDim);
Promise(f.result, kAnyStrides, 1);
      schedules::ScheduleRowReduction(f);
      return f.result;
    }
    ColumnFuncs f = arg ? ArgColumns(in)
                    : in.algorithm == "compensated_sum"
                        ? CompensatedSumColumns(in)
                        : ReduceColumns(in);
    Promise(input, kColumnDim);
Promise(f.result, kColumnDim, 1);
    schedules::ScheduleColumnReduction(f, in.to, get_target());
    return f.result;
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::ReduceGenerator>(
      argc, argv);
}

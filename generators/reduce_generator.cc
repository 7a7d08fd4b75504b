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
      PromiseLayout(f.result, kRowDim, kAnyStrides);
      schedules::ScheduleRowReduction(f);
      return f.result;
    }
    ColumnFuncs f = arg ? ArgColumns(in)
                    : in.algorithm == "compensated_sum"
                        ? CompensatedSumColumns(in)
                        : ReduceColumns(in);
    PromiseLayout(f.result, kColumnDim, kColumnDim);
    schedules::ScheduleColumnReduction(f, in.to, get_target());
    return f.result;
  }

 private:
  void PromiseLayout(const Func& result, int input_dim, int output_dim) {
    Promise(input, input_dim);
    for (OutputImageParam buffer : result.output_buffers()) {
      Promise(buffer, output_dim);
      buffer.dim(0).set_extent(1);
    }
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::ReduceGenerator>(
      argc, argv);
}

// The kernels of the reductions and the arg-reductions.
#include "axial/generators/kernel.h"
#include "axial/generators/reduce/algorithms.h"
#include "axial/generators/reduce/arg_algorithms.h"
#include "axial/generators/reduce/steps.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/reduce_kernels.h"
#include "axial/schedules/map.h"
#include "axial/schedules/reduce.h"

namespace axial::generators {
namespace {

template <typename SourceT>
Kernel RowKernel(SourceT& in, RowFuncs f) {
  Promise(in.input, kRowDim);
  Promise(f.result, kAnyStrides, 1);
  return {{in.input}, in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleRows(f, in, isa, passes);
          }};
}

template <typename SourceT>
Kernel ColumnKernel(SourceT& in, ColumnFuncs f) {
  Promise(in.input, in.form == "packed" ? kRowDim : kColumnDim);
  Promise(f.result, kColumnDim, 1);
  return {{in.input}, in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleColumns(f, in, isa, passes);
          }};
}

Kernel DefineFold(FoldSource in) {
  if (in.form == "rows") return RowKernel(in, ReduceRows(in));
  if (in.algorithm == "compensated_sum")
    return ColumnKernel(in, CompensatedSumColumns(in));
  // A product must match a serial loop, and a packed line has no passes.
  static_assert(internal::kLongestPacked <= internal::kColumnPass);
  const bool serial = in.algorithm == "prod" || in.form == "packed";
  return ColumnKernel(in, ReduceColumns(in, serial));
}

Kernel DefineSearch(SearchSource in) {
  if (in.form == "rows") return RowKernel(in, ArgRows(in));
  if (in.form == "long_rows") return RowKernel(in, ArgLongRows(in));
  return ColumnKernel(in, ArgColumns(in, /*serial=*/in.form != "wide_columns"));
}

Kernel DefineStep(StepSource in) {
  const Dims d;
  const ImageParam bases(in.from, 4, "bases");
  Func result = MapElements(in, bases, d);
  Promise(in.input, 0);
  Promise(bases, in.algorithm == "shifted_log" ? 0 : kAnyStrides);
  Promise(result.output_buffer(), 0);
  const Expr stride =
      in.algorithm == "shifted_exp" ? bases.dim(0).stride() : Expr();
  return {{in.input, bases}, in, {result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleMap(result, d, in.from, stride, isa);
          }};
}

Kernel Define(const KernelSpec& spec) {
  if (spec.form == "dense") return DefineStep(StepSource(spec));
  if (spec.algorithm == "arg") return DefineSearch(SearchSource(spec));
  return DefineFold(FoldSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

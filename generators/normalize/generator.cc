// The kernels of Softmax, the norms and Variance.
#include <vector>

#include "axial/generators/kernel.h"
#include "axial/generators/normalize/maps.h"
#include "axial/generators/normalize/statistics.h"
#include "axial/ops/plan/normalize_kernels.h"
#include "axial/schedules/normalize.h"
#include "axial/schedules/normalize_rows.h"

namespace axial::generators {
namespace {

Kernel DefineRows(StatisticSource in) {
  RowFuncs f = RowStatistic(in);
  Promise(in.input, kRowDim);
  Promise(in.centres, kAnyStrides);
  Promise(in.terms, kRowDim);
  Promise(f.result, kAnyStrides, 1);
  return {in.inputs(), in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleRowStatistic(f, in, isa, passes);
          }};
}

Kernel DefineColumns(StatisticSource in) {
  ChainFuncs f = ColumnStatistic(in);
  Promise(in.centres, kColumnDim);
  Promise(in.input, kColumnDim);
  Promise(f.result, kColumnDim, 1);
  return {in.inputs(), in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleColumnStatistic(f, in, isa, passes);
          }};
}

Kernel DefineMerge(MergeSource in) {
  const ImageParam state(in.to, 4, "state");
  ChainFuncs f = MergeSegments(in, state);
  Promise(in.input, kColumnDim);
  Promise(state, kColumnDim);
  Promise(f.result, kColumnDim, 1);
  return {{in.input, state}, in, {f.result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleMerge(f, in.to, isa);
          }};
}

Kernel DefineLineValue(LineValueSource in) {
  const Dims d;
  Func result = LineValues(in, d);
  Promise(in.input, 0);
  Promise(result.output_buffer(), 0);
  return {{in.input}, in, {result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleLineValues(result, d, isa);
          }};
}

Kernel DefineMap(LineMapSource in) {
  const Dims d;
  MapInputs inputs(in);
  Func result = MapLines(in, inputs, d);
  Promise(in.input, 0);
  Promise(result.output_buffer(), 0);
  std::vector<ImageParam> all = {in.input};
  for (ImageParam& values : inputs.of_line) {
    Promise(values, kAnyStrides);
    for (int i = 0; i < 4 && all.size() > 1; ++i)
      values.dim(i).set_stride(all[1].dim(i).stride());
    all.push_back(values);
  }
  for (const ImageParam& other : inputs.others) {
    Promise(other, kAnyStrides);
    all.push_back(other);
  }
  return {all, in, {result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleLineMap(result, d, inputs, isa);
          }};
}

Kernel DefineSoftmaxRows(SoftmaxRowsSource in) {
  WholeRowFuncs f = SoftmaxRows(in);
  Promise(in.input, kRowDim);
  Promise(f.result.output_buffer(), kRowDim);
  f.result.output_buffer().dim(0).set_extent(in.extent(0));
  return {{in.input}, in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleSoftmaxRows(f, in, isa, passes);
          }};
}

Kernel DefineNormRows(NormRowsSource in) {
  const ImageParam scale(in.input.type(), 4, "scale"),
      bias(in.input.type(), 4, "bias");
  WholeRowFuncs f = NormRows(in, scale, bias);
  for (const ImageParam& input : {in.input, scale, bias})
    Promise(input, kRowDim);
  Promise(f.result.output_buffer(), kRowDim);
  f.result.output_buffer().dim(0).set_extent(in.extent(0));
  return {{in.input, scale, bias},
          in,
          {f.result},
          [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleNormRows(f, in, isa, passes);
          }};
}

Kernel Define(const KernelSpec& spec) {
  if (spec.form == "rows") return DefineRows(StatisticSource(spec));
  if (spec.form == "columns") return DefineColumns(StatisticSource(spec));
  if (spec.form == "softmax_rows")
    return DefineSoftmaxRows(SoftmaxRowsSource(spec));
  if (spec.form == "norm_rows") return DefineNormRows(NormRowsSource(spec));
  if (spec.form == "merge") return DefineMerge(MergeSource(spec));
  if (spec.form == "values") return DefineLineValue(LineValueSource(spec));
  return DefineMap(LineMapSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

// The kernels of TopK and Sample.
#include <vector>

#include "axial/generators/kernel.h"
#include "axial/generators/select/algorithms.h"
#include "axial/generators/select/masses.h"
#include "axial/ops/plan/sample_kernels.h"
#include "axial/ops/plan/select_kernels.h"
#include "axial/schedules/select.h"

namespace axial::generators {
namespace {

// Promises a result's extents, of which the undefined ones may be any.
void PromiseExtents(const Func& result, int dense_dim,
                    const std::vector<Expr>& extents) {
  OutputImageParam buffer = result.output_buffer();
  Promise(buffer, dense_dim);
  for (int i = 0; i < buffer.dimensions(); ++i) {
    if (extents[i].defined()) buffer.dim(i).set_extent(extents[i]);
  }
}

Kernel DefineMaxima(RowPassSource in) {
  MaximaFuncs f = GroupMaxima(in);
  Promise(in.input, kRowDim);
  PromiseExtents(f.result, kRowDim, {Expr(), 1, 1, 1});
  return {{in.input}, in, {f.result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleMaxima(f, in, isa);
          }};
}

template <typename SourceT>
Kernel TotalsKernel(SourceT& in, TotalsFuncs f) {
  Promise(in.input, kRowDim);
  PromiseExtents(f.result, kRowDim, {f.lanes.outputs(), 1, 1, 1});
  return {{in.input}, in, {f.result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleTotals(f, isa);
          }};
}

template <typename SourceT>
Kernel MarkKernel(SourceT& in, MarkFuncs f) {
  Promise(in.input, kRowDim);
  PromiseExtents(f.result, kRowDim, {Expr(), 1, 1, 1});
  return {{in.input}, in, {f.result}, [=](auto&, auto& passes) mutable {
            schedules::ScheduleMarks(f, passes);
          }};
}

Kernel DefinePodium(PodiumSource in) {
  using internal::PodiumForm;
  const int places =
      PlacesOf(in.form == "low" ? PodiumForm::kLow : PodiumForm::kHigh);
  const ImageParam so_far(WideKeyType(in.from), 4, "so_far");
  const ImageParam before(WideKeyType(in.from), 4, "before");
  PodiumFuncs f = FillPodiums(in, so_far, before, places);
  const std::vector<ImageParam> inputs = {in.input, so_far, before};
  for (const ImageParam& input : inputs) Promise(input, kColumnDim);
  PromiseExtents(f.result, kColumnDim, {places, 2, Expr(), 1});
  return {inputs, in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::SchedulePodiums(f, in, isa, passes);
          }};
}

Kernel DefineLogitPass(LogitSource in) {
  if (in.algorithm == "mark_between") return MarkKernel(in, MarkBetween(in));
  if (in.algorithm == "total") return TotalsKernel(in, Weigh(in, 0));
  if (in.algorithm == "tally") return TotalsKernel(in, Weigh(in, 1));
  if (in.algorithm == "survey")
    return TotalsKernel(in, Weigh(in, internal::kSurveyPivots));
  const Dims d;
  Func masses = Masses(in, d);
  Promise(in.input, kRowDim);
  PromiseExtents(masses, kRowDim, {Expr(), 1, 1, 1});
  return {{in.input}, in, {masses}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleMasses(masses, d, isa);
          }};
}

Kernel Define(const KernelSpec& spec) {
  if (spec.algorithm == "podium") return DefinePodium(PodiumSource(spec));
  if (spec.form == "logits") return DefineLogitPass(LogitSource(spec));
  RowPassSource in(spec);
  if (spec.algorithm == "group_maxima") return DefineMaxima(in);
  if (spec.algorithm == "split") return TotalsKernel(in, SplitKeys(in));
  return MarkKernel(in, MarkKeys(in));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

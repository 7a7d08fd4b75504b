// The kernels of the indexing ops.
#include <string>
#include <vector>

#include "axial/generators/index/algorithms.h"
#include "axial/generators/kernel.h"
#include "axial/schedules/index.h"

namespace axial::generators {
namespace {

int CountOf(const KernelSpec& spec) {
  return spec.form == "two" ? 2 : spec.form == "three" ? 3 : 4;
}

// Several copies that differ in extent only along dimension 0.
Kernel DefineJoin(MoveSource in) {
  const Dims d;
  std::vector<ImageParam> inputs;
  std::vector<Func> results;
  for (int i = 0; i < CountOf(in); ++i) {
    inputs.emplace_back(in.from, 4, "input" + std::to_string(i));
    results.push_back(MoveElements(inputs.back(), d));
    OutputImageParam output = results.back().output_buffer();
    Promise(inputs.back(), 0);
    Promise(output, 0);
    for (int dim = 1; dim < 4 && i > 0; ++dim)
      output.dim(dim).set_extent(schedules::ExtentOf(results[0], dim));
  }
  return {inputs, in, results, [=](auto&, auto& passes) mutable {
            schedules::ScheduleRows(results, d, passes);
          }};
}

Kernel DefineInterleave(MoveSource in) {
  const Dims d;
  const int channels = CountOf(in);
  std::vector<ImageParam> planes;
  for (int i = 0; i < channels; ++i) {
    planes.emplace_back(in.from, 4, "plane" + std::to_string(i));
    Promise(planes.back(), 1);
  }
  Func result = Interleave(planes, d);
  Promise(result, 0, channels);
  result.output_buffer().dim(1).set_stride(channels);
  return {planes, in, {result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleInterleave(result, d, channels, isa);
          }};
}

Kernel DefineMirror(MoveSource in) {
  const Dims d;
  MirrorFuncs f = Mirror(in, d);
  for (OutputImageParam buffer :
       {OutputImageParam(in.input), f.result.output_buffer()}) {
    Promise(buffer, 0);
    buffer.dim(0).set_extent(internal::kMirroredChannels);
    buffer.dim(1).set_stride(internal::kMirroredChannels);
  }
  return {{in.input}, in, {f.result}, [=](auto& isa, auto&) mutable {
            schedules::ScheduleMirror(f, d, isa);
          }};
}

Kernel DefineGather(GatherSource in) {
  const Dims d;
  const ImageParam positions(Int(32), 4, "positions");
  Func result = GatherItems(in, positions, d);
  const bool runs = in.form == "runs";
  Promise(in.input, 0);
  Promise(positions, 0);
  Promise(result.output_buffer(), 0);
  if (!runs) result.output_buffer().dim(0).set_extent(1);
  return {
      {in.input, positions}, in, {result}, [=](auto&, auto& passes) mutable {
        if (runs) return schedules::ScheduleGatheredRuns(result, d, passes);
        schedules::ScheduleGatheredWords(result, d, in.input, positions,
                                         in.row_bytes, passes);
      }};
}

Kernel DefinePositions(IndexSource in) {
  const Dims d;
  Func result = Positions(in, d);
  Promise(in.input, kAnyStrides);
  Promise(result.output_buffer(), 0);
  return {{in.input}, in, {result}, [=](auto&, auto&) mutable {
            schedules::SchedulePositions(result, d, in.input);
          }};
}

Kernel DefineCheck(IndexSource in) {
  const Dims d;
  CheckFuncs f = CheckRange(in, d);
  Promise(in.input, 0);
  Promise(f.result, 0, internal::kCheckedLanes);
  return {{in.input}, in, {f.result}, [=](auto&, auto&) mutable {
            schedules::ScheduleCheck(f, d);
          }};
}

Kernel Define(const KernelSpec& spec) {
  const std::string& name = spec.algorithm;
  if (name == "interleave") return DefineInterleave(MoveSource(spec));
  if (name == "join") return DefineJoin(MoveSource(spec));
  if (name == "mirror") return DefineMirror(MoveSource(spec));
  if (name == "gather") return DefineGather(GatherSource(spec));
  if (name == "positions") return DefinePositions(IndexSource(spec));
  return DefineCheck(IndexSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

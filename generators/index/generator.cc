// The kernels of the indexing ops.
#include <string>
#include <vector>

#include "axial/generators/index/algorithms.h"
#include "axial/generators/kernel.h"
#include "axial/schedules/index.h"

namespace axial::generators {
namespace {

Kernel DefineMove(MoveSource in) {
  const Dims d;
  Func result = MoveElements(in, d);
  const bool runs = in.form == "runs";
  Promise(in.input, runs ? 0 : kAnyStrides);
  Promise(result.output_buffer(), 0);
  return {{in.input}, in, {result}, [=](auto& isa, auto&) mutable {
            if (runs) return schedules::ScheduleShortRuns(result, d);
            schedules::ScheduleEveryNth(result, d, in.input, isa);
          }};
}

Kernel DefineInterleave(MoveSource in) {
  const Dims d;
  const int channels = in.form == "two" ? 2 : in.form == "three" ? 3 : 4;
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

Kernel DefineGather(MoveSource in) {
  const Dims d;
  const ImageParam positions(Int(32), 4, "positions");
  Func result = GatherItems(in, positions, d);
  const bool runs = in.form == "runs";
  Promise(in.input, 0);
  Promise(positions, 0);
  Promise(result.output_buffer(), 0);
  if (!runs) result.output_buffer().dim(0).set_extent(1);
  return {{in.input, positions}, in, {result}, [=](auto&, auto&) mutable {
            if (runs) return schedules::ScheduleShortRuns(result, d);
            schedules::ScheduleGatheredWords(result, d, in.input, positions);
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
  if (name == "move") return DefineMove(MoveSource(spec));
  if (name == "interleave") return DefineInterleave(MoveSource(spec));
  if (name == "gather") return DefineGather(MoveSource(spec));
  if (name == "positions") return DefinePositions(IndexSource(spec));
  return DefineCheck(IndexSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

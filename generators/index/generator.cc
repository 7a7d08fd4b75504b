// The kernels of the indexing ops.
#include <string>
#include <vector>

#include "axial/generators/index/algorithms.h"
#include "axial/generators/kernel.h"
#include "axial/schedules/gather.h"
#include "axial/schedules/index.h"

namespace axial::generators {
namespace {

int CountOf(const KernelSpec& spec) {
  return spec.form == "two" ? 2 : spec.form == "three" ? 3 : 4;
}

// Copies that differ in extent only along dimension 0. A join has runs of
// bytes, and a frame has one between two borders of words, which take any
// stride.
Kernel DefineRows(RowSource in) {
  const Dims d;
  const bool frames = in.algorithm == "frame";
  std::vector<ImageParam> inputs;
  std::vector<Func> results;
  for (int i = 0; i < (frames ? 3 : CountOf(in)); ++i) {
    const bool is_run = !frames || i == 1;
    inputs.emplace_back(is_run ? UInt(8) : in.from, 4,
                        "input" + std::to_string(i));
    results.push_back(MoveElements(inputs.back(), d));
    OutputImageParam output = results.back().output_buffer();
    Promise(inputs.back(), is_run ? 0 : kAnyStrides);
    Promise(output, 0);
    for (int dim = 1; dim < 4 && i > 0; ++dim)
      output.dim(dim).set_extent(schedules::ExtentOf(results[0], dim));
  }
  return {inputs, in, results, [=](auto&, auto& passes) mutable {
            (frames ? schedules::ScheduleFrame : schedules::ScheduleJoin)(
                results, d, in, passes);
          }};
}

// Makes rows of words dense, whose stride is -1 or has no vector form.
Kernel DefinePick(RowSource in) {
  const Dims d;
  Func result = MoveElements(in.input, d);
  const bool reversed = in.form == "reversed";
  Promise(in.input, kAnyStrides);
  if (reversed) in.input.dim(0).set_stride(-1);
  Promise(result.output_buffer(), 0);
  return {{in.input}, in, {result}, [=](auto&, auto& passes) mutable {
            if (reversed)
              return schedules::ScheduleReversal(result, d, in, passes);
            schedules::ScheduleSpacedWords(result, d, passes);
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
  return {planes, in, {result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleInterleave(result, d, channels, isa, passes);
          }};
}

Kernel DefineMirror(MoveSource in) {
  const Dims d;
  MirrorFuncs f = Mirror(in, in.form == "pixels", d);
  for (OutputImageParam buffer :
       {OutputImageParam(in.input), f.result.output_buffer()}) {
    Promise(buffer, 0);
    buffer.dim(0).set_extent(internal::kMirroredChannels);
    buffer.dim(1).set_stride(internal::kMirroredChannels);
  }
  return {{in.input}, in, {f.result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleMirror(f, d, isa, passes);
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
        if (runs) return schedules::ScheduleGatheredRuns(result, d, in, passes);
        schedules::ScheduleGatheredWords(result, d, in.input, positions,
                                         in.row_step, passes);
      }};
}

Kernel DefineStackGather(GatherSource in) {
  const Dims d;
  ImageParam positions(Int(32), 4, "positions");
  StackFuncs f = GatherFromStacks(in, positions, d);
  Promise(in.input, 3);
  Promise(positions, 1);
  Promise(f.result.output_buffer(), 1);
  return {{in.input, positions},
          in,
          {f.result},
          [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleStacks(f, d, positions, isa, passes);
          }};
}

// For a long line of items that lie side by side in the output. It takes the
// indices themselves: int32, or the low halves of int64.
Kernel DefineLineGather(GatherSource in) {
  const Dims d;
  ImageParam indices(Int(32), 4, "indices");
  Func positions = Positions(indices, in.extent(3), d);
  Func result = GatherItems(in, positions, d);
  OutputImageParam output = result.output_buffer();
  const bool runs = in.form == "line_of_runs";
  Promise(in.input, 0);
  Promise(indices, 0);
  Promise(output, 0);
  in.input.dim(1).set_stride(0);
  if (runs) {
    output.dim(1).set_stride(output.dim(0).extent());
  } else {
    in.input.dim(3).set_stride(1);
    output.dim(0).set_extent(1).dim(1).set_stride(1);
  }
  return {{in.input, indices}, in, {result}, [=](auto&, auto& passes) mutable {
            schedules::ScheduleStrips(result, positions, d, indices);
            if (runs) return schedules::ScheduleLineOfRuns(result, d);
            schedules::ScheduleLineOfWords(result, positions, d, passes);
          }};
}

Kernel DefinePositions(IndexSource in) {
  const Dims d;
  Func result = Positions(in.input, in.length, d);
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
  if (name == "join" || name == "frame") return DefineRows(RowSource(spec));
  if (name == "pick") return DefinePick(RowSource(spec));
  if (name == "mirror") return DefineMirror(MoveSource(spec));
  if (name == "gather" && Internal::starts_with(spec.form, "line"))
    return DefineLineGather(GatherSource(spec));
  if (name == "gather" && spec.form == "stacks")
    return DefineStackGather(GatherSource(spec));
  if (name == "gather") return DefineGather(GatherSource(spec));
  if (name == "positions") return DefinePositions(IndexSource(spec));
  return DefineCheck(IndexSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

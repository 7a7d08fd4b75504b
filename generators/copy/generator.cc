// The kernels of the copies and the casts.
#include "axial/generators/copy/algorithms.h"
#include "axial/generators/kernel.h"
#include "axial/schedules/copy.h"

namespace axial::generators {
namespace {

void PromiseLayout(const Source& in, int input_dim, const Func& result,
                   int output_dim) {
  Promise(in.input, input_dim);
  Promise(result.output_buffer(), output_dim);
}

// A transposition is a copy whose tensors are dense in different dimensions.
Kernel DefineCopy(CopySource in) {
  const Dims d;
  Func result = CopyElements(in, d);
  const bool runs = in.form == "runs", tiles = in.form == "tiles";
  const int input_dim = runs ? 0 : tiles ? 1 : kAnyStrides;
  const bool strided = in.form == "strided";
  PromiseLayout(in, input_dim, result, strided ? kAnyStrides : 0);
  return {{in.input}, in, {result}, [=](auto& isa, auto& passes) mutable {
            if (runs)
              return schedules::ScheduleRuns(result, d, in, isa, passes);
            if (tiles)
              return schedules::ScheduleTiles(result, d, in, isa, passes);
            if (strided)
              return schedules::ScheduleStrided(result, d, in.input, isa);
            schedules::ScheduleEveryNth(result, d, in, isa, passes);
          }};
}

Kernel DefineTableCopy(CopySource in) {
  ImageParam table(Int(32), 4, "table");
  TableFuncs f = CopyByTable(in, table, Dims());
  PromiseLayout(in, 0, f.result, 0);
  Promise(table, 0);
  table.dim(1).set_stride(2);
  return {{in.input, table}, in, {f.result}, [=](auto&, auto&) mutable {
            schedules::ScheduleTable(f.result, f.entry);
          }};
}

Kernel DefineCast(CastSource in) {
  const Dims d;
  Func result = CastElements(in, d);
  PromiseLayout(in, 0, result, 0);
  return {{in.input}, in, {result}, [=](auto& isa, auto& passes) mutable {
            schedules::ScheduleCast(result, d, in, isa, passes);
          }};
}

Kernel Define(const KernelSpec& spec) {
  if (spec.form == "table") return DefineTableCopy(CopySource(spec));
  if (spec.algorithm == "copy") return DefineCopy(CopySource(spec));
  return DefineCast(CastSource(spec));
}

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels(argc, argv, axial::generators::Define);
}

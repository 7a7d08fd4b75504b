// The kernels that work element by element: copies, casts and maps.
#include "axial/generators/kernel_generator.h"
#include "axial/generators/maps.h"
#include "axial/schedules/copy.h"
#include "axial/schedules/map.h"
#include "axial/schedules/prefetch.h"

namespace axial::generators {
namespace {

class MapGenerator : public KernelGenerator<MapGenerator> {
 public:
  Func Build(const Operands& in) {
    const Dims d;
    if (form.value() == "table") return BuildTableCopy(in, d);
    if (in.algorithm == "copy") return BuildCopy(in, d);
    Func result = MapElements(in, d);
    PromiseLayout(result, 0, 0);
    Expr side_stride;
    if (in.algorithm == "shifted_exp") side_stride = side.dim(0).stride();
    if (in.algorithm == "shifted_log") Promise(side, 0);
    schedules::ScheduleMap(result, d, input.type(), side_stride, get_target());
    return result;
  }

  void generate() {
    KernelGenerator::generate();
    AddPass(new schedules::LowerTiles(get_target(), read_ahead, write_ahead));
    const bool runs = form.value() == "runs";
    if (runs || algorithm.value() == "cast" ||
        algorithm.value() == "lossy_cast")
      AddPass(new schedules::Prefetch("input", read_ahead));
    if (runs)
      AddPass(new schedules::Prefetch(Func(output).name(), write_ahead));
  }

 private:
  // A transposition is a copy whose tensors are dense in different dimensions.
  Func BuildCopy(const Operands& in, const Dims& d) {
    Func result("result");
    result(d.all()) = in.input(d.all());
    if (form.value() == "runs") {
      PromiseLayout(result, 0, 0);
      schedules::ScheduleRuns(result, d, get_target());
    } else if (form.value() == "tiles") {
      PromiseLayout(result, 1, 0);
      schedules::ScheduleTiles(result, d, input, get_target());
    } else {
      PromiseLayout(result, kAnyStrides, kAnyStrides);
      schedules::ScheduleStrided(result, d, input, get_target());
    }
    return result;
  }

  Func BuildTableCopy(const Operands& in, const Dims& d) {
    TableFuncs f = CopyByTable(in, d, side.dim(1).extent());
    PromiseLayout(f.result, 0, 0);
    Promise(side, 0);
    side.dim(1).set_stride(2);
    schedules::ScheduleTable(f.result, f.entry);
    return f.result;
  }

  void PromiseLayout(const Func& result, int input_dim, int output_dim) {
    Promise(input, input_dim);
    Promise(result.output_buffer(), output_dim);
  }
};

}  // namespace
}  // namespace axial::generators

int main(int argc, char** argv) {
  return axial::generators::EmitKernels<axial::generators::MapGenerator>(argc,
                                                                         argv);
}

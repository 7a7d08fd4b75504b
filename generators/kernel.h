// What a family's generator makes of an entry in its kernel list, and the
// main() that compiles those. runtime/kernel.h is the caller's side.
#ifndef AXIAL_GENERATORS_KERNEL_H_
#define AXIAL_GENERATORS_KERNEL_H_

#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include "axial/generators/source.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::generators {

// An algorithm, which is complete before any target is known, and its schedule.
// The compiled function takes the inputs, the scalars, and then the buffers of
// the results.
struct Kernel {
  using Schedule =
      std::function<void(const internal::IsaFacts&, schedules::Passes&)>;

  template <typename Scalars>
  Kernel(const std::vector<ImageParam>& inputs, Scalars& scalars,
         std::vector<Func> results, Schedule schedule)
      : arguments(inputs.begin(), inputs.end()),
        results(std::move(results)),
        schedule(std::move(schedule)) {
    std::apply([this](auto&... each) { (arguments.push_back(each), ...); },
               scalars.all());
  }

  std::vector<Argument> arguments;
  std::vector<Func> results;
  Schedule schedule;
  // Tests compare the schedule with a plain one, which computes each Func whole
  // and an element at a time. If set, this takes the place of that.
  std::function<void()> plain_schedule;
};

// No dimension is known to be dense.
inline constexpr int kAnyStrides = -1;

// States what the caller promises of a buffer, which no kernel checks.
void Promise(OutputImageParam buffer, int dense_dim);

// Likewise for each buffer of a result whose dimension 0 has `extent`.
void Promise(const Func& result, int dense_dim, int extent);

// Writes several kernels into one object file, which Halide's own driver
// cannot. The arguments are OUTPUT ISA TARGET (SYMBOL ALGORITHM FORM FROM
// TO)... The ISA "plain" asks for the plain schedule. An OUTPUT that ends in .s
// or .stmt gets assembly or Halide's statements.
int EmitKernels(int argc, char** argv, Kernel (*define)(const KernelSpec&));

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_KERNEL_H_

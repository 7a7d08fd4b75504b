// The circumstances of a run, none of which may change its result.
#ifndef AXIAL_TESTS_SUPPORT_SETTINGS_H_
#define AXIAL_TESTS_SUPPORT_SETTINGS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "axial/ops/context.h"
#include "axial/ops/plan.h"
#include "axial/runtime/platform/cpu.h"
#include "axial/tests/support/guarded_memory.h"
#include "axial/tests/support/parallel.h"

namespace axial::test {

using internal::Isa;

// The instruction sets that this CPU has or, if AXIAL_ISA is set, only the one
// that the library then picks.
const std::vector<Isa>& IsasUnderTest();

struct Setting {
  Isa isa;
  // Which end of the tensors and the scratch touches a guard page.
  Edge edge = Edge::kBack;
  // Above 1, the tasks are shuffled.
  int workers = 1;
  // A row of the CPU table, whose caches are then taken to hold nothing. So
  // small tensors take the paths of large ones, and of other machines.
  std::optional<int> memory_system = std::nullopt;
  bool plain_kernels = false;
};

// Two for each instruction set: serial with this machine's memory system, then
// in tasks with another. `variety` picks the details. A program that links the
// plain kernels gets one more.
std::vector<Setting> SettingsFor(int64_t variety);

std::string ToString(const Setting& setting);

// If set, switches between the tuned kernels and the plain ones.
inline std::function<void(bool plain)> use_plain_kernels;

// Holds a setting in force.
class Adoption {
 public:
  Adoption(const Setting& setting, uint64_t seed);
  Adoption(const Adoption&) = delete;
  Adoption& operator=(const Adoption&) = delete;
  ~Adoption();

  ParallelFor* parallel() const { return shuffled_ ? &*shuffled_ : nullptr; }

 private:
  internal::MemoryFacts memory_ = {};
  mutable std::optional<ShuffledFor> shuffled_;
};

// NaN or -1 at one edge and a huge number at the other, so that a gap which is
// read, or an output which is not written, spoils a result.
constexpr uint8_t Filler(Edge edge) {
  return edge == Edge::kBack ? 0xFF : 0x7B;
}

// The most scratch that a plan may ask for.
constexpr size_t ScratchLimit(int workers) {
  return workers * (size_t{256} << 10);
}

// Calls `run` with exactly the scratch that the plan asks for, against a guard
// page. That may pass the limit by `allowance` a worker. Returns any error.
std::string RunWithScratch(
    const Result<Plan>& plan, Edge edge, ParallelFor* parallel,
    const std::function<Status(const Plan&, const Context&)>& run,
    size_t allowance = 0);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_SETTINGS_H_

#include "axial/tests/support/settings.h"

#include <cstdlib>
#include <iterator>

#include "axial/runtime/isa.h"

namespace axial::test {

const std::vector<Isa>& IsasUnderTest() {
  static const std::vector<Isa> isas = [] {
    const bool only_one = std::getenv("AXIAL_ISA") != nullptr;
    std::vector<Isa> found;
    for (const Isa isa : {Isa::kBaseline, Isa::kAvx2, Isa::kAvx512, Isa::kNeon,
                          Isa::kSimd128}) {
      if (only_one ? internal::IsaName(isa) == IsaName()
                   : internal::CpuSupports(isa)) {
        found.push_back(isa);
      }
    }
    return found;
  }();
  return isas;
}

std::vector<Setting> SettingsFor(int64_t variety) {
  constexpr int kSystems = std::size(internal::kMemorySystems);
  std::vector<Setting> settings;
  int workers = 2 + static_cast<int>(variety % 3);
  int system = static_cast<int>(variety / 3 % kSystems);
  for (const Isa isa : IsasUnderTest()) {
    settings.push_back({isa});
    settings.push_back({isa, Edge::kFront, workers, system});
    system = (system + 1) % kSystems;
    workers = 2 * workers - 1;
  }
  if (use_plain_kernels) {
    settings.push_back(settings.back());
    settings.back().plain_kernels = true;
  }
  return settings;
}

std::string ToString(const Setting& setting) {
  std::string text = setting.plain_kernels
                         ? "with plain kernels"
                         : "on " + std::string(internal::IsaName(setting.isa));
  text += setting.edge == Edge::kFront ? ", front edge" : ", back edge";
  text += ", workers: " + std::to_string(setting.workers);
  if (setting.memory_system)
    text += ", memory system " + std::to_string(*setting.memory_system);
  return text;
}

Adoption::Adoption(const Setting& setting, uint64_t seed) {
  internal::ForceIsa(setting.isa);
  if (setting.workers > 1) shuffled_.emplace(setting.workers, seed);
  if (setting.plain_kernels) use_plain_kernels(true);
  if (!setting.memory_system) return;
  memory_ = internal::kMemorySystems[*setting.memory_system];
  memory_.partly_cached_bytes = memory_.uncached_bytes = 0;
  internal::ForceMemory(&memory_);
}

Adoption::~Adoption() {
  internal::ForceMemory(nullptr);
  if (use_plain_kernels) use_plain_kernels(false);
}

std::string RunWithScratch(
    const Result<Plan>& plan, Edge edge, ParallelFor* parallel,
    const std::function<Status(const Plan&, const Context&)>& run,
    size_t allowance) {
  if (!plan.ok()) return std::string(plan.status().message());
  const int workers = parallel != nullptr ? parallel->workers() : 1;
  const size_t size = plan->scratch_size(workers);
  if (size > ScratchLimit(workers) + workers * allowance)
    return "the plan asks for " + std::to_string(size) + " bytes of scratch";
  const size_t slack = (0 - size) % Plan::scratch_alignment();
  const GuardedMemory scratch(size, edge, edge == Edge::kBack ? slack : 0,
                              Filler(edge));
  const Status status = run(*plan, {parallel, scratch.data(), size});
  if (!status.ok()) return std::string(status.message());
  return scratch.MarginsAreFiller() ? "" : "memory beside the scratch changed";
}

}  // namespace axial::test

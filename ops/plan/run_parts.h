// Runs Concat or Split in one call, with no memory but a fixed amount of stack.
#ifndef AXIAL_OPS_PLAN_RUN_PARTS_H_
#define AXIAL_OPS_PLAN_RUN_PARTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "axial/ops/context.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/parts.h"
#include "axial/ops/plan/run.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor_list.h"

namespace axial::internal {

// A longer list is planned and run this many entries at a time.
inline constexpr size_t kPartsAtOnce = 8;

// Calls `use(plan, addresses)` for each group of a checked call's entries.
template <typename Parts, typename Use>
Status ForEachGroup(const PartsCall<Parts>& call, const void* whole,
                    const Use& use) {
  alignas(Part) char storage[PlanStorage::SizeFor(kPartsAtOnce)];
  int64_t place = 0;
  for (size_t first = 0; first < call.count; first += kPartsAtOnce) {
    const size_t count = std::min(kPartsAtOnce, call.count - first);
    PartsPlan plan;
    AXIAL_RETURN_IF_ERROR(
        PrepareSomeParts(call, first, first + count, place, storage, plan));
    const void* inputs[kPartsAtOnce] = {whole};
    void* outputs[kPartsAtOnce] = {const_cast<void*>(whole)};
    for (size_t i = 0; i < count; ++i) {
      const void* const data = call.part(first + i).data();
      if (call.joins()) {
        inputs[i] = data;
      } else {
        outputs[i] = const_cast<void*>(data);
      }
    }
    AXIAL_RETURN_IF_ERROR(
        use(plan, Addresses{{inputs, call.joins() ? count : 1},
                            {outputs, call.joins() ? 1 : count}}));
  }
  return {};
}

// Refuses two of Split's outputs, which are checked, that overlap. Only one
// that lies among the earlier ones is compared with each of them.
template <typename Parts>
Status CheckOutputsAreApart(const PartsCall<Parts>& call) {
  const auto range_of = [&](size_t i) {
    const auto& view = call.part(i);
    Footprint bytes = {};
    static_cast<void>(CheckSpec(call.op(), {}, view, bytes));
    const auto address = reinterpret_cast<uintptr_t>(view.data());
    return std::pair<uintptr_t, uintptr_t>(address + bytes.begin,
                                           address + bytes.end);
  };
  uintptr_t lowest = UINTPTR_MAX;
  uintptr_t highest = 0;
  for (size_t i = 0; i < call.count; ++i) {
    const auto [begin, end] = range_of(i);
    if (begin == end) continue;
    for (size_t j = 0; j < i && begin < highest && end > lowest; ++j) {
      const auto other = range_of(j);
      if (std::max(begin, other.first) < std::min(end, other.second)) {
        return Invalid(call.op(), ArgumentName{"outputs", i}, " overlaps ",
                       ArgumentName{"outputs", j},
                       ", but their byte ranges must be apart");
      }
    }
    lowest = std::min(lowest, begin);
    highest = std::max(highest, end);
  }
  return {};
}

// `whole` is the address of call.whole, and call.part(i) gives a view.
template <typename Parts>
Status RunParts(const PartsCall<Parts>& call, const void* whole,
                Executor executor, const Context& context) {
  AXIAL_RETURN_IF_ERROR(CheckParts(call));
  // No group may write until every group is known to be able to.
  if (call.count > kPartsAtOnce) {
    AXIAL_RETURN_IF_ERROR(ForEachGroup(
        call, whole, [](const PartsPlan& plan, const Addresses& at) {
          return plan.operands.Check(at);
        }));
    if (!call.joins()) {
      AXIAL_RETURN_IF_ERROR(CheckOutputsAreApart(call));
    }
  }
  return ForEachGroup(call, whole,
                      [&](const PartsPlan& plan, const Addresses& at) {
                        // Concat's output is not empty just because a group's
                        // inputs are.
                        if (plan.parts.size() == 0)
                          return plan.operands.Check(at);
                        return Run(executor, plan, at, context);
                      });
}

// The `part` of a PartsCall, for a list of specs or views.
template <typename T>
auto EntriesOf(List<T> list) {
  return [list](size_t i) -> const T& { return list[i]; };
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_RUN_PARTS_H_

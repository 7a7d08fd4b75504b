// Checks the addresses and the scratch of a call, and starts its executor.
#ifndef AXIAL_OPS_PLAN_RUN_H_
#define AXIAL_OPS_PLAN_RUN_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/context.h"
#include "axial/ops/plan/problem.h"
#include "axial/ops/status.h"
#include "axial/runtime/executors.h"

namespace axial::internal {

inline Status CheckAddress(std::string_view op, std::string_view argument,
                           const TensorFacts& facts, const void* data) {
  if (facts.footprint.empty()) return {};
  if (data == nullptr) {
    return Invalid(op, argument,
                   " data is null, but must be the address of its elements");
  }
  const auto excess = reinterpret_cast<uintptr_t>(data) & (facts.alignment - 1);
  if (excess == 0) return {};
  return Invalid(op, argument, " address is ", excess, " past a multiple of ",
                 facts.alignment, ", but must be aligned to its elements");
}

inline bool Overlap(const void* a, const Footprint& a_bytes, const void* b,
                    const Footprint& b_bytes) {
  if (a_bytes.empty() || b_bytes.empty()) return false;
  const auto gap = static_cast<int64_t>(reinterpret_cast<uintptr_t>(b) -
                                        reinterpret_cast<uintptr_t>(a));
  return gap < a_bytes.end - b_bytes.begin && gap > a_bytes.begin - b_bytes.end;
}

inline Status CheckAddresses(const Problem& problem, const Addresses& at) {
  const std::string_view op = problem.op;
  AXIAL_RETURN_IF_ERROR(CheckAddress(op, "input", problem.input, at.input));
  AXIAL_RETURN_IF_ERROR(CheckAddress(op, "output", problem.output, at.output));
  const Footprint& input = problem.input.footprint;
  const Footprint& output = problem.output.footprint;
  if (Overlap(at.input, input, at.output, output) &&
      !(problem.may_run_in_place && at.input == at.output)) {
    return Invalid(op, "output overlaps input, but their byte ranges must be ",
                   "apart, except for a scan with one address, element size ",
                   "and strides for both");
  }
  if (!problem.has_indices) {
    if (at.indices == nullptr) return {};
    return Invalid(op, "indices is given, but must be null for this plan");
  }
  AXIAL_RETURN_IF_ERROR(
      CheckAddress(op, "indices", problem.indices, at.indices));
  const Footprint& indices = problem.indices.footprint;
  if (Overlap(at.input, input, at.indices, indices) ||
      Overlap(at.output, output, at.indices, indices)) {
    return Invalid(op, "indices overlaps input or output, but their byte ",
                   "ranges must be apart");
  }
  return {};
}

inline int OfferedWorkers(const Context& context) {
  return context.parallel != nullptr ? context.parallel->workers() : 1;
}

inline Status CheckScratch(const Problem& problem, const Addresses& at,
                           const Context& context, size_t needed) {
  const size_t size = context.scratch != nullptr ? context.scratch_size : 0;
  if (size < needed) {
    return Invalid(problem.op, "scratch has ", size,
                   " bytes, but must have at least ", needed, " for ",
                   OfferedWorkers(context), " worker(s)");
  }
  const auto excess =
      reinterpret_cast<uintptr_t>(context.scratch) % kVectorBytes;
  if (excess != 0) {
    return Invalid(problem.op, "scratch address is ", excess,
                   " past a multiple of ", kVectorBytes,
                   ", but must be aligned to that");
  }
  const Footprint used = {0, static_cast<int64_t>(needed)};
  if (Overlap(context.scratch, used, at.input, problem.input.footprint) ||
      Overlap(context.scratch, used, at.output, problem.output.footprint) ||
      Overlap(context.scratch, used, at.indices, problem.indices.footprint)) {
    return Invalid(problem.op, "scratch overlaps a tensor, but their byte ",
                   "ranges must be apart");
  }
  return {};
}

inline Status Run(Executor executor, const Problem& problem,
                  const Addresses& at, const Context& context) {
  AXIAL_RETURN_IF_ERROR(CheckAddresses(problem, at));
  if (problem.output.footprint.empty()) return {};
  const int offered = OfferedWorkers(context);
  const size_t needed = problem.ScratchSize(offered);
  if (needed > 0) {
    AXIAL_RETURN_IF_ERROR(CheckScratch(problem, at, context, needed));
  }
  Launch(executor, problem, at, context, offered);
  return {};
}

// Runs a problem whose planning gave `prepared`, with scratch from the heap if
// it needs some and the caller gave none.
inline Status RunOnce(const Status& prepared, Executor executor,
                      const Problem& problem, const Addresses& at,
                      Context context) {
  AXIAL_RETURN_IF_ERROR(prepared);
  const size_t needed = problem.ScratchSize(OfferedWorkers(context));
  if (needed == 0 || context.scratch != nullptr) {
    return Run(executor, problem, at, context);
  }
  context.scratch = std::aligned_alloc(kVectorBytes, needed);
  context.scratch_size = needed;
  if (context.scratch == nullptr) {
    return Status(StatusCode::kResourceExhausted,
                  Concat(problem.op, ": could not allocate ", needed,
                         " bytes of scratch"));
  }
  const Status status = Run(executor, problem, at, context);
  std::free(context.scratch);
  return status;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_RUN_H_

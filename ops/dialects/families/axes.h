// An op's axes, with the rules in which the dialects differ, and inference
// where they are known only at run time.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_AXES_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_AXES_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// Which axes an input of rank 0 accepts.
enum class ScalarAxes : uint8_t { kNone, kZeroOrMinusOne, kAny };

struct AxisArgument {
  bool takes_all() const { return empty_is_all && list.empty(); }
  std::string_view name() const {
    return list.name.empty()
               ? "axis"
               : std::string_view(list.name.data(), list.name.size());
  }

  IntList list;
  // An empty list flattens a scan or an arg op, reduces every axis, squeezes
  // every 1 or reverses a transpose.
  bool empty_is_all = false;
  bool merges_repeats = false;
  ScalarAxes of_scalar = ScalarAxes::kNone;
  // Set by inference if the list and the rank are known: the list after the
  // op's rules, without negative entries.
  std::optional<Ints> resolved;
};

// The one axis of a resolved list, or kFlatten if it has none.
inline Axis OnlyAxis(const Ints& axes) {
  return axes.empty() ? kFlatten : Axis(axes.front());
}

inline void WrapAxes(Ints& axes, int rank) {
  for (int64_t& axis : axes) axis = WrapAxis(axis, rank);
}

inline Ints ListOf(AxisSet set) {
  Ints axes;
  for (int axis = 0; axis < kMaxRank; ++axis) {
    if (Contains(set, axis)) axes.push_back(axis);
  }
  return axes;
}

// Sets `set` to the axes of `input` that the values `axes` name.
inline Status CollectListed(const AxisArgument& argument, const Ints& axes,
                            const SymbolicShape& input, AxisSet& set) {
  const int rank = input.rank();
  const bool all = argument.empty_is_all && axes.empty();
  set = all ? EveryAxis(rank) : 0;
  if (!argument.merges_repeats && !all) {
    return CollectAxes("", argument.name(), axes, rank, input, set);
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    AXIAL_RETURN_IF_ERROR(
        CheckAxis("", {argument.name(), i}, axes[i], rank, input));
    set |= AxisSet{1} << WrapAxis(axes[i], rank);
  }
  return {};
}

// An op's rule for one list of numbers. It returns the output's shape, and
// rewrites the list as AxisArgument::resolved has it. FailedPrecondition means
// that the rank depends on a symbol.
using ShapeRule = absl::FunctionRef<Result<SymbolicShape>(
    const SymbolicShape& input, Ints& axes)>;

// Applies `rule`, unless the dialect lets a scalar have the axes. Then the list
// resolves to none, and the output is a scalar.
inline Status ApplyRule(const AxisArgument& argument, ShapeRule rule,
                        const SymbolicShape& input, Ints& axes,
                        MaybeShape& output) {
  output.reset();
  if (input.rank() == 0 && argument.of_scalar != ScalarAxes::kNone &&
      !axes.empty()) {
    for (const int64_t axis : axes) {
      if (argument.of_scalar == ScalarAxes::kAny) break;
      AXIAL_RETURN_IF_ERROR(CheckAxis("", {argument.name()}, axis, 1, input));
    }
    axes.clear();
    output = input;
    return {};
  }
  const Result<SymbolicShape> shape = rule(input, axes);
  if (shape.status().code() == StatusCode::kFailedPrecondition) return {};
  if (shape.ok()) output = *shape;
  return shape.status();
}

// Infers the shape for an input of known rank, and resolves the axes if they
// are known. Otherwise it tries each value that they could have, and keeps what
// the valid ones agree on. With too many to try, `output` keeps the value that
// it came with, which must hold for any axes. The axes count `added` more
// places than the input has.
inline Status InferOverAxes(AxisArgument& argument, ShapeRule rule,
                            const SymbolicShape& input, MaybeShape& output,
                            size_t added = 0) {
  if (std::optional<Ints> axes = argument.list.values()) {
    AXIAL_RETURN_IF_ERROR(ApplyRule(argument, rule, input, *axes, output));
    if (output) argument.resolved = axes;
    return {};
  }
  if (!argument.list.items) return {};
  constexpr int64_t kMaxTrials = 256;
  const std::vector<SymbolicDim>& items = *argument.list.items;
  const auto choices = std::max<int64_t>(input.size() + added, 1);
  int64_t trials = 1;
  for (const SymbolicDim& item : items) {
    if (!item.number()) trials *= choices;
    if (trials > kMaxTrials) return {};
  }
  Status first_error;
  bool found = false;
  for (int64_t trial = 0; trial < trials; ++trial) {
    Ints axes;
    int64_t digits = trial;
    for (const SymbolicDim& item : items) {
      axes.push_back(item.number().value_or(digits % choices));
      if (!item.number()) digits /= choices;
    }
    MaybeShape shape;
    const Status status = ApplyRule(argument, rule, input, axes, shape);
    if (trial == 0) first_error = status;
    if (!status.ok()) continue;
    output = found ? Either(output, shape) : shape;
    found = true;
  }
  if (found) return {};
  return Invalid("", "no run-time axes could be valid. With each at 0",
                 first_error.message().substr(first_error.message().find(':')));
}

// For an export: the axes if they are constant, and negative only if the rank
// is unknown.
inline std::optional<Ints> ConstantAxes(Draft& draft,
                                        const AxisArgument& argument) {
  std::optional<Ints> axes =
      argument.resolved ? argument.resolved : argument.list.values();
  if (!axes) return axes;
  if (argument.merges_repeats) {
    std::sort(axes->begin(), axes->end());
    axes->erase(std::unique(axes->begin(), axes->end()), axes->end());
  }
  for (const int64_t axis : *axes) {
    if (axis >= 0) continue;
    draft.Need(kNegativeAxesOpset, "negative axes when the rank is unknown");
  }
  return axes;
}

// The first axis as a 0-D int64 tensor.
inline Draft::Value AxisTensor(Draft& draft, const AxisArgument& argument) {
  return argument.resolved ? draft.Scalar(argument.resolved->front())
                           : FirstItemTensor(draft, argument.list);
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_AXES_H_

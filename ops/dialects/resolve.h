// Applies a dialect's rules for axes, then the canonical op's rule for shapes.
#ifndef AXIAL_OPS_DIALECTS_RESOLVE_H_
#define AXIAL_OPS_DIALECTS_RESOLVE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/flatten.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/squeeze.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/shape/unsqueeze.h"

namespace axial::internal::dialects {

// For one input of known rank and one list of numbers. Errors name no op, since
// NodeError supplies the node's.
class AxisResolver {
 public:
  AxisResolver(const CanonicalOp& op, const SymbolicShape& input, Ints& axes)
      : op_(op),
        input_(input),
        axes_(axes),
        rank_(input.rank()),
        all_(op.empty_is_all && axes.empty()),
        keep_(static_cast<KeepDims>(op.keep_dims)) {}

  // Returns the output's shape, and rewrites the axes as CanonicalOp::axes has
  // them. FailedPrecondition if the rank depends on a symbol.
  Result<SymbolicShape> Resolve() {
    if (rank_ == 0 && op_.scalar_axes != ScalarAxes::kNone && !axes_.empty() &&
        op_.family != Family::kUnsqueeze && op_.family != Family::kTranspose &&
        op_.family != Family::kFlatten) {
      return OfScalar();
    }
    switch (op_.family) {
      case Family::kScan:
        return Wrapped(InferScanShape(input_, axis(), op_.scan));
      case Family::kReduce:
        return Reduce();
      case Family::kArg:
        return Arg();
      case Family::kTranspose:
        for (int i = rank_ - 1; all_ && i >= 0; --i) axes_.push_back(i);
        return Wrapped(InferTransposeShape(input_, axes_));
      case Family::kUnsqueeze:
        return Unsqueeze();
      case Family::kSqueeze:
        return Squeeze();
      case Family::kFlatten:
        return Wrapped(InferFlattenShape(input_, axes_[0]));
      case Family::kMergeAxes:
        return MergeAxes();
      default:
        return input_;
    }
  }

 private:
  using Traits = DimTraits<SymbolicDim>;

  Axis axis() const { return all_ ? kFlatten : Axis(axes_[0]); }
  std::string_view name() const {
    const auto name = op_.list.name;
    return name.empty() ? "axis" : std::string_view(name.data(), name.size());
  }

  Result<SymbolicShape> Wrapped(const Result<SymbolicShape>& shape) {
    if (!shape.ok()) return shape;
    for (int64_t& axis : axes_) axis = WrapAxis(axis, rank_);
    return shape;
  }

  void SetAxes(AxisSet set) {
    axes_.clear();
    for (int axis = 0; axis < kMaxRank; ++axis) {
      if (Contains(set, axis)) axes_.push_back(axis);
    }
  }

  Status Collect(AxisSet& set) const {
    set = all_ ? EveryAxis(rank_) : 0;
    if (!op_.merges_repeats && !all_) {
      return CollectAxes("", name(), axes_, rank_, input_, set);
    }
    for (size_t i = 0; i < axes_.size(); ++i) {
      AXIAL_RETURN_IF_ERROR(
          CheckAxis("", {name(), i}, axes_[i], rank_, input_));
      set |= AxisSet{1} << WrapAxis(axes_[i], rank_);
    }
    return {};
  }

  Result<SymbolicShape> OfScalar() {
    for (const int64_t axis : axes_) {
      if (op_.scalar_axes == ScalarAxes::kAny) break;
      AXIAL_RETURN_IF_ERROR(CheckAxis("", {name()}, axis, 1, input_));
    }
    axes_.clear();
    return op_.family == Family::kMergeAxes ? SymbolicShape{1} : input_;
  }

  Result<SymbolicShape> Reduce() {
    AxisSet set = 0;
    AXIAL_RETURN_IF_ERROR(Collect(set));
    if (op_.to_end) set = EveryAxis(rank_) & ~(set - 1);
    if (op_.refuses_empty ||
        (op_.reduce == ReduceKind::kMean && IsInteger(op_.dtype))) {
      AXIAL_RETURN_IF_ERROR(CheckNotEmpty("", input_, set));
    }
    SetAxes(set);
    return InferReduceShape(input_, axes_, keep_, op_.reduce);
  }

  Result<SymbolicShape> Arg() {
    Result<SymbolicShape> one =
        Wrapped(InferArgShape(input_, axis(), keep_, op_.arg));
    if (!one.ok() || op_.top_k == 1) return one;
    const int along = static_cast<int>(axes_[0]);
    if (input_[along].number().value_or(op_.top_k) < op_.top_k) {
      return Invalid("", "top_k is ", op_.top_k,
                     ", but must be at most the axis's extent, ",
                     input_[along]);
    }
    SymbolicShape shape = *one;
    shape[along] = op_.top_k;
    return shape;
  }

  Result<SymbolicShape> Unsqueeze() {
    const bool fits = axes_.size() <= kMaxRank - input_.size();
    // Each insertion shifts the earlier ones that lie at or after it.
    for (size_t i = 0; op_.sequential && fits && i < axes_.size(); ++i) {
      const int rank = rank_ + static_cast<int>(i) + 1;
      AXIAL_RETURN_IF_ERROR(CheckAxis("", {name(), i}, axes_[i], rank, input_));
      axes_[i] = WrapAxis(axes_[i], rank);
      for (size_t j = 0; j < i; ++j) axes_[j] += axes_[j] >= axes_[i] ? 1 : 0;
    }
    AxisSet set = 0;
    AXIAL_RETURN_IF_ERROR(CollectInsertedAxes(axes_, input_, set));
    SetAxes(set);
    return InferUnsqueezeShape(input_, axes_);
  }

  Result<SymbolicShape> Squeeze() {
    AxisSet set = 0;
    AXIAL_RETURN_IF_ERROR(Collect(set));
    if (all_ || op_.squeezes_if_one) {
      SymbolicShape listed = input_;
      for (int axis = 0; axis < rank_; ++axis) {
        if (!Contains(set, axis)) listed[axis] = 0;
      }
      AXIAL_RETURN_IF_ERROR(CollectUnitAxes(listed, set));
    } else {
      // One at a time, so that an error shows the axis as it was given.
      for (size_t i = 0; i < axes_.size(); ++i) {
        const SymbolicDim& extent = input_[WrapAxis(axes_[i], rank_)];
        if (Traits::MayEqual(extent, 1)) continue;
        return Invalid("", ArgumentName{name(), i}, " is ", axes_[i],
                       ", whose extent is ", extent,
                       ", but must name an axis of extent 1");
      }
    }
    SetAxes(set);
    return InferSqueezeShape(input_, axes_);
  }

  Result<SymbolicShape> MergeAxes() {
    AXIAL_RETURN_IF_ERROR(
        CheckAxis("", {"start_axis"}, axes_[0], rank_, input_));
    AXIAL_RETURN_IF_ERROR(
        CheckAxis("", {"stop_axis"}, axes_[1], rank_, input_));
    const int start = WrapAxis(axes_[0], rank_);
    const int stop = WrapAxis(axes_[1], rank_);
    if (stop < start) {
      return Invalid("", "stop_axis is ", axes_[1],
                     ", but must not come before start_axis, ", axes_[0],
                     ", in input shape ", input_);
    }
    SymbolicShape shape;
    for (int axis = 0; axis < rank_; ++axis) {
      if (axis <= start || axis > stop) {
        shape.push_back(input_[axis]);
      } else {
        shape[start] = shape[start] * input_[axis];
      }
    }
    return Wrapped(shape);
  }

  const CanonicalOp& op_;
  const SymbolicShape& input_;
  Ints& axes_;
  const int rank_;
  const bool all_;
  const KeepDims keep_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_RESOLVE_H_

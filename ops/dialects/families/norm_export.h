// Exports the norms: as ONNX's own op where that will do, or else as a formula.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_NORM_EXPORT_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_NORM_EXPORT_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/dialects/families/formulas.h"
#include "axial/ops/dialects/families/lines.h"
#include "axial/ops/dialects/families/norm.h"
#include "axial/ops/dialects/families/requantize.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/symbolic.h"

namespace axial::internal::dialects {

inline constexpr int kLayerNormOpset = 17;
// The opset from which GroupNormalization has a scale for each channel.
inline constexpr int kGroupNormOpset = 21;
inline constexpr int kRmsNormOpset = 23;

class NormExport {
 public:
  using Value = Draft::Value;

  NormExport(const NormOp& op, Draft& draft)
      : op_(op),
        draft_(draft),
        shape_(op.input->type.shape),
        dtype_(op.dtype == DType::kFloat64
                   ? op.dtype
                   : FormulaType(op.input->type.dtype)) {}

  Draft::Values Write() {
    x_ = Read(op_.input);
    if (op_.quantization) {
      x_ = AddWithNumber(draft_, "Sub", x_,
                         op_.input->type.quantization->zero_point);
    }
    for (const Operand* term : {op_.residual, op_.residual_bias}) {
      if (term == nullptr) continue;
      x_ = Cast(Cast(Add("Add", x_, Read(term)), op_.dtype), dtype_);
    }
    extras_[NormOp::kSum] = x_;
    Value y = has_channels() ? OverChannels() : OverAxes();
    if (op_.activation)
      y = AddClip(draft_, y, op_.activation->first, op_.activation->second);
    Draft::Values results = {op_.quantization ? AddRequantization(draft_, y)
                                              : y};
    for (const NormOp::Extra extra : op_.extras) {
      if (draft_.Wants(results.size())) results.push_back(Extra(extra));
    }
    return results;
  }

 private:
  bool has_channels() const { return op_.channels != NormOp::kNoChannels; }
  bool has_groups() const { return !op_.groups.empty(); }
  float epsilon() const { return static_cast<float>(op_.epsilon); }

  Value Cast(Value x, DType dtype) { return AddCast(draft_, x, dtype); }
  Value Read(const Operand* operand) {
    return Cast(draft_.Input(*operand), dtype_);
  }
  Value Add(const char* op_type, Value a, Value b) {
    return draft_.Add(op_type, {a, b});
  }
  Value ShapeOf(Value x) { return draft_.Add(DType::kInt64, "Shape", {x}); }
  Value LacksRank() {
    return draft_.Refuse(x_, "this norm when the rank is unknown");
  }

  // Whether to write an op that ONNX has from `opset`, for the axes from
  // `first` on. Such an op computes in float32, gives NaN for 0 / 0 and may
  // refuse an empty line, so a formula is better wherever those could matter.
  bool UsesOwnOp(int opset, int first, bool has_formula) {
    if (!has_formula) {
      draft_.Need(opset, "this norm when the rank is unknown");
      return true;
    }
    if (!shape_ || draft_.opset() < opset) return false;
    return dtype_ == DType::kFloat32 && epsilon() > 0 &&
           CountOf(AxesFrom(*shape_, first)).number().value_or(0) > 0;
  }

  Value OverAxes() {
    const std::optional<Ints> given = ConstantAxes(draft_, op_.axes);
    if (!given) return draft_.Refuse(x_, "a run-time axis of a norm");
    const std::optional<Ints> axes = ListedAxes(draft_, op_.axes);
    axes_ = axes.value_or(Ints());
    const bool is_lp = op_.kind == NormOp::kL1 || op_.kind == NormOp::kL2;
    if (is_lp && axes_.size() == 1 && op_.epsilon == 0 && op_.extras.empty()) {
      return draft_.Add("LpNormalization", {x_},
                        {{"axis", axes_[0]},
                         {"p", int64_t{op_.kind == NormOp::kL1 ? 1 : 2}}});
    }
    if (is_lp) return Formula();
    const int64_t first = given->front();
    const Value y = axes ? Formula() : x_;
    const bool is_layer = op_.kind == NormOp::kLayer;
    if (op_.scale == nullptr ||
        !UsesOwnOp(is_layer ? kLayerNormOpset : kRmsNormOpset,
                   static_cast<int>(first), axes.has_value())) {
      if (!axes) return LacksRank();
      return Apply("Add", Apply("Mul", y, op_.scale), op_.bias);
    }
    const Draft::Attributes attributes = {{"axis", first},
                                          {"epsilon", epsilon()}};
    Draft::Values inputs = {x_, Parameter(op_.scale)};
    if (!is_layer) {
      return Apply("Add", draft_.Add("RMSNormalization", inputs, attributes),
                   op_.bias);
    }
    if (op_.bias != nullptr) inputs.push_back(Parameter(op_.bias));
    if (!draft_.Wants(1))
      return draft_.Add("LayerNormalization", inputs, attributes);
    const Draft::Values results =
        draft_.AddWithOutputs({dtype_, DType::kFloat32, DType::kFloat32},
                              "LayerNormalization", inputs, attributes);
    extras_[NormOp::kMean] = results[1];
    extras_[NormOp::kInverseDivisor] = results[2];
    return results[0];
  }

  Value OverChannels() {
    if (has_groups() && !op_.groups.values())
      return draft_.Refuse(x_, "a run-time number of groups");
    const bool fits = op_.channels == NormOp::kFirst && op_.scale != nullptr &&
                      op_.bias != nullptr && op_.fit == NormOp::kPerChannel &&
                      dtype_ == DType::kFloat32;
    Value y = x_;
    if (shape_) {
      if (has_groups() && (*shape_)[op_.channel_axis()] == 0)
        return draft_.Refuse(x_, "groups of no channels");
      for (int axis = 1; axis < shape_->rank(); ++axis) {
        if (axis != op_.channel_axis()) axes_.push_back(axis);
      }
      y = Apply("Add", Apply("Mul", Formula(), op_.scale), op_.bias);
    }
    // GroupNormalization is a function that reshapes, and an empty batch would
    // lose its shape there.
    const int first = has_groups() ? 0 : 1;
    if (!fits || (shape_ && axes_.empty()) ||
        !UsesOwnOp(has_groups() ? kGroupNormOpset : 1, first,
                   shape_.has_value())) {
      return shape_ ? y : LacksRank();
    }
    Draft::Attributes attributes = {{"epsilon", epsilon()}};
    if (has_groups())
      attributes.emplace_back("num_groups", op_.groups.values()->front());
    return draft_.Add(
        has_groups() ? "GroupNormalization" : "InstanceNormalization",
        {x_, Read(op_.scale), Read(op_.bias)}, attributes);
  }

  // The result before the scale and the bias. It notes the statistics.
  Value Formula() {
    Value x = x_;
    if (op_.kind == NormOp::kLayer) {
      extras_[NormOp::kMean] = Mean(x);
      x = Add("Sub", x, Spread(*extras_[NormOp::kMean]));
    }
    Value divisor = Divisor(x);
    extras_[NormOp::kDivisor] = divisor;
    extras_[NormOp::kInverseDivisor] = draft_.Add("Reciprocal", {divisor});
    if (epsilon() == 0) {
      const Value zero = Cast(draft_.Scalar(0.0F), dtype_);
      const Value positive =
          draft_.Add(DType::kBool, "Greater", {divisor, zero});
      divisor =
          Add("Add", divisor, Cast(draft_.Add("Not", {positive}), dtype_));
    }
    return Add("Div", x, Spread(divisor));
  }

  Value Divisor(Value x) {
    if (op_.kind == NormOp::kL1)
      return AddStatistic(draft_, ReduceKind::kL1, x, axes_);
    x = Add("Mul", x, x);
    x = op_.kind == NormOp::kL2
            ? AddStatistic(draft_, ReduceKind::kSum, x, axes_)
            : Mean(x);
    extras_[NormOp::kVariance] = x;
    // Max would need a later opset.
    if (op_.epsilon_is_floor)
      x = draft_.Add("Relu", {AddWithNumber(draft_, "Sub", x, op_.epsilon)});
    return draft_.Add("Sqrt", {AddWithNumber(draft_, "Add", x, op_.epsilon)});
  }

  // A group's is the mean of its channels' means, of shape [N, G, 1]. So the
  // input itself is never reshaped.
  Value Mean(Value x) {
    if (!has_channels() || !axes_.empty())
      x = AddStatistic(draft_, ReduceKind::kMean, x, axes_);
    if (!has_groups()) return x;
    const int64_t groups = op_.groups.values()->front();
    const int64_t channels =
        (*shape_)[op_.channel_axis()].number().value_or(-groups);
    const Value grouped = AddReshape(draft_, x, {0, groups, channels / groups});
    channel_shape_ = ShapeOf(x);
    grouped_zeros_ = AddWithNumber(draft_, "Mul", grouped, 0);
    return AddStatistic(draft_, ReduceKind::kMean, grouped, {2});
  }

  // Gives each channel its group's value, so that it broadcasts to the input.
  Value Spread(Value x) {
    if (!has_groups()) return x;
    return Add("Reshape", Add("Add", grouped_zeros_, x), channel_shape_);
  }

  Value Apply(const char* op_type, Value y, const Operand* parameter) {
    return parameter != nullptr ? Add(op_type, y, Parameter(parameter)) : y;
  }

  // In a shape that broadcasts to the input.
  Value Parameter(const Operand* operand) {
    const Value x = Read(operand);
    if (op_.fit == NormOp::kFlat) return Unflattened(x, operand->type.shape);
    if (op_.fit == NormOp::kPerGroup)
      return Spread(AddWithAxes(draft_, "Unsqueeze", x, {1}));
    if (op_.channels != NormOp::kFirst || axes_.empty()) return x;
    return AddWithAxes(draft_, "Unsqueeze", x, Range(1, shape_->rank() - 1));
  }

  Value Unflattened(Value x, const MaybeShape& given) {
    const int64_t first =
        shape_ ? op_.first_parameter_axis()
               : op_.parameter_axis.value_or(op_.axes.list.values()->front());
    std::optional<size_t> rank;
    if (shape_) {
      rank = shape_->rank() - first;
      if (rank == size_t{1})
        return given && given->rank() == 1 ? x : AddReshape(draft_, x, {-1});
      const SymbolicShape line = AxesFrom(*shape_, static_cast<int>(first));
      if (CountOf(line).number().value_or(0) > 0) {
        Ints extents;
        for (const SymbolicDim& dim : line) extents.push_back(*dim.number());
        return AddReshape(draft_, x, extents);
      }
    }
    const Ints starts = {first};
    const Ints ends = {INT32_MAX};
    const Value extents =
        draft_.opset() < 10
            ? draft_.Add("Slice", {ShapeOf(x_)},
                         {{"starts", starts}, {"ends", ends}})
            : draft_.Add("Slice", {ShapeOf(x_), draft_.Vector(starts),
                                   draft_.Vector(ends)});
    return AddLiteralReshape(draft_, x, true, extents, rank);
  }

  Value Extra(NormOp::Extra extra) {
    if (!extras_[extra]) return LacksRank();
    const Value x = *extras_[extra];
    if (extra == NormOp::kSum || op_.statistic_form == NormOp::kKept) return x;
    if (op_.statistic_form == NormOp::kVector)
      return AddReshape(draft_, x, {-1});
    if (has_groups()) return AddWithAxes(draft_, "Squeeze", x, {2});
    return axes_.empty() ? LacksRank()
                         : AddWithAxes(draft_, "Squeeze", x, axes_);
  }

  const NormOp& op_;
  Draft& draft_;
  const MaybeShape& shape_;
  const DType dtype_;
  Value x_;
  Ints axes_;  // A line's, or with channels the others after the batch.
  Value channel_shape_;
  Value grouped_zeros_;  // [N, G, C / G]
  std::optional<Value> extras_[NormOp::kSum + 1];
};

inline Draft::Values ExportOp(const NormOp& op, Draft& draft) {
  return NormExport(op, draft).Write();
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_NORM_EXPORT_H_

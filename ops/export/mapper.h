// Writes a canonical op as ONNX nodes, for any opset from its minimum on.
#ifndef AXIAL_OPS_EXPORT_MAPPER_H_
#define AXIAL_OPS_EXPORT_MAPPER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/infer.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/integers.h"

namespace axial::internal::dialects {

// After a refusal the methods return their input, and the draft is dropped.
class Mapper {
 public:
  using Value = Draft::Value;

  Mapper(const CanonicalOp& op, Draft& draft)
      : op_(op), draft_(draft), shape_(op.input->type.shape) {}

  // `declared` is the dtype that the source model gives the output.
  Value Map(std::optional<DType> declared) {
    Value x = draft_.Input(*op_.input);
    if (!HasOnnxType(x.dtype)) {
      return Refuse(x, "an opaque dtype, whose ONNX type is unknown");
    }
    draft_.Need(OpsetOfType(x.dtype), Text(x.dtype));
    // Casting afterwards would let a sum overflow in the narrower type.
    const bool accumulates =
        op_.family == Family::kScan ||
        (op_.family == Family::kReduce && !op_.quantization &&
         op_.coefficient == 1 &&
         (op_.reduce == ReduceKind::kSum || op_.reduce == ReduceKind::kProd));
    const DType first = accumulates ? declared.value_or(op_.dtype) : op_.dtype;
    x = AddCast(draft_, x, first, CastAttributes(first, op_.cast.float8));
    x = MovesAsFloat32(op_, draft_.opset()) ? ComputeAsFloat32(x) : Compute(x);
    if (op_.scalar_as_vector) {
      const MaybeShape& output = op_.outputs[0].shape;
      if (!output) return Refuse(x, "a scalar as [1] when the rank is unknown");
      if (output->rank() == 1) x = Reshape(x, {-1});
    }
    if (!accumulates) x = Cast(x, op_.outputs[0].dtype);
    return Cast(x, declared.value_or(op_.outputs[0].dtype));
  }

 private:
  static constexpr int kFlattenAnyTypeOpset = 9;

  static Ints Range(int64_t begin, int64_t end) {
    Ints range(end - begin);
    std::iota(range.begin(), range.end(), begin);
    return range;
  }

  bool is_scalar() const { return shape_ && shape_->rank() == 0; }
  bool may_be_empty() const {
    return !op_.input->type.concrete_shape() || HasZero(*shape_);
  }

  Value Refuse(Value x, absl::string_view what) {
    draft_.Refuse(what);
    return x;
  }

  Value Compute(Value x) {
    switch (op_.family) {
      case Family::kScan:
        return Scan(x);
      case Family::kReduce:
        return op_.rescales() ? Rescale(x) : Reduce(x);
      case Family::kArg:
        return Arg(x);
      case Family::kTranspose:
        return Transpose(x);
      case Family::kUnsqueeze:
        return Unsqueeze(x);
      case Family::kSqueeze:
        return Squeeze(x);
      case Family::kReshape:
        return Reshape(x);
      case Family::kFlatten:
        return Flatten(x);
      case Family::kMergeAxes:
        return MergeAxes(x);
      default:
        return x;
    }
  }

  Value ComputeAsFloat32(Value x) {
    Draft::Attributes attributes;
    // Saturation would make an infinity finite.
    if (IsFloat8(x.dtype)) attributes.emplace_back("saturate", int64_t{0});
    return AddCast(draft_, Compute(Cast(x, DType::kFloat32)), x.dtype,
                   attributes);
  }

  Value Cast(Value x, DType dtype) { return AddCast(draft_, x, dtype); }

  // Returns `x` in the dtype that carries it through ONNX's op for `op`.
  Value Typed(Value x, const CanonicalOp& op, absl::string_view op_type) {
    const std::string reason = absl::StrCat(op_type, " of ", Text(x.dtype));
    if (x.dtype == DType::kUInt64 && Selects(op)) x = FlipTopBit(draft_, x);
    x = Cast(x, CarrierType(op, x.dtype, draft_.opset()));
    draft_.Need(FirstOpset(op, x.dtype), reason);
    return x;
  }
  // Undoes Typed for elements that an op has selected.
  Value Untyped(Value x, DType dtype) {
    x = Cast(x, dtype);
    return dtype == DType::kUInt64 ? FlipTopBit(draft_, x) : x;
  }

  // Negative only if the rank is unknown.
  std::optional<Ints> ConstantAxes() {
    std::optional<Ints> axes = op_.axes ? op_.axes : op_.list.values();
    if (!axes) return axes;
    if (op_.merges_repeats) {
      std::sort(axes->begin(), axes->end());
      axes->erase(std::unique(axes->begin(), axes->end()), axes->end());
    }
    for (const int64_t axis : *axes) {
      if (axis >= 0) continue;
      draft_.Need(kNegativeAxesOpset, "negative axes when the rank is unknown");
    }
    return axes;
  }

  // The list as a 1-D int64 tensor.
  Value ListTensor() {
    if (const std::optional<Ints> values = op_.list.values()) {
      return draft_.Vector(*values);
    }
    std::vector<Value> parts;
    bool reshaped = false;
    for (const Operand* source : op_.list.sources) {
      IntList part;
      if (source->elements && source->data == nullptr) {
        part.items = source->elements;
      }
      if (!part.empty() && part.values()) {
        parts.push_back(draft_.Vector(*part.values()));
        continue;
      }
      const Value tensor = Cast(draft_.Input(*source), DType::kInt64);
      const MaybeShape& shape = source->type.shape;
      reshaped = !shape || shape->rank() != 1;
      parts.push_back(reshaped ? Reshape(tensor, {-1}) : tensor);
    }
    // ONNX Runtime fuses a Reshape with an Unsqueeze or a Squeeze that reads
    // it, even as axes, and then cannot load the model. Concat parts the two.
    if (parts.size() == 1 && !reshaped) return parts[0];
    return draft_.Add("Concat", parts, {{"axis", int64_t{0}}});
  }

  // The list's first item as a 0-D int64 tensor.
  Value AxisTensor() {
    const std::optional<Ints> axes = op_.axes ? op_.axes : op_.list.values();
    if (axes) return draft_.Scalar(axes->front());
    const Operand& source = *op_.list.sources[0];
    if (source.type.shape && source.type.shape->rank() == 0) {
      return Cast(draft_.Input(source), DType::kInt64);
    }
    return draft_.Add("Gather", {ListTensor(), draft_.Scalar(int64_t{0})});
  }

  // A node whose axes are an attribute, and from `input_opset` an input.
  Value WithAxes(absl::string_view op_type, Value x, const Ints& axes,
                 int input_opset = kSqueezeAxesInputOpset,
                 Draft::Attributes attributes = {}) {
    if (draft_.opset() >= input_opset) {
      return draft_.Add(op_type, {x, draft_.Vector(axes)}, attributes);
    }
    attributes.emplace_back("axes", axes);
    return draft_.Add(op_type, {x}, attributes);
  }

  // A 0 in `target` copies an extent.
  Value Reshape(Value x, const Ints& target) {
    return draft_.Add("Reshape", {x, draft_.Vector(target)});
  }
  // A 0 in `target` is an extent. `rank` is the target's length, if known.
  Value LiteralReshape(Value x, Value target, std::optional<size_t> rank) {
    if (draft_.opset() >= kAllowZeroOpset) {
      return draft_.Add("Reshape", {x, target}, {{"allowzero", int64_t{1}}});
    }
    if (!may_be_empty()) return draft_.Add("Reshape", {x, target});
    // The older Reshape copies an extent for a 0, so it is given a 0 to copy.
    const DType dtype = x.dtype;
    if (dtype == DType::kBFloat16) x = Cast(x, DType::kFloat32);
    const Value repeats = Cast(Cast(target, DType::kBool), DType::kInt64);
    if (rank) {
      Ints column(*rank, 1);
      column[0] = -1;
      x = draft_.Add("Tile", {Reshape(x, column), repeats});
    } else {
      draft_.Need(8, "a Reshape to an unknown rank, with literal zeros");
      x = draft_.Add("Expand", {Reshape(x, {-1}), repeats});
    }
    return Cast(draft_.Add("Reshape", {x, target}), dtype);
  }

  Value Scan(Value x) {
    const absl::string_view op_type = Text(OpName(op_.scan));
    if (op_.scan > ScanKind::kProd) return Refuse(x, op_type);
    x = Typed(x, op_, op_type);
    if (is_scalar()) {
      x = WithAxes("Unsqueeze", x, {0});
    } else if (op_.takes_all()) {
      x = Reshape(x, {-1});
    }
    const Value axis = is_scalar() || op_.takes_all()
                           ? draft_.Scalar(int64_t{0})
                           : AxisTensor();
    x = draft_.Add(op_type, {x, axis},
                   {{"exclusive", int64_t{op_.exclusive}},
                    {"reverse", int64_t{op_.reverse}}});
    return is_scalar() && !op_.takes_all() ? WithAxes("Squeeze", x, {0}) : x;
  }

  Value Reduce(Value x) {
    CanonicalOp as = op_;
    if (IsLogical(op_.reduce)) {
      as.reduce =
          op_.reduce == ReduceKind::kAll ? ReduceKind::kMin : ReduceKind::kMax;
      x = Cast(x, DType::kBool);
    }
    if (op_.logs_in_float64()) x = Cast(x, DType::kFloat64);
    // ONNX Runtime refuses to reduce an empty bool tensor.
    if (x.dtype == DType::kBool &&
        (may_be_empty() || draft_.opset() < FirstOpset(as, x.dtype))) {
      // A Cast back would turn the maximum of no elements into true.
      x = ReduceAs(Cast(x, DType::kFloat32), as);
      return draft_.Add(DType::kBool, "Greater", {x, draft_.Scalar(0.0F)});
    }
    x = ReduceAs(x, as);
    if (op_.coefficient == 1) return x;
    return draft_.Add("Mul", {x, draft_.Scalar(op_.coefficient)});
  }

  Value ReduceAs(Value x, CanonicalOp as) {
    if (Selects(as)) return MaxOrMin(x, as);
    const DType dtype = x.dtype;
    if (IsInteger(dtype) && CarrierType(as, dtype, draft_.opset()) != dtype) {
      if (as.reduce == ReduceKind::kL2) {
        return Saturate(draft_, ReduceNode(Cast(x, DType::kFloat64), as.reduce),
                        dtype);
      }
      if (as.reduce == ReduceKind::kSumSquare && SizeOf(dtype) >= 4) {
        // These squares must wrap, or float64 would round them.
        x = draft_.Add("Mul", {x, x});
        as.reduce = ReduceKind::kSum;
      }
      if (dtype == DType::kUInt64) {
        return SumByDigits(
            draft_, x, as.reduce == ReduceKind::kMean,
            [&](Value part) { return ReduceNode(part, ReduceKind::kSum); });
      }
    }
    return ReduceNode(Typed(x, as, Text(OpName(as.reduce))), as.reduce);
  }

  Value MaxOrMin(Value x, const CanonicalOp& as) {
    const DType dtype = x.dtype;
    x = Typed(x, as, Text(OpName(as.reduce)));
    if (x.dtype == dtype || !IsSigned(dtype) || !may_be_empty()) {
      return Untyped(ReduceNode(x, as.reduce), dtype);
    }
    // The low bits of int32's identities are those of the unsigned types, so
    // the elements are shifted to that range. Either sign shifts them back, and
    // this one cannot overflow.
    const Value half = draft_.Scalar(static_cast<int32_t>(-Lowest(dtype)));
    x = ReduceNode(draft_.Add("Add", {x, half}), as.reduce);
    return draft_.Add(as.reduce == ReduceKind::kMax ? "Add" : "Sub", {x, half});
  }

  // Reduces the op's axes of `x`, in the dtype that `x` has.
  Value ReduceNode(Value x, ReduceKind kind) {
    const absl::string_view op_type = Text(OpName(kind));
    const int input_opset = AxesInputOpset(kind);
    Draft::Attributes keep = {{"keepdims", int64_t{op_.keep_dims}}};
    if (is_scalar() || (op_.list.empty() && !op_.empty_is_all)) {
      // Each element alone, which still squares it, say.
      return WithAxes(op_type, WithAxes("Unsqueeze", x, {0}), {0}, input_opset,
                      {{"keepdims", int64_t{0}}});
    }
    if (op_.to_end && !shape_) {
      return Refuse(x, "reduce_to_end when the rank is unknown");
    }
    if (op_.takes_all()) return draft_.Add(op_type, {x}, keep);
    if (const std::optional<Ints> axes = ConstantAxes()) {
      return WithAxes(op_type, x, *axes, input_opset, keep);
    }
    draft_.Need(input_opset, absl::StrCat("run-time axes of ", op_type));
    keep.emplace_back("noop_with_empty_axes", int64_t{!op_.empty_is_all});
    return draft_.Add(op_type, {x, op_.to_end ? AxesToEnd() : ListTensor()},
                      keep);
  }

  Value AxesToEnd() {
    const Value rank = draft_.Scalar(int64_t{shape_->rank()});
    const Value first = draft_.Add("Mod", {AxisTensor(), rank});
    return draft_.Add("Range", {first, rank, draft_.Scalar(int64_t{1})});
  }

  // A quantised Sum or Mean, in the steps that execution takes.
  Value Rescale(Value x) {
    draft_.Need(11, "Round, which a quantised result needs");
    const DType dtype = x.dtype;
    const auto with = [&](const char* op_type, double operand) {
      x = draft_.Add(op_type, {x, draft_.Scalar(operand)});
    };
    x = Cast(x, DType::kFloat64);
    with("Sub", op_.input->type.quantization->zero_point);
    x = ReduceAs(x, op_);
    with("Mul", op_.rescale_factor());
    x = draft_.Add("Round", {x});
    with("Add", op_.quantization->zero_point);
    with("Max", static_cast<double>(Lowest(dtype)));
    with("Min", static_cast<double>(Highest(dtype)));
    return x;
  }

  Value Arg(Value x) {
    const absl::string_view op_type = Text(OpName(op_.arg));
    x = Typed(x, op_, op_type);
    const bool flat = is_scalar() || op_.takes_all();
    const std::optional<Ints> axes = flat ? Ints{0} : ConstantAxes();
    if (!axes) return Refuse(x, "a run-time axis of an arg op");
    if (op_.top_k > 1) return TopK(x, axes->front());
    if (flat && op_.keep_dims && !shape_) {
      return Refuse(x, "flatten with keepdims when the rank is unknown");
    }
    Draft::Attributes attributes = {
        {"axis", axes->front()}, {"keepdims", int64_t{op_.keep_dims && !flat}}};
    if (op_.last) {
      draft_.Need(kSelectLastOpset, "select_last_index");
      attributes.emplace_back("select_last_index", int64_t{1});
    }
    x = draft_.Add(DType::kInt64, op_type, {flat ? Reshape(x, {-1}) : x},
                   attributes);
    if (!flat || !op_.keep_dims || is_scalar()) return x;
    return Reshape(x, Ints(shape_->size(), 1));
  }

  Value TopK(Value x, int64_t axis) {
    draft_.Need(11, "TopK");
    const bool indices = op_.index_dtype.has_value();
    x = draft_.Add(
        indices ? DType::kInt64 : x.dtype, "TopK",
        {x, draft_.Vector({op_.top_k})},
        {{"axis", axis}, {"largest", int64_t{op_.arg == ArgKind::kMax}}},
        indices ? 1 : 0, 2);
    return indices ? x : Untyped(x, op_.dtype);
  }

  Value Transpose(Value x) {
    if (op_.conjugate) return Refuse(x, "a conjugate");
    if (is_scalar() || (op_.axes && op_.axes->empty())) return x;
    if (op_.axes) return draft_.Add("Transpose", {x}, {{"perm", *op_.axes}});
    if (op_.takes_all()) return draft_.Add("Transpose", {x});
    return Refuse(x, "a run-time perm");
  }

  Value Unsqueeze(Value x) {
    if (op_.list.empty()) return x;
    const bool one_by_one = op_.sequential && !op_.axes;
    if (const std::optional<Ints> axes = ConstantAxes()) {
      if (!one_by_one) return WithAxes("Unsqueeze", x, *axes);
      for (const int64_t axis : *axes) x = WithAxes("Unsqueeze", x, {axis});
      return x;
    }
    draft_.Need(kSqueezeAxesInputOpset, "run-time axes of Unsqueeze");
    if (one_by_one && !op_.list.items) {
      return Refuse(x, "an unknown number of sequential axes");
    }
    const Value axes = ListTensor();
    if (!one_by_one || op_.list.items->size() == 1) {
      return draft_.Add("Unsqueeze", {x, axes});
    }
    for (const int64_t i : Range(0, op_.list.items->size())) {
      x = draft_.Add("Unsqueeze",
                     {x, draft_.Add("Gather", {axes, draft_.Vector({i})})});
    }
    return x;
  }

  Value Squeeze(Value x) {
    if (is_scalar()) return x;
    if (op_.axes) {
      return op_.axes->empty() ? x : WithAxes("Squeeze", x, *op_.axes);
    }
    if (op_.list.empty()) {
      return op_.empty_is_all ? draft_.Add("Squeeze", {x}) : x;
    }
    if (!op_.list.items && op_.empty_is_all) {
      return Refuse(x, "run-time axes that drop every 1 if there are none");
    }
    if (op_.squeezes_if_one) {
      const std::optional<Ints> axes = op_.list.values();
      return axes && shape_ ? SqueezeIfOne(x, *axes) : SqueezeAnyIfOne(x);
    }
    if (const std::optional<Ints> axes = ConstantAxes()) {
      return WithAxes("Squeeze", x, *axes);
    }
    draft_.Need(kSqueezeAxesInputOpset, "run-time axes of Squeeze");
    return draft_.Add("Squeeze", {x, ListTensor()});
  }

  // For known axes, of which some have an unknown extent.
  Value SqueezeIfOne(Value x, const Ints& axes) {
    const int rank = shape_->rank();
    Ints drops(rank, -1);  // The extent at which each axis is dropped.
    for (const int64_t axis : axes) drops[WrapAxis(axis, rank)] = 1;
    SymbolicShape expected;
    // The places to which an extent of 0 could move.
    std::set<int64_t> places;
    for (int axis = 0; axis < rank; ++axis) {
      const SymbolicDim& extent = (*shape_)[axis];
      if (extent.number().value_or(0) == 0) {
        for (const int64_t place : Range(expected.rank(), axis)) {
          places.insert(place);
        }
      }
      if (drops[axis] != 1 || !DimTraits<SymbolicDim>::MayEqual(extent, 1)) {
        expected.push_back(extent);
      }
    }
    draft_.Expect(expected);
    const absl::string_view reason = "a squeeze of an unknown extent";
    draft_.Need(places.empty() ? 9 : 10, reason);
    const Value shape = draft_.Add(DType::kInt64, "Shape", {x});
    const Value kept =
        Cast(draft_.Add("Sub", {shape, draft_.Vector(drops)}), DType::kBool);
    const Value target = draft_.Add("Compress", {shape, kept});
    if (draft_.opset() >= kAllowZeroOpset) {
      return LiteralReshape(x, target, std::nullopt);
    }
    if (!places.empty()) {
      // Gives Reshape a 0 to copy at each place. A size that is not 0 is at
      // least every extent, and so cuts nothing.
      Value ends = draft_.Add("ReduceProd", {shape});
      if (places.size() > 1) {
        ends = draft_.Add("Mul", {ends, draft_.Vector(Ints(places.size(), 1))});
      }
      x = draft_.Add("Slice",
                     {x, draft_.Vector(Ints(places.size(), 0)), ends,
                      draft_.Vector(Ints(places.begin(), places.end()))});
    }
    return draft_.Add("Reshape", {x, target});
  }

  // Marks each listed extent of 1 as -1 in the shape, then drops the marks.
  Value SqueezeAnyIfOne(Value x) {
    draft_.Need(11, "a squeeze whose axes or rank are unknown");
    const Value axes = ListTensor();
    const Value shape = draft_.Add(DType::kInt64, "Shape", {x});
    const Value listed = draft_.Add("Gather", {shape, axes});
    const Value mark = draft_.Scalar(int64_t{-1});
    const Value is_one =
        draft_.Add(DType::kBool, "Equal", {listed, draft_.Scalar(int64_t{1})});
    const Value marks =
        draft_.Add(DType::kInt64, "Where", {is_one, mark, listed});
    const Value marked = draft_.Add("ScatterElements", {shape, axes, marks});
    const Value kept = draft_.Add(DType::kBool, "Greater", {marked, mark});
    return LiteralReshape(x, draft_.Add("Compress", {marked, kept}),
                          std::nullopt);
  }

  Value Reshape(Value x) {
    const std::optional<Ints> target = op_.list.values();
    const bool may_hold_zero =
        !target || std::count(target->begin(), target->end(), 0) > 0;
    if (may_hold_zero && !CopiesZeros(op_)) {
      std::optional<size_t> rank;
      if (op_.list.items) rank = op_.list.items->size();
      return LiteralReshape(x, ListTensor(), rank);
    }
    return draft_.Add("Reshape", {x, ListTensor()});
  }

  bool can_flatten(Value x) const {
    return IsFloat(x.dtype) || draft_.opset() >= kFlattenAnyTypeOpset;
  }

  Value Flatten(Value x) {
    const int64_t axis = ConstantAxes()->front();
    if (!can_flatten(x)) {
      if (shape_) return Regroup(x, {0, axis, shape_->rank()});
      draft_.Need(kFlattenAnyTypeOpset,
                  absl::StrCat("Flatten of ", Text(x.dtype)));
    }
    return draft_.Add("Flatten", {x}, {{"axis", axis}});
  }

  Value MergeAxes(Value x) {
    const MaybeShape& output = op_.outputs[0].shape;
    if (!output) return Refuse(x, "merged axes when the rank is unknown");
    if (output->rank() == 1) return Reshape(x, {-1});
    const int64_t start = (*op_.axes)[0];
    const int64_t stop = (*op_.axes)[1];
    if (start == stop) return x;
    Ints bounds = Range(0, shape_->rank() + 1);
    bounds.erase(bounds.begin() + start + 1, bounds.begin() + stop + 1);
    return Regroup(x, bounds);
  }

  // Merges the axes from bounds[i] up to bounds[i + 1] into the output's axis
  // i.
  Value Regroup(Value x, const Ints& bounds) {
    const SymbolicShape& output = *op_.outputs[0].shape;
    const auto is_alone = [&](int i) { return bounds[i + 1] == bounds[i] + 1; };
    // An extent that stays in place is copied, and another may be inferred
    // unless a second could be 0.
    Ints target;
    int open = 0;
    bool inferred = false;
    for (int i = 0; i < output.rank(); ++i) {
      const int64_t extent = output[i].number().value_or(0);
      const bool stays = bounds[i] == i && is_alone(i);
      open += extent == 0 ? 1 : 0;
      inferred |= extent == 0 && !stays;
      target.push_back(stays ? 0 : extent == 0 ? -1 : extent);
    }
    if (!inferred || open == 1) return Reshape(x, target);
    if (output.rank() == 2 && can_flatten(x)) {
      return draft_.Add("Flatten", {x}, {{"axis", bounds[1]}});
    }
    const Value shape = draft_.Add(DType::kInt64, "Shape", {x});
    std::vector<Value> parts;
    for (int i = 0, end = 1; i < output.rank(); i = end++) {
      while (is_alone(i) && end < output.rank() && is_alone(end)) ++end;
      const Value extents = draft_.Add(
          "Gather", {shape, draft_.Vector(Range(bounds[i], bounds[end]))});
      parts.push_back(is_alone(i) ? extents
                                  : draft_.Add("ReduceProd", {extents}));
    }
    return LiteralReshape(
        x, draft_.Add("Concat", parts, {{"axis", int64_t{0}}}), output.size());
  }

  const CanonicalOp& op_;
  Draft& draft_;
  const MaybeShape& shape_;
};

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_EXPORT_MAPPER_H_

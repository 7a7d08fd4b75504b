// The reductions.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_H_

#include <cstdint>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/errors.h"
#include "axial/ops/dialects/families/axes.h"
#include "axial/ops/dialects/families/cast.h"
#include "axial/ops/dialects/families/collapse.h"
#include "axial/ops/dialects/families/quantization.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/dialects/onnx_schema.h"
#include "axial/ops/export/carriers.h"
#include "axial/ops/export/casts.h"
#include "axial/ops/export/draft.h"
#include "axial/ops/export/integers.h"
#include "axial/ops/export/shapes.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

struct ReduceOp : Collapse {
  ReduceOp(const Operand* operand, ReduceKind kind)
      : kind(kind), dtype(operand->type.dtype) {
    input = operand;
  }

  // Whether a quantised result needs arithmetic.
  bool rescales() const {
    return quantization &&
           (kind == ReduceKind::kSum || kind == ReduceKind::kMean);
  }
  // What an input step is worth in output steps.
  double rescale_factor() const {
    return double{input->type.quantization->scale} / quantization->scale;
  }
  // Whether it is a log reduction of integers, which computes in float64.
  bool logs_in_float64() const {
    return integer_logs && IsInteger(dtype) &&
           (kind == ReduceKind::kLogSum || kind == ReduceKind::kLogSumExp);
  }

  ReduceKind kind;
  // The input is cast to this first.
  DType dtype;
  CastRules cast;
  bool to_end = false;         // Reduces from its one axis to the last.
  bool refuses_empty = false;  // A reduced extent of 0 is an error.
  bool integer_logs = false;   // The log reductions take integers.
  float coefficient = 1;       // Multiplies a float32 result.
  // Of the output, if the input is quantised.
  std::optional<Quantization> quantization;
};

inline Result<SymbolicShape> ResolveReduction(const ReduceOp& op,
                                              const SymbolicShape& input,
                                              Ints& axes) {
  AxisSet set = 0;
  AXIAL_RETURN_IF_ERROR(CollectListed(op.axes, axes, input, set));
  if (op.to_end) set = EveryAxis(input.rank()) & ~(set - 1);
  if (op.refuses_empty ||
      (op.kind == ReduceKind::kMean && IsInteger(op.dtype))) {
    AXIAL_RETURN_IF_ERROR(CheckNotEmpty("", input, set));
  }
  axes = ListOf(set);
  return InferReduceShape(input, axes, op.keep(), op.kind);
}

inline Status InferOp(ReduceOp& op, OutputTypes& outputs) {
  const MaybeShape& input = op.input->type.shape;
  AXIAL_RETURN_IF_ERROR(
      CheckFirstCast(op.input->type.dtype, op.dtype, op.cast));
  const DType dtype = InferReduceDType(op.kind, op.dtype);
  if (!op.logs_in_float64()) {
    AXIAL_RETURN_IF_ERROR(CheckReduceDTypes(op.kind, op.dtype, dtype));
  }
  MaybeShape shape;
  if (input) {
    if (op.keep_dims) {
      shape = Either(input, Repeated(input->size(), 1));
    } else if (input->rank() <= (op.axes.empty_is_all ? 1 : 0)) {
      shape.emplace();
    }
    const auto rule = [&](const SymbolicShape& extents, Ints& axes) {
      return ResolveReduction(op, extents, axes);
    };
    AXIAL_RETURN_IF_ERROR(InferOverAxes(op.axes, rule, *input, shape));
  } else if (!op.keep_dims &&
             (op.axes.takes_all() ||
              (op.to_end && op.axes.list.values() == Ints{0}))) {
    shape.emplace();
  }
  outputs.push_back(CollapsedType(op, dtype, shape));
  outputs[0].quantization = op.quantization;
  return {};
}

constexpr bool IsExtremum(ReduceKind kind) {
  return kind == ReduceKind::kMax || kind == ReduceKind::kMin;
}

// From this opset the axes of ONNX's op for `kind` are an input.
constexpr int AxesInputOpset(ReduceKind kind) {
  return kind == ReduceKind::kSum ? 13 : 18;
}

// Of ONNX's op for `kind`.
constexpr int ReduceOpset(ReduceKind kind, DType dtype) {
  if (IsArithmetic(dtype)) return OpsetOfType(dtype);
  if (!IsExtremum(kind)) return kNever;
  if (dtype == DType::kBool) return 20;
  return IsInteger(dtype) && SizeOf(dtype) == 1 ? 12 : kNever;
}

class ReduceExport {
 public:
  using Value = Draft::Value;

  ReduceExport(const ReduceOp& op, Draft& draft) : op_(op), draft_(draft) {}

  Value Write() {
    // Casting afterwards would let a sum overflow in the narrower type.
    const bool accumulates =
        !op_.quantization && op_.coefficient == 1 &&
        (op_.kind == ReduceKind::kSum || op_.kind == ReduceKind::kProd);
    Value x = Cast(draft_.Input(*op_.input),
                   accumulates ? draft_.declared(0) : op_.dtype);
    x = AsInferred(draft_, op_, op_.rescales() ? Rescale(x) : Reduce(x));
    return accumulates ? x : Cast(x, draft_.output(0).dtype);
  }

 private:
  Value Cast(Value x, DType dtype) { return AddCast(draft_, x, dtype); }

  Value Reduce(Value x) {
    ReduceKind kind = op_.kind;
    if (IsLogical(kind)) {
      kind = kind == ReduceKind::kAll ? ReduceKind::kMin : ReduceKind::kMax;
      x = Cast(x, DType::kBool);
    }
    if (op_.logs_in_float64()) x = Cast(x, DType::kFloat64);
    // ONNX Runtime refuses to reduce an empty bool tensor.
    if (x.dtype == DType::kBool &&
        (MayBeEmpty(*op_.input) ||
         draft_.opset() < ReduceOpset(kind, x.dtype))) {
      // A Cast back would turn the maximum of no elements into true.
      x = ReduceAs(Cast(x, DType::kFloat32), kind);
      return draft_.Add(DType::kBool, "Greater", {x, draft_.Scalar(0.0F)});
    }
    x = ReduceAs(x, kind);
    if (op_.coefficient == 1) return x;
    return draft_.Add("Mul", {x, draft_.Scalar(op_.coefficient)});
  }

  Value ReduceAs(Value x, ReduceKind kind) {
    if (IsExtremum(kind)) return MaxOrMin(x, kind);
    const DType dtype = x.dtype;
    // ONNX Runtime's reductions saturate, and are exact only up to 2^53. So no
    // type gives every product of uint64, which is left for another runtime.
    const DType carrier = dtype == DType::kUInt64 && kind == ReduceKind::kProd
                              ? dtype
                              : DType::kInt64;
    if (IsInteger(dtype) && dtype != DType::kInt32 && dtype != carrier) {
      if (kind == ReduceKind::kL2) {
        return Saturate(draft_, ReduceNode(Cast(x, DType::kFloat64), kind),
                        dtype);
      }
      if (kind == ReduceKind::kSumSquare && SizeOf(dtype) >= 4) {
        // These squares must wrap, or float64 would round them.
        x = draft_.Add("Mul", {x, x});
        kind = ReduceKind::kSum;
      }
      if (dtype == DType::kUInt64) {
        return SumByDigits(
            draft_, x, kind == ReduceKind::kMean,
            [&](Value part) { return ReduceNode(part, ReduceKind::kSum); });
      }
    }
    const auto first = [&](DType type) { return ReduceOpset(kind, type); };
    return ReduceNode(Carry(draft_, x, Text(OpName(kind)), first, carrier),
                      kind);
  }

  Value MaxOrMin(Value x, ReduceKind kind) {
    const DType dtype = x.dtype;
    x = CarryInOrder(draft_, x, Text(OpName(kind)),
                     [&](DType type) { return ReduceOpset(kind, type); });
    if (x.dtype == dtype || !IsSigned(dtype) || !MayBeEmpty(*op_.input)) {
      return Restore(draft_, ReduceNode(x, kind), dtype);
    }
    // The low bits of int32's identities are those of the unsigned types, so
    // the elements are shifted to that range. Either sign shifts them back, and
    // this one cannot overflow.
    const Value half = draft_.Scalar(static_cast<int32_t>(-Lowest(dtype)));
    x = ReduceNode(draft_.Add("Add", {x, half}), kind);
    return draft_.Add(kind == ReduceKind::kMax ? "Add" : "Sub", {x, half});
  }

  // Reduces the op's axes of `x`, in the dtype that `x` has.
  Value ReduceNode(Value x, ReduceKind kind) {
    const AxisArgument& axes = op_.axes;
    const absl::string_view op_type = Text(OpName(kind));
    const int input_opset = AxesInputOpset(kind);
    Draft::Attributes keep = {{"keepdims", int64_t{op_.keep_dims}}};
    if (IsScalar(*op_.input) || (axes.list.empty() && !axes.empty_is_all)) {
      // Each element alone, which still squares it, say.
      return AddWithAxes(draft_, op_type,
                         AddWithAxes(draft_, "Unsqueeze", x, {0}), {0},
                         input_opset, {{"keepdims", int64_t{0}}});
    }
    if (op_.to_end && !op_.input->type.shape) {
      return draft_.Refuse(x, "reduce_to_end when the rank is unknown");
    }
    if (axes.takes_all()) return draft_.Add(op_type, {x}, keep);
    if (const std::optional<Ints> values = ConstantAxes(draft_, axes)) {
      return AddWithAxes(draft_, op_type, x, *values, input_opset, keep);
    }
    draft_.Need(input_opset, absl::StrCat("run-time axes of ", op_type));
    keep.emplace_back("noop_with_empty_axes", int64_t{!axes.empty_is_all});
    return draft_.Add(
        op_type, {x, op_.to_end ? AxesToEnd() : ListTensor(draft_, axes.list)},
        keep);
  }

  Value AxesToEnd() {
    const Value rank = draft_.Scalar(int64_t{op_.input->type.shape->rank()});
    const Value first = draft_.Add("Mod", {AxisTensor(draft_, op_.axes), rank});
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
    x = ReduceAs(x, op_.kind);
    with("Mul", op_.rescale_factor());
    x = draft_.Add("Round", {x});
    with("Add", op_.quantization->zero_point);
    with("Max", static_cast<double>(Lowest(dtype)));
    with("Min", static_cast<double>(Highest(dtype)));
    return x;
  }

  const ReduceOp& op_;
  Draft& draft_;
};

inline Draft::Values ExportOp(const ReduceOp& op, Draft& draft) {
  return {ReduceExport(op, draft).Write()};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_REDUCE_H_

// Infers a canonical op's outputs from as much as is known, and never guesses.
#ifndef AXIAL_OPS_DIALECTS_INFER_H_
#define AXIAL_OPS_DIALECTS_INFER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/resolve.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"

namespace axial::internal::dialects {

// Nothing for an unknown rank.
using MaybeShape = std::optional<SymbolicShape>;

inline SymbolicShape Repeated(size_t rank,
                              const SymbolicDim& dim = SymbolicDim::Unknown()) {
  SymbolicShape shape;
  while (rank-- > 0) shape.push_back(dim);
  return shape;
}

// What is true of a shape that is either `a` or `b`.
inline MaybeShape Either(MaybeShape a, const MaybeShape& b) {
  if (!a || !b || a->rank() != b->rank()) return std::nullopt;
  for (int axis = 0; axis < a->rank(); ++axis) {
    if ((*a)[axis] != (*b)[axis]) (*a)[axis] = SymbolicDim::Unknown();
  }
  return a;
}

inline bool HasZero(const SymbolicShape& shape) {
  return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

inline SymbolicShape ReshapeTargetOf(const CanonicalOp& op) {
  SymbolicShape target;
  // A multiple of an unknown may be 0, and then stand for any extent.
  for (const SymbolicDim& item : *op.list.items) {
    target.push_back(item.is_unknown() ? SymbolicDim::Unknown() : item);
  }
  return target;
}

inline bool CopiesZeros(const CanonicalOp& op) {
  const MaybeShape& input = op.input->type.shape;
  if (op.zero == ZeroRule::kCopyIfItFits) {
    return !input || !op.list.items ||
           InferReshapeShape(*input, ReshapeTargetOf(op), ReshapeZero::kCopy)
               .ok();
  }
  return op.zero == ZeroRule::kCopy ||
         (op.zero == ZeroRule::kCopyUnlessEmpty && !(input && HasZero(*input)));
}

// Whether a 0 that `output` copies turns literal if the input proves empty.
inline bool MayTurnLiteral(const CanonicalOp& op, const SymbolicShape& input,
                           const SymbolicShape& target) {
  if (op.zero == ZeroRule::kCopy || !CopiesZeros(op)) return false;
  if (op.zero == ZeroRule::kCopyUnlessEmpty) return true;
  if (op.input->type.concrete_shape() && op.list.values()) return false;
  // The copies fit whatever their extents, if the other extents agree.
  SymbolicDim ours = 1;
  SymbolicDim theirs = 1;
  for (int axis = 0; axis < std::max(input.rank(), target.rank()); ++axis) {
    if (axis < target.rank() && target[axis] == 0) continue;
    if (axis < input.rank()) ours = ours * input[axis];
    if (axis < target.rank()) theirs = theirs * target[axis];
  }
  return ours.is_unknown() || ours != theirs;
}

inline Status InferReshape(const CanonicalOp& op, MaybeShape& output) {
  if (!op.list.items) return {};
  const SymbolicShape input = op.input->type.shape.value_or(Repeated(kMaxRank));
  const auto zero = static_cast<ReshapeZero>(CopiesZeros(op));
  SymbolicShape target = ReshapeTargetOf(op);
  const Result<SymbolicShape> shape = InferReshapeShape(input, target, zero);
  if (!shape.ok() && op.zero == ZeroRule::kCopyUnlessEmpty) {
    // The input may yet prove empty.
    const Result<SymbolicShape> literal = InferReshapeShape(input, target);
    if (literal.ok()) output = *literal;
    if (literal.ok()) return {};
  }
  AXIAL_RETURN_IF_ERROR(shape.status());
  output = *shape;
  const auto count = [&](const SymbolicDim& dim) {
    return std::count(target.begin(), target.end(), dim);
  };
  if (count(-1) > 0) return {};
  if (count(SymbolicDim::Unknown()) == 1 && count(0) == 0) {
    // The one unknown extent is whatever makes the counts agree.
    for (int axis = 0; axis < target.rank(); ++axis) {
      if (target[axis].is_unknown()) target[axis] = -1;
    }
    const Result<SymbolicShape> solved = InferReshapeShape(input, target, zero);
    if (solved.ok()) output = *solved;
  } else if (MayTurnLiteral(op, input, target)) {
    // A 0 turns literal if another extent of the input proves to be 0.
    for (int axis = 0; axis < target.rank(); ++axis) {
      for (int other = 0; target[axis] == 0 && other < input.rank(); ++other) {
        if (other == axis || input[other].number().value_or(0) != 0) continue;
        (*output)[axis] = SymbolicDim::Unknown();
      }
    }
  }
  return {};
}

inline MaybeShape InferWithoutRank(const CanonicalOp& op) {
  if (op.family == Family::kFlatten) {
    return SymbolicShape{
        op.list.values() == Ints{0} ? 1 : SymbolicDim::Unknown(),
        SymbolicDim::Unknown()};
  }
  const Ints whole = {0, -1};
  if (op.family == Family::kScan
          ? op.takes_all()
          : op.family == Family::kMergeAxes && op.list.values() == whole) {
    return Repeated(1);
  }
  const bool reduces_all =
      op.takes_all() || (op.to_end && op.list.values() == Ints{0});
  if ((op.family == Family::kReduce || op.family == Family::kArg) &&
      reduces_all && !op.keep_dims) {
    return SymbolicShape();
  }
  return std::nullopt;
}

// For run-time axes with too many possible values to try.
inline MaybeShape InferWithoutAxes(const CanonicalOp& op,
                                   const SymbolicShape& input) {
  const auto all_are = [&](const SymbolicDim& dim) {
    return input == Repeated(input.size(), dim);
  };
  const size_t count = op.list.items ? op.list.items->size() : 0;
  switch (op.family) {
    case Family::kTranspose:
      return all_are(input[0]) ? input : Repeated(input.size());
    case Family::kReduce:
      if (op.keep_dims) return Either(input, Repeated(input.size(), 1));
      if (input.rank() <= (op.empty_is_all ? 1 : 0)) return SymbolicShape();
      return std::nullopt;
    case Family::kUnsqueeze:
      if (!op.list.items) return std::nullopt;
      return Repeated(input.size() + count,
                      all_are(1) ? 1 : SymbolicDim::Unknown());
    case Family::kSqueeze:
      if (op.merges_repeats || count == 0 || count > input.size()) break;
      return Repeated(input.size() - count);
    default:
      break;
  }
  return std::nullopt;
}

// Sets `shape` to nothing if the rank depends on a symbol.
inline Status ResolveAxes(const CanonicalOp& op, const SymbolicShape& input,
                          Ints& axes, MaybeShape& shape) {
  const Result<SymbolicShape> result = AxisResolver(op, input, axes).Resolve();
  shape.reset();
  if (result.status().code() == StatusCode::kFailedPrecondition) return {};
  if (result.ok()) shape = *result;
  return result.status();
}

// Tries each value that run-time axes could have, and keeps what all the valid
// ones agree on.
inline Status InferForAnyAxes(const CanonicalOp& op, const SymbolicShape& input,
                              MaybeShape& output) {
  constexpr int64_t kMaxTrials = 256;
  const std::vector<SymbolicDim> none;
  const std::vector<SymbolicDim>& items = op.list.items ? *op.list.items : none;
  const size_t added = op.family == Family::kUnsqueeze ? items.size() : 0;
  const auto choices = std::max<int64_t>(input.size() + added, 1);
  int64_t trials = 1;
  for (const SymbolicDim& item : items) {
    if (!item.number()) trials = std::min(trials * choices, kMaxTrials + 1);
  }
  const bool wrong_length =
      op.family == Family::kTranspose && items.size() != input.size();
  if (!op.list.items || (trials > kMaxTrials && !wrong_length)) {
    output = InferWithoutAxes(op, input);
    return {};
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
    const Status status = ResolveAxes(op, input, axes, shape);
    if (trial == 0) first_error = status;
    if (!status.ok()) continue;
    output = found ? Either(output, shape) : shape;
    found = true;
  }
  if (found) return {};
  return Invalid("", "no run-time axes could be valid. With each at 0",
                 first_error.message().substr(first_error.message().find(':')));
}

inline Status InferShape(CanonicalOp& op, MaybeShape& output) {
  MaybeShape input = op.input->type.shape;
  if (op.family == Family::kReshape) return InferReshape(op, output);
  if (!input && op.family == Family::kTranspose && op.list.items &&
      !op.takes_all()) {
    // Four entries serve rank 3 too.
    if (op.lite_perm && op.list.items->size() == 4) {
      Ints perm = op.list.values().value_or(Ints{0, 1, 2, 3});
      MaybeShape unused;
      AXIAL_RETURN_IF_ERROR(ResolveAxes(op, Repeated(4), perm, unused));
      if (op.list.values()) op.axes = perm;
      return {};
    }
    input = Repeated(op.list.items->size());
  }
  if (!input) {
    output = InferWithoutRank(op);
    return {};
  }
  AXIAL_RETURN_IF_ERROR(CheckShape("", "input", *input));
  std::optional<Ints> axes = op.list.values();
  if (op.lite_perm && input->rank() == 3 && op.list.items &&
      op.list.items->size() == 4) {
    if (axes) {
      AXIAL_RETURN_IF_ERROR(ResolveAxes(op, Repeated(4), *axes, output));
    }
    axes = {0, 2, 1};
  }
  if (!axes) return InferForAnyAxes(op, *input, output);
  AXIAL_RETURN_IF_ERROR(ResolveAxes(op, *input, *axes, output));
  if (output) op.axes = axes;
  return {};
}

inline Status CheckCastable(std::string_view argument, DType dtype,
                            const CastRules& rules) {
  const bool takes_complex = rules.complex != ComplexCast::kRefused;
  if (IsReal(dtype) || IsFloat8(dtype) || IsSubByte(dtype) ||
      (takes_complex && IsComplex(dtype))) {
    return {};
  }
  return Invalid(
      "", argument, " dtype is ", dtype, ", but must be bool, an integer",
      takes_complex ? ", a float or a complex" : " or a float", " type");
}

inline Status InferDType(const CanonicalOp& op, DType& output) {
  const DType input = op.input->type.dtype;
  if (ClassOf(input) == TypeClass::kInvalid) {
    return Invalid("", "input dtype is ", static_cast<int>(input),
                   ", but must be a DType");
  }
  if (op.family == Family::kCast || !IsSameOrWider(input, op.dtype)) {
    AXIAL_RETURN_IF_ERROR(CheckCastable("input", input, op.cast));
    AXIAL_RETURN_IF_ERROR(CheckCastable("output", op.dtype, op.cast));
  }
  if (op.index_dtype) {
    AXIAL_RETURN_IF_ERROR(CheckIndexDType("", "index", *op.index_dtype));
  }
  output = op.dtype;
  if (op.family == Family::kScan) {
    return CheckScanDTypes(op.scan, op.dtype, op.dtype);
  }
  if (op.family == Family::kReduce && !op.logs_in_float64()) {
    output = InferReduceDType(op.reduce, op.dtype);
    return CheckReduceDTypes(op.reduce, op.dtype, output);
  }
  if (op.family != Family::kArg) return {};
  output = op.index_dtype.value_or(op.dtype);
  return CheckRealDType("", "input", input);
}

inline Layout InferLayout(const CanonicalOp& op) {
  const Layout input = op.input->type.layout;
  bool same_axes = op.family == Family::kCast ||
                   (op.family == Family::kScan && !op.takes_all()) ||
                   op.keep_dims;
  if (op.family == Family::kTranspose && op.axes) {
    const Ints to_last = {0, 2, 3, 1};
    const Ints to_first = {0, 3, 1, 2};
    const std::optional<Ints> perm = op.lite_perm ? op.list.values() : op.axes;
    const bool swaps = op.lite_perm && perm == Ints{0, 2, 1};
    if (input == Layout::kNCHW && (swaps || perm == to_last))
      return Layout::kNHWC;
    if (input == Layout::kNHWC && (swaps || perm == to_first))
      return Layout::kNCHW;
    same_axes = std::is_sorted(op.axes->begin(), op.axes->end());
  }
  return same_axes || op.copies_layout ? input : Layout::kNone;
}

// Sets op.axes and op.outputs.
inline Status InferOutputs(CanonicalOp& op) {
  const TensorType& input = op.input->type;
  if (input.quantization && !op.quantization && !op.ignores_scale) {
    return Invalid(
        "",
        "input is quantised, but must not be: only TFLite's shape "
        "ops, Transpose, Cast, Sum, Mean, max, min and arg ops take that");
  }
  TensorType output;
  AXIAL_RETURN_IF_ERROR(InferDType(op, output.dtype));
  AXIAL_RETURN_IF_ERROR(InferShape(op, output.shape));
  if (output.shape) {
    AXIAL_RETURN_IF_ERROR(CheckShape("", "output", *output.shape));
    if (op.scalar_as_vector && output.shape->rank() == 0) {
      output.shape->push_back(1);
    }
  }
  output.layout = InferLayout(op);
  if (op.family != Family::kArg) output.quantization = op.quantization;
  op.outputs = {output};
  if (op.family == Family::kScan && op.index_dtype) {
    output.dtype = *op.index_dtype;
    op.outputs.push_back(output);
  }
  return {};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_INFER_H_

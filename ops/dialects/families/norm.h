// The norms: of layers, instances and groups, by RMS, and by an Lp norm.
#ifndef AXIAL_OPS_DIALECTS_FAMILIES_NORM_H_
#define AXIAL_OPS_DIALECTS_FAMILIES_NORM_H_

#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "axial/ops/dialects/canonical.h"
#include "axial/ops/dialects/families/lines.h"
#include "axial/ops/dialects/families/shapes.h"
#include "axial/ops/dialects/int_list.h"
#include "axial/ops/dialects/node.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tensor_type.h"
#include "axial/ops/status.h"

namespace axial::internal::dialects {

// y = activation((x - mean) / divisor * scale + bias) for each line, where only
// kLayer has a mean. 0 / 0 is 0.
struct NormOp {
  enum Kind : uint8_t { kLayer, kRms, kL1, kL2 };
  // Unless a line is the listed axes, it is one sample's channel, or a group of
  // its channels, which are the second axis or the last.
  enum Channels : uint8_t { kNoChannels, kFirst, kLast };
  // How the scale and the bias meet the input.
  enum Fit : uint8_t {
    kBroadcast,
    kTrailing,  // They have the shape of the axes from `parameter_axis` on.
    kFlat,      // They have as many elements as those axes.
    kPerChannel,
    kPerChannelOrOne,
    kPerGroup,
  };
  // An output after the first. kSum is the input plus the residual.
  enum Extra : uint8_t { kMean, kVariance, kInverseDivisor, kDivisor, kSum };
  // Whether a statistic keeps a line's axes, drops them, or is a vector.
  enum Form : uint8_t { kKept, kDropped, kVector };

  NormOp(const Operand* input, Kind kind)
      : input(input), kind(kind), dtype(input->type.dtype) {}

  int channel_axis() const {
    return channels == kFirst ? 1 : input->type.shape->rank() - 1;
  }
  // Once the axes have resolved.
  int first_parameter_axis() const {
    return WrapAxis(parameter_axis.value_or(axes.resolved->front()),
                    input->type.shape->rank());
  }

  const Operand* input;
  Kind kind;
  DType dtype;  // Of the first output.
  LineAxes axes;
  // If given, the extents that a line must have.
  IntList line_shape;
  Channels channels = kNoChannels;
  // One item. If not given, each channel is alone.
  IntList groups;
  int min_rank = 0;
  int max_rank = kMaxRank;

  // It is inside the root. kL1 has none.
  double epsilon = 0;
  bool epsilon_is_floor = false;  // Of kL2's sum, and is not added to it.

  const Operand* scale = nullptr;
  const Operand* bias = nullptr;
  Fit fit = kBroadcast;
  std::optional<int64_t> parameter_axis;  // By default a line's first.
  // They broadcast, and are added first. The second needs the first.
  const Operand* residual = nullptr;
  const Operand* residual_bias = nullptr;
  // The range to which a float32 result is clamped.
  std::optional<std::pair<float, float>> activation;
  // Of the output, if the input is quantised. Only kL2 takes one.
  std::optional<Quantization> quantization;

  std::vector<Extra> extras;
  Form statistic_form = kKept;
  DType statistic_dtype = DType::kFloat32;
};

inline SymbolicShape AxesFrom(const SymbolicShape& shape, int first) {
  SymbolicShape rest;
  for (int axis = first; axis < shape.rank(); ++axis)
    rest.push_back(shape[axis]);
  return rest;
}

inline SymbolicDim CountOf(const SymbolicShape& shape) {
  SymbolicDim count = 1;
  for (const SymbolicDim& dim : shape) count = count * dim;
  return count;
}

// Whether `shape` may be the last axes of `whole`, or broadcast to them.
inline bool MayEndWith(const SymbolicShape& whole, const SymbolicShape& shape,
                       bool broadcasts) {
  using Traits = DimTraits<SymbolicDim>;
  const int skipped = whole.rank() - shape.rank();
  for (int axis = 0; skipped >= 0 && axis < shape.rank(); ++axis) {
    if (!Traits::MayEqual(shape[axis], whole[skipped + axis]) &&
        !(broadcasts && Traits::MayEqual(shape[axis], 1))) {
      return false;
    }
  }
  return skipped >= 0;
}

inline Status CheckNormParameter(const NormOp& op, std::string_view name,
                                 const Operand* parameter, NormOp::Fit fit) {
  if (parameter == nullptr) return {};
  AXIAL_RETURN_IF_ERROR(CheckIsFloat(name, parameter->type.dtype));
  if (!parameter->type.shape || !op.input->type.shape) return {};
  const SymbolicShape& shape = *parameter->type.shape;
  const SymbolicShape& input = *op.input->type.shape;
  if (fit == NormOp::kBroadcast) {
    if (MayEndWith(input, shape, true)) return {};
    return Invalid("", name, " shape is ", shape,
                   ", but must broadcast to input shape ", input);
  }
  SymbolicShape valid;
  if (fit == NormOp::kPerGroup) {
    valid.push_back(op.groups.items->front());
  } else if (op.channels != NormOp::kNoChannels) {
    valid.push_back(input[op.channel_axis()]);
  } else if (op.axes.resolved) {
    valid = AxesFrom(input, op.first_parameter_axis());
  } else {
    return {};
  }
  if (fit == NormOp::kFlat) {
    if (DimTraits<SymbolicDim>::MayEqual(CountOf(shape), CountOf(valid)))
      return {};
    return Invalid("", name, " shape is ", shape, ", but must have ",
                   CountOf(valid), " elements for input shape ", input);
  }
  const bool or_one = fit == NormOp::kPerChannelOrOne;
  if (shape.rank() == valid.rank() && MayEndWith(valid, shape, or_one))
    return {};
  return Invalid("", name, " shape is ", shape, ", but must be ", valid,
                 or_one ? " or [1]" : "", " for input shape ", input);
}

// For what is added to the input.
inline Status CheckNormTerm(const NormOp& op, std::string_view name,
                            const Operand* term) {
  if (term == nullptr || term->type.dtype == op.dtype)
    return CheckNormParameter(op, name, term, NormOp::kBroadcast);
  return Invalid("", name, " dtype is ", term->type.dtype,
                 ", but must be the input's dtype, ", op.dtype);
}

// Checks what needs the rank, and sets `lines` to the shape of a statistic.
inline Status InferNormLines(NormOp& op, const SymbolicShape& input,
                             MaybeShape& lines) {
  if (input.rank() < op.min_rank || input.rank() > op.max_rank) {
    return Invalid("", "input rank is ", input.rank(), ", but must be in [",
                   op.min_rank, ", ", op.max_rank, "]");
  }
  if (op.channels != NormOp::kNoChannels) {
    const SymbolicDim& channels = input[op.channel_axis()];
    const SymbolicDim& groups =
        op.groups.empty() ? channels : op.groups.items->front();
    lines = SymbolicShape{input[0], groups};
    if (op.groups.empty() ||
        channels.number().value_or(0) % groups.number().value_or(1) == 0) {
      return {};
    }
    return Invalid(
        "", std::string_view(op.groups.name.data(), op.groups.name.size()),
        " is ", groups, ", but must divide the ", channels,
        " channels of input shape ", input);
  }
  if (op.parameter_axis) {
    AXIAL_RETURN_IF_ERROR(CheckAxis("", {"begin_params_axis"},
                                    *op.parameter_axis, input.rank(), input));
  }
  if (op.line_shape.items) {
    SymbolicShape line;
    for (const SymbolicDim& dim : *op.line_shape.items) line.push_back(dim);
    if (!MayEndWith(input, line, false)) {
      return Invalid("", "normalized_shape is ", line,
                     ", but must be the end of input shape ", input);
    }
  }
  return InferLines(op.axes, input,
                    static_cast<KeepDims>(op.statistic_form == NormOp::kKept),
                    lines);
}

inline Status InferOp(NormOp& op, OutputTypes& outputs) {
  const TensorType& input = op.input->type;
  if (!op.quantization) {
    AXIAL_RETURN_IF_ERROR(CheckIsFloat("input", input.dtype));
  }
  if (op.activation && input.dtype != DType::kFloat32) {
    return Invalid("", "input dtype is ", input.dtype,
                   ", but must be float32 with a fused activation");
  }
  if (!(op.epsilon >= 0 && op.epsilon <= FLT_MAX)) {
    return Invalid("", "epsilon is ", absl::StrCat(op.epsilon),
                   ", but must be a finite float32, and at least 0");
  }
  if (!op.groups.empty() && op.groups.items->front().number().value_or(1) < 1) {
    return Invalid(
        "", std::string_view(op.groups.name.data(), op.groups.name.size()),
        " is ", op.groups.items->front(), ", but must be at least 1");
  }
  MaybeShape lines;
  if (input.shape) {
    AXIAL_RETURN_IF_ERROR(InferNormLines(op, *input.shape, lines));
  } else if (op.channels != NormOp::kNoChannels) {
    lines = Repeated(2);
  }
  AXIAL_RETURN_IF_ERROR(CheckNormParameter(op, "scale", op.scale, op.fit));
  AXIAL_RETURN_IF_ERROR(CheckNormParameter(op, "bias", op.bias, op.fit));
  AXIAL_RETURN_IF_ERROR(CheckNormTerm(op, "residual", op.residual));
  AXIAL_RETURN_IF_ERROR(CheckNormTerm(op, "bias", op.residual_bias));
  if (op.statistic_form == NormOp::kVector)
    lines = Repeated(1, lines ? CountOf(*lines) : SymbolicDim::Unknown());
  outputs.push_back({op.dtype, input.shape, input.layout, op.quantization});
  for (const NormOp::Extra extra : op.extras) {
    outputs.push_back(
        extra == NormOp::kSum ? input : TensorType{op.statistic_dtype, lines});
  }
  return {};
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_FAMILIES_NORM_H_

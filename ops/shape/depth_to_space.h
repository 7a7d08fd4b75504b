// Inference for DepthToSpace and SpaceToDepth.
#ifndef AXIAL_OPS_SHAPE_DEPTH_TO_SPACE_H_
#define AXIAL_OPS_SHAPE_DEPTH_TO_SPACE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/shape/channels.h"
#include "axial/ops/shape/extents.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"

namespace axial {

// How a deep image's channels are ordered, from the outermost: by the place in
// the block and then by the wide image's channel, or the other way round. The
// names are ONNX's. TensorFlow has the first, and PyTorch the second.
enum class DepthOrder : bool { kDcr, kCrd };

struct BlockOptions {
  DepthOrder order = DepthOrder::kDcr;
  Channels channels = Channels::kFirst;
};

namespace internal {

// Its square still fits in an int64.
inline constexpr int64_t kMaxBlock = INT32_MAX;

constexpr int ChannelAxis(Channels channels) {
  return channels == Channels::kFirst ? 1 : 3;
}

// Trades the channels of `input` for its height and width, or the reverse.
template <typename Dim>
constexpr Result<BasicShape<Dim>> TradeBlocks(std::string_view op,
                                              const BasicShape<Dim>& input,
                                              int64_t block, Channels channels,
                                              bool to_space) {
  AXIAL_RETURN_IF_ERROR(CheckShape(op, "input", input));
  if (input.rank() != 4)
    return Invalid(op, "input shape is ", input, ", but must have rank 4");
  if (block < 1 || block > kMaxBlock) {
    return Invalid(op, "block is ", block, ", but must be in [1, ", kMaxBlock,
                   "]");
  }
  BasicShape<Dim> output = input;
  for (int axis = 1; axis < 4; ++axis) {
    const bool is_depth = axis == ChannelAxis(channels);
    const Dim factor(is_depth ? block * block : block);
    const bool shrinks = is_depth == to_space;
    const std::optional<Dim> extent =
        shrinks ? DimTraits<Dim>::Divide(input[axis], factor)
                : CheckedProduct(input[axis], factor);
    if (!extent && !shrinks) return RefuseOverflow(op, axis);
    if (!extent) {
      return Invalid<Misuse::kExtent>(
          op, "block is ", block, ", but ", is_depth ? "its square " : "",
          "must divide the ", input[axis], " on axis ", axis,
          " of input shape ", input);
    }
    output[axis] = *extent;
  }
  return CheckedOutput(op, output);
}

}  // namespace internal

// Returns an image `block` times as high and as wide, with block² times fewer
// channels. InvalidArgument unless the rank is 4 and that divides.
//
//   InferDepthToSpaceShape(Shape{1, 12, 5, 7}, 2)  // {1, 3, 10, 14}
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferDepthToSpaceShape(
    const BasicShape<Dim>& input, int64_t block,
    Channels channels = Channels::kFirst) {
  return internal::TradeBlocks("DepthToSpace", input, block, channels, true);
}

// The inverse.
template <typename Dim>
constexpr Result<BasicShape<Dim>> InferSpaceToDepthShape(
    const BasicShape<Dim>& input, int64_t block,
    Channels channels = Channels::kFirst) {
  return internal::TradeBlocks("SpaceToDepth", input, block, channels, false);
}

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_DEPTH_TO_SPACE_H_

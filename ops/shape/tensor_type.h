// What is known of a tensor before it has any data.
#ifndef AXIAL_OPS_SHAPE_TENSOR_TYPE_H_
#define AXIAL_OPS_SHAPE_TENSOR_TYPE_H_

#include <cstdint>
#include <optional>

#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/shape/symbolic.h"

namespace axial {

// What the axes of an image mean. Few ops read it; docs/inference.md has them.
enum class Layout : uint8_t { kNone, kNCHW, kNHWC };

// An element q stands for scale * (q - zero_point).
struct Quantization {
  float scale = 1;
  int32_t zero_point = 0;
};

struct TensorType {
  DType dtype = DType::kFloat32;
  // Nothing if even the rank is unknown.
  std::optional<SymbolicShape> shape = std::nullopt;
  Layout layout = Layout::kNone;
  std::optional<Quantization> quantization = std::nullopt;

  // The shape, if every extent is a number. Otherwise it is deferred, which is
  // no error: infer again when more is known.
  std::optional<Shape> concrete_shape() const {
    if (!shape || shape->rank() > kMaxRank) return std::nullopt;
    Shape extents;
    for (const SymbolicDim& dim : *shape) {
      if (!dim.number()) return std::nullopt;
      extents.push_back(*dim.number());
    }
    return extents;
  }
};

}  // namespace axial

#endif  // AXIAL_OPS_SHAPE_TENSOR_TYPE_H_

// Rules for the ops that resample images and find things in them.
#ifndef AXIAL_OPS_GRAPH_RULES_IMAGES_H_
#define AXIAL_OPS_GRAPH_RULES_IMAGES_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/graph/element.h"
#include "axial/ops/graph/rules/indexing.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"
#include "axial/ops/shape/depth_to_space.h"

namespace axial::graph::internal {

inline Expression ScaledExtent(Site& s, const Expression& extent,
                               const Element& scale) {
  const Element product =
      RealArithmetic('*', FromInteger(extent, kFloat32), scale, kFloat32);
  Expression scaled = Rounded(product, Rounding::kDown);
  if (scale.known() && scaled.is_unknown()) {
    s.reason = "the extent depends on how float32 rounds a scale";
  }
  // onnx multiplies in float64, where 10 * 0.7f stays below 7.
  if (scale.real && extent.number()) {
    const double wide = *scale.real * static_cast<double>(*extent.number());
    s.disputed |= scaled != Rounded(Real(wide, kFloat64), Rounding::kDown);
  }
  return scaled;
}

// Applies keep_aspect_ratio_policy to `sizes`.
inline void KeepAspect(Site& s, const Ints& axes, Dims& sizes, bool smaller) {
  std::optional<float> scale;
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto extent = s.Shape(0)[axes[i]].number();
    if (!extent || *extent == 0 || !sizes[i].number()) {
      s.reason = "the extents depend on how float32 rounds an aspect ratio";
      sizes = UnknownDims(sizes.size());
      return;
    }
    const float ratio =
        static_cast<float>(*sizes[i].number()) / static_cast<float>(*extent);
    if (!scale || (ratio < *scale) == smaller) scale = ratio;
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    const auto extent = static_cast<float>(*s.Shape(0)[axes[i]].number());
    sizes[i] = Whole(Real(std::round(*scale * extent), kFloat32));
  }
}

inline std::optional<Elements> ScalesOf(Site& s) {
  const auto attribute = [&](std::string_view name) {
    Elements scales;
    if (const Attribute* found = s.Find(name)) {
      for (const double x : found->floats) scales.push_back(Real(x, kFloat32));
    }
    return scales;
  };
  if (s.Find("scales")) return attribute("scales");
  const Elements height = attribute("height_scale");
  const Elements width = attribute("width_scale");
  if (!height.empty() && !width.empty()) {
    return Elements{Real(1, kFloat32), Real(1, kFloat32), height[0], width[0]};
  }
  return s.ElementsOf(s.Is("Upsample") || s.opset < 11 ? 1 : 2);
}

inline void Resize(Site& s) {
  const bool sized = s.Has(3) && SmallCount(s.In(3), 0) != 0;
  auto sizes = sized ? s.Integers(3) : std::nullopt;
  if (!s.Ranked(0)) return s.Set(0, s.Find("axes") ? std::nullopt : sizes);
  const auto axes = NamedAxes(s, s.in.size());
  if (!axes) return;
  const auto scales = sized ? std::nullopt : ScalesOf(s);
  const size_t count = sizes    ? sizes->size()
                       : scales ? scales->size()
                                : axes->size();
  if (count != axes->size()) {
    return s.Fail({sized ? "sizes" : "scales", " has ", count,
                   " entries, but must have ", axes->size()});
  }
  const std::string_view policy =
      s.String("keep_aspect_ratio_policy", "stretch");
  if (sizes && policy != "stretch") {
    KeepAspect(s, *axes, *sizes, policy == "not_larger");
  }
  Dims shape = s.Shape(0);
  for (size_t i = 0; i < count; ++i) {
    Expression& extent = shape[(*axes)[i]];
    extent = sizes    ? (*sizes)[i]
             : scales ? ScaledExtent(s, extent, (*scales)[i])
                      : Expression::Unknown();
  }
  s.Set(0, shape);
}

inline void TradeBlocks(Site& s) {
  const ExpressionShape input =
      s.Ranked(0) ? s.Basic(0) : ToShape(UnknownDims(4));
  const int64_t block = s.Required("blocksize");
  const bool to_space = s.Is("DepthToSpace");
  if (!s.Take(0, to_space ? InferDepthToSpaceShape(input, block)
                          : InferSpaceToDepthShape(input, block))) {
    return;
  }
  const Dims& shape = *s.Out(0).shape;
  for (int axis = to_space ? 1 : 2; axis < (to_space ? 2 : 4); ++axis) {
    s.Equal(shape[axis] * block * (to_space ? block : 1), input[axis],
            "the whole blocks and the extent");
  }
}

inline void GridSample(Site& s) {
  if (!s.Ranked(1, 3)) return;
  Dims shape = {s.Equal(s.Dim(0, 0), s.Dim(1, 0), "the batches"), s.Dim(0, 1)};
  shape.insert(shape.end(), s.Shape(1).begin() + 1, s.Shape(1).end() - 1);
  s.Set(0, shape);
}

inline void AffineGrid(Site& s) {
  auto shape = s.Integers(1);
  if (!shape) return;
  if (shape->size() != 4 && shape->size() != 5) {
    return s.Fail({"size is ", *shape, ", but must have 4 or 5 entries"});
  }
  shape->erase(shape->begin() + 1);
  shape->emplace_back(static_cast<int64_t>(shape->size()) - 1);
  s.Set(0, shape);
}

inline void RoiPool(Site& s) {
  const Ints size = s.Is("RoiAlign") ? Ints{s.Int("output_height", 1),
                                            s.Int("output_width", 1)}
                                     : s.List("pooled_shape", 2, 1);
  s.Set(0, Dims{s.Dim(1, 0), s.Dim(0, 1), size[0], size[1]});
}

inline void NonMaxSuppression(Site& s) { s.Set(0, Dims{s.Data(), 3}, kInt64); }

inline void ImageDecoder(Site& s) {
  const int channels = s.String("pixel_format") == "Grayscale" ? 1 : 3;
  s.Set(0, Dims{s.Data(0), s.Data(1), channels}, kUInt8);
}

inline constexpr Rule kImageRules[] = {
    {"Resize Upsample", Resize, 1, 0b1110},
    {"DepthToSpace SpaceToDepth", TradeBlocks},
    {"GridSample", GridSample, 2},
    {"AffineGrid", AffineGrid, 2, 0b10},
    {"MaxRoiPool RoiAlign", RoiPool, 2},
    {"NonMaxSuppression", NonMaxSuppression, 2},
    {"ImageDecoder", ImageDecoder},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_IMAGES_H_

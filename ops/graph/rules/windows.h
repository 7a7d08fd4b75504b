// Rules for the ops that slide a window: convolutions and pools.
#ifndef AXIAL_OPS_GRAPH_RULES_WINDOWS_H_
#define AXIAL_OPS_GRAPH_RULES_WINDOWS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// A window along one spatial axis.
struct Window {
  // With the gaps of its dilation.
  Expression size;
  int64_t stride = 1;
  int64_t dilation = 1;
  Expression before = 0;
  Expression after = 0;
  // Whether the padding is whatever keeps the size.
  bool same = false;
};

inline std::vector<Window> WindowsOf(Site& s, const Dims& kernel) {
  const size_t count = kernel.size();
  const Ints strides = s.List("strides", count, 1);
  const Ints dilations = s.List("dilations", count, 1);
  const std::string_view mode = s.String("auto_pad");
  const Ints pads =
      mode == "VALID" ? Ints(2 * count) : s.List("pads", 2 * count, 0);
  std::vector<Window> windows;
  windows.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    windows.push_back({(kernel[i] - 1) * dilations[i] + 1, strides[i],
                       dilations[i], pads[i], pads[count + i],
                       mode == "SAME_UPPER" || mode == "SAME_LOWER"});
  }
  return windows;
}

// The attribute kernel_shape, or else the last extents of input `weights`.
inline std::optional<Dims> KernelOf(Site& s, size_t weights) {
  std::optional<Dims> kernel;
  if (s.Ranked(weights, 3)) {
    kernel.emplace(s.Shape(weights).begin() + 2, s.Shape(weights).end());
  } else if (s.Ranked(0, 3)) {
    kernel = UnknownDims(s.Rank(0) - 2);
  }
  if (const Attribute* given = s.Find("kernel_shape");
      given && !given->ints.empty()) {
    const Ints sizes =
        s.List("kernel_shape", kernel ? kernel->size() : given->ints.size(), 1);
    kernel.emplace(sizes.begin(), sizes.end());
  }
  if (!kernel) return std::nullopt;
  const auto rank = static_cast<int>(std::min<size_t>(kernel->size(), 99)) + 2;
  s.Ranked(0, rank, rank);
  return s.failed() ? std::nullopt : kernel;
}

// Runs `rule`, which expects channels first, on an input that may have them
// last.
template <typename ChannelsFirst>
void InEitherLayout(Site& s, const ChannelsFirst& rule) {
  const bool last = s.Int("channels_last", 0) != 0 || s.Is("NhwcMaxPool");
  if (last && s.Ranked(0, 3)) {
    Dims& shape = *s.in[0].shape;
    std::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
  }
  rule();
  if (auto& shape = s.Out(0).shape; last && shape && shape->size() >= 3) {
    std::rotate(shape->begin() + 1, shape->begin() + 2, shape->end());
  }
}

inline void Convolve(Site& s, size_t weights) {
  const auto kernel = KernelOf(s, weights);
  if (!kernel) return;
  s.Equal(s.Dim(0, 1), s.Dim(weights, 1) * s.Int("group", 1),
          "the input's channels and the weights'");
  Dims shape = {s.Dim(0, 0), s.Dim(weights, 0)};
  for (const Window& w : WindowsOf(s, *kernel)) {
    const Expression extent = s.Dim(0, static_cast<int>(shape.size()));
    if (w.same) {
      shape.push_back(Traits::CeilDivide(extent, w.stride));
      continue;
    }
    const Expression slack = s.AtLeast(extent + w.before + w.after - w.size, 0,
                                       "the padded extent less the window");
    shape.push_back(FloorDiv(slack, w.stride) + 1);
  }
  s.Set(0, shape);
}

inline void Conv(Site& s) {
  if (s.Is("ConvInteger")) s.Out(0).element_type = kInt32;
  if (s.Is("Conv")) s.SameType(0, 1);
  Convolve(s, 1);
}

inline void QLinearConv(Site& s) {
  s.Out(0).element_type = s.Type(7);
  InEitherLayout(s, [&] { Convolve(s, 3); });
}

inline void ConvTranspose(Site& s) {
  const auto kernel = KernelOf(s, 1);
  if (!kernel) return;
  s.Equal(s.Dim(0, 1), s.Dim(1, 0), "the input's channels and the weights'");
  Dims shape = {s.Dim(0, 0), s.Dim(1, 1) * s.Int("group", 1)};
  if (const Attribute* given = s.Find("output_shape");
      given && given->ints.size() >= kernel->size()) {
    shape.insert(shape.end(), given->ints.end() - kernel->size(),
                 given->ints.end());
    return s.Set(0, shape);
  }
  const Ints extra = s.List("output_padding", kernel->size(), 0);
  for (const Window& w : WindowsOf(s, *kernel)) {
    const size_t i = shape.size() - 2;
    const Expression extent = s.Dim(0, static_cast<int>(shape.size()));
    const Expression full = (extent - 1) * w.stride + w.size + extra[i];
    shape.push_back(w.same ? Min(full, extent * w.stride)
                           : full - w.before - w.after);
    s.disputed |= w.same && extra[i] != 0;
  }
  s.Set(0, shape);
}

inline Expression PooledExtent(Site& s, Expression extent, const Window& w) {
  // ONNX Runtime pads for the window without its gaps. ONNX's own tests fix the
  // answer for an average.
  if (w.same && w.dilation != 1 && !(s.Is("AveragePool") && extent.number())) {
    s.reason = "runtimes differ on a dilated pool with SAME padding";
    return Expression::Unknown();
  }
  if (w.same) return Traits::CeilDivide(extent, w.stride);
  if (!extent.number()) extent = s.AtLeast(extent, 1, "a spatial extent");
  const Expression slack = extent + w.before + w.after - w.size;
  if (s.Int("ceil_mode", 0) != 0) {
    // No window starts in the padding at the end.
    const Expression count = Traits::CeilDivide(slack, w.stride) + 1;
    const Expression starts = Traits::CeilDivide(extent + w.before, w.stride);
    const Expression kept = Min(count, Max(starts, count - 1));
    s.disputed |= s.opset < 22 && count.number() && kept != count;
    return kept;
  }
  Expression count = FloorDiv(slack, w.stride) + 1;
  if (w.stride == 1 || IsNonNegative(slack)) return count;
  // Both onnx and ONNX Runtime round towards 0, so that a window which is
  // larger than the input by less than a stride still counts.
  s.AtLeast(slack + w.stride + w.stride, 1, "the room for a window");
  return Min(Max(count, 1), Max(slack + w.stride, 0));
}

inline void Pool(Site& s) {
  if (!s.Find("kernel_shape")) {
    return s.Fail({"kernel_shape is missing, but must be an attribute"});
  }
  InEitherLayout(s, [&] {
    const auto kernel = KernelOf(s, s.in.size());
    if (!kernel) return;
    Dims shape = {s.Dim(0, 0), s.Dim(0, 1)};
    for (const Window& w : WindowsOf(s, *kernel)) {
      shape.push_back(
          PooledExtent(s, s.Dim(0, static_cast<int>(shape.size())), w));
    }
    s.Set(0, shape);
  });
  s.Set(1, s.Out(0).shape, kInt64);
}

inline void GlobalPool(Site& s) {
  InEitherLayout(s, [&] {
    if (!s.Ranked(0, 2)) return;
    Dims shape = s.Shape(0);
    std::fill(shape.begin() + 2, shape.end(), 1);
    s.Set(0, shape);
  });
}

inline void MaxUnpool(Site& s) {
  if (s.Has(2)) return s.Set(0, s.Integers(2));
  const auto kernel = KernelOf(s, s.in.size());
  if (!kernel) return;
  Dims shape = {s.Dim(0, 0), s.Dim(0, 1)};
  for (const Window& w : WindowsOf(s, *kernel)) {
    const Expression extent = s.Dim(0, static_cast<int>(shape.size()));
    shape.push_back((extent - 1) * w.stride + w.size - w.before - w.after);
  }
  s.Set(0, shape);
}

inline void Col2Im(Site& s) {
  const auto image = s.Integers(1);
  const auto block = s.Integers(2);
  if (!image) return;
  Dims shape = {s.Dim(0, 0), block && !IsHidden(Product(*block))
                                 ? FloorDiv(s.Dim(0, 1), Product(*block))
                                 : Expression::Unknown()};
  shape.insert(shape.end(), image->begin(), image->end());
  s.Set(0, shape);
}

inline void CausalConv(Site& s) {
  s.Set(0, s.In(0).shape);
  s.Set(1, Dims{s.Dim(0, 0), s.Dim(0, 1),
                (s.Dim(1, -1) - 1) * s.Int("dilation", 1)});
}

inline constexpr Rule kWindowRules[] = {
    {"Conv ConvInteger DeformConv", Conv, 2},
    {"QLinearConv", QLinearConv, 8},
    {"ConvTranspose", ConvTranspose, 2},
    {"AveragePool LpPool MaxPool", Pool},
    {"GlobalAveragePool GlobalLpPool GlobalMaxPool", GlobalPool},
    {"MaxUnpool", MaxUnpool, 2, 0b100},
    {"Col2Im", Col2Im, 3, 0b110},
    {"CausalConvWithState", CausalConv, 2},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_WINDOWS_H_

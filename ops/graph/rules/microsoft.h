// Rules for com.microsoft's norms, activations and quantised ops.
#ifndef AXIAL_OPS_GRAPH_RULES_MICROSOFT_H_
#define AXIAL_OPS_GRAPH_RULES_MICROSOFT_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/rules/indexing.h"
#include "axial/ops/graph/rules/products.h"
#include "axial/ops/graph/rules/quantization.h"
#include "axial/ops/graph/rules/windows.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// Input 0's shape with another last extent.
inline std::optional<Dims> WithLast(Site& s, const Expression& extent) {
  if (!s.Ranked(0, 1)) return std::nullopt;
  Dims shape = s.Shape(0);
  shape.back() = extent;
  return shape;
}

inline void SkipLayerNorm(Site& s) {
  s.Equal(s.Dim(0, -1), s.Dim(2, -1), "the input's last extent and gamma's");
  for (const size_t o : {0, 3}) s.Set(o, s.In(0).shape);
  for (const size_t o : {1, 2}) s.Set(o, WithLast(s, 1), kFloat32);
}

inline void SkipGroupNorm(Site& s) {
  for (const size_t o : {0, 1}) s.Set(o, s.In(0).shape);
}

// The variant is the input that gives the output's type.
inline void EmbedLayerNorm(Site& s) {
  for (const size_t o : {0, 2}) {
    s.Set(o, Dims{s.Dim(0, 0), s.Dim(0, 1), s.Dim(2, 1)}, s.Type(s.variant));
  }
  s.Set(1, Dims{s.Dim(0, 0)}, kInt32);
}

inline void BiasSplitGelu(Site& s) {
  s.Set(0, WithLast(s, FloorDiv(s.Dim(0, -1), 2)));
}

inline void BlockQuantizedMatMul(Site& s) {
  const bool transposed = s.Int("transB", 1) != 0;
  s.Equal(s.Dim(0, -1), s.Positive(transposed ? "K" : "N"),
          "the inner extents");
  s.Set(0, WithLast(s, s.Positive(transposed ? "N" : "K")));
}

inline void FusedMatMul(Site& s) {
  if (!s.Ranked(0, 1) || !s.Ranked(1, 1)) return;
  const auto operand = [&](size_t i, const char* batch, const char* matrix) {
    Dims shape = s.Shape(i);
    if (shape.size() < 2) return shape;
    if (s.Int(batch, 0) != 0) {
      std::rotate(shape.begin(), shape.begin() + 1, shape.end() - 1);
    }
    if (s.Int(matrix, 0) != 0) std::swap(shape.end()[-2], shape.back());
    return shape;
  };
  s.Set(0, MatMulShape(s, operand(0, "transBatchA", "transA"),
                       operand(1, "transBatchB", "transB")));
}

// The variant is the input that gives the output's type.
inline void ScaledMatMul(Site& s) { MultiplyInputs(s, 1, s.Type(s.variant)); }

inline void QGemm(Site& s) {
  s.Set(0, GemmShape(s, 3), s.Has(8) ? s.Type(8) : kFloat32);
}

inline void GemmFloat8(Site& s) {
  s.Set(0, GemmShape(s, 1), s.TypeAttribute("dtype", kFloat32));
}

inline void GatherBlockQuantized(Site& s) {
  s.Out(0).element_type = s.Type(2);
  if (!s.Ranked(0, 1) || s.Type(0) == kUndefined) return;
  // Bytes hold several codes each.
  const int64_t bits = s.Int("bits", 4);
  if (s.Type(0) == kUInt8 && bits >= 1) {
    s.in[0].shape->back() = s.Dim(0, -1) * (8 / bits);
  }
  if (!s.Ranked(1)) return;
  s.Take(0, InferGatherShape(s.Basic(0), s.Basic(1), s.Int("gather_axis", 0)));
}

inline void QLinearBinary(Site& s) { BroadcastInputs(s, {0, 3}); }

inline void QLinearWhere(Site& s) {
  s.Out(0).element_type = s.Type(1);
  BroadcastInputs(s, {0, 1, 4});
}

inline void QLinearConcat(Site& s) {
  s.Out(0).element_type = s.Type(1);
  std::vector<std::optional<Dims>> parts;
  for (size_t i = 2; i < s.in.size(); i += 3) parts.push_back(s.In(i).shape);
  JoinShapes(s, parts, s.Required("axis"));
}

inline constexpr Rule kMicrosoftRules[] = {
    {"BiasAdd BiasGelu BiasSoftmax BranchwiseRMSNorm FastGelu GatedRMSNorm "
     "Gelu GroupNorm MoE QLinearLeakyRelu QLinearSigmoid QLinearSoftmax QMoE "
     "QuickGelu",
     SameShape},
    {"BiasDropout", Dropout, 2, 0, 0, Rule::kVaries},
    {"BiasSplitGelu", BiasSplitGelu},
    {"SkipLayerNormalization SkipSimplifiedLayerNormalization", SkipLayerNorm,
     3},
    {"SkipGroupNorm", SkipGroupNorm},
    {"EmbedLayerNormalization", EmbedLayerNorm, 1, 0, 2},
    {"QEmbedLayerNormalization", EmbedLayerNorm, 1, 0, 8},
    {"MatMulBnb4 MatMulNBits", BlockQuantizedMatMul, 2},
    {"FusedMatMul FusedMatMulActivation TransposeMatMul", FusedMatMul, 2},
    {"DynamicQuantizeMatMul GemmFastGelu", ScaledMatMul, 2},
    {"MatMulIntegerToFloat", ScaledMatMul, 4, 0, 2},
    {"MatMulInteger16", MatMulInteger, 2},
    {"FusedGemm", Gemm, 2},
    {"QGemm", QGemm, 4},
    {"GemmFloat8", GemmFloat8, 2},
    {"GatherBlockQuantized", GatherBlockQuantized, 3},
    {"DynamicQuantizeLSTM", Recurrent, 3, 0, 1},
    {"FusedConv", Conv, 2},
    {"QLinearConv", QLinearConv, 8},
    {"NhwcMaxPool QLinearAveragePool", Pool},
    {"QLinearGlobalAveragePool", GlobalPool},
    {"QLinearAdd QLinearMul", QLinearBinary, 2},
    {"QLinearWhere", QLinearWhere, 5},
    {"QLinearConcat", QLinearConcat, 3},
    {"QuantizeLinear", Quantize, 2},
    {"DequantizeLinear", Dequantize, 2},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_MICROSOFT_H_

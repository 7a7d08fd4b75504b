// Rules for the ops that quantise and pack.
#ifndef AXIAL_OPS_GRAPH_RULES_QUANTIZATION_H_
#define AXIAL_OPS_GRAPH_RULES_QUANTIZATION_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/builtins.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline void Quantize(Site& s) {
  s.Set(0, s.In(0).shape,
        s.TypeAttribute("output_dtype", s.Has(2) ? s.Type(2) : kUInt8));
}

inline void Dequantize(Site& s) {
  s.Set(0, s.In(0).shape, s.TypeAttribute("output_dtype", s.Type(1)));
}

inline void DynamicQuantize(Site& s) {
  s.Set(0, s.In(0).shape, kUInt8);
  s.Set(1, Dims(), kFloat32);
  s.Set(2, Dims(), kUInt8);
}

// How many words of `word_bits` hold `count` codes.
inline Expression PackedExtent(Site& s, const Expression& count,
                               int word_bits) {
  if (s.Find("bits")) {
    return Traits::CeilDivide(count * s.Positive("bits"), word_bits);
  }
  const int64_t group = s.Positive("group_size");
  const int64_t radix = s.Positive("radix");
  int64_t states = 1;
  for (int64_t i = 0; i < group; ++i) {
    if (radix < 2 || axial::internal::MulOverflows(states, radix, &states)) {
      s.Fail({"radix is ", radix, " and group_size ", group,
              ", but their power must be in [2, 2^63)"});
      break;
    }
  }
  int width = 0;
  while (width < 63 && (int64_t{1} << width) < states) ++width;
  return Traits::CeilDivide(Traits::CeilDivide(count, group) * width,
                            word_bits);
}

inline void Pack(Site& s) {
  const ElementType type = s.TypeAttribute("output_type", kUInt8);
  s.Set(0, s.In(0).shape, type);
  const auto axis = s.InputAxis(s.Int("axis", -1));
  if (!axis) return;
  Expression& extent = (*s.Out(0).shape)[*axis];
  extent = s.Is("Unpack") ? s.Scalar(1)
                          : PackedExtent(s, extent, type == kUInt32 ? 32 : 8);
}

inline constexpr Rule kQuantizationRules[] = {
    {"QuantizeLinear", Quantize, 2},
    {"DequantizeLinear", Dequantize, 2},
    {"DynamicQuantizeLinear", DynamicQuantize},
    {"Pack", Pack},
    {"Unpack", Pack, 2, 0b10},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_QUANTIZATION_H_

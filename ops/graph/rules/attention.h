// Rules for the attention ops of ONNX and of com.microsoft.
#ifndef AXIAL_OPS_GRAPH_RULES_ATTENTION_H_
#define AXIAL_OPS_GRAPH_RULES_ATTENTION_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// Input `i` as batch, heads, length and head size, from rank 4 or from rank 3.
inline Dims SplitHeads(Site& s, size_t i, int64_t heads) {
  if (s.Rank(i) == 4) return s.Shape(i);
  if (s.Rank(i) != 3) return UnknownDims(4);
  return {s.Dim(i, 0), heads, s.Dim(i, 1), FloorDiv(s.Dim(i, 2), heads)};
}

// `heads` after those of input `past`, if there is one.
inline Dims AfterPast(const Site& s, Dims heads, size_t past) {
  if (s.Has(past)) heads[2] = heads[2] + s.Dim(past, 2);
  return heads;
}

inline void Attention(Site& s) {
  s.Out(2).element_type = s.Type(2);
  if (!s.Ranked(0, 3, 4)) return;
  const bool merged = s.Rank(0) == 3;
  const int64_t shared = merged ? s.Positive("kv_num_heads") : 1;
  const Dims q = SplitHeads(s, 0, merged ? s.Positive("q_num_heads") : 1);
  const Dims k = AfterPast(s, SplitHeads(s, 1, shared), 4);
  const Dims v = AfterPast(s, SplitHeads(s, 2, shared), 5);
  s.Equal(q[3], k[3], "the head sizes of Q and K");
  s.Set(0,
        merged ? Dims{q[0], q[2], q[1] * v[3]} : Dims{q[0], q[1], q[2], v[3]});
  s.Set(1, k);
  s.Set(2, v);
  s.Set(3, Dims{q[0], q[1], q[2], k[2]});
}

inline void LinearAttention(Site& s) {
  const int64_t queries = s.Positive("q_num_heads");
  const int64_t keys = s.Positive("kv_num_heads");
  const int64_t own = s.Int("v_num_heads", 0);
  const Dims v = SplitHeads(s, 2, own > 0 ? own : keys);
  const Expression key_size = SplitHeads(s, 1, keys)[3];
  const ElementType state = s.Type(s.Has(3) ? 3 : 0);
  s.Set(0, Dims{s.Dim(0, 0), s.Dim(0, 1), v[3] * (own > 0 ? own : queries)});
  s.Set(1, Dims{s.Dim(0, 0), v[1], key_size, v[3]}, state);
  s.Set(2, Dims{s.Dim(0, 0), s.Dim(0, 1), v[1], key_size, v[3]}, state);
}

// The hidden size of the values that the weights in input 1 project to.
inline Expression ProjectedSize(Site& s) {
  if (s.Find("qkv_hidden_sizes")) return s.List("qkv_hidden_sizes", 3, 1)[2];
  return FloorDiv(s.Dim(1, 1), 3);
}

// The variant is the input that has the past keys and values.
inline void ProjectingAttention(Site& s) {
  const size_t past = s.variant;
  const ElementType type = s.Type(s.Is("QAttention") ? 2 : 0);
  const Expression hidden = ProjectedSize(s);
  s.Set(0, Dims{s.Dim(0, 0), s.Dim(0, 1), hidden}, type);
  if (s.Has(past) && s.Int("past_present_share_buffer", 0) != 0) {
    return s.Set(1, s.In(past).shape, type);
  }
  const int64_t heads = s.Positive("num_heads");
  const Expression length = s.Dim(0, 1) + (s.Has(past) ? s.Dim(past, 3) : 0);
  s.Set(1, Dims{2, s.Dim(0, 0), heads, length, FloorDiv(hidden, heads)}, type);
}

inline void PackedAttention(Site& s) {
  const Expression hidden = s.Is("PackedAttention") ? ProjectedSize(s)
                            : s.Rank(0) == 4        ? s.Dim(0, 1) * s.Dim(0, 3)
                                                    : s.Dim(2, 1);
  s.Set(0, Dims{s.Dim(0, 0), hidden});
}

// The variant is the input that has the past keys; the values follow.
inline void MultiHeadAttention(Site& s) {
  const size_t past = s.variant;
  const int64_t heads = s.Positive("num_heads");
  Dims k = SplitHeads(s, 1, heads);
  Dims v = SplitHeads(s, 2, heads);
  if (const size_t packed = s.Has(1) ? 1 : 0; s.Rank(packed) == 5) {
    k = v = {s.Dim(0, 0), heads, s.Dim(packed, 1), s.Dim(packed, 4)};
  } else if (!s.Has(1) && s.Rank(0) == 3) {
    k = v = {s.Dim(0, 0), heads, s.Dim(0, 1),
             FloorDiv(FloorDiv(s.Dim(0, 2), 3), heads)};
  }
  s.Set(0, Dims{s.Dim(0, 0), s.Dim(0, 1),
                s.Rank(2) == 3 ? s.Dim(2, 2) : v[3] * heads});
  k = AfterPast(s, k, past);
  v = AfterPast(s, v, past + 1);
  // Keys that come in heads already are not appended.
  if (s.Has(past) && s.Rank(1) == 4) k[2] = v[2] = Expression::Unknown();
  const bool in_place = s.Has(past) && s.Has(past + 2);
  s.Set(1, in_place ? s.In(past).shape : k);
  s.Set(2, in_place ? s.In(past + 1).shape : v);
  s.Set(3, Dims{s.Dim(0, 0), heads, s.Dim(0, 1),
                in_place ? Expression::Unknown() : k[2]});
}

inline void GroupQueryAttention(Site& s) {
  const int64_t heads = s.Positive("num_heads");
  const Expression shared = s.Positive("kv_num_heads");
  const Expression size =
      FloorDiv(s.Dim(0, -1), s.Has(1) ? heads : heads + 2 * shared);
  if (s.Ranked(0, 2)) {
    s.Set(0, s.Shape(0));
    if (!s.Has(1)) s.Out(0).shape->back() = size * heads;
    if (s.Find("v_head_size")) s.Out(0).shape->back() = Expression::Unknown();
  }
  for (const size_t o : {1, 2}) {
    const size_t past = o + 2;
    if (s.Has(past)) s.Set(o, s.In(past).shape, s.Type(past));
    if (!s.Is("GroupQueryAttention")) continue;
    // The cache grows only if it has too little room.
    Expression length = Max(s.Scalar(6), s.Has(past) ? s.Dim(past, 2) : 0);
    if (s.Int("sliding_window_cache", 0) != 0) length = Expression::Unknown();
    s.Set(o, Dims{s.Dim(0, 0), shared, length,
                  s.Has(past) ? s.Dim(past, 3) : size});
  }
  s.Set(3, Dims{s.Dim(0, 0), heads, s.Dim(0, 1), s.Scalar(6)});
}

inline void DecoderAttention(Site& s) {
  SameShape(s);
  const int64_t heads = s.Positive("num_heads");
  for (const size_t o : {1, 2}) {
    s.Set(o, Dims{s.Dim(0, 1), heads, s.Data(), FloorDiv(s.Dim(0, 2), heads)});
  }
}

inline void RelativePositionBias(Site& s) {
  s.Set(0, Dims{1, s.Dim(0, 1), s.Scalar(1), s.Scalar(2)});
}

inline void GatedRelativePositionBias(Site& s) {
  const size_t source = s.Has(6) ? 6 : 0;
  s.Set(0, Dims{s.Dim(source, 0), s.Positive("num_heads"), s.Dim(source, 1),
                s.Dim(source, 1)});
}

inline void RemovePadding(Site& s) {
  s.Set(0, Dims{s.Data(), s.Dim(0, 2)});
  s.Set(1, Dims{s.Dim(0, 0), s.Dim(0, 1)}, kInt32);
  s.Set(2, Dims{s.Dim(0, 0) + 1}, kInt32);
  s.Set(3, Dims{1}, kInt32);
}

inline void RestorePadding(Site& s) {
  s.Set(0, Dims{s.Dim(1, 0), s.Dim(1, 1), s.Dim(0, 1)});
}

inline constexpr Rule kAttentionRules[] = {
    {"Attention", Attention, 3},
    {"LinearAttention", LinearAttention, 3},
    {"RotaryEmbedding", SameShape, 3},
};

inline constexpr Rule kMicrosoftAttentionRules[] = {
    {"Attention DecoderMaskedSelfAttention", ProjectingAttention, 2, 0, 4},
    {"QAttention", ProjectingAttention, 3, 0, 8},
    {"PackedAttention PackedMultiHeadAttention", PackedAttention},
    {"MultiHeadAttention", MultiHeadAttention, 1, 0, 6},
    {"DecoderMaskedMultiHeadAttention", MultiHeadAttention, 1, 0, 5},
    {"GroupQueryAttention", GroupQueryAttention, 1, 0b1000000},
    {"PagedAttention SparseAttention", GroupQueryAttention},
    {"DecoderAttention", DecoderAttention},
    {"LongformerAttention MRotaryEmbedding RotaryEmbedding", SameShape},
    {"RelativePositionBias", RelativePositionBias, 3, 0b110},
    {"GatedRelativePositionBias", GatedRelativePositionBias},
    {"RemovePadding", RemovePadding, 2},
    {"RestorePadding", RestorePadding, 2},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_ATTENTION_H_

// Rules for the ops on audio and text.
#ifndef AXIAL_OPS_GRAPH_RULES_SIGNALS_H_
#define AXIAL_OPS_GRAPH_RULES_SIGNALS_H_

#include <algorithm>
#include <cstdint>
#include <optional>

#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline Expression OneSided(const Expression& length) {
  return FloorDiv(length, 2) + 1;
}

inline void Dft(Site& s) {
  if (!s.Ranked(0, 2)) return;
  const bool one_sided = s.Int("onesided", 0) != 0;
  const bool to_real = one_sided && s.Int("inverse", 0) != 0;
  const auto given =
      s.Has(2) ? s.Scalar(2).number() : s.Int("axis", s.opset < 20 ? 1 : -2);
  Dims shape = s.Shape(0);
  if (given) {
    const auto axis = s.Axis(*given, s.Rank(0));
    if (!axis) return;
    Expression& length = shape[*axis];
    if (to_real) length = 2 * (length - 1);
    if (s.Has(1)) length = s.Scalar(1);
    if (one_sided && !to_real) length = OneSided(length);
  } else if (one_sided || s.Has(1)) {
    shape = UnknownDims(shape.size());
  }
  shape.back() = to_real ? 1 : 2;
  s.Set(0, shape);
}

inline void Stft(Site& s) {
  Expression length = s.Has(2) ? s.Dim(2, 0) : s.Dim(0, 1);
  if (s.Has(3) && (!s.Has(2) || length.is_unknown())) length = s.Scalar(3);
  const Expression slack =
      s.AtLeast(s.Dim(0, 1) - length, 0, "the signal's length less a frame's");
  s.Set(0, Dims{s.Dim(0, 0), FloorDiv(slack, s.Scalar(1)) + 1,
                s.Int("onesided", 1) != 0 ? OneSided(length) : length, 2});
}

inline void WindowFunction(Site& s) {
  s.Set(0, Dims{s.Scalar(0)}, s.TypeAttribute("output_datatype", kFloat32));
}

inline void MelWeightMatrix(Site& s) {
  s.Set(0, Dims{OneSided(s.Scalar(1)), s.Scalar(0)},
        s.TypeAttribute("output_datatype", kFloat32));
}

inline void StringNormalizer(Site& s) {
  if (!s.Ranked(0, 1, 2)) return;
  Dims shape = s.Shape(0);
  const Attribute* words = s.Find("stopwords");
  // Runtimes differ on whether no strings give one empty string.
  if ((words && !words->strings.empty()) || !IsAtMost(1, shape.back())) {
    shape.back() = s.Data();
  }
  s.Set(0, shape);
}

inline void StringSplit(Site& s) {
  s.Set(1, s.In(0).shape, kInt64);
  if (!s.Ranked(0)) return;
  s.Set(0, s.Shape(0));
  s.Out(0).shape->push_back(s.Data());
}

inline void TfIdfVectorizer(Site& s) {
  s.Out(0).element_type = kFloat32;
  const Attribute* indexes = s.Find("ngram_indexes");
  if (!indexes || indexes->ints.empty() || !s.Ranked(0, 1, 2)) return;
  Dims shape = s.Shape(0);
  shape.back() = Expression(*std::max_element(indexes->ints.begin(),
                                              indexes->ints.end())) +
                 1;
  s.Set(0, shape);
}

inline constexpr Rule kSignalRules[] = {
    {"DFT", Dft, 1, 0b110},
    {"STFT", Stft, 2, 0b1010},
    {"BlackmanWindow HammingWindow HannWindow", WindowFunction, 1, 0b1},
    {"MelWeightMatrix", MelWeightMatrix, 5, 0b11},
    {"StringNormalizer", StringNormalizer},
    {"StringSplit", StringSplit},
    {"TfIdfVectorizer", TfIdfVectorizer},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_SIGNALS_H_

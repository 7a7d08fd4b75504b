// Rules for a few ops in ONNX's other domains.
#ifndef AXIAL_OPS_GRAPH_RULES_EXTRAS_H_
#define AXIAL_OPS_GRAPH_RULES_EXTRAS_H_

#include <cstddef>

#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline void LabelEncoder(Site& s) {
  const Attribute* values = s.Find("values_tensor");
  s.Set(0, s.In(0).shape,
        values && values->tensor   ? values->tensor->element_type
        : s.Find("values_strings") ? kString
        : s.Find("values_int64s")  ? kInt64
        : s.Find("values_floats")  ? kFloat32
                                   : kUndefined);
}

inline void ArrayFeatureExtractor(Site& s) {
  // Runtimes give a vector's features in a matrix, and onnx in a vector.
  if (s.Rank(0) < 2) return;
  Dims shape = s.Shape(0);
  shape.back() = s.Ranked(1) ? Product(s.Shape(1)) : Expression::Unknown();
  s.Set(0, shape);
}

inline void TreeEnsemble(Site& s) {
  s.Ranked(0, 2, 2);
  s.Set(0, Dims{s.Dim(0, 0), s.Positive("n_targets")});
}

// After the rate and the step come n tensors, their gradients and n more for
// each of the optimiser's states, of which the variant is the number.
inline void Optimizer(Site& s) {
  const size_t count = s.out.size() / (1 + s.variant);
  for (size_t o = 0; o < s.out.size(); ++o) {
    const size_t i = 2 + o + (o < count ? 0 : count);
    s.Set(o, s.In(i).shape, s.Type(i));
  }
}

inline void FlexAttention(Site& s) {
  s.Ranked(0, 4, 4);
  s.Set(0, Dims{s.Dim(0, 0), s.Dim(0, 1), s.Dim(0, 2), s.Dim(2, 3)});
}

inline constexpr Rule kMachineLearningRules[] = {
    {"ArrayFeatureExtractor", ArrayFeatureExtractor, 2},
    {"Binarizer Imputer", SameShape},
    {"Normalizer Scaler", SameShapeAs, 1, 0, kFloat32},
    {"LabelEncoder", LabelEncoder},
    {"TreeEnsemble", TreeEnsemble},
};
inline constexpr Rule kTrainingRules[] = {
    {"Adagrad Momentum", Optimizer, 5, 0, 1},
    {"Adam", Optimizer, 6, 0, 2},
};
inline constexpr Rule kPreviewRules[] = {
    {"FlexAttention", FlexAttention, 3, 0, 0, Rule::kVaries},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_EXTRAS_H_

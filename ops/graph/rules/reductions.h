// Rules for the ops that work along axes: reductions, scans and norms.
#ifndef AXIAL_OPS_GRAPH_RULES_REDUCTIONS_H_
#define AXIAL_OPS_GRAPH_RULES_REDUCTIONS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "axial/ops/graph/rules/elementwise.h"
#include "axial/ops/graph/rules/views.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/axes.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/topk.h"

namespace axial::graph::internal {

inline KeepDims KeepDimsOf(const Site& s) {
  return s.Int("keepdims", 1) != 0 ? KeepDims::kYes : KeepDims::kNo;
}

inline void ReduceElements(Site& s, ReduceKind kind) {
  if (s.Computed() != 1 || !IsIntegral(s.Type(0))) return;
  const auto elements = s.Integers(0);
  if (!elements || elements->size() > kMaxComputed) return;
  Expression result = kind == ReduceKind::kProd ? 1 : 0;
  for (size_t i = 0; i < elements->size(); ++i) {
    const Expression& x = (*elements)[i];
    result = i == 0                      ? x
             : kind == ReduceKind::kSum  ? result + x
             : kind == ReduceKind::kProd ? result * x
             : kind == ReduceKind::kMax  ? Max(result, x)
                                         : Min(result, x);
  }
  const bool extreme = kind == ReduceKind::kMax || kind == ReduceKind::kMin;
  if (kind == ReduceKind::kSum || kind == ReduceKind::kProd ||
      (extreme && !elements->empty())) {
    s.SetElements({FromInteger(result, s.Type(0))});
  }
}

// The variant is a ReduceKind.
inline void Reduce(Site& s) {
  const auto kind = static_cast<ReduceKind>(s.variant);
  const KeepDims keep = KeepDimsOf(s);
  const auto axes = s.Has(1) || s.Find("axes") ? s.Numbers(1, "axes") : Ints();
  if (axes && axes->empty() && s.Int("noop_with_empty_axes", 0) != 0) {
    return SameShape(s);
  }
  if (!s.Ranked(0)) {
    if (axes && axes->empty() && keep == KeepDims::kNo) s.Set(0, Dims());
    return;
  }
  if (axes) {
    const Ints distinct = Distinct(*axes, s.Rank(0));
    const Axes named = distinct.empty() ? kAllAxes : Axes(distinct);
    if (s.Take(0, InferReduceShape(s.Basic(0), named, keep, kind))) {
      ReduceElements(s, kind);
    }
  } else if (keep == KeepDims::kYes) {
    s.Set(0, Common(s.Shape(0), Dims(s.Rank(0), 1)));
  } else if (SmallCount(s.In(1), 1) == 1 && s.Ranked(0, 1)) {
    const Dims& shape = s.Shape(0);
    s.Set(0, Common(Dims(shape.begin(), shape.end() - 1),
                    Dims(shape.begin() + 1, shape.end())));
  }
}

inline void Arg(Site& s) {
  s.Out(0).element_type = kInt64;
  if (!s.Ranked(0)) return;
  s.Take(0, InferArgShape(s.Basic(0), s.Int("axis", 0), KeepDimsOf(s),
                          s.Is("ArgMax") ? ArgKind::kMax : ArgKind::kMin));
}

// The variant is a ScanKind.
inline void Cumulative(Site& s) {
  SameShape(s);
  const auto axis = s.Has(1) ? s.Scalar(1).number() : s.Int("axis", 0);
  if (!s.Ranked(0) || !axis) return;
  s.Take(0, InferScanShape(s.Basic(0), axis, static_cast<ScanKind>(s.variant)));
  auto elements = s.Computed() ? s.ElementsOf(0) : std::nullopt;
  if (!elements || !s.Is("CumSum") || s.Rank(0) != 1 || s.Type(0) != kInt64 ||
      s.Int("exclusive", 0) != 0 || s.Int("reverse", 0) != 0) {
    return;
  }
  Expression sum = 0;
  for (Element& x : *elements) x.value = sum = sum + x.value;
  s.SetElements(std::move(*elements));
}

inline void TopK(Site& s) {
  s.Out(1).element_type = kInt64;
  if (!s.Ranked(0)) return;
  const Expression k = s.opset < 10 ? s.Required("k") : s.Scalar(1);
  s.Take(0, InferTopKShape(s.Basic(0), k, s.Int("axis", -1)));
  s.Set(1, s.Out(0).shape);
}

inline void AlongAxis(Site& s) {
  SameShape(s);
  // Before opset 11, Softmax may split after the last axis.
  if (s.Ranked(0) && s.Find("axis") && s.opset >= 11) {
    s.Axis(s.Int("axis", 0), s.Rank(0));
  }
}

// The variant is the input that gives the output's type.
inline void LayerNorm(Site& s) {
  s.Set(0, s.In(0).shape, s.Type(s.variant));
  std::optional<Dims> statistics = s.In(0).shape;
  const auto axis = s.InputAxis(s.Int("axis", -1));
  if (axis) std::fill(statistics->begin() + *axis, statistics->end(), 1);
  // The scale and bias must fit, but ONNX Runtime takes them flattened too.
  for (const size_t i : {1, 2}) {
    if (!axis || !s.Ranked(i)) continue;
    const Dims line(s.Shape(0).begin() + *axis, s.Shape(0).end());
    if (AreDifferent(Product(line), Product(s.Shape(i))) &&
        AreDifferent(s.Dim(i, -1), 1) &&
        s.facts.Conflict(s.Dim(i, -1), s.Dim(0, -1))) {
      s.Fail({"input ", i, " has the shape ", s.Shape(i),
              ", but must broadcast to ", s.Shape(0)});
    }
  }
  for (const size_t o : {1, 2}) {
    s.Set(o, statistics, s.TypeAttribute("stash_type", kFloat32));
  }
}

inline void ChannelNorm(Site& s) {
  SameShape(s);
  if (s.Rank(0) >= 2 && s.Rank(1) == 1) {
    s.Equal(s.Dim(0, 1), s.Dim(1, 0), "the input's channels and the scale's");
  }
  for (size_t o = 1; o < s.out.size(); ++o) s.Set(o, s.In(3).shape, s.Type(3));
}

inline void Loss(Site& s) {
  s.Set(0, s.String("reduction") == "none" ? s.In(1).shape : Dims());
  s.Set(1, s.In(0).shape);
}

constexpr Rule ReduceRule(std::string_view op, ReduceKind kind) {
  return {op, Reduce, 1, 0b10, static_cast<int>(kind), Rule::kFolds};
}

inline constexpr Rule kReductionRules[] = {
    ReduceRule("ReduceSum", ReduceKind::kSum),
    ReduceRule("ReduceMean", ReduceKind::kMean),
    ReduceRule("ReduceProd", ReduceKind::kProd),
    ReduceRule("ReduceMax", ReduceKind::kMax),
    ReduceRule("ReduceMin", ReduceKind::kMin),
    ReduceRule("ReduceL1", ReduceKind::kL1),
    ReduceRule("ReduceL2", ReduceKind::kL2),
    ReduceRule("ReduceSumSquare", ReduceKind::kSumSquare),
    ReduceRule("ReduceLogSum", ReduceKind::kLogSum),
    ReduceRule("ReduceLogSumExp", ReduceKind::kLogSumExp),
    {"ArgMax ArgMin", Arg},
    {"CumSum", Cumulative, 2, 0, static_cast<int>(ScanKind::kSum),
     Rule::kFolds},
    {"CumProd", Cumulative, 2, 0, static_cast<int>(ScanKind::kProd)},
    {"LogCumSumExp", Cumulative, 1, 0, static_cast<int>(ScanKind::kLogSumExp)},
    {"TopK", TopK, 1, 0b10},
    {"Hardmax LogSoftmax LpNormalization Softmax", AlongAxis},
    {"GroupNormalization LRN MeanVarianceNormalization", SameShape},
    {"LayerNormalization", LayerNorm, 2},
    {"RMSNormalization SimplifiedLayerNormalization", LayerNorm, 2, 0, 1},
    {"BatchNormalization InstanceNormalization", ChannelNorm, 3},
    {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", Loss, 2},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_REDUCTIONS_H_

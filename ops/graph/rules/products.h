// Rules for matrix products and recurrent layers.
#ifndef AXIAL_OPS_GRAPH_RULES_PRODUCTS_H_
#define AXIAL_OPS_GRAPH_RULES_PRODUCTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

// NumPy's matmul, of ranks of at least 1.
inline Dims MatMulShape(Site& s, Dims a, Dims b) {
  const bool has_rows = a.size() > 1;
  const bool has_columns = b.size() > 1;
  if (!has_rows) a.insert(a.begin(), 1);
  if (!has_columns) b.push_back(1);
  s.Equal(a.back(), b.end()[-2], "the inner extents");
  Dims shape =
      s.Broadcast(Dims(a.begin(), a.end() - 2), Dims(b.begin(), b.end() - 2));
  if (has_rows) shape.push_back(a.end()[-2]);
  if (has_columns) shape.push_back(b.back());
  return shape;
}

inline void MultiplyInputs(Site& s, size_t second, ElementType type) {
  s.Out(0).element_type = type;
  if (!s.Ranked(0, 1) || !s.Ranked(second, 1)) return;
  s.Set(0, MatMulShape(s, s.Shape(0), s.Shape(second)));
}

inline void MatMul(Site& s) {
  s.SameType(0, 1);
  MultiplyInputs(s, 1, s.Type(s.Type(0) == kUndefined ? 1 : 0));
}
inline void MatMulInteger(Site& s) { MultiplyInputs(s, 1, kInt32); }
inline void QLinearMatMul(Site& s) { MultiplyInputs(s, 3, s.Type(7)); }

inline Dims GemmShape(Site& s, size_t second) {
  s.Ranked(0, 2, 2);
  s.Ranked(second, 2, 2);
  const int a = s.Int("transA", 0) != 0;
  const int b = s.Int("transB", 0) != 0;
  s.Equal(s.Dim(0, 1 - a), s.Dim(second, b), "the inner extents");
  return {s.Dim(0, a), s.Dim(second, 1 - b)};
}

// Input `i`, with its last two axes swapped if the attribute `flag` is set.
inline Dims Transposed(const Site& s, size_t i, std::string_view flag) {
  Dims shape = s.Shape(i);
  if (shape.size() >= 2 && s.Int(flag, 0) != 0) {
    std::swap(shape.end()[-2], shape.back());
  }
  return shape;
}

inline void Gemm(Site& s) {
  if (s.opset < 29 || !s.Is("Gemm")) {
    s.Set(0, GemmShape(s, 1));
  } else if (s.Ranked(0, 1) && s.Ranked(1, 1)) {
    s.Set(0, MatMulShape(s, Transposed(s, 0, "transA"),
                         Transposed(s, 1, "transB")));
  }
  if (s.Out(0).shape) s.Broadcast(*s.Out(0).shape, s.Shape(2));
}

inline void GroupedMatMul(Site& s) {
  const int columns = s.Int("transB", 0) != 0 ? 1 : 2;
  s.Set(0, Dims{Traits::Merge(s.Dim(0, 0), s.Dim(2, 0)), s.Dim(2, 1),
                s.Dim(1, columns)});
}

inline void Det(Site& s) {
  if (!s.Ranked(0, 2)) return;
  s.Equal(s.Dim(0, -2), s.Dim(0, -1), "the last two extents");
  s.Set(0, Dims(s.Shape(0).begin(), s.Shape(0).end() - 2));
}

// The extents that the subscripts of an Einsum stand for.
class Subscripts {
 public:
  explicit Subscripts(Site& s) : s_(s) {}

  void Read(std::string_view term, const Dims& shape) {
    const size_t dots = term.find("...");
    const size_t letters = term.size() - (dots == term.npos ? 0 : 3);
    if (dots == term.npos ? letters != shape.size() : letters > shape.size()) {
      return s_.Fail({"the term ", Quoted(term), " has ", letters,
                      " letters, but must fit the shape ", shape});
    }
    auto extent = shape.begin();
    for (size_t i = 0; i < term.size(); ++i) {
      if (i == dots) {
        const auto end = extent + (shape.size() - letters);
        batch_ = s_.Broadcast(batch_, Dims(std::exchange(extent, end), end));
        i += 2;
      } else {
        auto& [known, uses] = letters_[term[i]];
        known = uses++ == 0 ? *extent : s_.Broadcast({known}, {*extent})[0];
        ++extent;
      }
    }
  }

  std::string ImplicitOutput() const {
    std::string term = "...";
    for (const auto& [letter, entry] : letters_) {
      if (entry.second == 1) term += letter;
    }
    return term;
  }

  Dims Write(std::string_view term) {
    Dims shape;
    for (size_t i = 0; i < term.size() && shape.size() <= kMaxRank; ++i) {
      if (term.substr(i, 3) == "...") {
        shape.insert(shape.end(), batch_.begin(), batch_.end());
        i += 2;
      } else if (letters_.count(term[i]) != 0) {
        shape.push_back(letters_[term[i]].first);
      } else {
        s_.Fail({"the output is ", Quoted(term),
                 ", but must have only the inputs' letters"});
      }
    }
    return shape;
  }

 private:
  Site& s_;
  Dims batch_;
  std::map<char, std::pair<Expression, int>> letters_;
};

inline void Einsum(Site& s) {
  std::string equation(s.String("equation"));
  equation.erase(std::remove(equation.begin(), equation.end(), ' '),
                 equation.end());
  const size_t arrow = equation.find("->");
  std::string_view terms = std::string_view(equation).substr(0, arrow);
  if (std::count(terms.begin(), terms.end(), ',') + size_t{1} != s.in.size()) {
    return s.Fail({"equation is ", Quoted(equation),
                   ", but must have a term for each of the ", s.in.size(),
                   " inputs"});
  }
  Subscripts subscripts(s);
  for (size_t i = 0; i < s.in.size(); ++i) {
    const std::string_view term = terms.substr(0, terms.find(','));
    terms.remove_prefix(std::min(term.size() + 1, terms.size()));
    if (!s.Ranked(i) && term.find("...") != term.npos) return;
    subscripts.Read(term, s.In(i).shape.value_or(UnknownDims(term.size())));
  }
  s.Set(0,
        subscripts.Write(arrow == equation.npos ? subscripts.ImplicitOutput()
                                                : equation.substr(arrow + 2)));
}

// The variant is the axis of the recurrence's weights that has the hidden size.
inline void Recurrent(Site& s) {
  s.Ranked(0, 3, 3);
  const bool batch_first = s.Int("layout", 0) != 0;
  const Expression steps = s.Dim(0, batch_first ? 1 : 0);
  const Expression batch = s.Dim(0, batch_first ? 0 : 1);
  const Expression ways = s.String("direction") == "bidirectional" ? 2 : 1;
  const Expression hidden =
      s.Find("hidden_size") ? s.Positive("hidden_size") : s.Dim(2, s.variant);
  if (s.variant == 2) {
    s.Equal(s.Dim(0, 2), s.Dim(1, 2), "the input's size and the weights'");
  }
  s.Set(0, batch_first ? Dims{batch, steps, ways, hidden}
                       : Dims{steps, ways, batch, hidden});
  for (const size_t o : {1, 2}) {
    s.Set(o,
          batch_first ? Dims{batch, ways, hidden} : Dims{ways, batch, hidden});
  }
}

inline constexpr Rule kProductRules[] = {
    {"MatMul", MatMul, 2},
    {"MatMulInteger", MatMulInteger, 2},
    {"QLinearMatMul", QLinearMatMul, 8},
    {"Gemm", Gemm, 2},
    {"GroupedMatMul", GroupedMatMul, 3},
    {"Det", Det},
    {"Einsum", Einsum},
    {"GRU LSTM RNN", Recurrent, 3, 0, 2},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_PRODUCTS_H_

// Gives the outputs of one node: applies its rule, and names what stays
// unknown.
#ifndef AXIAL_OPS_GRAPH_EVALUATOR_H_
#define AXIAL_OPS_GRAPH_EVALUATOR_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/constants.h"
#include "axial/ops/graph/facts.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/rules/sources.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

template <typename T>
void AppendBytes(std::string& key, const std::vector<T>& list) {
  const size_t size = list.size();
  key.append(reinterpret_cast<const char*>(&size), sizeof size);
  if (size == 0) return;
  key.append(reinterpret_cast<const char*>(list.data()), size * sizeof(T));
}

inline void AppendText(std::string& key, std::string_view text) {
  key += std::to_string(text.size()) + ":";
  key += text;
}

class Evaluator {
 public:
  Evaluator(Facts& facts, LazyConstants& constants)
      : facts_(facts), constants_(constants) {}

  // Sets `error` if it is malformed.
  Value FromConstant(const Constant& constant, std::string& error) {
    const Dims shape(constant.dims.begin(), constant.dims.end());
    const Status status =
        axial::internal::CheckShape("Constant", "value", Shape(constant.dims));
    if (!status.ok()) error = status.message();
    Value value(ValueType::Tensor(constant.element_type, shape));
    value.origin = constants_.OriginOf(constant);
    const Numbers* numbers = constants_.ElementsOf(constant);
    if (!numbers || !IsWorthReading(constant.element_type, constant.dims)) {
      value.id = facts_.NextSerial();
      return value;
    }
    value.elements = std::make_shared<Elements>(
        ElementsFrom(*numbers, constant.element_type));
    if (Product(shape) != static_cast<int64_t>(value.elements->size())) {
      error = Join({"it has ", value.elements->size(),
                    " elements, but must fill the shape ", shape});
    }
    std::string key = "#" + std::to_string(constant.element_type);
    AppendBytes(key, constant.dims);
    AppendBytes(key, numbers->ints);
    AppendBytes(key, numbers->floats);
    value.id = facts_.Identify(key, 1);
    return value;
  }

  void ReadConstantNode(Site& s) {
    for (const auto& [name, given] : s.attributes) {
      if (given->tensor) {
        s.Out(0) = FromConstant(*given->tensor, s.error);
        return;
      }
      if (name.substr(0, 6) != "value_") continue;
      const std::string_view kind = name.substr(6, 3);
      Constant constant{kind == "int"   ? kInt64
                        : kind == "flo" ? kFloat32
                                        : kString};
      const size_t count =
          given->ints.size() + given->floats.size() + given->strings.size();
      if (name.back() == 's') constant.dims = {static_cast<int64_t>(count)};
      if (IsWorthReading(constant.element_type, constant.dims)) {
        constant.elements = {given->ints, given->floats};
      }
      s.Out(0) = FromConstant(constant, s.error);
      return;
    }
    s.Fail({"it has no value, but must have one"});
  }

  void Apply(const Rule& rule, Site& s) {
    for (int i = 0; i < rule.inputs; ++i) {
      if (!s.Has(i))
        return s.Fail({"input ", i, " is missing, but is required"});
    }
    for (size_t i = 0; i < s.in.size(); ++i) {
      if (i < 32 && (rule.reads >> i & 1) != 0) constants_.Need(s.in[i]);
      if ((rule.flags & Rule::kAnyValue) == 0 &&
          s.in[i].kind == ValueType::kSequence) {
        return s.Fail({"input ", i, " is a sequence, but must be a tensor"});
      }
    }
    // Each output has an id, even if this node leaves the last ones out.
    const size_t ids = std::max<size_t>(s.out.size(), 5);
    const bool unique = (rule.flags & Rule::kVaries) != 0 || IsBulky(s);
    s.id = facts_.Identify(
        unique ? std::to_string(facts_.NextSerial()) : KeyOf(s), ids);
    s.variant = rule.variant;
    for (Value& output : s.out) output = Value({ValueType::kTensor, s.Type(0)});
    rule.infer(s);
    const bool folds = (rule.flags & Rule::kFolds) != 0;
    const int origin = folds ? constants_.OriginOf(s.in) : -1;
    for (size_t o = 0; o < s.out.size(); ++o) {
      if (s.out[o].id == 0) s.out[o].id = s.id + static_cast<int64_t>(o);
      if (folds) s.out[o].origin = origin;
    }
  }

  // Leaves no extent of `value` unknown, hidden or too large.
  void Complete(Site& s, Value& value) {
    if (value.id == 0) value.id = facts_.NextSerial();
    const bool sequence = value.kind == ValueType::kSequence;
    if (sequence && value.length.is_unknown()) {
      value.length = Facts::Hidden(value.id, kLength, Interval::From(0));
    }
    if (!value.shape) return;
    if (value.shape->size() > kMaxRank) {
      return s.Fail({"an output has rank ", value.shape->size(),
                     ", but must have at most ", kMaxRank});
    }
    int64_t index = kLength;
    for (Expression& dim : *value.shape) {
      --index;
      if (dim.number().value_or(-1) >= 0) continue;
      dim = facts_.Resolve(dim);
      const bool large = dim.size() > kMaxExtentSize;
      if (sequence) {
        if (large || IsHidden(dim)) dim = Expression::Unknown();
        continue;
      }
      if (large)
        s.reason = Join({"an extent has over ", kMaxExtentSize, " parts"});
      if (dim.is_unknown())
        dim = Facts::Hidden(value.id, index, Interval::From(0));
      dim = s.AtLeast(facts_.Stated(facts_.Resolve(dim)), 0,
                      "an output's extent");
    }
    if (value.elements && SmallCount(value, kMaxConstantElements) !=
                              static_cast<int64_t>(value.elements->size())) {
      value.elements = nullptr;
    }
  }

 private:
  // Below the indices of Site::Data.
  static constexpr int64_t kLength = -1'000'000'000;

  // Whether its attributes are too long to keep a copy of for each visit.
  static bool IsBulky(const Site& s) {
    size_t size = 0;
    for (const auto& [name, attribute] : s.attributes) {
      size += name.size() + attribute->ints.size() + attribute->floats.size();
      for (const std::string& text : attribute->strings)
        size += 1 + text.size();
    }
    return size > 1024;
  }

  // Equal for the same op on the same values.
  static std::string KeyOf(const Site& s) {
    std::string key = s.node.op + " " + s.node.domain;
    Ints numbers = {s.opset, s.Is("Split") || s.out.size() > 5
                                 ? static_cast<int64_t>(s.out.size())
                                 : 0};
    for (const Value& input : s.in) numbers.push_back(input.id);
    Bindings sorted = s.attributes;
    std::sort(sorted.begin(), sorted.end());
    for (const auto& [name, attribute] : sorted) {
      AppendText(key, name);
      AppendBytes(key, attribute->ints);
      AppendBytes(key, attribute->floats);
      for (const std::string& text : attribute->strings) AppendText(key, text);
      key += ';';
      const Constant* tensor = attribute->tensor.get();
      if (tensor && tensor->elements) {
        numbers.push_back(tensor->element_type);
        AppendBytes(key, tensor->elements->ints);
        AppendBytes(key, tensor->elements->floats);
      } else if (tensor || attribute->type) {
        numbers.push_back(reinterpret_cast<intptr_t>(attribute));
      }
    }
    AppendBytes(key, numbers);
    return key;
  }

  Facts& facts_;
  LazyConstants& constants_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_EVALUATOR_H_

// Rules for the ops that run subgraphs.
#ifndef AXIAL_OPS_GRAPH_RULES_CONTROL_H_
#define AXIAL_OPS_GRAPH_RULES_CONTROL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/graph/rules/sequences.h"
#include "axial/ops/graph/site.h"
#include "axial/ops/graph/value.h"

namespace axial::graph::internal {

inline const Graph* BodyOf(Site& s, std::string_view name, size_t inputs,
                           size_t outputs) {
  const Attribute* found = s.Find(name);
  const Graph* body = found ? found->graph.get() : nullptr;
  if (!body) {
    s.Fail({name, " is missing, but must be a graph"});
  } else if (body->inputs.size() != inputs || body->outputs.size() != outputs) {
    s.Fail({name, " has ", body->inputs.size(), " inputs and ",
            body->outputs.size(), " outputs, but must have ", inputs, " and ",
            outputs});
  }
  return s.failed() ? nullptr : body;
}

// Runs a subgraph that may run any number of times, or never.
inline BodyResult RunApart(Site& s, const Graph& body,
                           std::vector<Value> inputs) {
  s.facts.Enter();
  BodyResult result = s.run(body, std::move(inputs));
  s.facts.Leave();
  return result;
}

// `e` outside a subgraph that was entered at the serial number `entry`.
inline Expression Outside(Site& s, const Expression& e, int64_t entry) {
  return Newest(e) > entry ? Expression::Unknown() : s.facts.Resolve(e);
}

// Only the type, the shape and a sequence's length leave a subgraph.
inline Value Outside(Site& s, const Value& inner, int64_t entry) {
  Value outer(static_cast<const ValueType&>(inner));
  outer.present = inner.present;
  outer.length = Outside(s, inner.length, entry);
  if (!outer.shape) return outer;
  for (Expression& dim : *outer.shape) dim = Outside(s, dim, entry);
  return outer;
}

inline bool DividesByName(const Expression& e) {
  for (const AtomPtr& atom : Algebra::Atoms(e)) {
    const auto& operands = atom->operands;
    if ((atom->kind == Atom::kQuotient && !operands[1].number()) ||
        std::any_of(operands.begin(), operands.end(), DividesByName)) {
      return true;
    }
  }
  return false;
}

// `a` where `condition` is 1, and `b` where it is 0.
inline Expression Choice(const Expression& condition, const Expression& a,
                         const Expression& b) {
  if (AreEqual(a, b)) return Traits::Merge(a, b);
  // Each must have a value even where the other is chosen.
  if (IsHidden(condition) || DividesByName(a) || DividesByName(b)) {
    return Expression::Unknown();
  }
  return b + condition * (a - b);
}

inline Value Chosen(Site& s, const Expression& condition, const Value& first,
                    const Value& second, int64_t entry) {
  const Value a = Outside(s, first, entry);
  const Value b = Outside(s, second, entry);
  Value either = Either(a, b);
  either.origin = std::max(first.origin, second.origin);
  if (!either.shape && a.shape && b.shape)
    s.reason = "its branches differ in rank";
  if (either.kind != ValueType::kTensor || either.optional || !either.shape ||
      !a.shape || !b.shape) {
    return either;
  }
  for (size_t i = 0; i < either.shape->size(); ++i) {
    (*either.shape)[i] = Choice(condition, (*a.shape)[i], (*b.shape)[i]);
  }
  const auto count = SmallCount(either, kMaxComputed);
  if (!count || !first.elements || !second.elements ||
      first.elements->size() != second.elements->size()) {
    return either;
  }
  Elements elements;
  for (size_t i = 0; i < first.elements->size(); ++i) {
    elements.push_back(FromInteger(
        Choice(condition, Outside(s, Whole((*first.elements)[i]), entry),
               Outside(s, Whole((*second.elements)[i]), entry)),
        IsIntegral(a.element_type) || IsReal(a.element_type) ? a.element_type
                                                             : kInt64));
  }
  either.elements = std::make_shared<Elements>(std::move(elements));
  return either;
}

inline void If(Site& s) {
  const Graph* branches[] = {BodyOf(s, "else_branch", 0, s.out.size()),
                             BodyOf(s, "then_branch", 0, s.out.size())};
  if (s.failed()) return;
  const Expression condition = s.Scalar(0);
  if (condition.number()) {
    const bool taken = condition != 0;
    // The other never runs, so its errors are none of the model's.
    RunApart(s, *branches[!taken], {});
    BodyResult result = s.run(*branches[taken], {});
    if (!result.error.empty()) return s.Fail({result.error});
    s.out = std::move(result.outputs);
    return;
  }
  const int64_t entry = s.facts.serial();
  const BodyResult no = RunApart(s, *branches[0], {});
  const BodyResult yes = RunApart(s, *branches[1], {});
  if (!no.error.empty() && !yes.error.empty()) {
    return s.Fail({"neither branch can run: ", yes.error});
  }
  for (size_t o = 0; o < s.out.size(); ++o) {
    s.out[o] = Chosen(s, condition, (yes.error.empty() ? yes : no).outputs[o],
                      (no.error.empty() ? no : yes).outputs[o], entry);
  }
}

// The values that a Loop or a Scan hands from each iteration to the next.
// They are widened until what is assumed of them holds again afterwards.
class Recurrence {
 public:
  Recurrence(Site& s, size_t first_input, size_t count)
      : s_(s), entry_(s.facts.serial()) {
    for (size_t i = 0; i < count; ++i) {
      initial_.push_back(Outside(s, s.In(first_input + i), entry_));
    }
    steady_ = initial_;
  }

  int64_t entry() const { return entry_; }

  // Runs `body` on `before`, the carried values and `after`. Its outputs from
  // number `first_output` on are the next carried values.
  BodyResult Settle(const Graph& body, const std::vector<Value>& before,
                    const std::vector<Value>& after, size_t first_output) {
    for (bool first = true;; first = false) {
      std::vector<Value> inputs = before;
      inputs.insert(inputs.end(), steady_.begin(), steady_.end());
      inputs.insert(inputs.end(), after.begin(), after.end());
      s_.facts.Enter();
      for (Value& input : inputs) NameUnknowns(input);
      given_.assign(inputs.begin() + before.size(),
                    inputs.end() - after.size());
      BodyResult result = s_.run(body, std::move(inputs));
      s_.facts.Leave();
      if (!result.error.empty()) {
        stuck_at_once_ = first;
        return result;
      }
      next_.assign(result.outputs.begin() + first_output,
                   result.outputs.begin() + first_output + steady_.size());
      bool widened = false;
      for (size_t i = 0; i < steady_.size(); ++i) widened |= Widen(i);
      if (!widened) return result;
    }
  }

  // Whether the error was in the first iteration.
  bool stuck_at_once() const { return stuck_at_once_; }

  // Carried value `i` after `trips` iterations of a body that has settled.
  Value Final(size_t i, const Expression& trips) const {
    Value result = steady_[i];
    // ONNX gives it the type that the body returns.
    result.optional = next_[i].optional;
    const auto grown = [&](const Expression& start, const Expression& given,
                           const Expression& next) {
      const Expression step = Outside(s_, next - given, entry_);
      if (!step.is_unknown()) return start + step * trips;
      return Choice(IsPositive(trips), Outside(s_, next, entry_), start);
    };
    if (result.length.is_unknown()) {
      result.length =
          grown(initial_[i].length, given_[i].length, next_[i].length);
    }
    if (result.kind != ValueType::kTensor || result.optional || !result.shape) {
      return result;
    }
    for (size_t axis = 0; axis < result.shape->size(); ++axis) {
      Expression& extent = (*result.shape)[axis];
      if (!extent.is_unknown() || !initial_[i].shape || !next_[i].shape)
        continue;
      extent = grown((*initial_[i].shape)[axis], (*given_[i].shape)[axis],
                     (*next_[i].shape)[axis]);
    }
    return result;
  }

 private:
  void NameUnknowns(Value& value) {
    if (value.kind == ValueType::kSequence && value.length.is_unknown()) {
      value.length = Facts::Hidden(s_.facts.NextSerial(), 0, Interval::From(0));
    }
    if (value.kind != ValueType::kTensor || !value.shape) return;
    for (Expression& dim : *value.shape) dim = s_.facts.Stated(dim);
  }

  bool Widen(size_t i) {
    Value& steady = steady_[i];
    const Value next = Outside(s_, next_[i], entry_);
    Value wider = Either(steady, next);
    if (steady.present == next.present) wider.present = steady.present;
    const auto knowledge = [](const Value& value) {
      int count = !value.length.is_unknown() + value.present.has_value();
      if (IsVacant(value)) return count + 2 * kMaxRank;
      for (const Expression& dim : value.shape.value_or(Dims())) {
        count += !dim.is_unknown();
      }
      return count + value.shape.has_value();
    };
    if (knowledge(wider) >= knowledge(steady)) return false;
    if (steady.shape && !wider.shape && next.shape) {
      s_.reason = "a carried value changes its rank";
    }
    steady = std::move(wider);
    return true;
  }

  Site& s_;
  const int64_t entry_;
  std::vector<Value> initial_;
  std::vector<Value> steady_;
  // What the last pass gave the body, and what came back.
  std::vector<Value> given_;
  std::vector<Value> next_;
  bool stuck_at_once_ = false;
};

// The outputs of each iteration, stacked along a new axis.
inline Value Stacked(Site& s, const Value& each, int64_t entry, int64_t given,
                     const Expression& count) {
  Value stacked = Outside(s, each, entry);
  if (!stacked.shape) return stacked;
  const auto axis = s.Axis(given, static_cast<int>(stacked.shape->size()) + 1);
  if (axis) stacked.shape->insert(stacked.shape->begin() + *axis, count);
  return stacked;
}

// For a body with an error. That is the model's only if the body must run.
inline void Abandon(Site& s, const std::string& error, bool must_run) {
  if (must_run) return s.Fail({error});
  s.reason = "its body cannot run: " + error;
  for (Value& output : s.out) output = Value();
}

inline void Loop(Site& s) {
  const size_t carried = std::max<size_t>(s.in.size(), 2) - 2;
  const Graph* body =
      BodyOf(s, "body", carried + 2, std::max(s.out.size(), carried) + 1);
  if (!body) return;
  const Expression starts = s.Has(1) ? s.Scalar(1) : 1;
  const Expression limit =
      s.Has(0) ? Max(s.Scalar(0), 0) : Expression::Unknown();
  Recurrence recurrence(s, 2, carried);
  std::vector<Value> before;
  for (const ElementType type : {kInt64, kBool}) {
    // Runtimes pass these with the rank that the body declares.
    const auto& declared = body->inputs[before.size()].type.shape;
    Value& input = before.emplace_back(ValueType::Tensor(
        type, declared && declared->size() == 1 ? Dims{1} : Dims()));
    input.elements = std::make_shared<Elements>(Elements{
        {type == kBool
             ? 1
             : Facts::Hidden(s.facts.NextSerial(), 0, Interval::From(0))}});
  }
  BodyResult result = recurrence.Settle(*body, before, {}, 1);
  if (!result.error.empty()) {
    return Abandon(s, result.error,
                   recurrence.stuck_at_once() && starts == 1 &&
                       (!s.Has(0) || IsAtMost(1, limit)));
  }
  const auto& goes_on = result.outputs[0].elements;
  const bool counted = goes_on && goes_on->size() == 1 &&
                       Whole((*goes_on)[0]) == 1 && !limit.is_unknown() &&
                       !starts.is_unknown();
  const Expression trips = counted ? limit * starts : s.Data();
  for (size_t o = 0; o < s.out.size(); ++o) {
    s.out[o] = o < carried ? recurrence.Final(o, trips)
                           : Stacked(s, result.outputs[o + 1],
                                     recurrence.entry(), 0, trips);
  }
}

// Opset 8 has a list of lengths first, and a batch axis on everything else.
inline Expression RemoveBatch(Site& s) {
  Expression batch = Expression::Unknown();
  for (size_t i = 1; i < s.in.size(); ++i) {
    if (!s.Ranked(i, 1)) continue;
    batch = s.Equal(batch, s.Dim(i, 0), "the batches");
    s.in[i].shape->erase(s.in[i].shape->begin());
  }
  return batch;
}

inline void Scan(Site& s) {
  const size_t first = s.opset < 9 ? 1 : 0;
  const auto scanned = static_cast<size_t>(s.Positive("num_scan_inputs"));
  if (scanned + first > s.in.size()) {
    return s.Fail({"num_scan_inputs is ", scanned,
                   ", but must be at most the number of inputs"});
  }
  const size_t carried = s.in.size() - first - scanned;
  const Graph* body =
      BodyOf(s, "body", carried + scanned, std::max(s.out.size(), carried));
  const Expression batch = first == 1 ? RemoveBatch(s) : 0;
  const auto axis_of = [&](std::string_view name, size_t i) {
    const Attribute* axes = s.Find(name);
    return axes && i < axes->ints.size() ? axes->ints[i] : 0;
  };
  Expression trips = Expression::Unknown();
  std::vector<Value> slices;
  for (size_t i = 0; i < scanned; ++i) {
    auto& shape = slices.emplace_back(AnyItem(s.In(first + carried + i))).shape;
    if (!shape) continue;
    const auto axis =
        s.Axis(axis_of("scan_input_axes", i), static_cast<int>(shape->size()));
    if (!axis) return;
    trips = s.Equal(trips, (*shape)[*axis], "the scanned extents");
    shape->erase(shape->begin() + *axis);
  }
  if (s.failed()) return;
  Recurrence recurrence(s, first, carried);
  const BodyResult result = recurrence.Settle(*body, {}, slices, 0);
  if (!result.error.empty()) {
    return Abandon(s, result.error, recurrence.stuck_at_once() && trips != 0);
  }
  for (size_t o = 0; o < s.out.size(); ++o) {
    s.out[o] = o < carried
                   ? recurrence.Final(o, trips)
                   : Stacked(s, result.outputs[o], recurrence.entry(),
                             axis_of("scan_output_axes", o - carried), trips);
    if (auto& shape = s.out[o].shape; first == 1 && shape) {
      shape->insert(shape->begin(), batch);
    }
  }
}

inline void SequenceMap(Site& s) {
  const Graph* body = BodyOf(s, "body", s.in.size(), s.out.size());
  if (!body) return;
  std::vector<Value> inputs;
  inputs.reserve(s.in.size());
  for (const Value& input : s.in) {
    inputs.push_back(input.kind == ValueType::kSequence ? AnyItem(input)
                                                        : input);
  }
  Recurrence recurrence(s, 0, 0);
  const BodyResult result = recurrence.Settle(*body, inputs, {}, 0);
  if (!result.error.empty()) {
    return Abandon(s, result.error, IsAtMost(1, s.In(0).length));
  }
  for (size_t o = 0; o < s.out.size(); ++o) {
    const Value each = Outside(s, result.outputs[o], recurrence.entry());
    s.out[o] = SequenceOf(each.element_type, each.shape, s.In(0).length);
  }
}

inline constexpr int kRunsBodies = Rule::kVaries | Rule::kAnyValue;
inline constexpr Rule kControlRules[] = {
    {"If", If, 1, 0b1, 0, kRunsBodies},
    {"Loop", Loop, 0, 0b11, 0, kRunsBodies},
    {"Scan", Scan, 0, 0, 0, kRunsBodies},
    {"SequenceMap", SequenceMap, 1, 0, 0, kRunsBodies},
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_RULES_CONTROL_H_

// What must be true of the names if the nodes seen so far can run.
#ifndef AXIAL_OPS_GRAPH_FACTS_H_
#define AXIAL_OPS_GRAPH_FACTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "axial/ops/graph/expression.h"
#include "axial/ops/graph/interval.h"
#include "axial/ops/graph/model.h"
#include "axial/ops/graph/proofs.h"
#include "axial/ops/graph/simplify.h"
#include "axial/ops/shape/expand.h"

namespace axial::graph::internal {

using axial::internal::Algebra;
using axial::internal::AreDifferent;
using axial::internal::AreEqual;
using axial::internal::Atom;
using axial::internal::AtomPtr;
using axial::internal::Interval;
using axial::internal::IsAtMost;
using axial::internal::IsNonNegative;
using axial::internal::IsPositive;
using axial::internal::Quoted;
using axial::internal::RangeOf;
using Traits = axial::internal::DimTraits<Expression>;

inline int64_t Newest(const Expression& e) {
  return Algebra::Summarize(e).newest;
}
inline bool IsHidden(const Expression& e) {
  return Algebra::Summarize(e).hidden;
}
inline std::vector<AtomPtr> NamesIn(const Expression& e) {
  std::vector<AtomPtr> names;
  axial::internal::CollectNames(e, names);
  return names;
}

// A fact is a replacement: of a name by itself with a narrower range, or of an
// atom by something simpler. Resolve applies them. What is learnt in a subgraph
// that may not run holds only there, and is undone on leaving it.
//
// Values and new names draw their serial numbers from one counter, so an
// expression's Newest tells whether it means anything outside a subgraph.
class Facts {
 public:
  int64_t serial() const { return serial_; }
  int64_t NextSerial() { return ++serial_; }
  bool conditional() const { return !marks_.empty(); }

  void Enter() { marks_.push_back(undo_.size()); }
  void Leave() {
    for (; undo_.size() > marks_.back(); undo_.pop_back()) undo_.back()();
    marks_.pop_back();
    Forget();
  }

  // The first of `count` serial numbers, the same for the same `key`.
  int64_t Identify(const std::string& key, size_t count) {
    if (const auto old = ids_.find(key); old != ids_.end()) return old->second;
    const int64_t first = serial_ + 1;
    serial_ += static_cast<int64_t>(count);
    Put(ids_, key, first);
    return first;
  }

  // Keeps new names from being `text`. False if that was so already.
  bool Reserve(const std::string& text) { return taken_.insert(text).second; }

  Expression NewName() {
    std::string text;
    do {
      text = "n" + std::to_string(names_++);
    } while (!Reserve(text));
    return Algebra::Name(text, Interval::From(0), NextSerial());
  }

  // Stands for number `index` among what is unknown about the value `id`.
  static Expression Hidden(int64_t id, int64_t index, Interval range) {
    return Algebra::Name(std::to_string(id) + "." + std::to_string(index),
                         range, id, true);
  }

  // The extent `e` in a form that may be stated, by a new name if need be.
  Expression Stated(const Expression& e) {
    if (e.is_unknown()) return NewName();
    if (!IsHidden(e) && e.size() <= kMaxExtentSize) return e;
    const Expression clamped = Max(e, 0);
    const Expression& key = clamped.is_unknown() ? e : clamped;
    const auto old = named_.find(key);
    const Expression name = old == named_.end() ? NewName() : old->second;
    Put(named_, key, name);
    // What is computed from it later is then stated in the same name.
    for (const Expression* same : {&key, &e}) {
      if (Algebra::AtomOf(*same)) Replace(*same, name);
    }
    if (const double least = RangeOf(key).low; least > 0) {
      Require(name, static_cast<int64_t>(least));
    }
    return Resolve(name);
  }

  Expression Resolve(const Expression& e, int depth = 0) {
    if (!Algebra::Of(e)) return e;
    if (const auto old = resolved_.find(e); old != resolved_.end()) {
      return old->second;
    }
    Expression result = axial::internal::MapAtoms(
        e, [&](const AtomPtr& atom) { return ResolveAtom(atom, depth); });
    if (!multiples_.empty()) result = WithoutMultiples(result, depth);
    if (floors_.count(e) != 0 || floors_.count(result) != 0) {
      result = Algebra::Within(result, Interval::From(0));
    }
    if (const auto old = members_.find(e);
        old != members_.end() && Algebra::Of(result) && result != e) {
      Put(members_, result, Dims(old->second));
    }
    resolved_.emplace(e, result);
    return result;
  }

  // Learns that `e` is at least `least`. False if it cannot be.
  bool Require(const Expression& e, int64_t least) {
    if (e.is_unknown() || IsAtMost(least, e)) return true;
    if (IsAtMost(e, least - 1)) return false;
    if (!Confine(e, Interval::From(static_cast<double>(least)))) return false;
    if (const Expression now = Resolve(e);
        least >= 0 && Algebra::Of(now) && !IsNonNegative(now)) {
      Put(floors_, now, true);
      Forget();
    }
    return true;
  }

  // Whether they differ unless a tensor is empty. In a subgraph that may be the
  // very condition for running, so there they must differ always.
  bool Conflict(const Expression& a, const Expression& b) const {
    if (a == b) return false;
    if (AreDifferent(a, b)) return true;
    // A tensor that is always empty may well make a count of its data 0.
    if ((a == 0 && Newest(b) > 0) || (b == 0 && Newest(a) > 0)) return false;
    const auto filled = [](const AtomPtr& name) {
      if (name->hidden || name->range.high < 1) return Algebra::Lone(name);
      return Ranged(name, Intersect(name->range, Interval::From(1)));
    };
    return !conditional() && AreDifferent(axial::internal::MapNames(a, filled),
                                          axial::internal::MapNames(b, filled));
  }

  // Learns that they are equal. False if they conflict.
  bool Equate(Expression a, Expression b) {
    if (a == b) return true;
    a = Resolve(a);
    b = Resolve(b);
    if (Conflict(a, b)) return false;
    const Expression difference = WithoutPositiveFactors(a - b);
    if (!Confine(difference, {0, 0})) return false;
    Solve(Resolve(difference));
    return true;
  }

  // What two extents broadcast to, or nothing if they conflict.
  std::optional<Expression> Broadcast(const Expression& a,
                                      const Expression& b) {
    if (a == b || b == 1) return a;
    if (a == 1) return b;
    if (!axial::internal::BroadcastExtent(a, b)) return std::nullopt;
    if (a.is_unknown() || b.is_unknown()) {
      return AreDifferent(a, 1) ? a : AreDifferent(b, 1) ? b : a + b;
    }
    const bool a_stays = NeverGivesWay(a, b);
    const bool b_stays = NeverGivesWay(b, a);
    if (a_stays && b_stays) {
      if (!Equate(a, b)) return std::nullopt;
      return Resolve(Traits::Merge(a, b));
    }
    if (a_stays || b_stays) return a_stays ? a : b;
    return Union(a, b);
  }

 private:
  template <typename T>
  using Map =
      std::unordered_map<Expression, T, axial::internal::ExpressionHash>;
  // A longer chain of replacements is followed only so far, which is harmless.
  static constexpr int kMaxChain = 16;

  template <typename Table, typename Key, typename T>
  void Put(Table& table, const Key& key, const T& value) {
    if (conditional()) {
      const auto old = table.find(key);
      if (old == table.end()) {
        undo_.emplace_back([&table, key] { table.erase(key); });
      } else {
        undo_.emplace_back([&table, key, was = old->second] {
          table.insert_or_assign(key, was);
        });
      }
    }
    table.insert_or_assign(key, value);
  }

  // Unlike clear(), this does not cost the most that the table ever held.
  void Forget() { resolved_ = Map<Expression>(); }

  void Replace(const Expression& atom, const Expression& by) {
    Put(replaced_, atom, by);
    Forget();
  }

  static Expression Ranged(const AtomPtr& name, Interval range) {
    return Algebra::Name(name->name, range, name->newest, name->hidden);
  }

  Expression ResolveAtom(const AtomPtr& atom, int depth) {
    Expression result = Algebra::Lone(atom);
    if (atom->kind != Atom::kName) {
      const auto direct = replaced_.find(result);
      if (direct != replaced_.end() && depth < kMaxChain) {
        return Resolve(direct->second, depth + 1);
      }
      result = axial::internal::Reapply(
          *atom, [&](const Expression& x) { return Resolve(x, depth); });
    } else if (!atom->hidden) {
      // Its range may come from a subgraph that has been left.
      result = Ranged(atom, Interval::From(0));
    }
    const auto found = replaced_.find(result);
    if (found == replaced_.end()) return result;
    if (found->second == result) return found->second;
    return depth < kMaxChain ? Resolve(found->second, depth + 1) : result;
  }

  Expression WithoutMultiples(Expression e, int depth) {
    for (const AtomPtr& atom : Algebra::Atoms(e)) {
      if (atom->kind != Atom::kQuotient || depth >= kMaxChain) continue;
      const auto found = multiples_.find(Algebra::Lone(atom));
      if (found == multiples_.end()) continue;
      const auto [factor, product] = found->second;
      const auto [times, rest] = Algebra::Isolate(e, atom);
      const auto count = axial::internal::ExactQuotient(times, factor);
      if (count) e = Resolve(*count * product, depth + 1) + rest;
    }
    return e;
  }

  // Narrows the names to where `e` may lie in `wanted`. False if nowhere.
  bool Confine(const Expression& e, Interval wanted) {
    if (Intersect(RangeOf(e), wanted).empty()) return false;
    for (const AtomPtr& name : NamesIn(e)) {
      if (name->hidden) continue;
      const Expression now = Resolve(Algebra::Lone(name));
      if (now != Algebra::Lone(name)) continue;
      const Interval old = Algebra::AtomOf(now)->range;
      const Interval range =
          Intersect(old, axial::internal::Narrow(e, wanted, name));
      if (range.empty()) return false;
      if (range.low == range.high && !conditional()) {
        Replace(now, static_cast<int64_t>(range.low));
      } else if (range.low > old.low || range.high < old.high) {
        Replace(now, Ranged(name, range));
      }
    }
    return true;
  }

  static Expression WithoutPositiveFactors(const Expression& e) {
    if (!Algebra::Of(e)) return e;
    auto common = axial::internal::CommonFactor(Algebra::Of(e)->terms);
    for (size_t i = common.factors.size(); i-- > 0;) {
      if (common.factors[i]->range.low >= 1) continue;
      common.factors.erase(common.factors.begin() + i);
    }
    return axial::internal::ExactQuotient(e, Algebra::Sum({common}))
        .value_or(e);
  }

  // Whether to write `by` wherever `atom` stands.
  bool IsImprovement(const AtomPtr& atom, const Expression& by) const {
    if (by.is_unknown() || IsHidden(by) || Newest(by) > atom->newest ||
        by.size() > kMaxExtentSize) {
      return false;
    }
    if (atom->kind != Atom::kName) {
      return by.size() <= atom->size || Newest(by) < atom->newest;
    }
    // Both branches of an If should speak of the same names.
    if (conditional()) return false;
    for (const AtomPtr& name : NamesIn(by)) {
      if (Algebra::Compare(name, atom) == 0) return false;
    }
    if (atom->newest > 0) return true;
    // An input's name gives way only to a sum of other names.
    for (const auto& term : Algebra::TermsOf(by)) {
      if (term.coefficient < 0) return false;
      for (const AtomPtr& factor : term.factors) {
        if (factor->kind != Atom::kName) return false;
      }
    }
    return true;
  }

  // Turns `zero` = 0 into one replacement, of the newest or largest atom.
  void Solve(const Expression& zero) {
    std::vector<AtomPtr> atoms = Algebra::Atoms(zero);
    const auto rank = [](const AtomPtr& atom) {
      return std::tuple(atom->newest, atom->size, atom->name.size());
    };
    std::sort(
        atoms.begin(), atoms.end(), [&](const AtomPtr& a, const AtomPtr& b) {
          return rank(a) != rank(b) ? rank(a) < rank(b) : Algebra::Before(a, b);
        });
    for (size_t i = atoms.size(); i-- > 0;) {
      const AtomPtr& atom = atoms[i];
      auto [factor, product] = Algebra::Isolate(zero, atom);
      if (RangeOf(factor).high <= 0) {
        factor = -factor;
      } else {
        product = -product;
      }
      const bool is_new = atom->kind == Atom::kName && atom->newest > 0;
      if (factor == 1 || (is_new && RangeOf(factor).low >= 1)) {
        const Expression by = FloorDiv(product, factor);
        if (!IsImprovement(atom, by)) continue;
        Replace(Algebra::Lone(atom), by);
        if (atom->range.low >= 0) {
          Require(by, static_cast<int64_t>(atom->range.low));
        }
        return;
      }
      if (atom->kind == Atom::kQuotient && product.size() < atom->size &&
          !product.is_unknown() && Newest(product) <= atom->newest) {
        Put(multiples_, Algebra::Lone(atom), std::pair(factor, product));
        Forget();
        return;
      }
    }
  }

  // Whether `a` is 1 only where `b` is 1 too.
  static bool NeverGivesWay(Expression a, Expression b) {
    if (AreDifferent(a, 1)) return true;
    const Expression whole = a;
    for (const AtomPtr& name : NamesIn(whole)) {
      const Interval range = axial::internal::Narrow(whole, {1, 1}, name);
      if (range.empty()) return true;
      const auto narrowed = [&](const AtomPtr& other) -> Expression {
        if (Algebra::Compare(other, name) != 0) return Algebra::Lone(other);
        if (range.low == range.high) return static_cast<int64_t>(range.low);
        return Ranged(name, range);
      };
      a = axial::internal::MapNames(a, narrowed);
      b = axial::internal::MapNames(b, narrowed);
    }
    return AreDifferent(a, 1) || AreEqual(b, 1) || AreEqual(a, b);
  }

  // A broadcast is 0 if any of its members is, and otherwise the largest. It
  // is built from the set of them, so that it does not grow when one recurs.
  Expression Union(const Expression& a, const Expression& b) {
    Dims all;
    for (const Expression* side : {&a, &b}) {
      const auto found = members_.find(*side);
      const Dims members =
          found == members_.end() ? Dims{*side} : found->second;
      for (const Expression& member : members) {
        const Expression now = Resolve(member);
        if (std::count(all.begin(), all.end(), now) == 0) all.push_back(now);
      }
    }
    Expression product = 1;
    Expression largest = all[0];
    for (const Expression& member : all) {
      product = product * member;
      largest = Max(largest, member);
    }
    const bool filled = std::all_of(
        all.begin(), all.end(), [](const auto& e) { return IsAtMost(1, e); });
    const Expression result = filled ? largest : Min(product, largest);
    if (Algebra::Of(result)) Put(members_, result, all);
    return Resolve(result);
  }

  int64_t serial_ = 0;
  int64_t names_ = 0;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, int64_t> ids_;
  Map<Expression> replaced_;
  Map<Expression> named_;
  // For a quotient q, the f and p of a division that is exact: f*q = p.
  Map<std::pair<Expression, Expression>> multiples_;
  // Expressions that are at least 0, though no range shows it.
  Map<bool> floors_;
  Map<Dims> members_;
  Map<Expression> resolved_;
  std::vector<std::function<void()>> undo_;
  std::vector<size_t> marks_;
};

}  // namespace axial::graph::internal

#endif  // AXIAL_OPS_GRAPH_FACTS_H_

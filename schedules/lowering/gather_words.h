// Spares a gather of words most of its trips to the cache, which bound it: two
// positions come in one load, and several words leave in one store. Halide
// would load a vector of positions, and take it apart lane by lane.
#ifndef AXIAL_SCHEDULES_LOWERING_GATHER_WORDS_H_
#define AXIAL_SCHEDULES_LOWERING_GATHER_WORDS_H_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// Makes `x` take position `word` of a step from a load of two, which LLVM
// shares between them. Both are multiplied by `scale` at once.
inline Expr FromPairs(const Expr& x, const std::string& positions, int word,
                      int scale = 1) {
  struct Mutator : Internal::IRMutator {
    using IRMutator::visit;

    Expr visit(const Internal::Load* load) override {
      if (load->name != positions) return IRMutator::visit(load);
      const Expr pair = Internal::Load::make(
          Int(32, 2), load->name, RunOf(load->index - place, 2), load->image,
          load->param, Internal::const_true(2), {});
      return cast<int32_t>(Pinned(reinterpret<uint64_t>(pair) * scale) >>
                           (32 * place));
    }

    // Filling with zeros takes no execution unit, as copying the sign would.
    Expr visit(const Internal::Cast* widened) override {
      const auto* const load = widened->value.as<Internal::Load>();
      if (load == nullptr || load->name != positions)
        return IRMutator::visit(widened);
      return cast(widened->type, cast<uint32_t>(visit(load)));
    }

    std::string positions;
    int place = 0;
    int scale = 1;
  } mutator;
  mutator.positions = positions;
  mutator.place = word % 2;
  mutator.scale = scale;
  return mutator.mutate(x);
}

// The name that a schedule gives the loop. It writes adjacent words, enough for
// a step. If it reads positions, they are adjacent too, and not negative.
inline constexpr char kGatheredWord[] = "gathered_word";

// The loop keeps its name, and counts steps. A last one, which may be half as
// long, overlaps the one before.
class GatherWords : public Pass {
 public:
  explicit GatherWords(int words_per_step, std::string positions = "")
      : Pass("GatherWords"),
        words_per_step_(words_per_step),
        positions_(std::move(positions)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    if (!Internal::ends_with(loop->name, kGatheredWord))
      return IRMutator::visit(loop);
    NoteAction();
    const Expr step = Internal::Variable::make(Int(32), loop->name);
    const int half = words_per_step_ / 2;
    const auto last = [&](int words) {
      return Step(loop, loop->extent - words, words);
    };
    return Internal::Block::make(
        Internal::For::make(
            loop->name, 0, (loop->extent - 1) / words_per_step_, loop->for_type,
            Partition::Never, loop->device_api,
            Step(loop, step * words_per_step_, words_per_step_)),
        Internal::IfThenElse::make((loop->extent - 1) % words_per_step_ < half,
                                   last(half), last(words_per_step_)));
  }

  Stmt Step(const Internal::For* loop, const Expr& start, int count) {
    const Stmt body = WithoutLets(loop->body);
    const auto* const store = body.as<Internal::Store>();
    const int lanes =
        std::min(count, kBlockBytes / store->value.type().bytes());
    const auto at = [&](int word, const Expr& x) {
      return Internal::substitute(loop->name, loop->min + start + word, x);
    };
    std::vector<Stmt> stores;
    for (int first = 0; first < count; first += lanes) {
      std::vector<Expr> words;
      for (int word = first; word < first + lanes; ++word)
        words.push_back(FromPairs(at(word, store->value), positions_, word));
      stores.push_back(Internal::Store::make(
          store->name, Internal::Shuffle::make_concat(words),
          RunOf(at(first, store->index), lanes), store->param,
          Internal::const_true(lanes), {}));
    }
    return Internal::simplify(Internal::Block::make(stores));
  }

  int words_per_step_;
  std::string positions_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_GATHER_WORDS_H_

// Turns a loop that copies bytes one by one into a few overlapping moves, or
// for a long run into aligned stores. Halide's loops cannot start at a place
// that depends on an address, and loops that are fused cannot be specialised by
// their length.
#ifndef AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_
#define AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_

#include <string>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// The name that a schedule gives the loop, which runs at least once.
inline constexpr char kCopiedRun[] = "copied_run";

// Between tensors that are aligned differently, a Zen 5 takes a quarter longer
// with moves of 64 bytes.
inline constexpr int kWidestMove = 32;
// A longer run takes a loop.
inline constexpr int kMostMoves = 4;

class CopyRuns : public Pass {
 public:
  CopyRuns() : Pass("CopyRuns") {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    if (!Internal::ends_with(loop->name, kCopiedRun))
      return IRMutator::visit(loop);
    NoteAction();
    const Stmt body =
        Internal::substitute(loop->name, loop->min, WithoutLets(loop->body));
    store_ = body.as<Internal::Store>();
    load_ = store_->value.as<Internal::Load>();
    const Expr bytes = Variable("run_bytes");
    // Up to `width` bytes from each end.
    const auto ends = [&](int width) {
      return Internal::Block::make(
          Move(0, width), Internal::IfThenElse::make(
                              bytes > width, Move(bytes - width, width)));
    };
    const auto choose = [](const Expr& condition, const Stmt& yes,
                           const Stmt& no) {
      return Internal::IfThenElse::make(condition, yes, no);
    };
    Stmt narrow = Move(0, 1);
    for (int width = 2; width < kWidestMove; width *= 2)
      narrow = choose(bytes >= width, ends(width), narrow);
    const Stmt wide =
        choose(bytes > kMostMoves * kWidestMove, Aligned(loop->name, bytes),
               choose(bytes > 2 * kWidestMove,
                      Internal::Block::make(TwoMoves(0),
                                            TwoMoves(bytes - 2 * kWidestMove)),
                      ends(kWidestMove)));
    Stmt all = choose(bytes >= kWidestMove, wide, narrow);
    // Left to itself, LLVM keeps a counter for every move, and spills them.
    const auto let = [&](const char* name, const Expr& value) {
      all = Internal::LetStmt::make(name, Pinned(cast<int64_t>(value)), all);
    };
    let("run_bytes", loop->extent);
    let("run_to", store_->index);
    let("run_from", load_->index);
    return all;
  }

  // The moves at both ends overlap their aligned neighbours.
  Stmt Aligned(const std::string& counter, const Expr& bytes) const {
    constexpr int kStep = 2 * kWidestMove;
    const Expr address =
        reinterpret<int64_t>(Internal::Variable::make(Handle(), store_->name)) +
        Variable("run_to");
    const Expr first = kWidestMove - address % kWidestMove;
    const Expr step = cast<int64_t>(Internal::Variable::make(Int(32), counter));
    const Stmt middle = Internal::For::make(
        counter, 0, cast<int32_t>((bytes - first - 1) / kStep),
        Internal::ForType::Serial, Partition::Never, DeviceAPI::None,
        TwoMoves(first + step * kStep));
    return Internal::Block::make(
        {Move(0, kWidestMove), middle, TwoMoves(bytes - kStep)});
  }

  Stmt TwoMoves(const Expr& offset) const {
    return Internal::Block::make(Move(offset, kWidestMove),
                                 Move(offset + kWidestMove, kWidestMove));
  }

  Stmt Move(const Expr& offset, int width) const {
    const auto index = [&](const char* start) {
      const Expr first = Variable(start) + offset;
      return width == 1 ? first
                        : Internal::Ramp::make(
                              first, Internal::make_one(Int(64)), width);
    };
    const Expr all = Internal::const_true(width);
    const Expr value =
        Internal::Load::make(UInt(8, width), load_->name, index("run_from"),
                             load_->image, load_->param, all, {});
    return Internal::Store::make(store_->name, value, index("run_to"),
                                 store_->param, all, {});
  }

  static Expr Variable(const std::string& name) {
    return Internal::Variable::make(Int(64), name);
  }

  const Internal::Store* store_ = nullptr;
  const Internal::Load* load_ = nullptr;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_

// Turns a loop that copies bytes one by one into a few overlapping moves, or
// for a long run into aligned stores. Halide's loops cannot start at a place
// that depends on an address, and loops that are fused cannot be specialised by
// their length.
#ifndef AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_
#define AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_

#include <string>
#include <utility>

#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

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
  // A long run prefetches so many bytes past its reads and its writes, unless
  // `write_ahead` is 0.
  CopyRuns(Expr read_ahead, Expr write_ahead)
      : Pass("CopyRuns"),
        read_ahead_(std::move(read_ahead)),
        write_ahead_(std::move(write_ahead)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  static constexpr char kFrom[] = "run_from";
  static constexpr char kTo[] = "run_to";

  Stmt visit(const Internal::For* loop) override {
    if (!Internal::ends_with(loop->name, kCopiedRun))
      return IRMutator::visit(loop);
    NoteAction();
    const Stmt body =
        Internal::substitute(loop->name, loop->min, WithoutLets(loop->body));
    const auto* const store = body.as<Internal::Store>();
    const auto* const load = store->value.as<Internal::Load>();
    const Expr bytes = cast<int64_t>(loop->extent);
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
    return Named(kFrom, load->name, load->index,
                 Named(kTo, store->name, store->index,
                       choose(bytes >= kWidestMove, wide, narrow)));
  }

  // Makes a place in `buffer` the start of one of its own. If LLVM could see
  // where that comes from, it would keep a counter for every move, and spill
  // them. The intrinsic emits no instruction.
  static Stmt Named(const char* name, const std::string& buffer,
                    const Expr& byte, const Stmt& body) {
    const Expr start =
        Internal::Call::make(Handle(), "llvm.strip.invariant.group.p0",
                             {reinterpret(Handle(), AddressOf(buffer) + byte)},
                             Internal::Call::PureExtern);
    return Internal::LetStmt::make(name, start, body);
  }

  // The moves at both ends overlap their aligned neighbours.
  Stmt Aligned(const std::string& counter, const Expr& bytes) const {
    constexpr int kStep = 2 * kWidestMove;
    const Expr first = kWidestMove - AddressOf(kTo) % kWidestMove;
    const Expr offset =
        first +
        cast<int64_t>(Internal::Variable::make(Int(32), counter)) * kStep;
    const auto middle = [&](const Stmt& step) {
      return Internal::For::make(
          counter, 0, cast<int32_t>((bytes - first - 1) / kStep),
          Internal::ForType::Serial, Partition::Never, DeviceAPI::None, step);
    };
    const auto ask = [&](const Expr& byte) {
      return Internal::Block::make(
          Internal::Evaluate::make(PrefetchOf(kFrom, byte + read_ahead_)),
          Internal::Evaluate::make(PrefetchOf(kTo, byte + write_ahead_)));
    };
    const Stmt asking = Internal::Block::make(
        {ask(0),
         middle(Internal::Block::make(ask(offset + kWidestMove),
                                      TwoMoves(offset))),
         ask(bytes - 1)});
    return Internal::Block::make(
        {Move(0, kWidestMove),
         Internal::IfThenElse::make(write_ahead_ != 0, asking,
                                    middle(TwoMoves(offset))),
         TwoMoves(bytes - kStep)});
  }

  static Stmt TwoMoves(const Expr& offset) {
    return Internal::Block::make(Move(offset, kWidestMove),
                                 Move(offset + kWidestMove, kWidestMove));
  }

  static Stmt Move(const Expr& offset, int width) {
    const Expr index = RunOf(cast<int64_t>(offset), width);
    const Expr all = Internal::const_true(width);
    const Expr value =
        Internal::Load::make(UInt(8, width), kFrom, index, {}, {}, all, {});
    return Internal::Store::make(kTo, value, index, {}, all, {});
  }

  Expr read_ahead_, write_ahead_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_COPY_RUNS_H_

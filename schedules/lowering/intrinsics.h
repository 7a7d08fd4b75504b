// Replaces the opaque calls of generators/intrinsics.h, once the simplifier has
// finished.
#ifndef AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_
#define AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_

#include <numeric>
#include <string>
#include <vector>

#include "axial/generators/intrinsics.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

class LowerIntrinsics : public Pass {
 public:
  explicit LowerIntrinsics(const internal::IsaFacts& isa)
      : Pass("LowerIntrinsics"), register_bytes_(isa.register_bytes) {}

  static bool Takes(const std::string& call) {
    return call == kNever || call == kRarely || call == kRepeating ||
           call == kFloatAnd || call == kFloatOr || call == kFloatXor ||
           call == kPickLanes;
  }

 private:
  using IRMutator::visit;

  static constexpr int kHalfBytes = 16;

  Expr visit(const Internal::Call* call) override {
    if (!Takes(call->name)) return IRMutator::visit(call);
    NoteAction();
    if (call->name == kNever) return Internal::const_false();
    if (call->name == kRarely) {
      return Internal::Let::make(Internal::unique_name('a'), Pinned(0),
                                 mutate(call->args[0]));
    }
    if (call->name == kRepeating)
      return RepeatFirstRegisters(mutate(call->args[0]),
                                  *Internal::as_const_int(call->args[1]));
    if (call->name == kFloatAnd || call->name == kFloatOr ||
        call->name == kFloatXor) {
      const Expr a = AsOtherLanes(mutate(call->args[0]));
      const Expr b = AsOtherLanes(mutate(call->args[1]));
      return reinterpret(call->type, call->name == kFloatAnd  ? a & b
                                     : call->name == kFloatOr ? a | b
                                                              : a ^ b);
    }
    std::vector<int> table;
    for (size_t i = 2; i < call->args.size(); ++i) {
      table.push_back(static_cast<int>(*Internal::as_const_int(call->args[i])));
    }
    const Expr a = mutate(call->args[0]), b = mutate(call->args[1]);
    return register_bytes_ == 2 * kHalfBytes
               ? PickInTwoHalves(a, b, table)
               : Internal::Shuffle::make({a, b}, table);
  }

  // Whether every second group of `bytes` takes from the group of `a` before
  // it, and the others keep their lanes of `b`.
  static bool Rises(const std::vector<int>& table, Type type, int bytes) {
    const int group = bytes / type.bytes();
    if (group == 0 || type.lanes() % (2 * group) != 0) return false;
    for (int i = 0; i < type.lanes(); ++i) {
      if (i / group % 2 == 0 ? table[i] != type.lanes() + i
                             : table[i] / group != i / group - 1) {
        return false;
      }
    }
    return true;
  }

  // Two levels of a lane scan, for which LLVM finds a longer way on AVX2. One
  // of those reads a register that it does not need, and waits for its value.
  static Expr PickInTwoHalves(const Expr& a, const Expr& b,
                              const std::vector<int>& table) {
    using Internal::Shuffle;
    const Type type = a.type();
    if (type.is_float() && Rises(table, type, 4) && !Internal::equal(a, b)) {
      const Expr zero = Internal::make_zero(type);
      return reinterpret(type,
                         AsOtherLanes(Shuffle::make({a, zero}, table)) |
                             AsOtherLanes(Shuffle::make({zero, b}, table)));
    }
    if (!Rises(table, type, kHalfBytes)) return Shuffle::make({a, b}, table);
    const int half = kHalfBytes / type.bytes();
    std::vector<int> within(type.lanes());
    for (int i = 0; i < type.lanes(); ++i)
      within[i] = table[i | half] + (i & half);
    // In lanes of another size, so that LLVM keeps the two steps apart.
    const int bytes = type.bytes() == 8 ? 4 : 8;
    const Type other = type.with_bits(8 * bytes).with_lanes(
        type.lanes() * type.bytes() / bytes);
    const int step = kHalfBytes / bytes;
    std::vector<int> across(other.lanes());
    for (int i = 0; i < other.lanes(); ++i)
      across[i] = (i & step) != 0 ? i - step : other.lanes() + i;
    return reinterpret(
        type, Shuffle::make({reinterpret(other, Shuffle::make({a}, within)),
                             reinterpret(other, b)},
                            across));
  }

  static Expr AsOtherLanes(const Expr& x) {
    const Type type = x.type();
    const int bits = type.lanes() % 2 == 1 ? type.bits()
                     : type.bits() == 32   ? 64
                                           : 32;
    return reinterpret(UInt(bits, type.lanes() * type.bits() / bits), x);
  }

  Expr RepeatFirstRegisters(const Expr& x, int64_t period) const {
    const int lanes = register_bytes_ / x.type().bytes();
    const int each = std::lcm(lanes, static_cast<int>(period));
    std::vector<int> table(x.type().lanes());
    for (int i = 0; i < x.type().lanes(); ++i) table[i] = i % each;
    return Internal::Shuffle::make({x}, table);
  }

  int register_bytes_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_INTRINSICS_H_

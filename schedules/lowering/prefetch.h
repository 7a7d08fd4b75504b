// Makes a kernel ask for memory before it gets there. The hardware follows only
// a few streams, and stops at each page; the caller knows what comes next.
#ifndef AXIAL_SCHEDULES_LOWERING_PREFETCH_H_
#define AXIAL_SCHEDULES_LOWERING_PREFETCH_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// Halide's own prefetch is non-temporal, which would push a tensor that fits in
// the outer caches out of them. Any address is harmless.
inline Expr PrefetchOf(const std::string& buffer, const Expr& byte,
                       bool into_l1 = true) {
  using Internal::Call;
  constexpr int kRead = 0, kData = 1;
  const int locality = into_l1 ? 3 : 2;
  return Call::make(
      Int(32), "llvm.prefetch.p0",
      {reinterpret(Handle(), AddressOf(buffer) + byte), kRead, locality, kData},
      Call::Extern);
}

inline Expr ByteOf(Type type, const Expr& index) {
  return cast<int64_t>(index) * type.bytes();
}

// Starts each loop by prefetching the cache lines that lie `ahead` bytes past
// its accesses to `buffer`, unless `ahead` is 0. No address may depend on data.
class Prefetch : public Pass {
 public:
  // Shorter accesses would ask for each line many times, and get no prefetch.
  static constexpr int kLeastBytes = 32;

  // Where `ahead` is compared with 0. Before a loop, that makes two of it.
  enum class Test : uint8_t { kInLoop, kBeforeLoop, kNever };

  struct Options {
    // Only in the loops whose names contain this.
    std::string loops;
    bool into_l1 = true;
    // One line in several, which keeps the hardware's own stream going.
    bool sparse = false;
    Test test = Test::kInLoop;
    int least_bytes = kLeastBytes;
  };

  Prefetch(std::string buffer, Expr ahead)
      : Prefetch(std::move(buffer), std::move(ahead), Options()) {}
  Prefetch(std::string buffer, Expr ahead, Options options)
      : Pass("Prefetch"),
        buffer_(std::move(buffer)),
        ahead_(std::move(ahead)),
        options_(std::move(options)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    std::vector<Expr> outer = std::exchange(starts_, {});
    auto outer_lets = std::exchange(lets_, {});
    Stmt body = mutate(loop->body);
    constexpr size_t kSeveral = 4;
    if (options_.sparse) starts_.resize(starts_.size() >= kSeveral ? 1 : 0);
    if (loop->name.find(options_.loops) == std::string::npos) starts_.clear();
    if (!starts_.empty()) NoteAction();
    for (auto start = starts_.rbegin(); start != starts_.rend(); ++start) {
      const Stmt ask = Internal::Evaluate::make(
          PrefetchOf(buffer_, *start + ahead_, options_.into_l1));
      body = Internal::Block::make(
          options_.test == Test::kInLoop
              ? Internal::IfThenElse::make(ahead_ != 0, ask)
              : ask,
          body);
    }
    const bool doubles = options_.test == Test::kBeforeLoop && !starts_.empty();
    starts_ = std::move(outer);
    lets_ = std::move(outer_lets);
    const Stmt asking = WithBody(loop, body);
    return doubles ? Internal::IfThenElse::make(ahead_ != 0, asking, loop)
                   : asking;
  }

  Stmt visit(const Internal::LetStmt* let) override { return VisitLet(let); }
  Expr visit(const Internal::Let* let) override { return VisitLet(let); }

  template <typename Let>
  decltype(Let::body) VisitLet(const Let* let) {
    lets_.emplace_back(let->name, let->value);
    auto result = IRMutator::visit(let);
    lets_.pop_back();
    return result;
  }

  Expr visit(const Internal::Load* load) override {
    if (load->name == buffer_) Note(load->type, load->index);
    return IRMutator::visit(load);
  }

  Stmt visit(const Internal::Store* store) override {
    if (store->name == buffer_) Note(store->value.type(), store->index);
    return IRMutator::visit(store);
  }

  void Note(Type type, const Expr& index) {
    const auto* ramp = index.as<Internal::Ramp>();
    const int bytes = type.lanes() * type.bytes();
    if (ramp == nullptr || bytes < options_.least_bytes) return;
    Expr base = ramp->base;
    for (auto let = lets_.rbegin(); let != lets_.rend(); ++let) {
      base = Internal::substitute(let->first, let->second, base);
    }
    for (int offset = 0; offset < bytes; offset += internal::kCacheLineBytes) {
      const Expr start = Internal::simplify(ByteOf(type, base) + offset);
      const auto covers = [&](const Expr& earlier) {
        const auto gap =
            Internal::as_const_int(Internal::simplify(start - earlier));
        return gap && *gap >= 0 && *gap < internal::kCacheLineBytes;
      };
      if (std::none_of(starts_.begin(), starts_.end(), covers))
        starts_.push_back(start);
    }
  }

  std::string buffer_;
  Expr ahead_;
  Options options_;
  // Both are for the innermost loop around the visited node.
  std::vector<std::pair<std::string, Expr>> lets_;
  std::vector<Expr> starts_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PREFETCH_H_

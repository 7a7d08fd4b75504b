// Prefetches a whole row that a kernel is about to read in no particular order,
// which the hardware cannot foresee.
#ifndef AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_
#define AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_

#include <string>
#include <utility>

#include "axial/ops/plan/cpu_table.h"
#include "axial/schedules/lowering/pass.h"
#include "axial/schedules/lowering/prefetch.h"

namespace axial::schedules {

// The name that a schedule gives the loop over the rows.
inline constexpr char kPrefetchedRow[] = "prefetched_row";

// Row i of `buffer` has `bytes`, and starts i × `pitch` bytes in. Each pass of
// the loop asks for a later one.
class PrefetchRows : public Pass {
 public:
  PrefetchRows(std::string buffer, Expr pitch, Expr bytes)
      : Pass("PrefetchRows"),
        buffer_(std::move(buffer)),
        pitch_(std::move(pitch)),
        bytes_(std::move(bytes)) {}

 private:
  using Stmt = Internal::Stmt;
  using IRMutator::visit;

  Stmt visit(const Internal::For* loop) override {
    constexpr int kRowsAhead = 2;
    constexpr int kLine = internal::kCacheLineBytes;
    if (!Internal::ends_with(loop->name, kPrefetchedRow))
      return IRMutator::visit(loop);
    NoteAction();
    const auto counter = [](const std::string& name) {
      return cast<int64_t>(Internal::Variable::make(Int(32), name));
    };
    const std::string line = Internal::unique_name('l');
    const Expr byte =
        (counter(loop->name) + kRowsAhead) * pitch_ + counter(line) * kLine;
    const Stmt row = Internal::For::make(
        line, 0, (bytes_ + (kLine - 1)) / kLine, Internal::ForType::Serial,
        Partition::Never, DeviceAPI::None,
        Internal::Evaluate::make(PrefetchOf(buffer_, byte)));
    return Internal::For::make(loop->name, loop->min, loop->extent,
                               loop->for_type, loop->partition_policy,
                               loop->device_api,
                               Internal::Block::make(row, loop->body));
  }

  std::string buffer_;
  Expr pitch_, bytes_;
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_PREFETCH_ROWS_H_

#include "axial/runtime/copy/transpose.h"

#include <cstdint>

#include "axial/generators/copy/conjugate.h"
#include "axial/generators/copy/table.h"
#include "axial/runtime/copy/conversion.h"
#include "axial/runtime/copy/execute_copy.h"

namespace axial::internal {
namespace {

void CopyConjugates(const Block& from, const Block& to) {
  const DType part = IntegerType(from.size / 2, /*is_signed=*/false);
  Apply({ConjugateKernel(part, part)}, from, to);
}

void CopyByTable(const CopyPlan& plan, const Addresses& at,
                 const Workers& workers) {
  // Where each element of the short loops is, in the input and in the output.
  int32_t table[kMaxTableEntries][2] = {};
  const int size = SizeOf(plan.input);
  int64_t entries = 1;
  for (const Loop<2>& loop : plan.inner) {
    const auto reads = static_cast<int32_t>(loop.stride[kInput] / size);
    const auto writes = static_cast<int32_t>(loop.stride[kOutput] / size);
    for (int64_t i = entries; i < entries * loop.extent; ++i) {
      table[i][0] = table[i - entries][0] + reads;
      table[i][1] = table[i - entries][1] + writes;
    }
    entries *= loop.extent;
  }
  const Block offsets(table, DType::kInt32, {2, entries, 1, 1});
  const DType word = IntegerType(size, /*is_signed=*/false);
  ForEachCopyTile(plan, at, workers, [&](const Block& from, const Block& to) {
    // The table takes dimension 0, and a tile has only two.
    const auto around_table = [&](const Block& tile) {
      return tile.Swapped(1, 2).Swapped(0, 1).With(0, INT32_MAX, size);
    };
    const Block inputs[] = {around_table(from), offsets};
    Call(TableKernel(word, word), inputs, around_table(to));
  });
}

}  // namespace

void ExecuteTranspose(const CopyPlan& plan, const Addresses& at,
                      const Workers& workers) {
  if (plan.how == CopyStrategy::kTable) return CopyByTable(plan, at, workers);
  if (plan.how == CopyStrategy::kConjugate)
    return ForEachCopyTile(plan, at, workers, CopyConjugates);
  CopyEveryTile(plan, at, workers);
}

}  // namespace axial::internal

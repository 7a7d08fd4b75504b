// The two kinds of Transpose that are more than a copy in tiles.
#include <cstdint>

#include "axial/generators/kernels/conjugate_dense.h"
#include "axial/generators/kernels/copy_table.h"
#include "axial/ops/plan/copy.h"
#include "axial/runtime/copy/conversion.h"
#include "axial/runtime/copy/copy.h"

namespace axial::internal {

void ExecuteConjugate(const Problem& problem, const Addresses& at,
                      const Workers& workers) {
  const DType part =
      IntegerType(SizeOf(problem.input.dtype) / 2, /*is_signed=*/false);
  const Conversion conjugation = {ConjugateDense(part, part)};
  ForEachCopyTile(problem, at, workers,
                  [&](const Block& from, const Block& to) {
                    Apply(conjugation, from, to);
                  });
}

void ExecuteTranspose(const Problem& problem, const Addresses& at,
                      const Workers& workers) {
  if (problem.along.rank() == 0) return ExecuteCopy(problem, at, workers);
  // Where each element of the short loops is, in the input and in the output.
  int32_t table[kMaxTableEntries][2] = {};
  const int size = SizeOf(problem.input.dtype);
  int64_t entries = 1;
  for (const Loop& loop : problem.along) {
    const auto reads = static_cast<int32_t>(loop.stride.input / size);
    const auto writes = static_cast<int32_t>(loop.stride.output / size);
    for (int64_t i = entries; i < entries * loop.extent; ++i) {
      table[i][0] = table[i - entries][0] + reads;
      table[i][1] = table[i - entries][1] + writes;
    }
    entries *= loop.extent;
  }
  const Block side(table, DType::kInt32, {2, entries, 1, 1});
  const DType word = IntegerType(size, /*is_signed=*/false);
  ForEachCopyTile(
      problem, at, workers, [&](const Block& from, const Block& to) {
        // The table takes dimension 0, and a tile has only two.
        const auto around_table = [&](const Block& tile) {
          return tile.Swapped(1, 2).Swapped(0, 1).With(0, INT32_MAX, size);
        };
        Call(CopyTable(word, word), around_table(from), around_table(to), {},
             &side);
      });
}

}  // namespace axial::internal

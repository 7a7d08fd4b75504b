// One pass of a reduction over a tile: segments, then merges, then spans.
#ifndef AXIAL_RUNTIME_REDUCE_FOLD_H_
#define AXIAL_RUNTIME_REDUCE_FOLD_H_

#include "axial/runtime/kernel.h"
#include "axial/runtime/reduce/segments.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// The algorithms of generators/reductions.h.
enum class Algorithm : uint8_t {
  kSum,
  kAbsSum,
  kSquareSum,
  kProduct,
  kExtremum
};

struct Pass {
  Algorithm algorithm;
  DType accumulator;
  // If not null, an elementwise step before the reduction, with its constant
  // and a side input that has a value for each line.
  Kernel map = nullptr;
  double constant = 0;
  const Block* side = nullptr;
};

// The first of the kResultRows that Fold leaves to its caller.
inline constexpr int kFirstFreeRow = 4;

// `result` is one of those rows, or an output that `lines` can write.
void Fold(const SegmentedLines& lines, const Pass& pass, const Block& result,
          const Workers& workers);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_FOLD_H_

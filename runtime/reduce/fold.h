// One pass of a reduction over a tile: segments, then merges, then spans.
#ifndef AXIAL_RUNTIME_REDUCE_FOLD_H_
#define AXIAL_RUNTIME_REDUCE_FOLD_H_

#include "axial/ops/plan/reduce_kernels.h"
#include "axial/ops/plan/segments.h"
#include "axial/ops/shape/reduce.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/reduce/segmented_lines.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// Looks in those kernel lists that an executor links.
using FindFold = Kernel<FoldArguments>(ReduceKind, ReduceForm, DType from,
                                       DType to);

struct Pass {
  FindFold* find;
  // The kind whose kernels combine the elements.
  ReduceKind fold;
  Reading reading;
  // If not null, a step that staged elements take first, with its constant and
  // perhaps a base for each line.
  Kernel<StepArguments> map = {};
  double constant = 0;
  const Block* bases = nullptr;
};

// The first of the kResultRows that Fold leaves to its caller.
inline constexpr int kFirstFreeRow = 4;

// `result` is one of those rows, or an output that `lines` can write.
void Fold(const SegmentedLines& lines, const Pass& pass, const Block& result,
          const Workers& workers);

// For a fold that needs no finishing, into any `output`.
void FoldInto(const SegmentedLines& lines, const Pass& pass,
              const Block& output, const Workers& workers);

// Folds only some `segments` of the lines, each by itself.
void FoldSegments(const SegmentedLines& lines, const Pass& pass,
                  const Block& segments, const Block& results, char* workspace);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_FOLD_H_

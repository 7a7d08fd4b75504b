// Transpose with conjugation.
#include "axial/generators/kernels/conjugate_dense.h"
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

}  // namespace axial::internal

#include "axial/runtime/copy/cast.h"

#include "axial/generators/kernels/cast_dense.h"
#include "axial/generators/kernels/lossy_cast_dense.h"
#include "axial/runtime/copy/conversion.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/copy/copy.h"

namespace axial::internal {

void CastBlock(const Block& from, const Block& to) {
  if (const Kernel lossy = LossyCastDense(from.dtype, to.dtype))
    return Apply({lossy}, from, to);
  if (!IsFloat(from.dtype) || !IsInteger(to.dtype)) return Convert(from, to);
  constexpr DType kWide = DType::kFloat32;
  Apply({CastDense(from.dtype, kWide), kWide, LossyCastDense(kWide, to.dtype)},
        from, to);
}

void ExecuteCast(const Problem& problem, const Addresses& at,
                 const Workers& workers) {
  ForEachCopyTile(problem, at, workers, CastBlock);
}

}  // namespace axial::internal

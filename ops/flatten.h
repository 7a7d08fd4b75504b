// Flatten, as a view. Needs no kernel.
#ifndef AXIAL_OPS_FLATTEN_H_
#define AXIAL_OPS_FLATTEN_H_

#include <cstdint>

#include "axial/ops/reshape.h"
#include "axial/ops/shape/flatten.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {

// Returns a 2-D view that merges the axes before `axis`, and those from it on.
// InvalidArgument unless `axis` is in [-rank, rank]. FailedPrecondition if no
// strides give such a view, in which case ReshapeCopy serves.
//
//   Flatten(TensorView(data, {8, 21, 4}))  // shape {8, 84}
template <typename Void>
constexpr Result<BasicTensorView<Void>> Flatten(
    const BasicTensorView<Void>& input, int64_t axis = 1) {
  return internal::ViewAs("Flatten", input,
                          InferFlattenShape(input.shape(), axis));
}

}  // namespace axial

#endif  // AXIAL_OPS_FLATTEN_H_

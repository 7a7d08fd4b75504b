// Draws from the tokens that a cut keeps: the first, in index order, at which
// the running mass exceeds `uniform` × their total.
#ifndef AXIAL_RUNTIME_SELECT_DRAW_H_
#define AXIAL_RUNTIME_SELECT_DRAW_H_

#include <cstdint>

#include "axial/runtime/select/cut.h"
#include "axial/runtime/select/logits.h"

namespace axial::internal {

// For the first `count` tokens of the row's weighed list, which this spoils.
int64_t DrawFromList(const Logits& logits, int64_t count, const Cut& cut,
                     double uniform);

// `total` is their mass, or 0 if that is not known.
int64_t DrawFromRow(const Logits& logits, const Cut& cut, Mass total,
                    double uniform);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_DRAW_H_

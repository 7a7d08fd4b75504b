// Copies or casts a large tensor box by box, through a buffer in the L1 cache.
#ifndef AXIAL_RUNTIME_COPY_BOXES_H_
#define AXIAL_RUNTIME_COPY_BOXES_H_

#include "axial/ops/plan/copy_boxes.h"
#include "axial/ops/plan/copy_tiles.h"
#include "axial/runtime/copy/conversion.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/workers.h"

namespace axial::internal {

// For an output that stays in the caches.
void CopyBox(const Block& from, const Block& to);

// Writes past the caches.
void StreamBoxes(const CopyTiles& tiles, const BoxLayout& layout, CopyEnd input,
                 CopyEnd output, const Workers& workers);

// If it `fetches`, each box's input is asked for while the one before is cast.
void CastBoxes(const CopyTiles& tiles, const Conversion& cast, bool fetches,
               CopyEnd input, CopyEnd output, const Workers& workers);

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_COPY_BOXES_H_

#include "axial/runtime/copy/pick.h"

#include "axial/generators/copy/every_nth.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {

void CopyEveryNth(const Block& from, const Block& to) {
  const DType word = IntegerType(from.size, /*is_signed=*/false);
  // Staging reads in bursts, which the hardware alone is slow to follow.
  const bool is_long = from.extents[0] * from.strides[0] >= kPageBytes / 4;
  Call(EveryNthKernel(word, word), from, to, {is_long ? kPageBytes : 0});
}

void PickOrCopy(const Block& source, const Block& target) {
  Block from = source;
  Block to = target;
  Simplify(from, to);
  const int64_t step = from.strides[0];
  // Copy takes all the channels of pixels apart at once.
  const bool whole_pixels =
      from.strides[1] == from.size && from.extents[1] * from.size == step;
  const bool picks = step > from.size && step <= kMostChannels * from.size &&
                     to.strides[0] == to.size && !whole_pixels &&
                     HasWords(from) && HasWords(to);
  (picks ? CopyEveryNth : Copy)(from, to);
}

}  // namespace axial::internal

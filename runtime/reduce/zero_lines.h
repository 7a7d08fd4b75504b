// Tells a line of zeros from one whose squares have vanished.
#ifndef AXIAL_RUNTIME_REDUCE_ZERO_LINES_H_
#define AXIAL_RUNTIME_REDUCE_ZERO_LINES_H_

#include <cstdint>

#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/runtime/block.h"
#include "axial/runtime/lines.h"
#include "axial/runtime/load.h"
#include "axial/runtime/reduce/segmented_lines.h"

namespace axial::internal {

// It reads a line by itself. That is slow if the elements lie apart, so it then
// gives up before a second pass over the whole tile would be quicker.
class ZeroLines {
 public:
  explicit ZeroLines(const SegmentedLines& lines)
      : plan_(lines.plan()),
        lines_(lines.lines()),
        tries_left_(lines.count() / kShareOfLines + 1) {}

  // True only if the tile's line `i` holds nothing but zeros, of either sign.
  bool Include(int64_t i) {
    if (plan_.along[0].stride[kInput] != lines_.size && tries_left_-- <= 0)
      return false;
    const int64_t width = lines_.extents[kAcross];
    const char* const line = lines_.data + i % width * lines_.strides[kAcross] +
                             i / width * lines_.strides[kAcross + 1];
    const uint64_t bits = lines_.size == 2   ? BitsOfLine<uint16_t>(line)
                          : lines_.size == 4 ? BitsOfLine<uint32_t>(line)
                                             : BitsOfLine<uint64_t>(line);
    return (bits & ~(IsFloat(plan_.input) ? SignBit(plan_.input) : 0)) == 0;
  }

 private:
  static constexpr int64_t kShareOfLines = 8;

  // All the bits that any element has.
  template <typename Word>
  Word BitsOfLine(const char* line) const {
    const bool spread = plan_.cut.spread > 1;
    const int64_t run = spread ? plan_.length : plan_.along[0].extent;
    const int64_t stride = plan_.along[0].stride[kInput] / plan_.cut.spread;
    // In groups of a fixed size, which compilers vectorise.
    constexpr int64_t kGroup = 64;
    constexpr int64_t kSize = sizeof(Word);
    Word bits = 0;
    for (int64_t done = 0; done < plan_.length; done += run) {
      const char* const first = line + plan_.along.OffsetOf(done)[kInput];
      int64_t i = 0;
      for (; stride == kSize && i + kGroup <= run; i += kGroup) {
        for (int64_t j = 0; j < kGroup; ++j)
          bits |= Load<Word>(first + (i + j) * kSize);
      }
      for (; i < run; ++i) bits |= Load<Word>(first + i * stride);
    }
    return bits;
  }

  const SegmentsPlan& plan_;
  const Block& lines_;
  int64_t tries_left_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_REDUCE_ZERO_LINES_H_

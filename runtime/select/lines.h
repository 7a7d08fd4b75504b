// The lines of a TopK's tile, in its input and in its outputs.
#ifndef AXIAL_RUNTIME_SELECT_LINES_H_
#define AXIAL_RUNTIME_SELECT_LINES_H_

#include <cstdint>
#include <cstring>

#include "axial/ops/builtins.h"
#include "axial/ops/plan/topk.h"
#include "axial/runtime/block.h"
#include "axial/runtime/select/keys.h"

namespace axial::internal {

class TopKLines {
 public:
  TopKLines(const TopKPlan& plan, const Addresses& at, const Tile<3>& tile)
      : plan_(plan), at_(at), origin_(plan.origin), extents_(tile.extents) {
    origin_ += tile.origin;
  }

  int64_t extent(int loop) const { return extents_[loop]; }
  int64_t count() const { return extents_[0] * extents_[1]; }

  // Some elements of every line, as (along, 1, across[0], across[1]).
  Block Piece(int64_t first, int64_t length) const {
    const int64_t stride = plan_.along.stride[kInput];
    return {Input(origin_) + first * stride,
            plan_.keying.dtype,
            {length, 1, extents_[0], extents_[1]},
            {stride, 0, plan_.across[0].stride[kInput],
             plan_.across[1].stride[kInput]}};
  }

  // Where a place of the result is, and where its line starts in the input.
  Offsets<3> At(int64_t place, int64_t x, int64_t y) const {
    Offsets<3> offsets = origin_;
    offsets += NextPlace() * place;
    offsets += plan_.across[0].stride * x;
    offsets += plan_.across[1].stride * y;
    return offsets;
  }
  Offsets<3> NextPlace() const {
    return {{0, plan_.along.stride[kOutput], plan_.along.stride[kTopIndices]}};
  }

  // Writes `count` results, `step` apart, of which the i-th is the element
  // `index(i)` of its line.
  template <typename Index>
  void Write(const Offsets<3>& first, const Offsets<3>& step, int64_t count,
             const Index& index) const {
    if (char* indices = static_cast<char*>(at_.output(1))) {
      indices += first[kTopIndices];
      if (plan_.index_size == 8) {
        Store<int64_t>(indices, step[kTopIndices], count, index);
      } else {
        Store<int32_t>(indices, step[kTopIndices], count, index);
      }
    }
    if (at_.output(0) == nullptr) return;
    // The elements themselves, since keys lose a zero's sign and a NaN's bits.
    const auto copy = [&](auto word, auto clean) {
      using Word = decltype(word);
      Store<Word>(
          static_cast<char*>(at_.output(0)) + first[kOutput], step[kOutput],
          count,
          [=, line = Input(first), pitch = step[kInput],
           stride = plan_.along.stride[kInput]](int64_t i) {
            return clean(Load<Word>(line + i * pitch + index(i) * stride));
          });
    };
    const auto same = [](auto word) { return word; };
    if (plan_.keying.dtype == DType::kBool) return copy(int8_t{}, BoolKeys::Of);
    switch (plan_.keying.size()) {
      case 1:
        return copy(int8_t{}, same);
      case 2:
        return copy(int16_t{}, same);
      case 4:
        return copy(int32_t{}, same);
      default:
        return copy(int64_t{}, same);
    }
  }

 private:
  const char* Input(const Offsets<3>& offsets) const {
    return static_cast<const char*>(at_.input()) + offsets[kInput];
  }

  template <typename T, typename Value>
  static void Store(char* to, int64_t stride, int64_t count, Value value) {
    AXIAL_UNROLL(4)
    for (int64_t i = 0; i < count; ++i) {
      const auto each = static_cast<T>(value(i));
      std::memcpy(to + i * stride, &each, sizeof(each));
    }
  }

  const TopKPlan& plan_;
  const Addresses& at_;
  Offsets<3> origin_;
  Quad extents_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_SELECT_LINES_H_

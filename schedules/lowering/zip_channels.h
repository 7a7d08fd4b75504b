// Puts pixels of four channels together in a third of the shuffles that LLVM
// finds for 32-byte vectors: two rounds within their blocks, and one of whole
// blocks.
#ifndef AXIAL_SCHEDULES_LOWERING_ZIP_CHANNELS_H_
#define AXIAL_SCHEDULES_LOWERING_ZIP_CHANNELS_H_

#include <cstddef>
#include <vector>

#include "axial/schedules/lowering/pass.h"

namespace axial::schedules {

// A perfect shuffle of the elements in each block of the vectors, taken in
// turn.
inline std::vector<Expr> Zipped(const std::vector<Expr>& vectors) {
  const int lanes = vectors.front().type().lanes();
  const int block = kBlockBytes / vectors.front().type().bytes();
  std::vector<Expr> zipped;
  for (size_t i = 0; i < vectors.size(); ++i) {
    const int half = static_cast<int>(i % 2) * block / 2;
    std::vector<int> table(lanes);
    for (int j = 0; j < lanes; ++j)
      table[j] = j % 2 * lanes + j / block * block + half + j % block / 2;
    zipped.push_back(Internal::Shuffle::make(
        {vectors[i / 2], vectors[(i + vectors.size()) / 2]}, table));
  }
  return zipped;
}

class ZipChannels : public Pass {
 public:
  ZipChannels() : Pass("ZipChannels") {}

  static bool Pays(int channels, int vector_bytes) {
    return channels == kChannels && vector_bytes == 2 * kBlockBytes;
  }

 private:
  using Shuffle = Internal::Shuffle;
  using IRMutator::visit;

  static constexpr int kChannels = 4;

  Expr visit(const Shuffle* shuffle) override {
    const Type type = shuffle->vectors.front().type();
    if (!shuffle->is_interleave() ||
        !Pays(static_cast<int>(shuffle->vectors.size()),
              type.lanes() * type.bytes())) {
      return IRMutator::visit(shuffle);
    }
    NoteAction();
    const std::vector<Expr> zipped = Zipped(Zipped(shuffle->vectors));
    const int block = type.lanes() / 2;
    std::vector<Expr> pixels;
    for (const int half : {0, block}) {
      std::vector<int> table(type.lanes());
      for (int j = 0; j < type.lanes(); ++j)
        table[j] = j / block * type.lanes() + half + j % block;
      for (int i = 0; i < kChannels; i += 2)
        pixels.push_back(Shuffle::make({zipped[i], zipped[i + 1]}, table));
    }
    return Shuffle::make_concat(pixels);
  }
};

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_LOWERING_ZIP_CHANNELS_H_

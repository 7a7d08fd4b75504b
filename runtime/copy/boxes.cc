#include "axial/runtime/copy/boxes.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "axial/runtime/platform/cpu.h"
#include "axial/runtime/platform/stream.h"

namespace axial::internal {
namespace {

// Prefetches a block's cache lines, one at a time and in the order of memory.
class Lookahead {
 public:
  explicit Lookahead(Block block) : block_(block) {
    Simplify(block, block_);
    StartRun(block_.data);
  }

  bool done() const { return line_ == nullptr; }
  void Ask() {
    if (done()) return;
    PrefetchLine(line_);
    line_ += kCacheLineBytes;
    if (line_ >= end_) NextRun();
  }

 private:
  void StartRun(const char* run) {
    run_ = run;
    line_ = run - reinterpret_cast<uintptr_t>(run) % kCacheLineBytes;
    end_ = run + block_.extents[0] * block_.size;
  }
  void NextRun() {
    if (++x_ < block_.extents[1]) return StartRun(run_ + block_.strides[1]);
    x_ = 0;
    if (++y_ == block_.extents[2]) {
      y_ = 0;
      if (++z_ == block_.extents[3]) {
        line_ = nullptr;
        return;
      }
    }
    StartRun(block_.data + y_ * block_.strides[2] + z_ * block_.strides[3]);
  }

  Block block_;
  int64_t x_ = 0, y_ = 0, z_ = 0;
  const char *run_, *line_, *end_;
};

struct Box {
  Block from, to;
};

// Streams whole cache lines where it can. The piece of one at a run's end moves
// to the spare line before the run, and goes out with the next box if that
// continues it.
class BoxStreamer {
 public:
  explicit BoxStreamer(const BoxLayout& layout) : layout_(layout) {}

  void Move(const Box& box, const Box& next) {
    Block staged = box.to;
    staged.data = buffer_ + kCacheLineBytes;
    Block runs(box.to.data, DType::kUInt8, {staged.size, 1, 1, 1}, {1});
    bool alike = true;
    for (int64_t i = 0, pitch = layout_.pitch; i < kTileRank; ++i) {
      const int64_t extent = staged.extents[i];
      if (i < layout_.run_rank) {
        runs.extents[0] *= extent;
        continue;
      }
      const int64_t dim = i - layout_.run_rank + 1;
      runs.extents[dim] = extent;
      runs.strides[dim] = std::exchange(staged.strides[i], pitch);
      pitch *= extent;
      alike &= next.to.extents[i] == extent;
    }
    // Memory would otherwise idle while the box is turned.
    CopyReadingAhead(box.from, staged,
                     prefetches_ ? next.from.data - box.from.data : 0);
    const int64_t bytes = runs.extents[0];
    const bool continued = alike && bytes >= kCacheLineBytes &&
                           next.to.data - box.to.data == bytes;
    Stream(runs, std::exchange(carries_, continued), continued, next.from);
  }

 private:
  void Stream(const Block& runs, bool continues, bool continued,
              const Block& upcoming) {
    constexpr int64_t kLine = kCacheLineBytes;
    // Local copies, which no store can change.
    const Quad extents = runs.extents, strides = runs.strides;
    const int64_t bytes = extents[0], pitch = layout_.pitch;
    Lookahead ahead(upcoming);
    char* from = buffer_ + kLine;
    for (int64_t z = 0; z < extents[3]; ++z) {
      for (int64_t y = 0; y < extents[2]; ++y) {
        char* const first = runs.data + y * strides[2] + z * strides[3];
        for (int64_t x = 0; x < extents[1]; ++x, from += pitch) {
          char* const to = first + x * strides[1];
          int64_t done =
              -static_cast<int64_t>(reinterpret_cast<uintptr_t>(to) % kLine);
          if (!continues && done != 0) {
            done = std::min(done + kLine, bytes);
            StreamEdge(from, to, done);
          }
          for (; done + kLine <= bytes; done += kLine) {
            ahead.Ask();
            StreamLine(from + done, to + done);
          }
          // The input's runs straddle lines too.
          ahead.Ask();
          if (continued) {
            std::memcpy(from - kLine, from + bytes - kLine, kLine);
          } else if (done < bytes) {
            StreamEdge(from + done, to + done, bytes - done);
          }
        }
      }
    }
    while (!ahead.done()) ahead.Ask();
  }

  const BoxLayout& layout_;
  bool prefetches_ = ActiveMemory().prefetches;
  bool carries_ = false;
  alignas(kCacheLineBytes) char buffer_[kBoxBufferBytes];
};

// Calls `move(box, next)` for each tile in [first, end). The last is its own
// next.
template <typename Move>
void ForEachBox(const CopyTiles& tiles, CopyEnd input, CopyEnd output,
                int64_t first, int64_t end, const Move& move) {
  Box boxes[2];
  int64_t count = 0;
  Tiling(tiles.nest, tiles.tile).ForEach(first, end, [&](const Tile<2>& tile) {
    Box& next = boxes[count % 2];
    next = {BlockOf(tiles, tile, input, kInput),
            BlockOf(tiles, tile, output, kOutput)};
    if (count++ > 0) move(boxes[count % 2], next);
  });
  const Box& last = boxes[(count - 1) % 2];
  move(last, last);
}

// Casts in a few parts. Before each it asks for a share of the `next` box's
// input and output.
void CastAndFetch(const Conversion& cast, const Block& from, const Block& to,
                  const Box& next) {
  constexpr int64_t kParts = 4;
  int dim = kTileRank - 1;
  while (dim > 0 && to.extents[dim] < kParts) --dim;
  const int64_t each = CeilDiv(to.extents[dim], kParts);
  Lookahead reads(next.from), writes(next.to);
  const int64_t lines = Volume(to.extents) * 5 / 4 / kParts / kCacheLineBytes;
  for (int64_t first = 0; first < to.extents[dim]; first += each) {
    for (int64_t i = 0; i < lines * from.size; ++i) reads.Ask();
    for (int64_t i = 0; i < lines * to.size; ++i) writes.Ask();
    const int64_t count = std::min(each, to.extents[dim] - first);
    Apply(cast, from.Part(dim, first, count), to.Part(dim, first, count));
  }
}

}  // namespace

void CopyBox(const Block& from, const Block& to) {
  alignas(kCacheLineBytes) char buffer[kBoxBufferBytes];
  const Block staged(buffer, to.dtype, to.extents);
  Copy(from, staged);
  Copy(staged, to);
}

void StreamBoxes(const CopyTiles& tiles, const BoxLayout& layout, CopyEnd input,
                 CopyEnd output, const Workers& workers) {
  workers.Share(Tiling(tiles.nest, tiles.tile).Count(),
                [&](int64_t first, int64_t end, char* /*workspace*/) {
                  BoxStreamer streamer(layout);
                  ForEachBox(tiles, input, output, first, end,
                             [&](const Box& box, const Box& next) {
                               streamer.Move(box, next);
                             });
                  FinishStreaming();
                });
}

void CastBoxes(const CopyTiles& tiles, const Conversion& cast, bool fetches,
               CopyEnd input, CopyEnd output, const Workers& workers) {
  const auto move = [&](const Box& box, const Box& next) {
    alignas(kCacheLineBytes) char buffer[kCastBoxBytes];
    const Block staged(buffer, input.dtype, box.from.extents);
    Copy(box.from, staged);
    if (fetches) return CastAndFetch(cast, staged, box.to, next);
    Apply(cast, staged, box.to);
  };
  workers.Share(Tiling(tiles.nest, tiles.tile).Count(),
                [&](int64_t first, int64_t end, char* /*workspace*/) {
                  ForEachBox(tiles, input, output, first, end, move);
                });
}

}  // namespace axial::internal

#include "axial/runtime/index/pad.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "axial/runtime/block.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/index/runs.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

// Some consecutive places of a loop, and where they come from.
struct Stretch {
  int64_t count;
  bool is_constant;
  // The first's place among the kept elements, and the step to the next.
  int64_t source;
  int64_t step;
};

// The longest stretch that starts at `place`.
Stretch StretchAt(const PadLoop& loop, PadMode mode, int64_t place) {
  const int64_t n = loop.kept;
  const int64_t i = place - loop.lead;
  if (i >= 0 && i < n) return {n - i, false, i, 1};
  const int64_t room = i < 0 ? -i : loop.extent - place;
  if (mode == PadMode::kConstant) return {room, true, 0, 0};
  if (mode == PadMode::kEdge || n == 1)
    return {room, false, i < 0 ? 0 : n - 1, 0};
  const int64_t period = mode == PadMode::kWrap      ? n
                         : mode == PadMode::kReflect ? 2 * n - 2
                                                     : 2 * n;
  const int64_t phase = (i % period + period) % period;
  if (phase < n) return {std::min(room, n - phase), false, phase, 1};
  const int64_t source = period - phase - (mode == PadMode::kSymmetric);
  return {std::min(room, period - phase), false, source, -1};
}

// Makes each element a run, along a dimension 0 of its own. The last dimension
// has extent 1, and the longer of the first two goes inside.
Block AsRuns(const Block& block) {
  const int inner = block.extents[1] > block.extents[0] ? 1 : 0;
  return {block.data,
          block.dtype,
          {1, block.extents[inner], block.extents[1 - inner], block.extents[2]},
          {block.size, block.strides[inner], block.strides[1 - inner],
           block.strides[2]}};
}

// Writes tiles of one call's output. Their boxes come in all shapes, so like
// the staging copy it picks a kernel from each one's strides.
class Padder {
 public:
  Padder(const PadPlan& plan, const Quad& tile, const Addresses& at)
      : plan_(plan),
        tile_(tile),
        input_(static_cast<const char*>(at.input()) + plan.input_origin),
        output_(static_cast<char*>(at.output())) {
    if (plan.mode != PadMode::kConstant) return;
    const int size = SizeOf(plan.dtype);
    std::memcpy(constants_, plan.value, size);
    for (int done = size; done < kConstantBytes; done *= 2) {
      std::memcpy(constants_ + done, constants_,
                  std::min(done, kConstantBytes - done));
    }
  }

  int64_t TileCount() const {
    int64_t count = 1;
    for (int i = 0; i < plan_.rank; ++i) count *= Steps(i);
    return count;
  }

  void WriteTile(int64_t number) const {
    Block from(input_, plan_.dtype, {}, {});
    Block to(output_, plan_.dtype, {}, {});
    Quad first = {};
    bool is_constant = false;
    for (int i = 0; i < plan_.rank; ++i) {
      const PadLoop& loop = plan_.loops[i];
      const int64_t steps = Steps(i);
      const int64_t place = number % steps * Size(i);
      number /= steps;
      to.data += place * loop.stride[kOutput];
      if (i < kTileRank) {
        first[i] = place;
        to.extents[i] = std::min(Size(i), loop.extent - place);
        to.strides[i] = loop.stride[kOutput];
      } else {
        const Stretch stretch = StretchAt(loop, plan_.mode, place);
        is_constant |= stretch.is_constant;
        from.data += stretch.source * loop.stride[kInput];
      }
    }
    if (is_constant) return Fill(to);
    Write(kTileRank - 1, first, from, to);
  }

 private:
  int64_t Size(int i) const { return i < kTileRank ? tile_[i] : 1; }
  int64_t Steps(int i) const { return CeilDiv(plan_.loops[i].extent, Size(i)); }

  // The dimensions of `from` past `dim` are already set.
  void Write(int dim, const Quad& first, const Block& from,
             const Block& to) const {
    if (dim < 0) return Move(from, to);
    if (dim == 0 && plan_.how != PadStrategy::kBoxes)
      return WriteRows(from, to);
    const PadLoop& loop = plan_.loops[dim];
    const auto write = [&](int64_t done, int64_t end) {
      while (done < end) {
        const Stretch stretch = StretchAt(loop, plan_.mode, first[dim] + done);
        const int64_t count = std::min(stretch.count, end - done);
        const Block target = to.Part(dim, done, count);
        done += count;
        if (stretch.is_constant) {
          Fill(target);
          continue;
        }
        Block source =
            from.With(dim, count, stretch.step * loop.stride[kInput]);
        source.data += stretch.source * loop.stride[kInput];
        Write(dim - 1, first, source, target);
      }
    };
    // Along a row the middle goes first, since it fetches the lines in order.
    const int64_t extent = to.extents[dim];
    const bool in_row = dim == 0 || (dim == 1 && !plan_.loops[0].is_padded());
    const int64_t start =
        in_row ? std::clamp<int64_t>(loop.lead - first[dim], 0, extent) : 0;
    write(start, extent);
    write(0, start);
  }

  // The tile has whole rows, and each border is one stretch.
  void WriteRows(const Block& from, const Block& to) const {
    const PadLoop& row = plan_.loops[0];
    const bool frames = plan_.how == PadStrategy::kFrames;
    Block sources[kMostJoinedRuns];
    Block targets[kMostJoinedRuns];
    int pieces = 0;
    int64_t start = 0;
    for (const int64_t end : {row.lead, row.lead + row.kept, row.extent}) {
      const int64_t count = end - start;
      if (count == 0 && !frames) continue;
      const Stretch stretch = StretchAt(row, plan_.mode, start);
      targets[pieces] = to.Part(0, start, count);
      Block& source = sources[pieces++];
      if (stretch.is_constant) {
        source =
            Block(constants_, plan_.dtype, to.extents, {}).With(0, count, 0);
      } else {
        source = from.With(0, count, stretch.step * from.size);
        source.data += stretch.source * from.size;
      }
      start = end;
    }
    frames ? FrameRuns(sources, targets) : JoinRuns(sources, targets, pieces);
  }

  void Move(Block from, Block to) const {
    Simplify(from, to);
    if (from.IsDense(0) && to.IsDense(0)) {
      if (to.extents[0] * to.size < kLongRunBytes) return MoveRuns(from, to);
      return plan_.fetches ? MoveFetchedRuns(from, to) : MoveLongRuns(from, to);
    }
    if (to.extents[0] * to.size < kVectorBytes && to.extents[3] == 1)
      return MoveRuns(AsRuns(from), AsRuns(to));
    Copy(from, to);
  }

  void Fill(Block to) const {
    Block from(constants_, plan_.dtype, to.extents, {});
    Simplify(from, to);
    if (to.IsDense(0) && to.extents[0] * to.size <= kConstantBytes)
      return MoveRuns(from, to);
    Copy(from, to);
  }

  const PadPlan& plan_;
  const Quad& tile_;
  const char* input_;
  char* output_;
  // The value, over and over.
  char constants_[kConstantBytes];
};

}  // namespace

void ExecutePad(const PadPlan& plan, const Addresses& at,
                const Workers& workers) {
  const Padder padder(plan, workers.count() > 1 ? plan.tile : plan.lone_tile,
                      at);
  workers.Share(padder.TileCount(),
                [&](int64_t first, int64_t end, char* /*workspace*/) {
                  for (; first < end; ++first) padder.WriteTile(first);
                });
}

}  // namespace axial::internal

#include "axial/runtime/index/runs.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "axial/generators/copy/copy.h"
#include "axial/generators/index/frame.h"
#include "axial/generators/index/join.h"
#include "axial/ops/plan/move.h"
#include "axial/runtime/kernel.h"

namespace axial::internal {
namespace {

Block AsBytes(const Block& block) {
  return {block.data,
          DType::kUInt8,
          {block.extents[0] * block.size, block.extents[1], block.extents[2],
           block.extents[3]},
          {1, block.strides[1], block.strides[2], block.strides[3]}};
}

// In shorter rows the instructions cost more than they save.
CopyArguments HintsFor(const Block* runs, int count) {
  constexpr int64_t kLeastBytes = 1024;
  const bool is_long = std::any_of(runs, runs + count, [](const Block& run) {
    return run.extents[0] * run.size >= kLeastBytes;
  });
  const int64_t ahead = is_long ? BytesAhead() : 0;
  return {ahead, ahead};
}

}  // namespace

void MoveRuns(const Block& from, const Block& to) {
  Call(CopyKernel(CopyForm::kRuns, DType::kUInt8, DType::kUInt8), AsBytes(from),
       AsBytes(to));
}

void JoinRuns(const Block* from, const Block* to, int count) {
  Block sources[kMostJoinedRuns];
  Block targets[kMostJoinedRuns];
  for (int i = 0; i < count; ++i) {
    sources[i] = AsBytes(from[i]);
    targets[i] = AsBytes(to[i]);
  }
  Call(JoinKernel(static_cast<PartCount>(count), DType::kUInt8, DType::kUInt8),
       {sources, count}, {targets, count}, HintsFor(to, count));
}

void FrameRuns(const Block* from, const Block* to) {
  const DType word = IntegerType(to->size, /*is_signed=*/false);
  const Block sources[] = {from[0], AsBytes(from[1]), from[2]};
  const Block targets[] = {to[0], AsBytes(to[1]), to[2]};
  Call(FrameKernel(word, word), sources, targets, HintsFor(&to[1], 1));
}

void MoveFetchedRuns(const Block& from, const Block& to) {
  Call(CopyKernel(CopyForm::kRuns, DType::kUInt8, DType::kUInt8), AsBytes(from),
       AsBytes(to), {BytesAhead(), BytesAhead()});
}

void MoveLongRuns(const Block& from, const Block& to) {
  for (int64_t z = 0; z < to.extents[3]; ++z) {
    for (int64_t y = 0; y < to.extents[2]; ++y) {
      for (int64_t x = 0; x < to.extents[1]; ++x) {
        const auto run = [&](const Block& block) {
          return block.data + x * block.strides[1] + y * block.strides[2] +
                 z * block.strides[3];
        };
        std::memcpy(run(to), run(from), to.extents[0] * to.size);
      }
    }
  }
}

}  // namespace axial::internal

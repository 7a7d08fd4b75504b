#include "axial/runtime/index/runs.h"

#include "axial/generators/index/runs.h"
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

}  // namespace

void MoveRuns(const Block& from, const Block& to) {
  Call(RunsKernel(DType::kUInt8, DType::kUInt8), AsBytes(from), AsBytes(to));
}

}  // namespace axial::internal

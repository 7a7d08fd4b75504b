#include "axial/runtime/copy/conversion.h"

#include <algorithm>

#include "axial/ops/builtins.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {
namespace {

constexpr int64_t kBufferBytes = 8 << 10;
constexpr int64_t kReadAheadBytes = 1024;

// Both blocks are dense in dimension 0.
void MapRows(Kernel<CastArguments> kernel, Block from, Block to,
             CastArguments arguments) {
  for (int dim = 1; dim < kTileRank; ++dim) {
    const int64_t length = to.extents[0];
    if (from.strides[dim] != length * from.size ||
        to.strides[dim] != length * to.size)
      break;
    from.extents[0] = to.extents[0] = length * to.extents[dim];
    from.extents[dim] = to.extents[dim] = 1;
  }
  if (IsComplex(to.dtype)) {
    from.extents[0] = to.extents[0] *= 2;
    from.size = to.size /= 2;
  }
  if (ActiveMemory().prefetches) arguments.read_ahead = kReadAheadBytes;
  Call(kernel, from, to, arguments);
}

// Apart from Apply, so that the direct path does not reserve the buffers.
AXIAL_NOINLINE void ApplyInPieces(const Conversion& conversion,
                                  const Block& from, const Block& to) {
  alignas(kVectorBytes) char buffers[2][kBufferBytes];
  const int widest = std::max({from.size, to.size, SizeOf(conversion.between)});
  ForEachPiece(from, kBufferBytes / widest, {64, 1, 1, 1},
               [&](const Quad& first, const Quad& counts) {
                 Block source = from.Part(first, counts);
                 const Block target = to.Part(first, counts);
                 int turn = 0;
                 const auto buffer = [&](DType dtype) {
                   return Block(buffers[turn++ % 2], dtype, counts);
                 };
                 if (!source.IsDense(0)) {
                   const Block gathered = buffer(from.dtype);
                   Copy(source, gathered);
                   source = gathered;
                 }
                 auto kernel = conversion.first;
                 if (conversion.second) {
                   const Block halfway = buffer(conversion.between);
                   MapRows(kernel, source, halfway, conversion.arguments);
                   source = halfway;
                   kernel = conversion.second;
                 }
                 if (target.IsDense(0))
                   return MapRows(kernel, source, target, conversion.arguments);
                 const Block mapped = buffer(to.dtype);
                 MapRows(kernel, source, mapped, conversion.arguments);
                 Copy(mapped, target);
               });
}

}  // namespace

void Apply(const Conversion& conversion, Block from, Block to) {
  if (!conversion.first) return Copy(from, to);
  Simplify(from, to);
  if (!conversion.second && from.IsDense(0) && to.IsDense(0)) {
    return MapRows(conversion.first, from, to, conversion.arguments);
  }
  ApplyInPieces(conversion, from, to);
}

}  // namespace axial::internal

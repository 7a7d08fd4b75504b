#include "axial/runtime/kernel.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "HalideRuntime.h"
#include "axial/ops/builtins.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {
namespace {

// 0 if `value` is a 32-bit number.
constexpr uint64_t Excess(int64_t value) {
  return (static_cast<uint64_t>(value) + (uint64_t{1} << 31)) >> 32;
}

int64_t ElementStride(const Block& block, int dim) {
  return block.strides[dim] >> TrailingZeros(block.size);
}

// A kernel without asserts reads only the address, the extents and the strides,
// so the rest is left uninitialised.
class Buffer {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would not compile.
  Buffer() {}

  // Adds to `excess` what the narrowing loses.
  halide_buffer_t* Describe(const Block& block, uint64_t& excess) {
    AXIAL_UNROLL(4)
    for (int i = 0; i < kTileRank; ++i) {
      const int64_t extent = block.extents[i];
      const int64_t stride = ElementStride(block, i);
      excess |= Excess(extent) | Excess(stride);
      dims_[i].extent = static_cast<int32_t>(extent);
      dims_[i].stride = static_cast<int32_t>(stride);
    }
    buffer_.host = reinterpret_cast<uint8_t*>(block.data);
    buffer_.dim = dims_;
    return &buffer_;
  }

 private:
  union {
    halide_buffer_t buffer_;
  };
  union {
    halide_dimension_t dims_[kTileRank];
  };
};

// A call with its own copy of the blocks.
class Piece {
 public:
  explicit Piece(const KernelCall& whole) : call_(whole) {
    const int inputs = whole.inputs.count;
    std::copy_n(whole.inputs.first, inputs, blocks_);
    std::copy_n(whole.outputs.first, whole.outputs.count, blocks_ + inputs);
    call_.inputs.first = blocks_;
    call_.outputs.first = blocks_ + inputs;
  }
  Piece(const Piece&) = delete;
  Piece& operator=(const Piece&) = delete;

  Block* begin() { return blocks_; }
  Block* end() { return blocks_ + call_.inputs.count + call_.outputs.count; }
  void Run() const { Dispatch(call_); }

  void Narrow(int dim, int64_t first, int64_t count) {
    for (Block& block : *this) {
      if (block.extents[dim] > 1) block = block.Part(dim, first, count);
    }
  }

 private:
  KernelCall call_;
  Block blocks_[kMaxKernelBlocks];
};

void CallInSlices(const KernelCall& call, int dim, int64_t extent,
                  int64_t each) {
  for (int64_t first = 0; first < extent; first += each) {
    if (dim == call.line_dim) call.seek_step(call.arguments, first > 0);
    Piece piece(call);
    piece.Narrow(dim, first, std::min(each, extent - first));
    piece.Run();
  }
}

// For a reduction of columns whose rows are far apart. A cache line of each row
// is copied together, and the last overlaps the one before.
AXIAL_NOINLINE void CallOnGatheredRows(const KernelCall& call) {
  const Block& input = *call.inputs.first;
  const int line = call.line_dim;
  constexpr int kLanes = 2;
  for (int dim = 0; dim < kTileRank; ++dim) {
    if (dim != line && dim != kLanes && input.extents[dim] > 1)
      return CallInSlices(call, dim, input.extents[dim], 1);
  }
  alignas(kCacheLineBytes) char rows[kLongestFarLine][kCacheLineBytes];
  const int64_t extent = input.extents[kLanes];
  const int64_t width = std::min<int64_t>(extent, kCacheLineBytes / input.size);
  for (int64_t first = 0; first < extent; first += width) {
    Piece piece(call);
    piece.Narrow(kLanes, std::min(first, extent - width), width);
    Block& source = *piece.begin();
    for (int64_t i = 0; i < source.extents[line]; ++i)
      std::memcpy(rows[i], source.Part(line, i, 1).data, width * source.size);
    source.data = rows[0];
    source.strides[line] = kCacheLineBytes;
    piece.Run();
  }
}

AXIAL_COLD AXIAL_NOINLINE void CallInPieces(const KernelCall& call) {
  Piece whole(call);
  Quad extents = {1, 1, 1, 1};
  bool far[kTileRank] = {};
  for (Block& block : whole) {
    for (int dim = 0; dim < kTileRank; ++dim) {
      // A stride that is never followed may hold anything.
      if (block.extents[dim] == 1) block.strides[dim] = 0;
      extents[dim] = std::max(extents[dim], block.extents[dim]);
      far[dim] |= Excess(ElementStride(block, dim)) != 0;
    }
  }
  // Steps go outermost, since they advance the arguments.
  const int line = call.line_dim;
  if (line >= 0 && far[line] && call.seek_step != nullptr)
    return CallInSlices(call, line, extents[line], 1);
  for (int dim = 0; dim < kTileRank; ++dim) {
    if (dim != line && (far[dim] || Excess(extents[dim]) != 0))
      return CallInSlices(call, dim, extents[dim], far[dim] ? 1 : 1 << 30);
  }
  if (line >= 0 && far[line]) return CallOnGatheredRows(call);
  whole.Run();
}

// False, with nothing done, if an extent or a stride does not fit.
AXIAL_NOINLINE bool CallWhole(const KernelCall& call) {
  Buffer buffers[kMaxKernelBlocks];
  void* arguments[kMaxKernelBlocks + kMaxKernelScalars];
  Buffer* buffer = buffers;
  void** next = arguments;
  uint64_t excess = 0;
  for (int i = 0; i < call.inputs.count; ++i)
    *next++ = buffer++->Describe(call.inputs.first[i], excess);
  for (int i = 0; i < call.scalar_count; ++i) {
    // Keeps the compiler from making this short loop a call of memcpy.
    *static_cast<void* volatile*>(next++) = call.scalars[i];
  }
  for (int i = 0; i < call.outputs.count; ++i)
    *next++ = buffer++->Describe(call.outputs.first[i], excess);
  if (excess != 0) return false;
  KernelFunction function = call.code->functions[static_cast<int>(ActiveIsa())];
  if (Observer* const observer = CurrentObserver())
    function = observer->SeeKernel(call.code->name, function);
  function(arguments);
  return true;
}

}  // namespace

int CallLeftOutKernel(void** /*arguments*/) { std::abort(); }

void Dispatch(const KernelCall& call) {
  if (!CallWhole(call)) CallInPieces(call);
}

}  // namespace axial::internal

#include "axial/runtime/kernel.h"

#include "HalideRuntime.h"

namespace axial::internal {
namespace {

// A kernel without asserts reads only the address, the extents and the strides,
// so the rest is left uninitialised.
class Buffer {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default): that would not compile.
  Buffer() {}

  halide_buffer_t* Describe(const Block& block) {
    const int shift = __builtin_ctz(block.size);
#pragma GCC unroll 4
    for (int i = 0; i < kTileRank; ++i) {
      dims_[i].extent = static_cast<int32_t>(block.extents[i]);
      dims_[i].stride = static_cast<int32_t>(block.strides[i] >> shift);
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

}  // namespace

void Call(Kernel kernel, const Block& input, const Block* side,
          const Scalars& scalars, const Block* outputs, int output_count) {
  // The inputs that KernelGenerator declares, in its order.
  constexpr int kInputs = 13;
  Buffer buffers[2 + kMaxOutputs];
  auto& s = const_cast<Scalars&>(scalars);
  int64_t read_ahead = input.ahead;
  int64_t write_ahead = outputs->ahead;
  halide_buffer_t* const first = buffers[0].Describe(input);
  void* arguments[kInputs + kMaxOutputs] = {
      first,       side != nullptr ? buffers[1].Describe(*side) : first,
      &s.flip,     &s.constant,
      &s.done,     &s.phase,
      &s.grain,    &s.origin,
      &s.reversed, &s.last,
      &s.in_order, &read_ahead,
      &write_ahead};
  for (int i = 0; i < output_count; ++i) {
    arguments[kInputs + i] = buffers[2 + i].Describe(outputs[i]);
  }
  kernel(arguments);
}

}  // namespace axial::internal

#include "axial/runtime/kernel.h"

#include "HalideRuntime.h"

namespace axial::internal {
namespace {

// Only the address and the dimensions are read by a kernel without asserts.
class Buffer {
 public:
  // Clearing the dimensions first would cost a small op a tenth of its time.
  Buffer() {}  // NOLINT(modernize-use-equals-default)

  halide_buffer_t* Describe(const Block& block) {
    const int shift = __builtin_ctz(block.size);
    for (int i = 0; i < kTileRank; ++i) {
      dims_[i] = {0, static_cast<int32_t>(block.extents[i]),
                  static_cast<int32_t>(block.strides[i] >> shift)};
    }
    buffer_.host = reinterpret_cast<uint8_t*>(block.data);
    buffer_.dim = dims_;
    return &buffer_;
  }

 private:
  halide_buffer_t buffer_;
  union {
    halide_dimension_t dims_[kTileRank];
  };
};

}  // namespace

void Call(Kernel kernel, const Block& input, const Block* side,
          const Scalars& scalars, const Block* outputs, int output_count) {
  constexpr int kInputs = 9;
  Buffer buffers[2 + kMaxOutputs];
  auto& s = const_cast<Scalars&>(scalars);
  halide_buffer_t* const first = buffers[0].Describe(input);
  void* arguments[kInputs + kMaxOutputs] = {
      first,     side != nullptr ? buffers[1].Describe(*side) : first,
      &s.flip,   &s.constant,
      &s.done,   &s.period,
      &s.origin, &s.reversed,
      &s.last};
  for (int i = 0; i < output_count; ++i) {
    arguments[kInputs + i] = buffers[2 + i].Describe(outputs[i]);
  }
  kernel(arguments);
}

}  // namespace axial::internal

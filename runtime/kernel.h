// Calls the compiled Halide kernels. generators/kernel.h is the other side.
#ifndef AXIAL_RUNTIME_KERNEL_H_
#define AXIAL_RUNTIME_KERNEL_H_

#include <array>
#include <cstdint>
#include <iterator>
#include <tuple>
#include <type_traits>

#include "axial/ops/plan/cpu_table.h"
#include "axial/runtime/block.h"
#include "axial/runtime/observer.h"

namespace axial::internal {

struct KernelCode {
  const char* name;
  // By Isa. Those of other architectures are null.
  KernelFunction functions[std::size(kIsas)];
};

// Stands for a kernel that //:dtypes leaves out. The plans refuse the ops that
// would call it, and should one not, it stops the program.
[[noreturn]] int CallLeftOutKernel(void** arguments);
inline constexpr KernelCode kLeftOutKernel = [] {
  KernelCode code = {"left_out", {}};
  for (KernelFunction& function : code.functions) function = CallLeftOutKernel;
  return code;
}();

// A kernel that takes `Arguments`, or null. It checks nothing and cannot fail.
template <typename Arguments>
struct Kernel {
  explicit operator bool() const { return code != nullptr; }

  const KernelCode* code = nullptr;
};

// What the generated lists switch on: each value is an enum of one byte.
template <typename... Enums>
constexpr uint32_t KernelKey(Enums... values) {
  uint32_t key = 0;
  ((key = key << 8 | static_cast<uint8_t>(values)), ...);
  return key;
}

// One block, or an array of them.
struct Blocks {
  // NOLINTBEGIN(google-explicit-constructor): a view of what the caller has.
  Blocks(const Block& block) : first(&block), count(1) {}
  template <int kCount>
  Blocks(const Block (&blocks)[kCount]) : first(blocks), count(kCount) {}
  // NOLINTEND(google-explicit-constructor)
  Blocks(const Block* first, int count) : first(first), count(count) {}

  const Block* first;
  int count;
};

inline constexpr int kMaxKernelBlocks = 10;
inline constexpr int kMaxKernelScalars = 8;

struct KernelCall {
  const KernelCode* code;
  Blocks inputs, outputs;
  void* const* scalars;
  int scalar_count;
  int line_dim;
  // If not null, calls `arguments`' SeekStep.
  void (*seek_step)(void* arguments, int steps);
  void* arguments;
};

// The one place where extents and strides are narrowed to a kernel's 32 bits.
// A call with any that do not fit is made in pieces that do. For that, blocks
// agree on their extents except along `line_dim`, or have an extent of 1 or a
// stride of 0; and along `line_dim`, the kernel either takes steps, or reads at
// most kLongestFarLine elements of one input and writes one.
void Dispatch(const KernelCall& call);

inline constexpr int64_t kLongestFarLine = 128;

template <typename Arguments, typename = void>
inline constexpr void (*kSeekStep)(void*, int) = nullptr;
template <typename Arguments>
inline constexpr void (
    *kSeekStep<Arguments, std::void_t<decltype(&Arguments::SeekStep)>>)(void*,
                                                                        int) =
    [](void* arguments, int steps) {
      static_cast<Arguments*>(arguments)->SeekStep(steps);
    };

// No block is empty, unless its kernel says that it may be.
template <typename Arguments>
void Call(Kernel<Arguments> kernel, Blocks inputs, Blocks outputs,
          Arguments arguments = {}) {
  const auto scalars = std::apply(
      [](auto&... each) {
        return std::array<void*, sizeof...(each)>{&each...};
      },
      arguments.all());
  static_assert(std::tuple_size_v<decltype(scalars)> <= kMaxKernelScalars);
  Dispatch({kernel.code, inputs, outputs, scalars.data(),
            static_cast<int>(scalars.size()), Arguments::kLineDim,
            kSeekStep<Arguments>, &arguments});
}

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_KERNEL_H_

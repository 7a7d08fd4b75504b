// What the plans and the kernels of the copies and the casts agree on.
#ifndef AXIAL_OPS_PLAN_COPY_KERNELS_H_
#define AXIAL_OPS_PLAN_COPY_KERNELS_H_

#include <cstdint>
#include <tuple>

#include "axial/ops/plan/kernel_arguments.h"

namespace axial::internal {

// The layouts that copies are scheduled for: adjacent bytes, tensors that are
// dense in different dimensions, and any strides.
enum class CopyForm : uint8_t { kRuns, kTiles, kStrided };

// Vectors can take apart, or put together, groups of up to this many words.
inline constexpr int kMostChannels = 4;

template <template <typename> class Held>
struct CopyArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(read_ahead, write_ahead); }

  // How many bytes past each element to prefetch, or 0 for none.
  Held<int64_t> read_ahead{};
  Held<int64_t> write_ahead{};
};
using CopyArguments = CopyArgumentsOf<Value>;

template <template <typename> class Held>
struct CastArgumentsOf {
  static constexpr int kLineDim = kNoLineDim;
  auto all() { return std::tie(read_ahead, ignored, saturate, carry); }

  Held<int64_t> read_ahead{};
  // The bits that do not make an element true: a float's sign.
  Held<uint64_t> ignored{};
  // For float8, as in CastOptions.
  Held<bool> saturate{};
  // Added to a float32's fraction before that is dropped for float8_e8m0fnu.
  Held<int32_t> carry{};
};
using CastArguments = CastArgumentsOf<Value>;

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_COPY_KERNELS_H_

// The bytes that a tensor spans, for the code that reads or places it.
#ifndef AXIAL_OPS_DIALECTS_BYTE_RANGE_H_
#define AXIAL_OPS_DIALECTS_BYTE_RANGE_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/address_space.h"
#include "axial/ops/builtins.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal::dialects {

// Relative to the tensor's address.
struct ByteRange {
  bool empty() const { return begin == end; }

  int64_t begin = 0;
  int64_t end = 0;
};

// Refuses a tensor that no memory could hold. `name` is for the message.
inline Result<ByteRange> RangeOf(std::string_view name,
                                 const TensorSpec& spec) {
  const Shape& shape = spec.shape();
  const int size = SizeOf(spec.dtype());
  if (size == 0) {
    return Invalid("", name, " dtype is ", spec.dtype(),
                   ", but must fill whole bytes to run");
  }
  AXIAL_RETURN_IF_ERROR(CheckShape("", name, shape));
  if (spec.strides().rank() != spec.rank()) {
    return Invalid("", name, " has ", spec.strides().rank(),
                   " strides, but must have ", spec.rank(), " for shape ",
                   shape);
  }
  if (ElementCount(shape) == 0) return ByteRange();
  if (ElementCount(shape) >= kMaxBytes / size) {
    return Invalid("", name, " byte count overflows, but must be below 2^",
                   kSizeBits, "; it is ", spec.dtype(), " with shape ", shape);
  }
  ByteRange range = {0, size};
  for (int axis = 0; axis < spec.rank(); ++axis) {
    const int64_t room = kMaxBytes - (range.end - range.begin);
    int64_t reach = 0;
    if (MulOverflows((shape[axis] - 1) * size, spec.strides()[axis], &reach) ||
        reach >= room || reach <= -room) {
      return Invalid("", name, " span overflows, but must be below 2^",
                     kSizeBits, " bytes; its strides are ", spec.strides(),
                     " for shape ", shape);
    }
    (reach < 0 ? range.begin : range.end) += reach;
  }
  return range;
}

inline bool Intersect(const void* a, const ByteRange& a_bytes, const void* b,
                      const ByteRange& b_bytes) {
  if (a_bytes.empty() || b_bytes.empty()) return false;
  const int64_t gap = BytesFrom(a, b);
  return gap < a_bytes.end - b_bytes.begin && gap > a_bytes.begin - b_bytes.end;
}

}  // namespace axial::internal::dialects

#endif  // AXIAL_OPS_DIALECTS_BYTE_RANGE_H_

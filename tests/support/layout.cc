#include "axial/tests/support/layout.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <vector>

#include "axial/tests/reference/oracle.h"

namespace axial::test {
namespace {

// The elements from the lowest address of a tensor to its highest.
int64_t Span(const Dims& shape, const Dims& strides) {
  if (Product(shape) == 0) return 0;
  int64_t span = 1;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1) span += (shape[axis] - 1) * std::abs(strides[axis]);
  }
  return span;
}

// The elements from the lowest address to that of index [0, ..., 0].
int64_t Origin(const Dims& shape, const Dims& strides) {
  if (Product(shape) == 0) return 0;
  int64_t origin = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (strides[axis] < 0) origin -= (shape[axis] - 1) * strides[axis];
  }
  return origin;
}

// Copies `count` elements of `kBytes`, or of `bytes` if that is 0.
template <int kBytes>
void CopyRun(uint8_t* to, int64_t to_step, const uint8_t* from,
             int64_t from_step, int64_t count, int bytes) {
  for (int64_t i = 0; i < count; ++i) {
    std::memcpy(to + i * to_step, from + i * from_step,
                kBytes > 0 ? kBytes : bytes);
  }
}

// Steps are in bytes, and cover the axes from `axis` on.
void Copy(const Dims& shape, size_t axis, uint8_t* to, const Dims& to_steps,
          const uint8_t* from, const Dims& from_steps, int bytes) {
  if (axis + 1 == shape.size()) {
    const auto copy = bytes == 1   ? CopyRun<1>
                      : bytes == 2 ? CopyRun<2>
                      : bytes == 4 ? CopyRun<4>
                      : bytes == 8 ? CopyRun<8>
                                   : CopyRun<0>;
    return copy(to, to_steps[axis], from, from_steps[axis], shape[axis], bytes);
  }
  for (int64_t i = 0; i < shape[axis]; ++i) {
    Copy(shape, axis + 1, to + i * to_steps[axis], to_steps,
         from + i * from_steps[axis], from_steps, bytes);
  }
}

}  // namespace

Layout MakeLayout(LayoutKind kind, const Dims& shape, Random& random) {
  const auto rank = static_cast<int64_t>(shape.size());
  const auto has = [&](LayoutKind trait) {
    return kind == trait || (kind == LayoutKind::kMixed && !random.OneIn(3));
  };
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  if (has(LayoutKind::kPermuted)) order = random.Order(rank);
  // Each trait marks one axis for certain, and the others by chance.
  const auto marks = [&](bool present, int64_t odds) {
    std::vector<bool> marked(rank);
    if (!present || rank == 0) return marked;
    for (int64_t axis = 0; axis < rank; ++axis)
      marked[axis] = random.OneIn(odds);
    marked[random.Below(rank)] = true;
    return marked;
  };
  const auto padded = marks(has(LayoutKind::kPadded), rank + 1);
  const auto reversed = marks(has(LayoutKind::kReversed), 2);
  const auto broadcast = marks(kind == LayoutKind::kBroadcast, 3);

  Dims strides(rank);
  int64_t stride = 1;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    if (broadcast[*axis]) continue;
    if (padded[*axis]) stride += random.Between(1, stride == 1 ? 2 : 5);
    strides[*axis] = reversed[*axis] ? -stride : stride;
    stride *= std::max<int64_t>(shape[*axis], 1);
    // The stride of an extent of 1 means nothing, so any value must do.
    if (kind == LayoutKind::kMixed && shape[*axis] == 1) {
      strides[*axis] = random.Pick(Dims{0, -7, INT64_MAX, INT64_MIN});
    }
  }
  return {strides, has(LayoutKind::kMisaligned) ? random.Between(1, 15) : 0};
}

PlacedTensor::PlacedTensor(DType dtype, const Dims& shape, const Layout& layout,
                           Edge edge, uint8_t filler)
    : dtype_(dtype),
      shape_(shape),
      strides_(layout.strides ? *layout.strides : DenseStrides(shape)),
      filler_(filler),
      memory_(Span(shape, strides_) * BytesOf(dtype), edge,
              layout.distance * BytesOf(dtype), filler),
      view_(memory_.data() + Origin(shape, strides_) * BytesOf(dtype), dtype,
            shape, strides_) {}

void PlacedTensor::Transfer(uint8_t* dense, bool to_dense) const {
  if (Product(shape_) == 0) return;
  const int bytes = BytesOf(dtype_);
  auto* placed = static_cast<uint8_t*>(view_.data());
  const Dims dense_strides = DenseStrides(shape_);
  if (strides_ == dense_strides) {
    std::memcpy(to_dense ? dense : placed, to_dense ? placed : dense,
                Product(shape_) * bytes);
    return;
  }
  Dims shape = {1};
  Dims placed_steps = {0};
  Dims dense_steps = {0};
  for (size_t axis = 0; axis < shape_.size(); ++axis) {
    if (shape_[axis] == 1) continue;
    shape.push_back(shape_[axis]);
    placed_steps.push_back(strides_[axis] * bytes);
    dense_steps.push_back(dense_strides[axis] * bytes);
  }
  if (to_dense) {
    Copy(shape, 0, dense, dense_steps, placed, placed_steps, bytes);
  } else {
    Copy(shape, 0, placed, placed_steps, dense, dense_steps, bytes);
  }
}

void PlacedTensor::Write(const Tensor& tensor) {
  Transfer(const_cast<uint8_t*>(tensor.data()), /*to_dense=*/false);
}

Tensor PlacedTensor::Read() const {
  Tensor tensor(dtype_, shape_);
  Transfer(tensor.data(), /*to_dense=*/true);
  return tensor;
}

bool PlacedTensor::EraseAndCheckGaps() {
  std::vector<uint8_t> blank(Product(shape_) * BytesOf(dtype_), filler_);
  Transfer(blank.data(), /*to_dense=*/false);
  return memory_.IsAllFiller();
}

TensorView View(const Tensor& tensor) {
  return {tensor.data(), tensor.dtype(), tensor.shape()};
}

MutableTensorView MutableView(Tensor& tensor) {
  return {tensor.data(), tensor.dtype(), tensor.shape()};
}

}  // namespace axial::test

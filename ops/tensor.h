// Descriptions of the caller's tensors. axial never owns their memory.
#ifndef AXIAL_OPS_TENSOR_H_
#define AXIAL_OPS_TENSOR_H_

#include <cstdint>
#include <type_traits>

#include "axial/ops/shape/dtype.h"
#include "axial/ops/shape/shape.h"

namespace axial {

// A dtype, a shape and strides: all that a plan needs to know of a tensor.
// Constructing one checks nothing; the op that receives it does.
class TensorSpec {
 public:
  constexpr TensorSpec() = default;
  // Dense and row-major.
  constexpr TensorSpec(DType dtype, IntSpan shape)
      : dtype_(dtype), shape_(shape), strides_(shape) {
    uint64_t stride = 1;  // Unsigned, since the shape is not yet checked.
    for (int axis = static_cast<int>(shape_.size()) - 1; axis >= 0; --axis) {
      strides_[axis] = static_cast<int64_t>(stride);
      if (shape_[axis] > 0) stride *= shape_[axis];
    }
  }
  // `strides` count elements, and may be negative or zero.
  constexpr TensorSpec(DType dtype, IntSpan shape, IntSpan strides)
      : dtype_(dtype), shape_(shape), strides_(strides) {}

  constexpr DType dtype() const { return dtype_; }
  constexpr const Shape& shape() const { return shape_; }
  constexpr const Shape& strides() const { return strides_; }
  constexpr int rank() const { return shape_.rank(); }

 private:
  DType dtype_ = DType::kFloat32;
  Shape shape_;
  Shape strides_;
};

// A TensorSpec and the address of the element at index [0, ..., 0].
//
//   TensorView(pixels.data(), {480, 640, 3})            // dense
//   TensorView(pixels.data(), {480, 640}, {1920, 3})    // one channel
//   TensorView(halves.data(), DType::kFloat16, {8, 64})
template <typename Void>
class BasicTensorView : public TensorSpec {
 public:
  constexpr BasicTensorView() = default;
  constexpr BasicTensorView(Void* data, const TensorSpec& spec)
      : TensorSpec(spec), data_(data) {}
  constexpr BasicTensorView(Void* data, DType dtype, IntSpan shape)
      : TensorSpec(dtype, shape), data_(data) {}
  constexpr BasicTensorView(Void* data, DType dtype, IntSpan shape,
                            IntSpan strides)
      : TensorSpec(dtype, shape, strides), data_(data) {}
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  constexpr BasicTensorView(T* data, IntSpan shape)
      : BasicTensorView(data, DTypeOf<T>(), shape) {}
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  constexpr BasicTensorView(T* data, IntSpan shape, IntSpan strides)
      : BasicTensorView(data, DTypeOf<T>(), shape, strides) {}
  // A mutable view serves as an input too.
  template <typename Other,
            typename = std::enable_if_t<std::is_convertible_v<Other*, Void*>>>
  constexpr BasicTensorView(  // NOLINT(google-explicit-constructor)
      const BasicTensorView<Other>& other)
      : TensorSpec(other), data_(other.data()) {}

  constexpr Void* data() const { return data_; }

 private:
  Void* data_ = nullptr;
};

using TensorView = BasicTensorView<const void>;
using MutableTensorView = BasicTensorView<void>;

}  // namespace axial

#endif  // AXIAL_OPS_TENSOR_H_

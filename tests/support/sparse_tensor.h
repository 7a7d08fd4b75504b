// A tensor with one huge stride, in pages that are mostly never touched.
#ifndef AXIAL_TESTS_SUPPORT_SPARSE_TENSOR_H_
#define AXIAL_TESTS_SUPPORT_SPARSE_TENSOR_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "axial/ops/tensor.h"
#include "axial/tests/reference/oracle.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/guarded_memory.h"

namespace axial::test {

class SparseTensor {
 public:
  SparseTensor(const Pages& pages, DType dtype, const Dims& shape, int axis,
               int64_t stride)
      : bytes_(BytesOf(dtype)), strides_(shape.size()) {
    // The other axes are dense.
    int64_t dense = 1;
    for (int i = static_cast<int>(shape.size()) - 1; i >= 0; --i) {
      strides_[i] = dense;
      if (i != axis) dense *= shape[i];
    }
    strides_[axis] = stride;
    offsets_ = Offsets(shape, strides_);
    view_ = {pages.begin() + pages.size() / 2, dtype, shape, strides_};
  }

  const MutableTensorView& view() const { return view_; }
  void Write(const Tensor& tensor) const {
    for (size_t i = 0; i < offsets_.size(); ++i) {
      std::memcpy(At(i), tensor.data() + i * bytes_, bytes_);
    }
  }
  Tensor Read() const {
    Tensor tensor(view_.dtype(),
                  Dims(view_.shape().begin(), view_.shape().end()));
    for (size_t i = 0; i < offsets_.size(); ++i) {
      std::memcpy(tensor.data() + i * bytes_, At(i), bytes_);
    }
    return tensor;
  }

 private:
  uint8_t* At(size_t i) const {
    return static_cast<uint8_t*>(view_.data()) + offsets_[i] * bytes_;
  }

  int bytes_;
  Dims strides_;
  Dims offsets_;
  MutableTensorView view_;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_SPARSE_TENSOR_H_

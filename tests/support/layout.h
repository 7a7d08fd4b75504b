// Ways to lay a tensor out in memory, and a tensor so laid out.
#ifndef AXIAL_TESTS_SUPPORT_LAYOUT_H_
#define AXIAL_TESTS_SUPPORT_LAYOUT_H_

#include <cstdint>
#include <optional>

#include "axial/ops/tensor.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/guarded_memory.h"
#include "axial/tests/support/random.h"

namespace axial::test {

enum class LayoutKind {
  kDense,
  kPermuted,
  kReversed,
  kPadded,      // Gaps after rows, or between elements.
  kMisaligned,  // Dense, a few elements off a cache line.
  kMixed,       // All of the above at once.
  kBroadcast,   // For inputs only.
};
inline constexpr int kOutputLayoutKinds = 6;
inline constexpr int kInputLayoutKinds = 7;

struct Layout {
  // Absent: dense.
  std::optional<Dims> strides;
  // The elements between the tensor and the guard page.
  int64_t distance = 0;
};

Layout MakeLayout(LayoutKind kind, const Dims& shape, Random& random);

// A strided tensor against a guard page, with `filler` in its gaps.
class PlacedTensor {
 public:
  PlacedTensor(DType dtype, const Dims& shape, const Layout& layout, Edge edge,
               uint8_t filler);

  const MutableTensorView& view() const { return view_; }
  void Write(const Tensor& tensor);
  Tensor Read() const;
  // Erases the elements, and tells whether all around them is still filler.
  bool EraseAndCheckGaps();

 private:
  // Copies between the elements and a dense buffer.
  void Transfer(uint8_t* dense, bool to_dense) const;

  DType dtype_;
  Dims shape_;
  Dims strides_;
  uint8_t filler_;
  GuardedMemory memory_;
  MutableTensorView view_;
};

// Dense views of a tensor's own memory.
TensorView View(const Tensor& tensor);
MutableTensorView MutableView(Tensor& tensor);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_LAYOUT_H_

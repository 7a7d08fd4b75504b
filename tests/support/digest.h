// A hash of results, for tests/targets/run to compare between targets.
#ifndef AXIAL_TESTS_SUPPORT_DIGEST_H_
#define AXIAL_TESTS_SUPPORT_DIGEST_H_

#include <cinttypes>
#include <cstdint>
#include <cstdio>

#include "axial/tests/reference/tensor.h"

namespace axial::test {

class Digest {
 public:
  // FNV-1a over numbers. The contract leaves a NaN's bits open.
  void Mix(const Tensor& tensor) {
    for (int64_t i = 0; i < tensor.size(); ++i) {
      value_ =
          (value_ ^ (tensor.IsNan(i) ? 1 : tensor.Bits(i))) * 0x100000001B3;
      value_ ^= value_ >> 32;  // Lets a sign bit reach the others.
    }
  }

  uint64_t value() const { return value_; }
  void Print(const char* label) const {
    std::printf("%s: %016" PRIx64 "\n", label, value_);
  }

 private:
  uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_DIGEST_H_

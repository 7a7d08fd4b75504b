// Seeded inputs on which a lost, repeated or misplaced element shows.
#ifndef AXIAL_TESTS_SUPPORT_VALUES_H_
#define AXIAL_TESTS_SUPPORT_VALUES_H_

#include "axial/tests/reference/call.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/random.h"

namespace axial::test {

// Values that suit `call`: ties and trends for the extrema, products that stay
// in range, rare exceptions for all and any. With `specials`, some tensors also
// hold infinities, NaN and zeros of both signs.
Tensor RandomInput(const Call& call, DType dtype, const Dims& shape,
                   Random& random, bool specials = true);

// Any bit patterns, subnormals and NaN included.
Tensor RandomBits(DType dtype, const Dims& shape, Random& random);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_VALUES_H_

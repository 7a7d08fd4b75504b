// Another thread rewrites the input during the call. That is a race, so any
// result will do, provided that it is in range and nothing else is touched.
#include <gtest/gtest.h>

#include <cstdint>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/meddler.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

void ExpectIndicesInRange(const Call& call, DType dtype, const Dims& shape) {
  Random random(Seed());
  const Tensor values =
      RandomInput(call, dtype, shape, random, /*specials=*/false);
  PlacedTensor input(dtype, shape, {}, Edge::kBack, 0);
  input.Write(values);
  const Dims result = call.OutputShape(shape);
  Tensor output(call.OutputDType(dtype), result),
      indices(DType::kInt64, result);
  const Tensor& places = call.indices ? indices : output;
  const Meddler meddler(input.view().data(), values.bytes().size());
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    for (int i = 0; i < 1500; ++i) {
      ASSERT_TRUE(RunInOneCall(call, {input.view(), MutableView(output),
                                      MutableView(indices)})
                      .ok());
      for (int64_t j = 0; j < places.size(); ++j) {
        ASSERT_LT(places.Bits(j), static_cast<uint64_t>(shape[0]))
            << ToString(call) << " of " << NameOf(dtype) << ToString(shape);
      }
    }
  }
}

TEST(ChangingInputTest, SearchesStayInRange) {
  for (const DType dtype :
       {DType::kInt8, DType::kFloat16, DType::kFloat32, DType::kFloat64}) {
    for (const Dims& shape :
         {Dims{90}, Dims{3000}, Dims{20000}, Dims{100, 17}}) {
      ExpectIndicesInRange(Call(Op::kArgMax).Along({0}), dtype, shape);
      ExpectIndicesInRange(Call(Op::kArgMin).Along({0}).Last(), dtype, shape);
    }
    ExpectIndicesInRange(
        Call(Op::kCumMax).Along({0}).WithIndices(DType::kInt64), dtype, {90});
  }
}

}  // namespace
}  // namespace axial::test

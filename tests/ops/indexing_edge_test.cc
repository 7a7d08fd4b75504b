// The indexing ops on inputs that can be checked by eye.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "axial/tests/support/indexing.h"
#include "axial/tests/support/values.h"

namespace axial::test {
namespace {

using Op = IndexOp;
constexpr int64_t kMax = INT64_MAX;
constexpr int64_t kMin = INT64_MIN;

Tensor Numbers(const Dims& shape, const std::vector<Real>& values) {
  return {DType::kInt64, shape, values};
}

Tensor Counting(const Dims& shape) {
  Tensor tensor(DType::kInt64, shape);
  for (int64_t i = 0; i < tensor.size(); ++i) tensor.SetBits(i, i);
  return tensor;
}

Tensor Eval(const IndexCall& call, const Tensors& inputs) {
  const IndexOutcome outcome = Check({call, inputs});
  EXPECT_EQ(outcome.error, "");
  return outcome.outputs.empty() ? Tensor() : outcome.outputs.back();
}

TEST(IndexingEdgeTest, ANegativeIndexWrapsByTheExtent) {
  EXPECT_EQ(Eval({Op::kGather},
                 {Numbers({5}, {10, 20, 30, 40, 50}), Numbers({2}, {-1, -5})}),
            Numbers({2}, {50, 10}));
}

TEST(IndexingEdgeTest, EachBatchHasItsOwnIndices) {
  IndexCall call = {Op::kGather, 1};
  call.batch_dims = 1;
  EXPECT_EQ(Eval(call, {Counting({2, 3}), Numbers({2, 1}, {2, 0})}),
            Numbers({2, 1}, {2, 3}));
}

TEST(IndexingEdgeTest, GatherElementsReadsBroadcastIndices) {
  const Tensor x = Counting({3, 4});
  const int64_t rows[] = {2, 0};
  Tensor y(DType::kInt64, {2, 2});
  const IndexOperands operands({Op::kGatherElements},
                               {View(x), {rows, {2, 2}, {1, 0}}},
                               {MutableView(y)});
  ASSERT_TRUE(operands.RunInOneCall().ok());
  EXPECT_EQ(y, Numbers({2, 2}, {8, 9, 0, 1}));
}

TEST(IndexingEdgeTest, ConcatTakesEmptyInputs) {
  const Tensor empty = Counting({2, 0});
  EXPECT_EQ(Eval({Op::kConcat, 1}, {empty, Numbers({2, 1}, {1, 2}), empty}),
            Numbers({2, 1}, {1, 2}));
  EXPECT_EQ(Eval({Op::kSplit, 0, {3, 3, 1}}, {Counting({7})}),
            Numbers({1}, {6}));
  EXPECT_EQ(Eval({Op::kSplit, 0, {2, 2, 2, 0}}, {Counting({6})}).shape(),
            Dims{0});
}

TEST(IndexingEdgeTest, SliceClampsANegativeStep) {
  const Tensors x = {Counting({6})};
  EXPECT_EQ(Eval(SliceCall(0, 4, 1, -1), x), Numbers({3}, {4, 3, 2}));
  EXPECT_EQ(Eval(SliceCall(0, -1, kMin, -2), x), Numbers({3}, {5, 3, 1}));
  EXPECT_EQ(Eval(SliceCall(0, -1, kMax, -1), x).shape(), Dims{0});
  EXPECT_EQ(Eval(SliceCall(0, -9, -20, -1), x), Numbers({1}, {0}));
}

TEST(IndexingEdgeTest, NegativePadsCropFirst) {
  const Tensors x = {Numbers({4}, {1, 2, 3, 4})};
  IndexCall call = {Op::kPad, 0, {-1}, {2}};
  std::fill(std::begin(call.value), std::end(call.value), 0);
  EXPECT_EQ(Eval(call, x), Numbers({5}, {2, 3, 4, 0, 0}));
  call.border = Border::kReflect;
  EXPECT_EQ(Eval(call, x), Numbers({5}, {2, 3, 4, 3, 2}));
  call.border = Border::kSymmetric;
  EXPECT_EQ(Eval(call, x), Numbers({5}, {2, 3, 4, 4, 3}));
  call.border = Border::kWrap;
  EXPECT_EQ(Eval(call, x), Numbers({5}, {2, 3, 4, 2, 3}));
  Eval({Op::kPad, 0, {kMin}, {kMax}}, x);
  Eval({Op::kPad, 0, {kMax}, {kMin}}, x);
}

TEST(IndexingEdgeTest, AQuantisedPadIsItsZeroPoint) {
  IndexCall call = {Op::kPad, 0, {1}, {0}};
  call.value[0] = static_cast<uint8_t>(-5);
  EXPECT_EQ(Eval(call, {Tensor(DType::kInt8, {1}, {7})}),
            Tensor(DType::kInt8, {2}, {-5, 7}));
}

TEST(IndexingEdgeTest, ExpandRaisesTheRankAndNeverShrinks) {
  EXPECT_EQ(Eval({Op::kExpand, 0, {1, 1, 3}}, {Counting({3})}),
            Counting({1, 1, 3}));
  EXPECT_EQ(Eval({Op::kExpand, 0, {3}}, {Counting({2, 1})}),
            Numbers({2, 3}, {0, 0, 0, 1, 1, 1}));
}

TEST(IndexingEdgeTest, DepthToSpaceHasTwoOrders) {
  IndexCall call = {Op::kDepthToSpace};
  call.block = 3;
  const Tensors x = {Counting({1, 18, 1, 1})};
  EXPECT_EQ(Eval(call, x),
            Numbers({1, 2, 3, 3}, {0, 2, 4, 6, 8, 10, 12, 14, 16, 1, 3, 5, 7, 9,
                                   11, 13, 15, 17}));
  call.crd = true;
  EXPECT_EQ(Eval(call, x), Counting({1, 2, 3, 3}));
}

}  // namespace
}  // namespace axial::test

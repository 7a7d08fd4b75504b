// A result depends on neither the address, the batch nor the thread count.
// Every trial of the sweep also compares the instruction sets.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/parallel.h"

namespace axial::test {
namespace {

// Those whose result depends on the order of their operations.
std::vector<Signature> RoundingSignatures() {
  std::vector<Signature> signatures;
  for (const DType dtype :
       {DType::kFloat32, DType::kFloat64, DType::kComplex64}) {
    for (const Signature& signature : SignaturesFor(dtype)) {
      const Op op = signature.op;
      if (!IsMove(op) && !IsExtremum(op) && !IsLogical(op))
        signatures.push_back(signature);
    }
  }
  signatures.push_back({Op::kSum, DType::kFloat16, DType::kFloat32});
  signatures.push_back({Op::kCumSum, DType::kBFloat16, DType::kFloat32});
  return signatures;
}

Tensor ValuesOf(const Trial& trial, ParallelFor* parallel = nullptr) {
  const Outcome outcome = RunOnce(trial, Edge::kFront, parallel);
  EXPECT_EQ(outcome.error, "") << ToString(trial);
  return outcome.outputs.values;
}

// `count` entries of the first axis, from `first` on.
Tensor Slice(const Tensor& tensor, int64_t first, int64_t count) {
  Dims shape = tensor.shape();
  const size_t entry = tensor.bytes().size() / shape[0];
  shape[0] = count;
  Tensor slice(tensor.dtype(), shape);
  std::memcpy(slice.data(), tensor.data() + first * entry, count * entry);
  return slice;
}

void ExpectSlicesAgree(const Trial& whole, Random& random) {
  const Tensor all = ValuesOf(whole);
  const int64_t batch = whole.input.shape()[0];
  for (const int64_t count :
       {int64_t{1}, int64_t{2}, random.Between(1, batch)}) {
    const int64_t first = random.Between(0, batch - count);
    ASSERT_EQ(FirstDifference(
                  ValuesOf({whole.call, Slice(whole.input, first, count)}),
                  Slice(all, first, count)),
              -1)
        << ToString(whole) << "\n  and its " << count << " entries from "
        << first << " on " << IsaName();
  }
}

TEST(SameBitsTest, ForAnyExtentOfTheBatch) {
  for (const uint64_t seed : Seeds()) {
    for (const Signature& signature : RoundingSignatures()) {
      Cases cases(signature, seed);
      Random& random = cases.random();
      std::vector<Geometry> geometries = {{{3, 40009, 1}, Dims{1}},
                                          {{3, 9001, 3}, Dims{1}},
                                          {{5, 7, 33, 3}, Dims{2}}};
      for (const int64_t extent : kExtents) {
        const int64_t batch = std::clamp<int64_t>(3000 / extent, 2, 70);
        const int64_t inner = extent > 130 ? 2 : random.Pick(Dims{2, 3, 8, 19});
        geometries.push_back({{batch, extent, 1}, Dims{1}});
        geometries.push_back({{batch / inner + 2, extent, inner}, Dims{1}});
      }
      // Enough short lines are packed, and fewer are not.
      for (int64_t length = 2; length <= 8; ++length)
        geometries.push_back({{17, length, 1}, Dims{1}});
      if (IsReduction(signature.op)) {
        geometries.push_back({{18, 9, 5, 21}, Dims{1, 3}});
        geometries.push_back({{4, 70, 3, 6, 2}, Dims{1, 3}});
      }
      for (const Geometry& geometry : geometries) {
        internal::ForceIsa(random.Pick(IsasUnderTest()));
        ASSERT_NO_FATAL_FAILURE(
            ExpectSlicesAgree(cases.Make(geometry), random));
      }
    }
  }
}

TEST(SameBitsTest, ForAnyNumberOfOverlappingWindows) {
  Cases cases({Op::kSum, DType::kFloat32, DType::kFloat32}, Seed());
  Tensor points(DType::kFloat32, {1100, 3});
  for (int64_t i = 0; i < points.size(); ++i)
    points.Set(i, cases.random().Unit());
  const auto sums = [&](int64_t windows) {
    Tensor output(DType::kFloat32, {windows, 3});
    const TensorView input(points.data(), DType::kFloat32, {windows, 1000, 3},
                           {3, 3, 1});
    EXPECT_TRUE(
        RunInOneCall(Call(Op::kSum).Along({1}), {input, MutableView(output)})
            .ok());
    return output;
  };
  const Tensor all = sums(101);
  for (const int64_t windows : {1, 2, 6}) {
    EXPECT_EQ(sums(windows), Slice(all, 0, windows)) << "seed " << Seed();
  }
}

TEST(SameBitsTest, WhateverTheOtherLinesHold) {
  for (const Signature& signature : RoundingSignatures()) {
    Cases cases(signature, Seed());
    // Each may send its line through a second pass.
    for (const Real intruder : {0x1.8p127L, 0x1.8p1023L, kNan, 0.0L}) {
      for (const Dims& shape :
           {Dims{40, 7, 1}, Dims{4, 300, 1}, Dims{4, 70, 3}}) {
        Trial trial = cases.Make({shape, Dims{1}});
        const Tensor before = Slice(ValuesOf(trial), 1, shape[0] - 1);
        for (int64_t i = 0; i < trial.input.size() / shape[0]; ++i) {
          trial.input.Set(i, intruder);
        }
        ASSERT_EQ(
            FirstDifference(Slice(ValuesOf(trial), 1, shape[0] - 1), before),
            -1)
            << ToString(trial) << "\n  beside " << intruder << " on "
            << IsaName();
      }
    }
  }
}

TEST(SameBitsTest, AtAnyAddress) {
  for (const Signature& signature : RoundingSignatures()) {
    Cases cases(signature, Seed());
    for (const Dims& shape :
         {Dims{2, 1100, 1}, Dims{1, 40, 50}, Dims{30, 9, 1}}) {
      Trial trial = cases.Make({shape, Dims{1}});
      internal::ForceIsa(cases.random().Pick(IsasUnderTest()));
      const Tensor aligned = ValuesOf(trial);
      for (int64_t offset = 1; offset < 16; ++offset) {
        trial.input_layout.distance = offset;
        trial.output_layout.distance = cases.random().Below(16);
        ASSERT_EQ(FirstDifference(ValuesOf(trial), aligned), -1)
            << ToString(trial) << "\n  on " << IsaName();
      }
    }
  }
}

TEST(SameBitsTest, ForAnyNumberOfWorkers) {
  internal::ForceIsa(IsasUnderTest().back());
  for (const Signature& signature : RoundingSignatures()) {
    Cases cases(signature, Seed());
    const Trial trial =
        cases.Make({cases.random().Pick(SplittingShapes()), Dims{1}});
    const Tensor serial = ValuesOf(trial);
    for (const int workers : {1, 2, 7, 64}) {
      ShuffledFor shuffled(workers, Seed());
      ASSERT_EQ(FirstDifference(ValuesOf(trial, &shuffled), serial), -1)
          << ToString(trial) << "\n  with " << workers << " workers";
    }
  }
}

// Otherwise the tests of thread counts would prove nothing.
TEST(SameBitsTest, LargeWorkIsReallySplit) {
  for (const Op op : {Op::kCumSum, Op::kSum, Op::kArgMax, Op::kTranspose}) {
    Cases cases({op, DType::kFloat32, Call(op).OutputDType(DType::kFloat32)},
                Seed());
    for (const Dims& shape : SplittingShapes()) {
      const Trial trial = cases.Make(AlongMiddle(op, shape));
      ShuffledFor shuffled(4, Seed());
      ValuesOf(trial, &shuffled);
      EXPECT_GT(shuffled.tasks(), 1) << ToString(trial);
    }
  }
}

}  // namespace
}  // namespace axial::test

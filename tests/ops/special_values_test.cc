// Infinities, NaN, signed zeros, ties and reductions over nothing.
#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

// Lines of `length` elements that are all `common`, except that line i has
// `rare` at position i and `later` some way on. They run along `axis`.
Tensor Diagonal(DType dtype, int64_t length, int axis, Real common, Real rare,
                Real later) {
  Tensor tensor(dtype, {length, length}, {common});
  const auto set = [&](int64_t line, int64_t position, Real value) {
    tensor.Set(axis == 1 ? line * length + position : position * length + line,
               value);
  };
  for (int64_t line = 0; line < length; ++line) {
    set(line, (line * 5 + 3) % length, later);
    set(line, line, rare);
  }
  return tensor;
}

// Verifies the signature's op with `rare` in every lane and in every tail.
void VerifyEveryLane(const Signature& signature, Cases& cases, Real common,
                     Real rare, Real later) {
  // One vector of the widest kind, and a tail.
  const int64_t longest = BytesOf(signature.input) == 1 ? 67 : 35;
  for (const int64_t length : {int64_t{3}, int64_t{8}, longest}) {
    for (const int axis : {0, 1}) {
      const Call call = cases.AnyCall({{length, length}, Dims{axis}});
      Verify(
          {call, Diagonal(signature.input, length, axis, common, rare, later)});
    }
  }
}

TEST(SpecialValuesTest, InEveryLane) {
  constexpr Real kTriples[][3] = {
      {1, kNan, 1},      {1, kNan, -kNan}, {1, kInf, 1},      {1, -kInf, 1},
      {1, kInf, -kInf},  {1, kInf, kInf},  {1, kInf, kNan},   {1, 0, kInf},
      {-kInf, 2, -kInf}, {kInf, 2, kNan},  {-0.0L, 0, -0.0L}, {0, -0.0L, 0}};
  for (const DType dtype : kFloats) {
    for (const Signature& signature : SignaturesFor(dtype)) {
      if (IsMove(signature.op)) continue;
      Cases cases(signature, Seed());
      for (const auto& [common, rare, later] : kTriples) {
        VerifyEveryLane(signature, cases, common, rare, later);
      }
    }
  }
}

TEST(SpecialValuesTest, IntegerExtremesInEveryLane) {
  for (const DType dtype : kIntegers) {
    const Real low = Lowest(dtype);
    const Real high = Highest(dtype);
    for (const Signature& signature : SignaturesFor(dtype)) {
      if (IsMove(signature.op)) continue;
      Cases cases(signature, Seed());
      VerifyEveryLane(signature, cases, low, high, high);
      VerifyEveryLane(signature, cases, high, low, low);
      VerifyEveryLane(signature, cases, high - 1, high, 0);
    }
  }
}

TEST(SpecialValuesTest, CarryAcrossBlocksAndTasks) {
  for (const DType dtype : {DType::kFloat32, DType::kFloat64}) {
    for (const Signature& signature : SignaturesFor(dtype)) {
      if (IsMove(signature.op)) continue;
      Cases cases(signature, Seed());
      for (const Real special : {kNan, kInf, -kInf}) {
        const Role role = cases.random().OneIn(4) ? Role::kInner : Role::kAxis;
        Trial trial = cases.Make(cases.Around(role, 20011));
        for (int repeat = 0; repeat < 3; ++repeat) {
          trial.input.Set(cases.random().Below(trial.input.size()), special);
        }
        Verify(trial);
      }
    }
  }
}

TEST(SpecialValuesTest, InclusiveSumOfNegativeZerosIsNegativeZero) {
  for (const DType dtype : kFloats) {
    Cases cases({Op::kSum, dtype, dtype}, Seed());
    std::vector<Dims> shapes = {{1, 70001, 1}, {1, 9001, 3}};
    for (const int64_t extent : kExtents) {
      shapes.push_back(cases.Around(Role::kAxis, extent).shape);
    }
    for (const Dims& shape : shapes) {
      const Tensor zeros(dtype, shape, {-0.0L});
      EXPECT_EQ(Eval(Call(Op::kCumSum).Along({1}), zeros), zeros);
      EXPECT_EQ(Eval(Call(Op::kCumSum).Along({1}).Reverse(), zeros), zeros);
      EXPECT_EQ(Eval(Call(Op::kSum).Along({1}), zeros),
                Tensor(dtype, {shape[0], shape[2]}, {-0.0L}));
    }
  }
}

TEST(SpecialValuesTest, InfinitiesPassThroughASumAsInASerialLoop) {
  EXPECT_EQ(Eval(Call(Op::kCumSum), F32({5}, {1, kInf, 2, -kInf, 3})),
            F32({5}, {1, kInf, kInf, kNan, kNan}));
  EXPECT_EQ(Eval(Call(Op::kCumSum).Exclusive(), F32({3}, {1, kInf, 2})),
            F32({3}, {0, 1, kInf}));
}

TEST(SpecialValuesTest, ZerosOfEitherSignTie) {
  EXPECT_EQ(Eval(Call(Op::kArgMax), F32({2}, {-0.0L, 0})), I64({}, {0}));
  EXPECT_EQ(Eval(Call(Op::kArgMin), F32({2}, {0, -0.0L})), I64({}, {0}));
  EXPECT_EQ(Eval(Call(Op::kArgMax).Last(), F32({2}, {0, -0.0L})), I64({}, {1}));
}

TEST(SpecialValuesTest, TiesSpanBlocksAndTasks) {
  for (const DType dtype : {DType::kUInt8, DType::kInt64, DType::kFloat32}) {
    for (const Op op : {Op::kArgMax, Op::kArgMin}) {
      const Tensor level(dtype, {300007},
                         {op == Op::kArgMax ? Lowest(dtype) : Highest(dtype)});
      EXPECT_EQ(Eval(Call(op), level), I64({}, {0}));
      EXPECT_EQ(Eval(Call(op).Last(), level), I64({}, {300006}));
    }
  }
}

TEST(SpecialValuesTest, NanPersistsInCumMax) {
  const Call scan = Call(Op::kCumMax).WithIndices(DType::kInt64);
  const Tensor input = F32({5}, {1, kNan, 9, kNan, 2});
  const Outputs first = Verify({scan, input});
  EXPECT_EQ(first.values, F32({5}, {1, kNan, kNan, kNan, kNan}));
  EXPECT_EQ(first.indices, I64({5}, {0, 1, 1, 1, 1}));
  EXPECT_EQ(Verify({scan.Last(), input}).indices, I64({5}, {0, 1, 1, 3, 3}));
}

TEST(SpecialValuesTest, ExclusiveCumMinStartsWithTheIdentityAndMinusOne) {
  const Outputs outputs =
      Verify({Call(Op::kCumMin).Exclusive().WithIndices(DType::kInt64),
              {DType::kInt8, {4}, {127, 5, 7, 1}}});
  EXPECT_EQ(outputs.values, Tensor(DType::kInt8, {4}, {127, 127, 5, 5}));
  EXPECT_EQ(outputs.indices, I64({4}, {-1, 0, 1, 1}));
}

TEST(EmptyReductionTest, GivesOnnxValues) {
  const auto reduce = [](Op op, DType dtype = DType::kFloat32) {
    return Eval(Call(op), Tensor(dtype, {0}));
  };
  for (const Op op : {Op::kSum, Op::kL1, Op::kL2, Op::kSumSquare}) {
    EXPECT_EQ(reduce(op), F32({}, {0}));
  }
  for (const Op op : {Op::kMax, Op::kLogSum, Op::kLogSumExp}) {
    EXPECT_EQ(reduce(op), F32({}, {-kInf}));
  }
  EXPECT_EQ(reduce(Op::kMin), F32({}, {kInf}));
  EXPECT_EQ(reduce(Op::kProd), F32({}, {1}));
  EXPECT_EQ(reduce(Op::kMean), F32({}, {kNan}));
  EXPECT_EQ(reduce(Op::kMax, DType::kInt8).Get(0), -128);
  EXPECT_EQ(reduce(Op::kMin, DType::kUInt16).Get(0), 65535);
  EXPECT_EQ(reduce(Op::kMin, DType::kBool).Get(0), 1);
  EXPECT_EQ(reduce(Op::kAll).Get(0), 1);
  EXPECT_EQ(reduce(Op::kAny).Get(0), 0);
}

}  // namespace
}  // namespace axial::test

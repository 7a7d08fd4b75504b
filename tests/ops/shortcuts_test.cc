// The reductions that read less, or in narrower lanes, than their definition.
// Each case is one that such a shortcut would get wrong.
#include <gtest/gtest.h>

#include <cstdint>
#include <utility>

#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"

namespace axial::test {
namespace {

// Rows around a vector and a segment, narrow and wide columns, and a staged
// view.
TEST(ByteSumsTest, EveryKernelAgreesWithTheOracle) {
  for (const DType input : {DType::kBool, DType::kUInt8, DType::kInt8}) {
    for (const Op op : {Op::kSum, Op::kMean}) {
      for (const Signature& signature : SignaturesOf(op)) {
        if (signature.input != input) continue;
        Cases cases(signature, Seed());
        for (const Dims& shape : {Dims{3, 33, 1}, Dims{2, 300, 1},
                                  Dims{1, 20, 11}, Dims{1, 17, 300}})
          Verify(cases.Make({shape, Dims{1}}));
        Verify(cases.Make({{3, 70, 5}, Dims{1}}, LayoutKind::kPadded));
      }
    }
  }
}

TEST(ByteSumsTest, TheLargestBytesOverflowNoLane) {
  for (const DType dtype : {DType::kBool, DType::kUInt8, DType::kInt8}) {
    const Call sum = Call(Op::kSum).Along({0}).Into(DType::kInt64);
    const int64_t lanes = dtype == DType::kBool ? 64 : 32;
    for (const Real value : {Lowest(dtype), Highest(dtype)}) {
      for (const int64_t length : {lanes - 1, lanes, 241 * lanes - 1,
                                   241 * lanes, 256 * lanes, 700 * lanes + 1}) {
        EXPECT_EQ(Eval(sum, {dtype, {length}, {value}}),
                  I64({}, {value * length}));
      }
      for (const int64_t length : {128, 129, 257, 600}) {
        for (const int64_t width : {3, 70, 260}) {
          EXPECT_EQ(Eval(sum, {dtype, {length, width}, {value}}),
                    I64({width}, {value * length}));
        }
      }
    }
  }
}

// The ops that stop at a bool, with the bool that stops each.
constexpr std::pair<Op, bool> kSearches[] = {
    {Op::kAny, true},  {Op::kAll, false},   {Op::kMax, true},
    {Op::kMin, false}, {Op::kArgMax, true}, {Op::kArgMin, false}};

Tensor WithoutAnswers(const Dims& shape, bool answer) {
  return {DType::kBool, shape, {answer ? 0.0L : 1.0L}};
}

// Lines of 1024 take one probe, those of 16384 two, and longer ones have spans.
TEST(EarlyExitTest, FindsAnAnswerAnywhereInALine) {
  for (const auto& [op, answer] : kSearches) {
    for (const int64_t length : {1023, 1024, 16383, 16384, 140000}) {
      for (const int64_t place : {int64_t{0}, int64_t{63}, int64_t{64},
                                  int64_t{1022}, length / 2, length - 1}) {
        if (length > 20000 && place < length / 2) continue;
        Tensor bools = WithoutAnswers({length}, answer);
        bools.Set(place, answer);
        bools.Set(length - 1, answer);
        const Real expected = IsArg(op) ? place : answer;
        EXPECT_EQ(Eval(Call(op), bools).Get(0), expected);
      }
    }
  }
}

// Open lines are finished in stretches, which bridge a few settled ones.
TEST(EarlyExitTest, FinishesTheLinesThatAProbeLeavesOpen) {
  Random random(Seed());
  for (const auto& [op, answer] : kSearches) {
    for (const Dims& shape : {Dims{90, 1100}, Dims{2, 4, 16500}}) {
      Trial trial(Call(op).Along({-1}), WithoutAnswers(shape, answer));
      const int64_t length = shape.back();
      const int64_t lines = Product(shape) / length;
      for (int64_t line = 0; line < lines; ++line) {
        const bool early = line > 3 && line < lines - 2 && !random.OneIn(30);
        if (!early && random.OneIn(3)) continue;
        const int64_t reach = early ? 64 : random.OneIn(2) ? 1024 : length;
        trial.input.Set(line * length + random.Below(reach), answer);
      }
      if (shape.size() == 3)
        trial.input_layout.strides = Dims{4 * length + 7, length, 1};
      trial.seed = Seed();
      Verify(trial);
      trial.call.last = IsArg(op);
      Verify(trial);
    }
  }
}

TEST(EarlyExitTest, ColumnsEndOnlyWhenAllAreSettled) {
  constexpr int64_t kRows = 4500, kWidth = 17;
  for (const auto& [op, answer] : kSearches) {
    for (const int64_t last_row : {int64_t{5}, kRows / 2, kRows - 1}) {
      Tensor bools = WithoutAnswers({kRows, kWidth}, answer);
      for (int64_t i = 1; i < kWidth; ++i) bools.Set(i * kWidth + i, answer);
      bools.Set(last_row * kWidth, answer);
      const Real expected = IsArg(op) ? last_row : answer;
      EXPECT_EQ(Eval(Call(op).Along({0}), bools).Get(0), expected);
    }
  }
}

// The elements of a narrow column take turns in several lanes.
TEST(SpreadColumnsTest, TiesAcrossLanesGoByPlace) {
  constexpr int64_t kRows = 1003, kWidth = 3;
  const std::pair<Real, Real> ties[] = {
      {0, -0.0L}, {-0.0L, 0}, {kNan, -kNan}, {2, 2}};
  for (const auto& [early, late] : ties) {
    for (const auto& [first, last] :
         {std::pair{15, 16}, {17, 31}, {47, 800}, {990, 1001}}) {
      Tensor input = F32({kRows, kWidth}, {-1});
      input.Set(first * kWidth + 1, early);
      input.Set(last * kWidth + 1, late);
      const Call search = Call(Op::kArgMax).Along({0});
      EXPECT_EQ(Eval(search, input), I64({kWidth}, {0, 1.0L * first, 0}));
      EXPECT_EQ(Eval(search.Last(), input),
                I64({kWidth}, {kRows - 1, 1.0L * last, kRows - 1}));
    }
  }
}

// Both sum to 0, but only the line of zeros may skip the second pass.
TEST(ZeroLinesTest, L2TellsZerosFromSquaresThatVanish) {
  for (const DType dtype :
       {DType::kBFloat16, DType::kFloat32, DType::kFloat64}) {
    const Real tiny = dtype == DType::kFloat64 ? 0x1p-600L : 0x1p-90L;
    for (const Dims& shape :
         {Dims{40, 5, 1}, Dims{40, 150, 1}, Dims{1, 9, 40}, Dims{2, 600, 3}}) {
      const int64_t length = shape[1], inner = shape[2];
      const int64_t lines = shape[0] * inner;
      const auto at = [&](int64_t line, int64_t i) {
        return (line / inner * length + i) * inner + line % inner;
      };
      for (const int64_t zero_lines : {int64_t{2}, lines}) {
        for (const int64_t place : {int64_t{0}, length / 2, length - 1}) {
          Tensor input(dtype, shape, {1});
          for (int64_t line = lines - zero_lines; line < lines; ++line) {
            for (int64_t i = 0; i < length; ++i)
              input.Set(at(line, i), i % 2 == 0 ? 0.0L : -0.0L);
          }
          const Call l2 = Call(Op::kL2).Along({1});
          EXPECT_EQ(Eval(l2, input).Bits(lines - 1), 0);
          input.Set(at(lines - 1, place), -tiny);
          EXPECT_EQ(Eval(l2, input).Get(lines - 1), tiny);
        }
      }
    }
  }
}

}  // namespace
}  // namespace axial::test

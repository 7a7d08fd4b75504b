// Limits that are quick to test: sizes, scratch, stack and huge strides.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/tests/normalize/calls.h"
#include "axial/tests/runtime/stack.h"
#include "axial/tests/select/calls.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/sparse_tensor.h"

namespace axial::test {
namespace {

constexpr int64_t Power(int exponent) { return int64_t{1} << exponent; }

// Exits with 0 if `body` returns true with no new memory and 10 s of CPU time.
void ExitUnderCaps(const std::function<bool()>& body) {
  const rlimit memory = {0, 0};
  const rlimit seconds = {10, 10};
  const bool capped = setrlimit(RLIMIT_AS, &memory) == 0 &&
                      setrlimit(RLIMIT_CPU, &seconds) == 0;
  _exit(capped && body() ? 0 : 1);
}

// Whether every op refuses `input` with `words` in its message.
bool EveryOpSays(const std::vector<Signature>& signatures,
                 const TensorSpec& input, const char* words) {
  return std::all_of(
      signatures.begin(), signatures.end(), [&](const Signature& signature) {
        const Status status =
            RunInOneCall(Call(signature.op),
                         {{nullptr, input}, {nullptr, signature.output, {}}});
        return status.code() == StatusCode::kInvalidArgument &&
               status.message().find(words) != std::string_view::npos;
      });
}

TEST(LimitsDeathTest, OversizedTensorsAreRefusedQuickly) {
  const std::vector<Signature> all = SignaturesFor(DType::kFloat32);
  const auto expect_refusal = [&](const TensorSpec& input, const char* words) {
    EXPECT_EXIT(ExitUnderCaps([&] { return EveryOpSays(all, input, words); }),
                testing::ExitedWithCode(0), "")
        << words;
  };
  constexpr DType kType = DType::kFloat32;
  expect_refusal({kType, Dims(33, 1)},
                 "input rank is 33, but must be at most 32");
  expect_refusal({kType, Dims(1000000, 2)}, "input rank is 1000000");
  expect_refusal({kType, Dims(32, 4)}, "input element count overflows");
  expect_refusal({kType, {Power(32), Power(32)}},
                 "input element count overflows");
  expect_refusal({kType, {Power(62)}}, "input byte count overflows");
  expect_refusal({kType, {3}, {INT64_MAX}}, "input span overflows");
  expect_refusal({kType, {2, 2}, {INT64_MIN, 1}}, "input span overflows");
}

TEST(LimitsDeathTest, EmptyTensorsTakeNoTimeHoweverLongTheirOtherAxes) {
  const Dims shape = {Power(30), Power(30), 0};
  for (const Signature& signature : SignaturesFor(DType::kFloat32)) {
    const Call call =
        Cases(signature, Seed()).AnyCall(AlongMiddle(signature.op, shape));
    const Dims output = call.OutputShape(shape);
    const Operands operands = {{nullptr, signature.input, shape},
                               {nullptr, signature.output, output},
                               {nullptr, DType::kInt64, output}};
    EXPECT_EXIT(
        ExitUnderCaps([&] { return RunInOneCall(call, operands).ok(); }),
        testing::ExitedWithCode(0), "")
        << ToString(call);
  }
}

// Every trial checks this bound too, but planning alone can afford any size.
TEST(LimitsTest, ScratchIsAtMost256KiBAThread) {
  for (const Op op : EveryOp()) {
    for (const Signature& signature : SignaturesOf(op)) {
      Cases cases(signature, Seed());
      Random& random = cases.random();
      for (int i = 0; i < 8; ++i) {
        Dims shape =
            cases.AnyShape(static_cast<int>(random.Between(1, 4)), Power(20));
        int64_t& longest =
            shape[random.Below(static_cast<int64_t>(shape.size()))];
        longest <<= random.Below(11);
        const Call call = cases.AnyCall(cases.Over(shape));
        const Dims output = call.OutputShape(shape);
        const Dims from =
            *MakeLayout(cases.AnyLayout(kInputLayoutKinds), shape, random)
                 .strides;
        const Dims to =
            *MakeLayout(cases.AnyLayout(kOutputLayoutKinds), output, random)
                 .strides;
        const Result<Plan> plan = MakePlan(
            call, {{nullptr, signature.input, shape, from},
                   {nullptr, signature.output, output, to},
                   {nullptr, call.indices.value_or(DType::kInt64), output}});
        ASSERT_EQ(plan.status().message(), "");
        for (const int workers : {1, 2, 64}) {
          ASSERT_LE(plan->scratch_size(workers), ScratchLimit(workers))
              << ToString(call) << " of " << NameOf(signature.input)
              << ToString(shape) << " strides " << ToString(from) << ", seed "
              << Seed();
        }
      }
    }
  }
}

TEST(LimitsTest, TopKAndSampleFitIn64KiBOfStack) {
  for (const DType dtype : {DType::kInt64, DType::kFloat16, DType::kFloat64}) {
    SelectionCalls calls(
        dtype, dtype == DType::kInt64 ? Pattern::kClustered : Pattern::kBell);
    for (const Isa isa : IsasUnderTest()) {
      internal::ForceIsa(isa);
      EXPECT_LE(StackUsedBy([&] { EXPECT_TRUE(calls.Run({})); }),
                size_t{64} << 10);
    }
  }
}

TEST(LimitsTest, BoxesFitIn64KiBOfStack) {
  for (const Signature& signature :
       {Signature{Op::kTranspose, DType::kUInt8, DType::kUInt8},
        Signature{Op::kCast, DType::kInt8, DType::kFloat16}}) {
    Trial trial = Cases(signature, Seed()).Make({{301, 270}, std::nullopt});
    if (signature.op == Op::kCast) trial.input_layout.strides = Dims{1, 301};
    const PlacedTrial placed(trial, Edge::kBack);
    for (const Isa isa : IsasUnderTest()) {
      const Adoption streaming({isa, Edge::kBack, 1, /*memory_system=*/1}, 0);
      EXPECT_LE(
          StackUsedBy([&] {
            EXPECT_TRUE(RunInOneCall(trial.call, placed.operands(), {}).ok());
          }),
          size_t{64} << 10);
    }
  }
}

TEST(LimitsTest, SoftmaxAndTheNormsFitIn64KiBOfStack) {
  for (const DType dtype :
       {DType::kFloat32, DType::kFloat16, DType::kFloat64}) {
    NormalizeCalls calls(dtype);
    for (const Isa isa : IsasUnderTest()) {
      internal::ForceIsa(isa);
      EXPECT_LE(StackUsedBy([&] { EXPECT_TRUE(calls.Run({})); }),
                size_t{64} << 10);
    }
  }
}

TEST(LimitsTest, SoftmaxAndTheNormsNeedAtMost256KiBAThread) {
  Random random(Seed());
  for (int i = 0; i < 4000; ++i) {
    Dims shape(4), axes;
    for (int64_t axis = 0; axis < 4; ++axis) {
      shape[axis] =
          random.Between(1, Power(static_cast<int>(random.Below(15))));
      if (random.OneIn(2)) axes.push_back(axis);
    }
    const DType dtype = random.Pick(
        std::vector{DType::kFloat16, DType::kFloat32, DType::kFloat64});
    const TensorView x(nullptr, dtype, shape),
        by_channel(nullptr, DType::kFloat16, {shape[3]});
    const TensorView* const other = random.OneIn(2) ? &by_channel : nullptr;
    for (const Result<Plan>& plan :
         {PlanSoftmax(x, axes, x, {1, other}),
          PlanNorm(NormKind::kLayer, x, axes, x, {0.0, other, other}),
          PlanGroupNorm(x, std::gcd(shape[3], 12), Channels::kLast, x,
                        {0.0, other, other})}) {
      ASSERT_EQ(plan.status().message(), "");
      ASSERT_LE(plan->scratch_size(2), ScratchLimit(2))
          << NameOf(dtype) << ToString(shape) << " over " << ToString(axes)
          << ", AXIAL_TEST_SEED=" << Seed();
    }
  }
}

TEST(LimitsTest, ACallFitsIn64KiBOfStack) {
  size_t most = 0;
  for (const Op op : EveryOp()) {
    for (const Signature& signature : SignaturesOf(op)) {
      Cases cases(signature, Seed());
      std::vector<Trial> trials = {cases.Any(3000)};
      if (signature.IsUsual()) {
        for (const Dims& shape :
             {Dims{40, 3, 1}, Dims{20, 20, 1}, Dims{1, 5000, 1},
              Dims{1, 300, 3}, Dims{1, 70, 70}}) {
          trials.push_back(cases.Make(AlongMiddle(op, shape)));
        }
        trials.push_back(cases.Make(cases.Over(cases.AnyShape(32, 3000)),
                                    LayoutKind::kMixed));
      }
      std::deque<PlacedTrial> placed;
      for (const Trial& trial : trials) placed.emplace_back(trial, Edge::kBack);
      const size_t used = StackUsedBy([&] {
        for (const Isa isa : IsasUnderTest()) {
          internal::ForceIsa(isa);
          for (size_t i = 0; i < trials.size(); ++i) {
            EXPECT_TRUE(
                RunInOneCall(trials[i].call, placed[i].operands()).ok());
          }
        }
      });
      ASSERT_LE(used, size_t{64} << 10)
          << NameOf(op) << " of " << NameOf(signature.input);
      most = std::max(most, used);
    }
  }
  std::printf("The deepest call used %zu bytes of stack.\n", most);
}

TEST(LimitsTest, StridesAndOffsetsPassTwoToThe31) {
  const Pages input_pages(Power(35));
  const Pages output_pages(Power(35));
  // Either the stride passes 2^31, or only its multiples do.
  const std::pair<int64_t, int64_t> kExtentsAndStrides[] = {
      {2, Power(31) + 192}, {2, -Power(31) - 192}, {35, Power(26) + 192}};
  for (const DType dtype : {DType::kUInt8, DType::kFloat32}) {
    for (Signature signature : SignaturesFor(dtype)) {
      if (signature.op == Op::kReshapeCopy) continue;
      if (IsArg(signature.op) || signature.op == Op::kCast)
        signature.output = DType::kInt32;
      Cases cases(signature, Seed());
      for (const auto& [extent, stride] : kExtentsAndStrides) {
        for (const int axis : {0, 1}) {
          const bool transposes = signature.op == Op::kTranspose;
          Trial trial =
              cases.Make({{extent, 70}, transposes ? Dims{1, 0} : Dims{axis}});
          trial.call.indices.reset();
          trial.call.keep_dims = true;
          const Expectation expected = Oracle(trial.call, trial.input);
          const SparseTensor input(input_pages, dtype, trial.input.shape(), 0,
                                   stride);
          const SparseTensor output(output_pages, signature.output,
                                    expected.values.low.shape(),
                                    transposes ? 1 : 0, stride);
          input.Write(trial.input);
          for (const Isa isa : IsasUnderTest()) {
            internal::ForceIsa(isa);
            output.Write(
                Tensor(signature.output, expected.values.low.shape(), {77}));
            ASSERT_EQ(RunInOneCall(trial.call, {input.view(), output.view()})
                          .message(),
                      "");
            ASSERT_EQ(FirstError(expected, {output.Read(), {}}), "")
                << ToString(trial) << "\n  with stride " << stride << " on "
                << IsaName();
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace axial::test

// Every way in which planning and Run refuse a call: the code, the text, and
// that nothing is written.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <string>

#include "axial/axial.h"

namespace axial {
namespace {

constexpr DType kF32 = DType::kFloat32;
constexpr DType kI32 = DType::kInt32;
constexpr DType kI64 = DType::kInt64;

// Counts the calls that would hand out work.
class IdleFor : public ParallelFor {
 public:
  int workers() const override { return 2; }
  void Run(int64_t, Task, void*) override { ++calls; }
  int calls = 0;
};

class ErrorsTest : public testing::Test {
 protected:
  ErrorsTest() { std::iota(std::begin(memory_), std::end(memory_), 1); }

  // The text of a refusal, or else what is wrong with it.
  std::string Refusal(const Status& status) const {
    if (status.code() != StatusCode::kInvalidArgument) {
      return "the code " + std::to_string(static_cast<int>(status.code()));
    }
    uint8_t expected = 0;
    const bool intact =
        std::all_of(std::begin(memory_), std::end(memory_),
                    [&](uint8_t byte) { return byte == ++expected; });
    return intact ? std::string(status.message()) : "memory was written";
  }
  std::string Refusal(const Result<Plan>& plan) const {
    return Refusal(plan.status());
  }

  MutableTensorView X(DType dtype, IntSpan shape) { return {x_, dtype, shape}; }
  MutableTensorView Y(DType dtype, IntSpan shape) { return {y_, dtype, shape}; }
  MutableTensorView Z(DType dtype, IntSpan shape) { return {z_, dtype, shape}; }

  alignas(64) uint8_t memory_[3072];
  uint8_t* const x_ = memory_;
  uint8_t* const y_ = memory_ + 1024;
  uint8_t* const z_ = memory_ + 2048;
};

TEST_F(ErrorsTest, AMalformedTensor) {
  const auto nonsense = static_cast<DType>(200);
  EXPECT_EQ(Refusal(CumSum(X(nonsense, {4}), 0, Y(kF32, {4}))),
            "CumSum: input dtype is 200, but must be a DType or an OpaqueDType "
            "of 1 to 16 bytes");
  EXPECT_EQ(Refusal(CumSum({x_, kF32, {2, 3}, {1}}, 0, Y(kF32, {2, 3}))),
            "CumSum: input has 1 strides, but must have 2 for shape [2, 3]");
  EXPECT_EQ(Refusal(Cast(X(kF32, {2}), Y(kI32, {-2}))),
            "Cast: output has the extent -2, but extents must be at least 0; "
            "its shape is [-2]");
  const std::string limit = sizeof(void*) == 8 ? "2^60" : "2^31";
  EXPECT_EQ(Refusal(ArgMax(X(kF32, {int64_t{1} << 58}), 0, Y(kI64, {}))),
            "ArgMax: input byte count overflows, but must be below " + limit +
                "; it is "
                "float32 with shape [288230376151711744]");
  EXPECT_EQ(Refusal(CumSum(X(kF32, {2}), 0, {y_, kF32, {2}, {INT64_MIN}})),
            "CumSum: output span overflows, but must be below " + limit +
                " bytes; its "
                "strides are [-9223372036854775808] for shape [2]");
}

TEST_F(ErrorsTest, ABadAxis) {
  const TensorView input = X(kF32, {2, 3});
  EXPECT_EQ(
      Refusal(CumProd(input, 2, Y(kF32, {2, 3}))),
      "CumProd: axis is 2, but must be in [-2, 1] for input shape [2, 3]");
  EXPECT_EQ(
      Refusal(ArgMin(input, -3, Y(kI64, {2}))),
      "ArgMin: axis is -3, but must be in [-2, 1] for input shape [2, 3]");
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kL1, input, {1, -1}, Y(kF32, {2}))),
            "ReduceL1: axes[1] is -1, which repeats axis 1, but each must "
            "appear once in [1, -1]");
  EXPECT_EQ(Refusal(Transpose(input, {0}, Y(kF32, {3, 2}))),
            "Transpose: perm has 1 entries, but must have 2 for input shape "
            "[2, 3]; it is [0]");
}

TEST_F(ErrorsTest, AWrongOutputShape) {
  const TensorView input = X(kF32, {2, 3});
  const MutableTensorView same = Y(kF32, {2, 3});
  EXPECT_EQ(Refusal(CumSum(input, kFlatten, same)),
            "CumSum: output shape is [2, 3], but must be [6]");
  EXPECT_EQ(Refusal(CumMinWithIndices(input, 0, same, Z(kI64, {3}))),
            "CumMin: indices shape is [3], but must be [2, 3]");
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kSum, input, {1}, Y(kF32, {2}),
                           KeepDims::kYes)),
            "ReduceSum: output shape is [2], but must be [2, 1]");
  EXPECT_EQ(Refusal(ArgMax(input, 0, Y(kI64, {1, 3}))),
            "ArgMax: output shape is [1, 3], but must be [3]");
  EXPECT_EQ(Refusal(Transpose(input, kReverseAxes, same)),
            "Transpose: output shape is [2, 3], but must be [3, 2]");
  EXPECT_EQ(Refusal(Cast(input, Y(kI32, {6}))),
            "Cast: output shape is [6], but must be [2, 3]");
  EXPECT_EQ(Refusal(ReshapeCopy(input, Y(kF32, {7}))),
            "ReshapeCopy: output shape is [7], but must have 6 elements for "
            "input shape [2, 3]");
}

TEST_F(ErrorsTest, AnOutputThatOverlapsItself) {
  const TensorView input = X(kF32, {2, 3});
  EXPECT_EQ(Refusal(CumSum(input, 0, {y_, kF32, {2, 3}, {0, 1}})),
            "CumSum: output strides are [0, 1], but must keep the elements "
            "apart for shape [2, 3]");
  EXPECT_EQ(
      Refusal(CumMaxWithIndices(input, 0, Y(kF32, {2, 3}),
                                MutableTensorView(z_, kI32, {2, 3}, {2, 1}))),
      "CumMax: indices strides are [2, 1], but must keep the elements "
      "apart for shape [2, 3]");
}

TEST_F(ErrorsTest, ADTypeThatAScanCannotTake) {
  EXPECT_EQ(Refusal(CumSum(X(kF32, {4}), 0, Y(DType::kFloat16, {4}))),
            "CumSum: output dtype is float16, but must be the input's dtype, "
            "float32, or a wider one");
  EXPECT_EQ(Refusal(CumSum(X(DType::kBool, {4}), 0, Y(DType::kBool, {4}))),
            "CumSum: dtype is bool, but must be an integer, float or complex "
            "type; ask for such an output dtype");
  EXPECT_EQ(Refusal(LogCumSumExp(X(kI32, {4}), 0, Y(kI32, {4}))),
            "LogCumSumExp: dtype is int32, but must be a float type; ask for "
            "such an output dtype");
  EXPECT_EQ(
      Refusal(CumProd(X(DType::kComplex64, {4}), 0, Y(DType::kComplex64, {4}))),
      "CumProd: dtype is complex64, but must be an integer or float type");
}

TEST_F(ErrorsTest, ADTypeThatAReductionCannotTake) {
  const TensorView complexes = X(DType::kComplex64, {4});
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kAll, X(kF32, {4}), {0}, Y(kF32, {}))),
            "ReduceAll: output dtype is float32, but must be bool");
  EXPECT_EQ(
      Refusal(Reduce(ReduceKind::kAny, complexes, {0}, Y(DType::kBool, {}))),
      "ReduceAny: input dtype is complex64, but must be bool, an integer or a "
      "float type");
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kMax, complexes, {0},
                           Y(DType::kComplex64, {}))),
            "ReduceMax: dtype is complex64, but must be bool, an integer or a "
            "float type");
  EXPECT_EQ(Refusal(ArgMax(complexes, 0, Y(kI64, {}))),
            "ArgMax: input dtype is complex64, but must be bool, an integer or "
            "a float type");
}

TEST_F(ErrorsTest, ADTypeThatACopyCannotTake) {
  EXPECT_EQ(Refusal(Transpose(X(kF32, {4}), {0}, Y(kI32, {4}))),
            "Transpose: output dtype is int32, but must be the input's dtype, "
            "float32");
  EXPECT_EQ(Refusal(ReshapeCopy(X(kF32, {4}), Y(kI32, {4}))),
            "ReshapeCopy: output dtype is int32, but must be the input's "
            "dtype, float32");
  EXPECT_EQ(Refusal(Cast(X(DType::kComplex64, {4}), Y(kF32, {4}))),
            "Cast: input dtype is complex64, but must be bool, an integer or a "
            "float type");
  EXPECT_EQ(Refusal(Cast(X(kF32, {4}), Y(DType::kComplex128, {4}))),
            "Cast: output dtype is complex128, but must be bool, an integer or "
            "a float type");
}

TEST_F(ErrorsTest, AnUnknownKind) {
  const TensorView input = X(kF32, {4});
  EXPECT_EQ(Refusal(Scan(static_cast<ScanKind>(5), input, 0, Y(kF32, {4}))),
            "Scan: kind is 5, but must be a ScanKind");
  EXPECT_EQ(
      Refusal(Reduce(static_cast<ReduceKind>(99), input, {0}, Y(kF32, {}))),
      "Reduce: kind is 99, but must be a ReduceKind");
}

TEST_F(ErrorsTest, NoElementsWhereOneIsNeeded) {
  EXPECT_EQ(
      Refusal(Reduce(ReduceKind::kMean, X(kI32, {2, 0}), {1}, Y(kI32, {2}))),
      "ReduceMean: axis 1 has extent 0, but must have at least one element in "
      "input shape [2, 0]");
  EXPECT_EQ(Refusal(ArgMin(X(kF32, {0, 2}), 0, Y(kI64, {2}))),
            "ArgMin: axis 0 has extent 0, but must have at least one element "
            "in input shape [0, 2]");
}

TEST_F(ErrorsTest, IndicesOfTheWrongDType) {
  const TensorView input = X(kF32, {4});
  EXPECT_EQ(Refusal(ArgMax(input, 0, Y(DType::kUInt64, {}))),
            "ArgMax: output dtype is uint64, but must be int32 or int64");
  EXPECT_EQ(Refusal(CumMaxWithIndices(input, 0, Y(kF32, {4}), Z(kF32, {4}))),
            "CumMax: indices dtype is float32, but must be int32 or int64");
}

TEST_F(ErrorsTest, IndicesTooNarrowForALine) {
  if (sizeof(void*) < 8) GTEST_SKIP() << "Such tensors need 64-bit addresses";
  constexpr int64_t kMost = int64_t{1} << 31;
  EXPECT_TRUE(PlanArgMax({kF32, {kMost}}, 0, {kI32, {}}).ok());
  const TensorSpec line(kF32, {kMost + 1});
  EXPECT_EQ(Refusal(PlanArgMax(line, 0, {kI32, {}})),
            "ArgMax: output dtype is int32, but must be int64 for 2147483649 "
            "positions");
  EXPECT_EQ(Refusal(PlanCumMinWithIndices(line, 0, line,
                                          TensorSpec(kI32, {kMost + 1}))),
            "CumMin: indices dtype is int32, but must be int64 for 2147483649 "
            "positions");
}

TEST_F(ErrorsTest, IndicesThatTheOpDoesNotHave) {
  const TensorView input = X(kF32, {4});
  const MutableTensorView indices = Z(kI64, {4});
  EXPECT_EQ(Refusal(Scan(ScanKind::kSum, input, 0, Y(kF32, {4}), &indices)),
            "CumSum: indices is given, but must be null: only CumMax and "
            "CumMin have indices");
  EXPECT_EQ(Refusal(PlanCumMax(input, 0, input)->RunWithIndices(x_, y_, z_)),
            "CumMax: indices is given, but must be null for this plan");
}

TEST_F(ErrorsTest, APlanThatWasNeverMade) {
  const std::string text =
      "Run: plan is empty, but must come from a Plan function that succeeded";
  EXPECT_EQ(Refusal(Plan().Run(x_, y_)), text);
  EXPECT_EQ(Refusal(PlanCumSum({kF32, {4}}, 1, {kF32, {4}})->Run(x_, y_)),
            text);
}

TEST_F(ErrorsTest, ANullOrMisalignedAddress) {
  const TensorSpec values(kF32, {4});
  const Plan plan =
      *PlanCumMaxWithIndices(values, 0, values, TensorSpec(kI64, {4}));
  const std::string null =
      " data is null, but must be the address of its elements";
  EXPECT_EQ(Refusal(plan.RunWithIndices(nullptr, y_, z_)),
            "CumMax: input" + null);
  EXPECT_EQ(Refusal(plan.RunWithIndices(x_, nullptr, z_)),
            "CumMax: output" + null);
  EXPECT_EQ(Refusal(plan.Run(x_, y_)), "CumMax: indices" + null);
  const std::string aligned = ", but must be aligned to its elements";
  EXPECT_EQ(Refusal(plan.RunWithIndices(x_ + 1, y_, z_)),
            "CumMax: input address is 1 past a multiple of 4" + aligned);
  EXPECT_EQ(Refusal(plan.RunWithIndices(x_, y_ + 6, z_)),
            "CumMax: output address is 2 past a multiple of 4" + aligned);
  EXPECT_EQ(Refusal(plan.RunWithIndices(x_, y_, z_ + 4)),
            "CumMax: indices address is 4 past a multiple of 8" + aligned);
}

TEST_F(ErrorsTest, AnOutputThatOverlapsTheInput) {
  const std::string text =
      ": output overlaps input, but their byte ranges must be apart";
  const std::string scan =
      "CumSum" + text +
      ", unless both have one address, element size and set of strides";
  const MutableTensorView square = X(kF32, {2, 2});
  EXPECT_EQ(Refusal(Transpose(square, {1, 0}, square)), "Transpose" + text);
  EXPECT_EQ(Refusal(Cast(square, X(kI32, {2, 2}))), "Cast" + text);
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kSum, square, {0}, X(kF32, {2}))),
            "ReduceSum" + text);
  EXPECT_EQ(Refusal(CumSum(square, 0, {x_, kF32, {2, 2}, {1, 2}})), scan);
  EXPECT_EQ(Refusal(CumSum(square, 0, X(DType::kFloat64, {2, 2}))), scan);

  // One shared element at either end is too many, and none is fine.
  const Plan plan = *PlanCumSum({kI32, {4}, {-1}}, 0, {kI32, {4}});
  EXPECT_EQ(Refusal(plan.Run(y_ + 12, y_ + 12)), scan);
  EXPECT_EQ(Refusal(plan.Run(y_ + 12, y_ - 12)), scan);
  EXPECT_TRUE(plan.Run(y_ + 12, y_ + 16).ok());
  EXPECT_TRUE(plan.Run(y_ + 12, y_ - 16).ok());
}

TEST_F(ErrorsTest, IndicesThatOverlapAnotherTensor) {
  const TensorSpec spec(kI32, {4});
  const Plan plan = *PlanCumMinWithIndices(spec, 0, spec, spec);
  for (uint8_t* indices : {x_, x_ + 12, y_, y_ - 12}) {
    EXPECT_EQ(Refusal(plan.RunWithIndices(x_, y_, indices)),
              std::string("CumMin: indices overlaps ") +
                  (indices == x_ || indices == x_ + 12 ? "input" : "output") +
                  ", but their byte ranges must be apart");
  }
}

TEST_F(ErrorsTest, UnusableScratch) {
  // A broadcast, so that a few bytes make enough work for two workers.
  const TensorView input(x_, kF32, {1 << 20}, {0});
  const Plan plan = *PlanReduce(ReduceKind::kSum, input, {0}, {kF32, {}});
  IdleFor threads;
  const size_t size = plan.scratch_size(threads.workers());
  ASSERT_GT(size, 0U);
  const auto refusal = [&](void* scratch, size_t bytes) {
    return Refusal(plan.Run(x_, y_, {&threads, scratch, bytes}));
  };
  const auto too_small = [&](size_t bytes) {
    return "ReduceSum: scratch has " + std::to_string(bytes) +
           " bytes, but must have at least " + std::to_string(size) +
           " for 2 worker(s)";
  };
  EXPECT_EQ(refusal(nullptr, size), too_small(0));
  EXPECT_EQ(refusal(z_, size - 1), too_small(size - 1));
  EXPECT_EQ(Refusal(Reduce(ReduceKind::kSum, input, {0}, Y(kF32, {}),
                           KeepDims::kNo, {&threads, z_, 64})),
            too_small(64));
  EXPECT_EQ(refusal(z_ + 16, size),
            "ReduceSum: scratch address is 16 past a multiple of 64, but must "
            "be aligned to that");
  const std::string overlaps =
      "ReduceSum: scratch overlaps a tensor, but their byte ranges must be "
      "apart";
  EXPECT_EQ(refusal(y_ - 64, size), overlaps);
  EXPECT_EQ(Refusal(plan.Run(y_, x_, {&threads, y_, size})), overlaps);
  EXPECT_EQ(threads.calls, 0);
}

}  // namespace
}  // namespace axial

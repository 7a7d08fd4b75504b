// What the C API adds to the C++ one: DLTensor, flags, contexts and stored
// plans. //tests/fuzz:c_api_test compares the two APIs on every op.
#include "axial/c_api.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "axial/tests/c/describe.h"

namespace axial::c_test {
namespace {

using ::testing::AnyOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::StartsWith;
using Floats = std::vector<float>;

// DLPack 1.1's codes for two kinds of float8.
constexpr DLDataType kFloat8E4M3 = {10, 8, 1};
constexpr DLDataType kFloat8E5M2 = {12, 8, 1};

Ints ShapeOf(const axial_tensor& t) {
  return {t.dl.shape, t.dl.shape + t.dl.ndim};
}
Ints StridesOf(const axial_tensor& t) {
  return {t.dl.strides, t.dl.strides + t.dl.ndim};
}

class CApiTest : public testing::Test {
 protected:
  axial_plan* plan() { return reinterpret_cast<axial_plan*>(plan_.data()); }

  axial_status CumSum(const axial_context* context = nullptr) {
    return axial_scan(AXIAL_CUMSUM, &x_, 1, 0, &y_, nullptr, context, &error_);
  }
  axial_status PlanCumSum(axial_plan* memory, size_t size = axial_plan_size()) {
    return axial_plan_scan(AXIAL_CUMSUM, &x_, 1, 0, &y_, nullptr, memory, size,
                           &error_);
  }

  // The message of a call that must be refused with nothing written.
  std::string Refusal(axial_status status) {
    EXPECT_EQ(status, AXIAL_INVALID_ARGUMENT);
    EXPECT_THAT(output_, Each(-1));
    return std::exchange(error_, {}).message;
  }

  Ints shape_ = {2, 3};
  Floats input_ = {3, 1, 3, 1, 5, 9};
  Floats output_ = Floats(6, -1);
  DLTensor x_ = Describe(input_.data(), shape_);
  DLTensor y_ = Describe(output_.data(), shape_);
  axial_tensor result_ = {x_, {}, {}};
  axial_error error_ = {};
  Ints plan_ = Ints(axial_plan_size() / sizeof(int64_t));
};

TEST_F(CApiTest, NamesItsVersionAndInstructionSet) {
  EXPECT_STREQ(axial_version(), AXIAL_VERSION);
  EXPECT_THAT(std::string(axial_isa()),
              AnyOf("baseline", "avx2", "avx512", "neon", "simd128"));
}

TEST_F(CApiTest, EachKindIsTheOpOfItsName) {
  const auto name = [&](axial_status status) {
    const std::string message = Refusal(status);
    return message.substr(0, message.find(':'));
  };
  std::vector<std::string> names;
  for (const int kind : {AXIAL_CUMSUM, AXIAL_CUMPROD, AXIAL_CUMMAX,
                         AXIAL_CUMMIN, AXIAL_LOGCUMSUMEXP}) {
    names.push_back(
        name(axial_infer_scan(kind, nullptr, 0, 0, &result_, &error_)));
  }
  for (const int kind :
       {AXIAL_SUM, AXIAL_MEAN, AXIAL_PROD, AXIAL_MAX, AXIAL_MIN, AXIAL_L1,
        AXIAL_L2, AXIAL_SUM_SQUARE, AXIAL_LOG_SUM, AXIAL_LOG_SUM_EXP, AXIAL_ALL,
        AXIAL_ANY}) {
    names.push_back(name(
        axial_infer_reduce(kind, nullptr, nullptr, 0, 0, &result_, &error_)));
  }
  for (const int kind : {AXIAL_ARGMAX, AXIAL_ARGMIN}) {
    names.push_back(
        name(axial_infer_arg(kind, nullptr, 0, 0, &result_, &error_)));
  }
  EXPECT_THAT(names, ElementsAre("CumSum", "CumProd", "CumMax", "CumMin",
                                 "LogCumSumExp", "ReduceSum", "ReduceMean",
                                 "ReduceProd", "ReduceMax", "ReduceMin",
                                 "ReduceL1", "ReduceL2", "ReduceSumSquare",
                                 "ReduceLogSum", "ReduceLogSumExp", "ReduceAll",
                                 "ReduceAny", "ArgMax", "ArgMin"));
}

TEST_F(CApiTest, CumMaxWithIndicesAndLastTies) {
  Ints positions(6);
  const DLTensor at = Describe(positions.data(), shape_, kInt64);
  ASSERT_EQ(
      axial_scan(AXIAL_CUMMAX, &x_, -1, AXIAL_LAST, &y_, &at, nullptr, &error_),
      AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(3, 3, 3, 1, 5, 9));
  EXPECT_THAT(positions, ElementsAre(0, 0, 2, 0, 1, 2));
}

TEST_F(CApiTest, FollowsByteOffsetAndStrides) {
  Ints mirrored = {3, -1};
  x_.strides = mirrored.data();
  x_.byte_offset = 2 * sizeof(float);
  ASSERT_EQ(CumSum(), AXIAL_OK) << error_.message;
  EXPECT_THAT(output_, ElementsAre(3, 4, 7, 9, 14, 15));
}

TEST_F(CApiTest, TakesAScalarWithANullShapeAndPinnedHostMemory) {
  x_.ndim = y_.ndim = 0;
  x_.shape = y_.shape = nullptr;
  x_.device.device_type = kDLCUDAHost;
  ASSERT_EQ(
      axial_reduce(AXIAL_SUM_SQUARE, &x_, nullptr, 0, 0, &y_, nullptr, &error_),
      AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(9, -1, -1, -1, -1, -1));
}

TEST_F(CApiTest, InfersADenseTensorWithoutMemory) {
  x_.byte_offset = 4;
  const int64_t axis = 0;
  ASSERT_EQ(axial_infer_reduce(AXIAL_ANY, &x_, &axis, 1, AXIAL_KEEP_DIMS,
                               &result_, &error_),
            AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(1, 3));
  EXPECT_THAT(StridesOf(result_), ElementsAre(3, 1));
  EXPECT_EQ(result_.dl.dtype.code, kDLBool);
  EXPECT_EQ(result_.dl.dtype.bits, 8);
  EXPECT_EQ(result_.dl.data, nullptr);
  EXPECT_EQ(result_.dl.byte_offset, 0);

  ASSERT_EQ(axial_infer_scan(AXIAL_CUMSUM, &x_, 99, AXIAL_ALL_AXES, &result_,
                             &error_),
            AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(6));
  EXPECT_EQ(result_.dl.dtype.code, kDLFloat);
}

TEST_F(CApiTest, MovesATypeThatItDoesNotKnowOnlyToTheSameType) {
  uint8_t bytes[] = {1, 2, 3, 4, 5, 6};
  x_ = Describe(bytes, shape_, kFloat8E4M3);
  ASSERT_EQ(
      axial_infer_transpose(&x_, nullptr, 0, AXIAL_ALL_AXES, &result_, &error_),
      AXIAL_OK);
  EXPECT_EQ(result_.dl.dtype.code, kFloat8E4M3.code);
  uint8_t moved[6] = {};
  result_.dl.data = moved;
  const auto transpose = [&] {
    return axial_transpose(&x_, nullptr, 0, AXIAL_ALL_AXES, &result_.dl,
                           nullptr, &error_);
  };
  ASSERT_EQ(transpose(), AXIAL_OK);
  EXPECT_THAT(moved, ElementsAre(1, 4, 2, 5, 3, 6));
  result_.dl.dtype = kFloat8E5M2;
  EXPECT_EQ(Refusal(transpose()),
            "Transpose: output dtype has code, bits and lanes [12, 8, 1], but "
            "must have the input's, [10, 8, 1]");
  EXPECT_THAT(Refusal(axial_reshape_copy(&x_, &result_.dl, nullptr, &error_)),
              StartsWith("ReshapeCopy: output dtype has code"));
}

TEST_F(CApiTest, RefusesToConjugateAComplexTypeThatItOnlyMoves) {
  x_.dtype = y_.dtype = {kDLComplex, 32, 1};
  const Ints perm = {0, 1};
  EXPECT_EQ(Refusal(axial_transpose(&x_, perm.data(), 2, AXIAL_CONJUGATE, &y_,
                                    nullptr, &error_)),
            "Transpose: input dtype is complex, with 1 lane(s) of 32 bits, but "
            "must be complex64 or complex128 to be conjugated");
  EXPECT_EQ(axial_transpose(&x_, perm.data(), 2, 0, &y_, nullptr, &error_),
            AXIAL_OK);
}

TEST_F(CApiTest, CastsToFloat8) {
  input_[5] = 1000;
  uint8_t bytes[6] = {};
  const DLTensor y = Describe(bytes, shape_, kFloat8E4M3);
  ASSERT_EQ(axial_cast(&x_, &y, nullptr, &error_), AXIAL_OK);
  EXPECT_THAT(bytes, ElementsAre(0x44, 0x38, 0x44, 0x38, 0x4A, 0x7E));
  ASSERT_EQ(axial_plan_cast_with(&x_, AXIAL_NO_SATURATE, &y, plan(),
                                 axial_plan_size(), &error_),
            AXIAL_OK);
  const void* const inputs[] = {x_.data};
  void* const outputs[] = {bytes};
  ASSERT_EQ(axial_run_with(plan(), inputs, 1, outputs, 1, nullptr, &error_),
            AXIAL_OK);
  EXPECT_EQ(bytes[5], 0x7F);
  EXPECT_EQ(
      Refusal(axial_run_with(plan(), nullptr, 1, outputs, 1, nullptr, &error_)),
      "Run: inputs is null, but must hold 1 addresses");
  EXPECT_THAT(
      Refusal(axial_cast_with(&x_, AXIAL_ROUND_DOWN | AXIAL_ROUND_NEAREST, &y,
                              nullptr, &error_)),
      StartsWith("Cast: flags is 384, but must have at most one of"));
}

TEST_F(CApiTest, ViewsChainInOneStruct) {
  x_.byte_offset = 8;
  const Ints axes = {0, -1};
  ASSERT_EQ(axial_unsqueeze(&x_, axes.data(), 2, &result_, &error_), AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(1, 2, 3, 1));
  ASSERT_EQ(axial_flatten(&result_.dl, 3, &result_, &error_), AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(6, 1));
  ASSERT_EQ(
      axial_squeeze(&result_.dl, nullptr, 0, AXIAL_ALL_AXES, &result_, &error_),
      AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(6));
  const Ints shape = {-1, 2};
  ASSERT_EQ(axial_reshape(&result_.dl, shape.data(), 2, &result_, &error_),
            AXIAL_OK);
  EXPECT_THAT(ShapeOf(result_), ElementsAre(3, 2));
  EXPECT_THAT(StridesOf(result_), ElementsAre(2, 1));
  EXPECT_EQ(result_.dl.data, input_.data());
  EXPECT_EQ(result_.dl.byte_offset, 8);
}

TEST_F(CApiTest, AReshapeThatNeedsACopySaysSo) {
  Ints columns = {1, 2};
  Ints flat = {6};
  x_.strides = columns.data();
  EXPECT_EQ(axial_reshape(&x_, flat.data(), 1, &result_, &error_),
            AXIAL_FAILED_PRECONDITION);
  EXPECT_EQ(result_.dl.shape, shape_.data());
  y_ = Describe(output_.data(), flat);
  ASSERT_EQ(axial_reshape_copy(&x_, &y_, nullptr, &error_), AXIAL_OK);
  EXPECT_THAT(output_, ElementsAre(3, 3, 5, 1, 1, 9));
}

TEST_F(CApiTest, RefusesABadTensor) {
  const DLTensor good = x_;
  const auto refusal = [&] {
    const std::string message = Refusal(CumSum());
    x_ = good;
    return message;
  };
  x_.device.device_type = kDLCUDA;
  EXPECT_THAT(refusal(),
              StartsWith("CumSum: input device type is 2, but must be kDLCPU"));
  x_.ndim = 33;
  EXPECT_EQ(refusal(), "CumSum: input rank is 33, but must be in [0, 32]");
  x_.ndim = -1;
  EXPECT_EQ(refusal(), "CumSum: input rank is -1, but must be in [0, 32]");
  x_.shape = nullptr;
  EXPECT_EQ(refusal(), "CumSum: input shape is null, but must hold 2 extents");
  x_.dtype = {kDLInt, 4, 1};
  EXPECT_THAT(refusal(),
              StartsWith("CumSum: input dtype has 1 lanes of 4 bits"));
  x_.dtype = {kDLFloat, 16, 2};
  EXPECT_THAT(refusal(), StartsWith("CumSum: output dtype is float32, but must "
                                    "be the input's dtype, opaque32"));
  x_.byte_offset = UINT64_MAX;
  EXPECT_THAT(refusal(),
              StartsWith("CumSum: input byte_offset is 18446744073709551615"));
  x_.byte_offset = 1;
  EXPECT_THAT(refusal(), StartsWith("CumSum: input "));
  x_.data = nullptr;
  EXPECT_THAT(refusal(), StartsWith("CumSum: input "));
}

TEST_F(CApiTest, RefusesOtherBadArguments) {
  EXPECT_EQ(Refusal(axial_cast(&x_, nullptr, nullptr, &error_)),
            "Cast: output is null, but must be a DLTensor");
  EXPECT_EQ(Refusal(axial_flatten(&x_, 1, nullptr, &error_)),
            "Flatten: view is null, but must be an axial_tensor");
  // 256 would be CumSum if it were narrowed first.
  EXPECT_EQ(Refusal(axial_scan(256, &x_, 0, 0, &y_, nullptr, nullptr, &error_)),
            "Scan: kind is 256, but must be in [0, 4]");
  EXPECT_EQ(Refusal(axial_reduce(AXIAL_SUM, &x_, nullptr, 0, AXIAL_REVERSE, &y_,
                                 nullptr, &error_)),
            "ReduceSum: flags is 8, but must be within AXIAL_ALL_AXES | "
            "AXIAL_KEEP_DIMS");
  EXPECT_EQ(Refusal(axial_transpose(&x_, nullptr, 2, 0, &y_, nullptr, &error_)),
            "Transpose: perm is null, but must hold 2 entries");
  EXPECT_EQ(Refusal(axial_unsqueeze(&x_, shape_.data(), 33, &result_, &error_)),
            "Unsqueeze: axes has 33 entries, but must have at most 32");
  EXPECT_THAT(
      Refusal(axial_scan(AXIAL_CUMSUM, &x_, 0, 0, &y_, &y_, nullptr, &error_)),
      StartsWith("CumSum: "));
  EXPECT_EQ(axial_cast(nullptr, nullptr, nullptr, nullptr),
            AXIAL_INVALID_ARGUMENT);
}

TEST_F(CApiTest, RefusesABadContext) {
  axial_context context = {};
  EXPECT_EQ(Refusal(CumSum(&context)),
            "CumSum: context struct_size is 0, but must be " +
                std::to_string(sizeof(context)));
  context.struct_size = sizeof(context);
  context.parallel_for = [](void*, int64_t, axial_task, void*) {};
  EXPECT_EQ(Refusal(CumSum(&context)),
            "CumSum: context workers is 0, but must be at least 1");
}

TEST_F(CApiTest, RefusesBadMemoryForAPlan) {
  EXPECT_THAT(Refusal(PlanCumSum(nullptr)), StartsWith("CumSum: plan is null"));
  EXPECT_THAT(Refusal(PlanCumSum(plan(), 8)),
              StartsWith("CumSum: plan_size is 8, but must be at least "));
  auto* const odd =
      reinterpret_cast<axial_plan*>(reinterpret_cast<char*>(plan()) + 1);
  EXPECT_THAT(Refusal(PlanCumSum(odd)),
              StartsWith("CumSum: plan is 1 bytes past a multiple of 8"));
  EXPECT_THAT(plan_, Each(0));
  EXPECT_THAT(
      Refusal(axial_run(plan(), x_.data, y_.data, nullptr, nullptr, &error_)),
      StartsWith("Run: plan is unset"));
  EXPECT_EQ(axial_plan_scratch_size(plan(), 1), 0);
  EXPECT_EQ(axial_plan_scratch_size(nullptr, 1), 0);
}

void OneThreadPerWorker(void* calls, int64_t count, axial_task task,
                        void* closure) {
  ++*static_cast<int*>(calls);
  const auto share = [&](int worker) {
    for (int64_t i = worker; i < count; i += 2) task(closure, i, worker);
  };
#if defined(__wasm__)
  // It has no threads, so the workers take turns.
  share(1);
  share(0);
#else
  std::thread second(share, 1);
  share(0);
  second.join();
#endif
}

TEST_F(CApiTest, ACopyOfAPlanRunsOnTheCallersThreads) {
  shape_ = {512, 2048};
  input_.assign(size_t{512} * 2048, 1);
  output_.assign(input_.size(), -1);
  x_ = y_ = Describe(nullptr, shape_);
  ASSERT_EQ(PlanCumSum(plan()), AXIAL_OK) << error_.message;
  const Ints copy = plan_;
  plan_.assign(plan_.size(), 0);
  shape_.assign(2, 0);
  const auto* const stored = reinterpret_cast<const axial_plan*>(copy.data());

  int calls = 0;
  alignas(AXIAL_SCRATCH_ALIGNMENT) static char scratch[1 << 20];
  const size_t size = axial_plan_scratch_size(stored, 2);
  ASSERT_LE(size, sizeof(scratch));
  const axial_context context = {
      sizeof(axial_context), OneThreadPerWorker, &calls, 2, scratch, size};
  ASSERT_EQ(axial_run(stored, input_.data(), output_.data(), nullptr, &context,
                      &error_),
            AXIAL_OK)
      << error_.message;
  EXPECT_GT(calls, 0);
  for (size_t i = 0; i < output_.size(); ++i)
    ASSERT_EQ(output_[i], i % 2048 + 1);
}

}  // namespace
}  // namespace axial::c_test

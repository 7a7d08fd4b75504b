// Concrete inference for the computing ops, and the types that it is built on.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "axial/ops/absl_status.h"
#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial {
namespace {

constexpr Shape kInput = {8, 21, 4};

static_assert(*InferScanShape(kInput, -1) == kInput);
static_assert(*InferScanShape(kInput, kFlatten) == Shape{672});
static_assert(*InferScanShape(Shape{}, kFlatten) == Shape{1});
static_assert(*InferReduceShape(kInput, {0, -1}) == Shape{21});
static_assert(*InferReduceShape(kInput, {2, 0}, KeepDims::kYes) ==
              Shape{1, 21, 1});
static_assert(*InferReduceShape(kInput, kAllAxes) == Shape{});
static_assert(*InferReduceShape(kInput, {}) == kInput);
static_assert(*InferReduceShape(Shape{2, 0}, {1}, KeepDims::kYes) ==
              Shape{2, 1});
static_assert(*InferArgShape(kInput, -2) == Shape{8, 4});
static_assert(*InferArgShape(kInput, kFlatten, KeepDims::kYes) ==
              Shape{1, 1, 1});
static_assert(*InferArgShape(Shape{0, 3}, 1) == Shape{0});
static_assert(*InferTransposeShape(kInput, {-1, 0, 1}) == Shape{4, 8, 21});
static_assert(*InferTransposeShape(kInput, kReverseAxes) == Shape{4, 21, 8});
static_assert(InferReduceDType(ReduceKind::kAny, DType::kFloat32) ==
              DType::kBool);
static_assert(InferReduceDType(ReduceKind::kMean, DType::kInt8) ==
              DType::kInt8);
static_assert(InferScanShape(kInput, 3).status().code() ==
              StatusCode::kInvalidArgument);

static_assert(DTypeOf<const bool>() == DType::kBool);
static_assert(DTypeOf<int16_t>() == DType::kInt16);
static_assert(DTypeOf<uint64_t>() == DType::kUInt64);
static_assert(DTypeOf<double>() == DType::kFloat64);
static_assert(SizeOf(DType::kComplex128) == 16 && SizeOf(OpaqueDType(3)) == 3);
static_assert(SizeOf(OpaqueDType(0)) == 0 && SizeOf(OpaqueDType(17)) == 0);
static_assert(DTypeName(DType::kBFloat16) == "bfloat16");
static_assert(TensorSpec(DType::kInt8, kInput).strides() == Shape{84, 4, 1});

std::string ErrorOf(const Result<Shape>& result) {
  return std::string(result.status().message());
}

TEST(InferenceTest, RefusesAnAxisOutOfRange) {
  EXPECT_EQ(
      ErrorOf(InferScanShape(kInput, -4)),
      "CumSum: axis is -4, but must be in [-3, 2] for input shape [8, 21, 4]");
  EXPECT_EQ(
      ErrorOf(InferArgShape(kInput, INT64_MIN, KeepDims::kNo, ArgKind::kMin)),
      "ArgMin: axis is -9223372036854775808, but must be in [-3, 2] for input "
      "shape [8, 21, 4]");
  EXPECT_EQ(ErrorOf(InferReduceShape(kInput, {0, int64_t{1} << 32})),
            "ReduceSum: axes[1] is 4294967296, but must be in [-3, 2] for "
            "input shape [8, 21, 4]");
  EXPECT_EQ(
      ErrorOf(InferReduceShape(Shape{}, {0}, KeepDims::kNo, ReduceKind::kMax)),
      "ReduceMax: axes[0] is 0, but input shape [] has no axes");
}

TEST(InferenceTest, RefusesARepeatedAxis) {
  EXPECT_EQ(ErrorOf(InferReduceShape(Shape{2, 2}, {1, -1})),
            "ReduceSum: axes[1] is -1, which repeats axis 1, but each must "
            "appear once in [1, -1]");
}

TEST(InferenceTest, RefusesABadPermutation) {
  EXPECT_EQ(ErrorOf(InferTransposeShape(Shape{2, 5, 3}, {1, 1, 2})),
            "Transpose: perm[1] is 1, which repeats axis 1, but each must "
            "appear once in [1, 1, 2]");
  EXPECT_EQ(ErrorOf(InferTransposeShape(Shape{2, 5, 3}, {1, 0})),
            "Transpose: perm has 2 entries, but must have 3 for input shape "
            "[2, 5, 3]; it is [1, 0]");
}

TEST(InferenceTest, RefusesAnArgReductionOfNothing) {
  EXPECT_EQ(ErrorOf(InferArgShape(Shape{3, 0}, kFlatten)),
            "ArgMax: axis 1 has extent 0, but must have at least one element "
            "in input shape [3, 0]");
}

TEST(InferenceTest, RefusesAnImpossibleShape) {
  EXPECT_TRUE(InferScanShape(Shape(std::vector<int64_t>(32, 1)), 31).ok());
  EXPECT_EQ(ErrorOf(InferScanShape(Shape(std::vector<int64_t>(33, 1)), 0)),
            "CumSum: input rank is 33, but must be at most 32");
  EXPECT_EQ(ErrorOf(InferScanShape(Shape{2, -1}, 0)),
            "CumSum: input has the extent -1, but extents must be at least 0; "
            "its shape is [2, -1]");
  EXPECT_EQ(
      ErrorOf(InferScanShape(Shape{0, int64_t{1} << 32, int64_t{1} << 31}, 0)),
      "CumSum: input element count overflows, but must be below 2^63; its "
      "shape is [0, 4294967296, 2147483648]");
}

TEST(InferenceTest, TakesAxesFromContainers) {
  EXPECT_TRUE(*InferReduceShape(kInput, std::vector<int64_t>{1}) ==
              (Shape{8, 4}));
  EXPECT_TRUE(*InferTransposeShape(kInput, std::array<int64_t, 3>{1, 0, 2}) ==
              (Shape{21, 8, 4}));
}

TEST(StatusTest, SuccessHasNoMessage) {
  constexpr Status kOk;
  EXPECT_TRUE(kOk.ok());
  EXPECT_EQ(kOk.code(), StatusCode::kOk);
  EXPECT_EQ(kOk.message(), "");
  EXPECT_EQ(*kOk.message().data(), '\0');
}

TEST(StatusTest, ALongMessageIsCutAndStillTerminated) {
  const Status status =
      InferTransposeShape(kInput, std::vector<int64_t>(999, 7)).status();
  const std::string text(status.message());
  EXPECT_EQ(text.size(), 250U);
  EXPECT_EQ(text.substr(247), "...");
  EXPECT_EQ(status.message().data()[250], '\0');
}

TEST(StatusTest, TheValueOfAnErrorIsEmpty) {
  const Result<Shape> result = InferScanShape(kInput, 3);
  EXPECT_FALSE(result.ok());
  EXPECT_EQ(result->rank(), 0);
}

TEST(StatusTest, ConvertsToAbseil) {
  const Result<Shape> error = InferScanShape(kInput, 3);
  EXPECT_EQ(ToAbsl(error).status(), absl::InvalidArgumentError(ErrorOf(error)));
  EXPECT_TRUE(*ToAbsl(InferScanShape(kInput, 0)) == kInput);
  EXPECT_EQ(ToAbsl(Status()), absl::OkStatus());
  EXPECT_TRUE(absl::IsResourceExhausted(
      ToAbsl(Status(StatusCode::kResourceExhausted, {}))));
  EXPECT_TRUE(absl::IsFailedPrecondition(
      ToAbsl(Status(StatusCode::kFailedPrecondition, {}))));
}

}  // namespace
}  // namespace axial

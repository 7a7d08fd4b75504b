#include "axial/ops/shape/symbolic.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/flatten.h"
#include "axial/ops/shape/reshape.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/squeeze.h"
#include "axial/ops/shape/transpose.h"
#include "axial/ops/shape/unsqueeze.h"

namespace axial {
namespace {

using S = SymbolicShape;

std::string Show(const Result<S>& shape) {
  return std::string(shape.ok() ? internal::Concat(*shape).view()
                                : shape.status().message());
}

TEST(SymbolicDimTest, TextRoundTrips) {
  EXPECT_EQ(SymbolicDim("T*12*B*2").ToString(), "24*B*T");
  EXPECT_EQ(SymbolicDim("B") * "T" * 24, "24*B*T");
  EXPECT_EQ(SymbolicDim("7").number(), 7);
  EXPECT_EQ(SymbolicDim("0*N"), 0);
}

TEST(SymbolicDimTest, OtherTextIsOneName) {
  EXPECT_EQ(SymbolicDim("past + 2*T").ToString(), "past + 2*T");
  EXPECT_EQ((SymbolicDim("past + 2*T") * 3).ToString(), "3*(past + 2*T)");
  EXPECT_EQ(SymbolicDim("99999999999999999999").number(), std::nullopt);
  EXPECT_EQ(SymbolicDim("N*").ToString(), "N*");
}

TEST(SymbolicDimTest, Unknowns) {
  for (const char* text : {"", "?", "-1", "3*?*N"}) {
    EXPECT_TRUE(SymbolicDim(text).is_unknown()) << text;
  }
  EXPECT_FALSE(SymbolicDim("N").is_unknown());
  EXPECT_EQ(SymbolicDim::Unknown() * 0, 0);
  EXPECT_TRUE((SymbolicDim("N") * INT64_MAX * 2).is_unknown());
}

TEST(SymbolicShapeTest, NamesSurvive) {
  EXPECT_EQ(Show(InferTransposeShape(S{"N", 3}, {1, 0})), "[3, N]");
  EXPECT_EQ(Show(InferUnsqueezeShape(S{"N"}, {0, -1})), "[1, N, 1]");
  EXPECT_EQ(Show(InferReduceShape(S{"N", "?", 4}, {1})), "[N, 4]");
  EXPECT_EQ(Show(InferArgShape(S{"N", "C"}, 1, KeepDims::kYes)), "[N, 1]");
  EXPECT_EQ(Show(InferScanShape(S{"N", 3}, kFlatten)), "[3*N]");
  EXPECT_EQ(Show(InferFlattenShape(S{"N", 2, "W"})), "[N, 2*W]");
}

TEST(SymbolicShapeTest, ReshapeCancelsNames) {
  const S heads = {"B", "T", 12, 64};
  EXPECT_EQ(Show(InferReshapeShape(heads, {0, 0, -1}, ReshapeZero::kCopy)),
            "[B, T, 768]");
  EXPECT_EQ(Show(InferReshapeShape(heads, {-1, 768})), "[B*T, 768]");
  EXPECT_EQ(Show(InferReshapeShape(S{"B*T", 768}, {"B", -1, 12, 64})),
            "[B, T, 12, 64]");
  EXPECT_EQ(Show(InferReshapeShape(S{"B", "T", 768}, heads)), "[B, T, 12, 64]");
}

TEST(SymbolicShapeTest, ReshapeNeverGuesses) {
  EXPECT_EQ(Show(InferReshapeShape(S{"N", 3}, {-1, 2})), "[?, 2]");
  EXPECT_EQ(Show(InferReshapeShape(S{"N", 3}, {"M", -1})), "[M, ?]");
  EXPECT_EQ(Show(InferReshapeShape(S{"?", 3}, {"?", -1})), "[?, ?]");
  EXPECT_EQ(Show(InferReshapeShape(S{"?", 3}, {0, -1}, ReshapeZero::kCopy)),
            "[?, 3]");
}

TEST(SymbolicShapeTest, RefusesWhatNoValueWouldAllow) {
  EXPECT_EQ(Show(InferReshapeShape(S{"N", 3}, {4})),
            "Reshape: shape is [4], which has 4 elements, but must have the "
            "3*N of input shape [N, 3]");
  EXPECT_FALSE(InferReshapeShape(S{"N", 3}, {"N", 2, -1}).ok());
  EXPECT_FALSE(InferSqueezeShape(S{"2*N"}, {0}).ok());
}

TEST(SymbolicShapeTest, SqueezeDoesNotGuessAboutASymbol) {
  EXPECT_EQ(Show(InferSqueezeShape(S{"N", 1, 5}, {1})), "[N, 5]");
  EXPECT_EQ(InferSqueezeShape(S{"N", 1, 5}).status().code(),
            StatusCode::kFailedPrecondition);
  EXPECT_EQ(Show(InferSqueezeShape(S{"2*N", 1, 5})), "[2*N, 5]");
}

}  // namespace
}  // namespace axial

// The inference rules of the indexing ops.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "axial/ops/shape/concat.h"
#include "axial/ops/shape/depth_to_space.h"
#include "axial/ops/shape/expand.h"
#include "axial/ops/shape/gather.h"
#include "axial/ops/shape/pad.h"
#include "axial/ops/shape/slice.h"
#include "axial/ops/shape/split.h"
#include "axial/ops/shape/symbolic.h"
#include "axial/ops/shape/tile.h"

namespace axial {
namespace {

using S = SymbolicShape;
constexpr int64_t kMax = INT64_MAX;
constexpr int64_t kMin = INT64_MIN;

template <typename Dim>
std::string Show(const Result<BasicShape<Dim>>& shape) {
  return std::string(shape.ok() ? internal::Concat(*shape).view()
                                : shape.status().message());
}

// A constant expression may not overflow, so these show that nothing does.
static_assert(*InferGatherShape(Shape{9, 4}, Shape{2, 3}) == Shape{2, 3, 4});
static_assert(*InferGatherShape(Shape{9, 4}, Shape{}, -1) == Shape{9});
static_assert(*InferGatherShape(Shape{2, 5, 9}, Shape{2, 3}, 2, -1) ==
              Shape{2, 5, 3});
static_assert(*InferGatherElementsShape(Shape{3, 4}, Shape{7, 2}) ==
              Shape{7, 2});
static_assert(*InferConcatShape({Shape{2, 0}, Shape{2, 1}, Shape{2, 3}}, -1) ==
              Shape{2, 4});
static_assert(*InferSplitShape(Shape{2, 9}, 1, {4, -1, 0}, 1) == Shape{2, 5});
static_assert(*InferEvenSplitShape(Shape{7}, 0, 3, 1) == Shape{3});
static_assert(*InferEvenSplitShape(Shape{7}, 0, 3, 2) == Shape{1});
static_assert(*InferEvenSplitShape(Shape{6}, 0, 4, 3) == Shape{0});
static_assert(*InferSliceShape(Shape{6}, {4}, {1}, {0}, {-1}) == Shape{3});
static_assert(*InferSliceShape(Shape{6}, {-1}, {kMin}, {0}, {-2}) == Shape{3});
static_assert(*InferSliceShape(Shape{6}, {-1}, {kMax}, {0}, {-1}) == Shape{0});
static_assert(*InferSliceShape(Shape{6}, {-9}, {-20}, {0}, {-1}) == Shape{1});
static_assert(*InferSliceShape(Shape{kMax}, {kMax}, {kMin}, {0}, {kMin}) ==
              Shape{1});
static_assert(*InferSliceShape(Shape{kMax}, {kMax}, {kMin}, {0}, {-1}) ==
              Shape{kMax});
static_assert(*InferSliceShape(Shape{6, 2}, {kMin}, {kMax}, kAllAxes, {kMax}) ==
              Shape{1, 2});
static_assert(*InferExpandShape(Shape{3}, {1, 1, 3}) == Shape{1, 1, 3});
static_assert(*InferExpandShape(Shape{2, 1}, {3}) == Shape{2, 3});
static_assert(*InferExpandShape(Shape{0, 1}, {1, 0}) == Shape{0, 0});
static_assert(*InferPadShape(Shape{4}, {-1}, {2}, PadMode::kWrap) == Shape{5});
static_assert(*InferPadShape(Shape{4}, {kMax}, {kMin}) == Shape{3});
static_assert(*InferTileShape(Shape{2, 3}, {4, 0}) == Shape{8, 0});
static_assert(*InferDepthToSpaceShape(Shape{1, 18, 1, 2}, 3) ==
              Shape{1, 2, 3, 6});
static_assert(*InferSpaceToDepthShape(Shape{1, 4, 6, 3}, 2, Channels::kLast) ==
              Shape{1, 2, 3, 12});

TEST(IndexingShapeTest, GatherErrors) {
  EXPECT_EQ(Show(InferGatherShape(Shape{}, Shape{2})),
            "Gather: axis is 0, but input shape [] has no axes");
  EXPECT_EQ(Show(InferGatherShape(Shape{2, 9}, Shape{2, 3}, 1, 2)),
            "Gather: batch_dims is 2, but must name 0 to 1 axes for axis 1, "
            "input shape [2, 9] and indices shape [2, 3]");
  EXPECT_EQ(Show(InferGatherShape(Shape{2, 9}, Shape{3}, 1, 1)),
            "Gather: indices shape is [3], but must start with the 1 batch "
            "extent(s) of input shape [2, 9]");
  const Shape ones(std::vector<int64_t>(20, 1));
  EXPECT_EQ(Show(InferGatherShape(ones, ones)),
            "Gather: output rank is 39, but must be at most 32");
  EXPECT_EQ(Show(InferGatherElementsShape(Shape{2, 9}, Shape{3})),
            "GatherElements: indices shape is [3], but must have the rank of "
            "input shape [2, 9]");
  EXPECT_EQ(Show(InferGatherElementsShape(Shape{2, 9}, Shape{3, 1}, 1)),
            "GatherElements: indices shape is [3, 1], but its extent on axis 0 "
            "must be at most that of input shape [2, 9]");
}

TEST(IndexingShapeTest, ConcatAndSplitErrors) {
  EXPECT_EQ(Show(InferConcatShape(std::vector<Shape>())),
            "Concat: inputs has 0 entries, but must have at least 1");
  EXPECT_EQ(Show(InferConcatShape({Shape{2, 3}, Shape{0}})),
            "Concat: inputs[1] shape is [0], but must have rank 2 like those "
            "before it");
  EXPECT_EQ(Show(InferConcatShape({Shape{2, 3}, Shape{0, 4}})),
            "Concat: inputs[1] shape is [0, 4], but must have the extent 3 on "
            "axis 1 like those before it");
  EXPECT_EQ(
      Show(InferConcatShape({Shape{kMax}, Shape{1}})),
      "Concat: output extent on axis 0 overflows, but must be below 2^63");
  EXPECT_EQ(Show(InferSplitShape(Shape{7}, 0, {3, 3}, 0)),
            "Split: sizes add up to 6, but must add up to the 7 on axis 0 of "
            "input shape [7]");
  EXPECT_EQ(Show(InferSplitShape(Shape{7}, 0, {-1, -1}, 0)),
            "Split: sizes[1] is -1, but must be at least 0, or the only -1");
  EXPECT_FALSE(InferSplitShape(Shape{7}, 0, {8, -1}, 0).ok());
  EXPECT_FALSE(InferSplitShape(Shape{7}, 0, {kMax, kMax, 9}, 0).ok());
  EXPECT_EQ(Show(InferSplitShape(Shape{7}, 0, {7}, 1)),
            "Split: part is 1, but must be in [0, 0]");
  EXPECT_EQ(Show(InferEvenSplitShape(Shape{7}, 0, 5, 0)),
            "Split: the number of parts is 5, but 4 parts of 2 must fit in the "
            "7 on axis 0 of input shape [7]");
}

TEST(IndexingShapeTest, SliceAndExpandErrors) {
  EXPECT_EQ(Show(InferSliceShape(Shape{6}, {0}, {1}, {0}, {0})),
            "Slice: steps[0] is 0, but must be positive or negative");
  EXPECT_EQ(Show(InferSliceShape(Shape{6}, {0}, {1, 2})),
            "Slice: ends has 2 entries, but must have 1 like starts");
  EXPECT_EQ(Show(InferSliceShape(Shape{6}, {0, 0}, {1, 2})),
            "Slice: starts has 2 entries, but must have at most 1 for input "
            "shape [6]");
  EXPECT_FALSE(InferSliceShape(Shape{6, 6}, {0, 0}, {1, 2}, {1, -1}).ok());
  EXPECT_EQ(Show(InferExpandShape(Shape{2, 3}, {5, 4, 3})),
            "Expand: shape[1] is 4, but must be 1 or 2 for input shape [2, 3]");
  EXPECT_EQ(Show(InferExpandShape(Shape{1}, {-1})),
            "Expand: shape[0] is -1, but must be at least 0");
  EXPECT_FALSE(InferExpandShape(Shape{kMax, 1}, {2}).ok());
}

TEST(IndexingShapeTest, PadTileAndBlockErrors) {
  EXPECT_EQ(Show(InferPadShape(Shape{4}, {-3}, {-2})),
            "Pad: the pads of axis 0 are (-3, -2), but must not remove more "
            "than that axis of input shape [4]");
  EXPECT_EQ(Show(InferPadShape(Shape{4}, {-4}, {2}, PadMode::kEdge)),
            "Pad: the pads of axis 0 are (-4, 2), but must in this mode have "
            "an element to repeat on that axis of input shape [4]");
  EXPECT_EQ(Show(InferPadShape(Shape{4}, {kMax}, {0})),
            "Pad: output extent on axis 0 overflows, but must be below 2^63");
  EXPECT_FALSE(InferPadShape(Shape{4}, {kMin}, {kMin}).ok());
  EXPECT_EQ(Show(InferTileShape(Shape{4}, {1, 2})),
            "Tile: repeats has 2 entries, but must have 1 for input shape [4]; "
            "it is [1, 2]");
  EXPECT_FALSE(InferTileShape(Shape{4}, {kMax}).ok());
  EXPECT_EQ(Show(InferDepthToSpaceShape(Shape{1, 6, 1, 1}, 2)),
            "DepthToSpace: block is 2, but its square must divide the 6 on "
            "axis 1 of input shape [1, 6, 1, 1]");
  EXPECT_EQ(Show(InferSpaceToDepthShape(Shape{1, 6, 1, 1}, 0)),
            "SpaceToDepth: block is 0, but must be in [1, 2147483647]");
}

TEST(IndexingShapeTest, NamesSurvive) {
  EXPECT_EQ(Show(InferGatherShape(S{"V", 384}, S{"B", "T"})), "[B, T, 384]");
  EXPECT_EQ(Show(InferGatherShape(S{"?", 9}, S{"B", 2}, 1, 1)), "[B, 2]");
  EXPECT_EQ(Show(InferGatherElementsShape(S{"B", 9}, S{4, "K"}, 1)), "[4, K]");
  EXPECT_EQ(Show(InferConcatShape({S{"N", "?"}, S{"2*N", "C"}, S{0, "?"}})),
            "[3*N, C]");
  EXPECT_EQ(Show(InferSplitShape(S{"3*N"}, 0, {"N", -1}, 1)), "[2*N]");
  EXPECT_EQ(Show(InferEvenSplitShape(S{"6*N"}, 0, 3, 2)), "[2*N]");
  EXPECT_EQ(Show(InferSliceShape(S{"N", "2*M"}, {0, -1}, {kMax, kMin}, kAllAxes,
                                 {1, -2})),
            "[N, M]");
  EXPECT_EQ(Show(InferExpandShape(S{"N", 1, "M"}, {"N", "T", 5})), "[N, T, 5]");
  EXPECT_EQ(Show(InferPadShape(S{"N", 3}, {1, 1}, {-1, 2})), "[N, 6]");
  EXPECT_EQ(Show(InferTileShape(S{"N", 3}, {2, "R"})), "[2*N, 3*R]");
  EXPECT_EQ(Show(InferDepthToSpaceShape(S{"N", "4*C", "H", 3}, 2)),
            "[N, C, 2*H, 6]");
}

TEST(IndexingShapeTest, WhatAProductCannotSayIsUnknown) {
  EXPECT_EQ(Show(InferConcatShape({S{"N"}, S{1}})), "[?]");
  EXPECT_EQ(Show(InferSplitShape(S{"?"}, 0, {"?", -1}, 1)), "[?]");
  EXPECT_EQ(Show(InferEvenSplitShape(S{"N"}, 0, 2, 0)), "[?]");
  EXPECT_EQ(Show(InferSliceShape(S{"N", 512}, {0, 0}, {5, "T"})), "[?, ?]");
  EXPECT_EQ(Show(InferExpandShape(S{"N"}, {"M"})), "[?]");
  EXPECT_EQ(Show(InferPadShape(S{"N"}, {1}, {1})), "[?]");
  EXPECT_EQ(Show(InferSpaceToDepthShape(S{1, 1, "H", 2}, 2)), "[1, 4, ?, 1]");
}

}  // namespace
}  // namespace axial

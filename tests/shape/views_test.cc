#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "axial/ops/flatten.h"
#include "axial/ops/reshape.h"
#include "axial/ops/squeeze.h"
#include "axial/ops/unsqueeze.h"
#include "gtest/gtest.h"

namespace axial {
namespace {

static_assert(*InferUnsqueezeShape(Shape{3, 4}, {2, 0}) == Shape{1, 3, 1, 4});
static_assert(*InferSqueezeShape(Shape{1, 3, 1}) == Shape{3});
static_assert(*InferSqueezeShape(Shape{1, 3, 1}, {}) == Shape{1, 3, 1});
static_assert(*InferFlattenShape(Shape{2, 3}, 2) == Shape{6, 1});
static_assert(*InferReshapeShape(Shape{2, 3, 4}, {0, -1}, ReshapeZero::kCopy) ==
              Shape{2, 12});

constexpr float kData[24] = {};
constexpr int64_t kHuge = std::numeric_limits<int64_t>::max();

// Each element's offset, in row-major order.
std::vector<int64_t> Offsets(const TensorSpec& spec) {
  std::vector<int64_t> offsets = {0};
  for (int axis = 0; axis < spec.rank(); ++axis) {
    std::vector<int64_t> longer;
    for (const int64_t offset : offsets) {
      for (int64_t i = 0; i < spec.shape()[axis]; ++i)
        longer.push_back(offset + i * spec.strides()[axis]);
    }
    offsets = longer;
  }
  return offsets;
}

// The only strides that could visit `offsets`: each axis's first step.
Shape FirstSteps(const std::vector<int64_t>& offsets, const Shape& shape) {
  Shape strides = TensorSpec(DType::kFloat32, shape).strides();
  for (int axis = 0; axis < shape.rank(); ++axis) {
    strides[axis] = shape[axis] == 1 ? 0 : offsets[strides[axis]];
  }
  return strides;
}

Shape RandomFactors(int64_t count, std::mt19937& random) {
  Shape shape;
  while (count > 1) {
    const int64_t extent = 1 + static_cast<int64_t>(random() % 6);
    if (count % extent != 0 || (extent == 1 && shape.rank() > 4)) continue;
    shape.push_back(extent);
    count /= extent;
  }
  return shape;
}

TEST(ViewsTest, UnsqueezeKeepsADenseTensorDense) {
  const auto view = Unsqueeze(TensorView(kData, {3, 4}), {-1, 0, 2});
  EXPECT_EQ(view->shape(), (Shape{1, 3, 1, 4, 1}));
  EXPECT_EQ(view->strides(), (Shape{12, 4, 4, 1, 1}));
  EXPECT_EQ(view->data(), kData);
}

TEST(ViewsTest, SqueezeKeepsTheOtherStrides) {
  const auto view = Squeeze(TensorView(kData, {1, 3, 1, 2}, {kHuge, 8, 5, 0}));
  EXPECT_EQ(view->shape(), (Shape{3, 2}));
  EXPECT_EQ(view->strides(), (Shape{8, 0}));
}

TEST(ViewsTest, ReshapeGivesAViewExactlyWhenOneExists) {
  constexpr int kSeed = 1;
  std::mt19937 random(kSeed);
  for (int trial = 0; trial < 3000; ++trial) {
    const Shape from = RandomFactors(24, random);
    const Shape to = RandomFactors(24, random);
    Shape strides = from;
    int64_t stride = 1;
    for (int axis = from.rank() - 1; axis >= 0; --axis) {
      if (random() % 3 == 0) stride *= static_cast<int64_t>(random() % 5) - 2;
      strides[axis] = stride;
      stride *= from[axis];
    }
    const TensorView input(kData, from, strides);
    const std::vector<int64_t> offsets = Offsets(input);
    const TensorSpec candidate(DType::kFloat32, to, FirstSteps(offsets, to));
    const auto view = Reshape(input, to);
    ASSERT_EQ(view.ok(), Offsets(candidate) == offsets)
        << "seed " << kSeed << ", trial " << trial;
    if (view.ok()) {
      ASSERT_EQ(Offsets(*view), offsets) << "trial " << trial;
    }
  }
}

TEST(ViewsTest, EmptyTensorsReshapeWhateverTheirStrides) {
  EXPECT_EQ(
      Reshape(TensorView(kData, {7, 0}, {kHuge, -kHuge}), {-1, 5})->shape(),
      (Shape{0, 5}));
}

TEST(ViewsTest, ErrorsNameTheArgument) {
  const TensorView input(kData, {2, 3, 4});
  EXPECT_EQ(Squeeze(input, {1}).status().message(),
            "Squeeze: axes[0] is 1, whose extent is 3, but must name an axis "
            "of extent 1");
  EXPECT_EQ(Unsqueeze(input, {4}).status().message(),
            "Unsqueeze: axes[0] is 4, but must be in [-4, 3] for input shape "
            "[2, 3, 4]");
  EXPECT_EQ(
      Flatten(input, -4).status().message(),
      "Flatten: axis is -4, but must be in [-3, 3] for input shape [2, 3, 4]");
  EXPECT_EQ(Reshape(input, {-1, -1}).status().message(),
            "Reshape: shape[1] is -1, but must be at least 0, or the only -1 "
            "in [-1, -1]");
  EXPECT_EQ(Flatten(TensorView(kData, {2, 3}, {1, 2}), 0).status().code(),
            StatusCode::kFailedPrecondition);
}

TEST(ViewsTest, ExtremeArgumentsAreRefused) {
  const TensorView input(kData, {2, 3, 4});
  const std::vector<int64_t> ones(33, 1);
  EXPECT_FALSE(Reshape(input, {kHuge, kHuge, -1}).ok());
  EXPECT_FALSE(Reshape(input, {-kHuge - 1}).ok());
  EXPECT_FALSE(Reshape(TensorView(kData, {1}), ones).ok());
  EXPECT_FALSE(Reshape(TensorView(kData, {7, 0}), {-1, 0}).ok());
  EXPECT_FALSE(Reshape(TensorView(kData, {4, 2}, {kHuge, 1}), {8}).ok());
  EXPECT_FALSE(Squeeze(TensorView(kData, ones)).ok());
  EXPECT_FALSE(Unsqueeze(input, ones).ok());
  EXPECT_FALSE(Unsqueeze(input, {-kHuge - 1}).ok());
  EXPECT_FALSE(Flatten(input, kHuge).ok());
}

}  // namespace
}  // namespace axial

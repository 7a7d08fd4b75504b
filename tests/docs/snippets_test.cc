// Runs the C and C++ blocks of the README and the manual. Each test supplies
// the variables that its block takes for granted, and checks what it leaves.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdio>
#include <iostream>
#include <vector>

#include "axial/axial.h"
#include "axial/c_api.h"
#include "axial/ops/dialects/execution_registry.h"
#include "axial/ops/graph/infer.h"
#include "axial/runtime/pool/thread_pool.h"

#define SNIPPET HEADERS
#include "axial/tests/docs/snippets.inc"

namespace {

constexpr int64_t kTokens = 32000;
constexpr int64_t kBest = 7;

class SnippetsTest : public testing::Test {
 protected:
  // Room for any block's tensor.
  float* Floats(float value = 1) {
    return buffers_.emplace_back(32 * kTokens, value).data();
  }

  // Eight rows, in each of which kBest has nearly all the mass.
  float* Logits() {
    float* const logits = Floats(0);
    for (int row = 0; row < 8; ++row) logits[row * kTokens + kBest] = 50;
    return logits;
  }

  static DLTensor Dl(void* data, DLDataType dtype, int rank, int64_t* shape) {
    return {data, {kDLCPU, 0}, rank, dtype, shape, nullptr, 0};
  }

 private:
  std::vector<std::vector<float>> buffers_;
};

TEST_F(SnippetsTest, Readme) {
#define SNIPPET README_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok());
  EXPECT_EQ(std::vector(y, y + 6), (std::vector<float>{3, 4, 8, 1, 6, 15}));
}

TEST_F(SnippetsTest, ViewsAndCalls) {
  float *pixels = Floats(), *means = Floats(0), *planes = Floats(0);
  float *floats = Floats(), *logits = Logits();
  const void* const bits = Floats(0);
  int64_t tokens[8];
  const axial::TensorView input(pixels, {4});
  const axial::MutableTensorView output(Floats(), {4});
#define SNIPPET CPP_1
#include "axial/tests/docs/snippets.inc"
#define SNIPPET CPP_2
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok() && batch.ok());
  EXPECT_EQ(red.shape(), (axial::Shape{480, 640}));
  EXPECT_EQ(means[2] + planes[5] + floats[0], 2);
  EXPECT_EQ(tokens[7], kBest);
}

TEST_F(SnippetsTest, APlan) {
  float *x = Floats(), *y = Floats();
  alignas(64) static char scratch[4 << 18];
#define SNIPPET CPP_3
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok());
  EXPECT_EQ(y[32 * kTokens - 1], kTokens);
}

TEST_F(SnippetsTest, TheCApi) {
#define SNIPPET C_API_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_EQ(sums[5], 6);
}

TEST_F(SnippetsTest, ADialect) {
  float* const sums = Floats();
  const void* const input = Floats();
  void* const output = sums;
  const axial::Context context;
#define SNIPPET DIALECTS_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok()) << status;
  EXPECT_EQ(sums[63], 63);
}

TEST_F(SnippetsTest, Concat) {
  constexpr axial::DType kType = axial::DType::kFloat32;
  const axial::TensorSpec boxes_spec(kType, {9, 4}),
      scores_spec(kType, {9, 80});
  const axial::TensorSpec output_spec(kType, {9, 84});
  float *boxes = Floats(1), *scores = Floats(2), *output = Floats(0);
#define SNIPPET INDEXING_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok());
  EXPECT_EQ(output[3] + output[4], 3);
}

TEST_F(SnippetsTest, Inference) {
#define SNIPPET INFERENCE_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_EQ(kRows, (axial::Shape{168, 4}));
  EXPECT_EQ(rows->rank(), 2);
}

TEST_F(SnippetsTest, AModel) {
#define SNIPPET MODELS_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_NE(result.main.Find("y"), nullptr);
}

TEST_F(SnippetsTest, Softmax) {
  static const bool kept[128 * 128] = {true, true};
  float *scores = Floats(), *weights = Floats(0);
#define SNIPPET NORMALIZATION_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok());
  EXPECT_EQ(weights[1], 0.5);
}

TEST_F(SnippetsTest, ANorm) {
  float *x_data = Floats(), *gamma_data = Floats(), *stream_data = Floats();
  float* y_data = Floats(0);
  const axial::TensorView x(x_data, {4, 16}), gamma(gamma_data, {16});
  const axial::TensorView stream(stream_data, {4, 16});
  const axial::MutableTensorView y(y_data, {4, 16});
  const axial::MutableTensorView updated_stream(stream_data, {4, 16});
  const axial::Context context;
#define SNIPPET NORMALIZATION_2
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok()) << status.message();
  EXPECT_EQ(stream_data[63], 2);
  EXPECT_NEAR(y_data[63], 1, 1e-4);
}

TEST_F(SnippetsTest, TopK) {
  float *logits = Logits(), *values = Floats();
  int64_t indices[8 * 40];
  int32_t indices32[8 * 40];
  const axial::Context context;
#define SNIPPET SELECTION_1
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok()) << status.message();
  EXPECT_EQ(indices[40], kBest);
  EXPECT_EQ(indices32[41], 1);
}

TEST_F(SnippetsTest, TopKInC) {
  int64_t shape[] = {8, kTokens}, places[8 * 40];
  const DLTensor x = Dl(Logits(), {kDLFloat, 32, 1}, 2, shape);
  float* const best = Floats();
  axial_error error;
#define SNIPPET SELECTION_2
#include "axial/tests/docs/snippets.inc"
  EXPECT_EQ(places[40], kBest);
}

TEST_F(SnippetsTest, Sample) {
  float *logits = Logits(), *uniform = Floats(0.5), *temperatures = Floats();
  int64_t tokens[8];
  alignas(64) static char scratch[256 << 10];
  const axial::Context context = {nullptr, scratch, sizeof(scratch)};
#define SNIPPET SELECTION_3
#include "axial/tests/docs/snippets.inc"
  EXPECT_TRUE(status.ok()) << status.message();
  EXPECT_EQ(tokens[7], kBest);
}

TEST_F(SnippetsTest, SampleInC) {
  constexpr DLDataType kFloat = {kDLFloat, 32, 1};
  int64_t shape[] = {8, kTokens}, drawn[8] = {};
  const DLTensor logits = Dl(Logits(), kFloat, 2, shape);
  const DLTensor uniform = Dl(Floats(0.5), kFloat, 1, shape);
  const DLTensor temperatures = Dl(Floats(), kFloat, 1, shape);
  const DLTensor tokens = Dl(drawn, {kDLInt, 64, 1}, 1, shape);
  axial_error error;
#define SNIPPET SELECTION_4
#include "axial/tests/docs/snippets.inc"
  EXPECT_EQ(drawn[7], kBest);
}

}  // namespace

#define SNIPPET UNUSED
#include "axial/tests/docs/snippets.inc"

// What the C API adds to the indexing ops: its arguments, lists and stored
// plans.
#include <gtest/gtest.h>

#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "axial/c_api.h"

namespace {

using Ints = std::vector<int64_t>;

Ints ShapeOf(const axial_tensor& t) {
  return {t.dl.shape, t.dl.shape + t.dl.ndim};
}

class CIndexingTest : public testing::Test {
 protected:
  // An int64 tensor that lives as long as the test.
  DLTensor* Tensor(Ints shape, Ints values) {
    Ints& extents = kept_.emplace_back(std::move(shape));
    return &tensors_.emplace_back(
        DLTensor{kept_.emplace_back(std::move(values)).data(),
                 {kDLCPU, 0},
                 static_cast<int32_t>(extents.size()),
                 {kDLInt, 64, 1},
                 extents.data(),
                 nullptr,
                 0});
  }
  // Gives `y_`, which inference has set, some memory.
  const DLTensor* Output(axial_status inferred) {
    EXPECT_EQ(inferred, AXIAL_OK) << error_.message;
    size_t count = 1;
    for (const int64_t extent : ShapeOf(y_)) count *= extent;
    values_.assign(count, -1);
    y_.dl.data = values_.data();
    return &y_.dl;
  }
  // Takes the output of a call, and leaves -1s.
  Ints Take(axial_status status) {
    EXPECT_EQ(status, AXIAL_OK) << error_.message;
    Ints values = values_;
    values_.assign(values.size(), -1);
    return values;
  }
  Ints Run(axial_status planned, const std::vector<const void*>& inputs) {
    EXPECT_EQ(planned, AXIAL_OK) << error_.message;
    return Take(axial_run_with(plan(), inputs.data(), inputs.size(),
                               &y_.dl.data, 1, nullptr, &error_));
  }
  std::string Refusal(axial_status status) {
    EXPECT_EQ(status, AXIAL_INVALID_ARGUMENT);
    EXPECT_EQ(values_, Ints(values_.size(), -1));
    return std::exchange(error_, {}).message;
  }
  axial_plan* plan() { return reinterpret_cast<axial_plan*>(plan_.data()); }

  std::deque<Ints> kept_;
  std::deque<DLTensor> tensors_;
  const size_t size_ = axial_plan_size();
  Ints plan_ = Ints(size_ / 8 + 1);
  Ints storage_ = Ints(axial_plan_storage_size(2) / 8);
  DLTensor* x_ = Tensor({2, 3}, {0, 1, 2, 3, 4, 5});
  axial_tensor y_ = {*x_, {}, {}};
  Ints values_;
  axial_error error_ = {};
};

TEST_F(CIndexingTest, Gather) {
  const DLTensor* at = Tensor({2, 1}, {-1, 1});
  const DLTensor* y = Output(axial_infer_gather(x_, at, 1, 1, &y_, &error_));
  EXPECT_EQ(Take(axial_gather(x_, at, 1, 1, y, nullptr, &error_)),
            (Ints{2, 4}));
  EXPECT_EQ(Run(axial_plan_gather(x_, at, 1, 1, y, plan(), size_, &error_),
                {x_->data, at->data}),
            (Ints{2, 4}));
  EXPECT_EQ(Refusal(axial_gather(x_, Tensor({2, 1}, {0, 3}), 1, 1, y, nullptr,
                                 &error_)),
            "Gather: indices[1, 0] is 3, but must be in [-3, 2]");
  EXPECT_EQ(Refusal(axial_gather(x_, nullptr, 1, 1, y, nullptr, &error_)),
            "Gather: indices is null, but must be a DLTensor");
}

TEST_F(CIndexingTest, GatherElements) {
  const DLTensor* at = Tensor({1, 3}, {1, 0, -1});
  const DLTensor* y =
      Output(axial_infer_gather_elements(x_, at, 0, &y_, &error_));
  const Ints want = {3, 1, 5};
  EXPECT_EQ(Take(axial_gather_elements(x_, at, 0, y, nullptr, &error_)), want);
  EXPECT_EQ(
      Run(axial_plan_gather_elements(x_, at, 0, y, plan(), size_, &error_),
          {x_->data, at->data}),
      want);
}

TEST_F(CIndexingTest, Concat) {
  DLTensor* const other = Tensor({2, 1}, {8, 9});
  const DLTensor* xs[] = {x_, other};
  const DLTensor* y = Output(axial_infer_concat(xs, 2, -1, &y_, &error_));
  const Ints want = {0, 1, 2, 8, 3, 4, 5, 9};
  EXPECT_EQ(Take(axial_concat(xs, 2, -1, y, nullptr, &error_)), want);
  EXPECT_EQ(Run(axial_plan_concat(xs, 2, -1, y, plan(), size_, storage_.data(),
                                  storage_.size() * 8, &error_),
                {x_->data, other->data}),
            want);
  EXPECT_EQ(Refusal(axial_concat(nullptr, 2, 1, y, nullptr, &error_)),
            "Concat: inputs is null, but must hold 2 entries");
  other->dtype = {kDLInt, 32, 2};
  EXPECT_EQ(Refusal(axial_concat(xs, 2, 1, y, nullptr, &error_)),
            "Concat: inputs[1] dtype has code, bits and lanes [0, 32, 2], but "
            "must have the first's, [0, 64, 1]");
  xs[1] = nullptr;
  EXPECT_EQ(Refusal(axial_concat(xs, 2, 1, y, nullptr, &error_)),
            "Concat: inputs[1] is null, but must be a DLTensor");
}

TEST_F(CIndexingTest, Split) {
  axial_tensor parts[2];
  const int64_t sizes[] = {1, -1};
  ASSERT_EQ(axial_infer_split(x_, 1, sizes, 2, parts, &error_), AXIAL_OK);
  EXPECT_EQ(ShapeOf(parts[1]), (Ints{2, 2}));
  ASSERT_EQ(axial_infer_split(x_, 1, nullptr, 2, parts, &error_), AXIAL_OK);
  EXPECT_EQ(ShapeOf(parts[1]), (Ints{2, 1}));
  values_.assign(6, -1);
  void* const addresses[] = {parts[0].dl.data = values_.data(),
                             parts[1].dl.data = values_.data() + 4};
  const DLTensor* ys[] = {&parts[0].dl, &parts[1].dl};
  const Ints want = {0, 1, 3, 4, 2, 5};
  EXPECT_EQ(Take(axial_split(x_, 1, ys, 2, nullptr, &error_)), want);
  ASSERT_EQ(axial_plan_split(x_, 1, ys, 2, plan(), size_, storage_.data(),
                             storage_.size() * 8, &error_),
            AXIAL_OK);
  EXPECT_EQ(Take(axial_run_with(plan(), &x_->data, 1, addresses, 2, nullptr,
                                &error_)),
            want);
  EXPECT_EQ(Refusal(axial_split(x_, 1, ys, 0, nullptr, &error_)),
            "Split: outputs has 0 entries, but must have at least 1");
}

TEST_F(CIndexingTest, Pad) {
  const int64_t before[] = {0, 1};
  const int64_t after[] = {-1, 0};
  const int64_t nine = 9;
  const DLTensor* y = Output(
      axial_infer_pad(AXIAL_PAD_CONSTANT, x_, before, after, 2, &y_, &error_));
  EXPECT_EQ(Take(axial_pad(AXIAL_PAD_CONSTANT, x_, before, after, 2, &nine, y,
                           nullptr, &error_)),
            (Ints{9, 0, 1, 2}));
  EXPECT_EQ(Take(axial_pad(AXIAL_PAD_CONSTANT, x_, before, after, 2, nullptr, y,
                           nullptr, &error_)),
            (Ints{0, 0, 1, 2}));
  EXPECT_EQ(Run(axial_plan_pad(AXIAL_PAD_WRAP, x_, before, after, 2, nullptr, y,
                               plan(), size_, &error_),
                {x_->data}),
            (Ints{2, 0, 1, 2}));
  EXPECT_EQ(Refusal(axial_pad(256, x_, before, after, 2, nullptr, y, nullptr,
                              &error_)),
            "Pad: mode is 256, but must be in [0, 4]");
}

TEST_F(CIndexingTest, Tile) {
  const int64_t repeats[] = {1, 2};
  const DLTensor* y = Output(axial_infer_tile(x_, repeats, 2, &y_, &error_));
  const Ints want = {0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5};
  EXPECT_EQ(Take(axial_tile(x_, repeats, 2, y, nullptr, &error_)), want);
  EXPECT_EQ(Run(axial_plan_tile(x_, repeats, 2, y, plan(), size_, &error_),
                {x_->data}),
            want);
}

TEST_F(CIndexingTest, Blocks) {
  const Ints counting = {0, 1, 2, 3, 4, 5, 6, 7};
  const DLTensor* deep = Tensor({1, 1, 1, 8}, counting);
  const DLTensor* y =
      Output(axial_infer_depth_to_space(deep, 2, AXIAL_NHWC, &y_, &error_));
  EXPECT_EQ(Take(axial_depth_to_space(deep, 2, AXIAL_NHWC, AXIAL_DCR, y,
                                      nullptr, &error_)),
            counting);
  const Ints mixed = {0, 4, 1, 5, 2, 6, 3, 7};
  EXPECT_EQ(Run(axial_plan_depth_to_space(deep, 2, AXIAL_NHWC, AXIAL_CRD, y,
                                          plan(), size_, &error_),
                {deep->data}),
            mixed);
  const DLTensor* wide = Tensor({1, 2, 2, 2}, counting);
  y = Output(axial_infer_space_to_depth(wide, 2, AXIAL_NCHW, &y_, &error_));
  EXPECT_EQ(Take(axial_space_to_depth(wide, 2, AXIAL_NCHW, AXIAL_DCR, y,
                                      nullptr, &error_)),
            mixed);
  EXPECT_EQ(Run(axial_plan_space_to_depth(wide, 2, AXIAL_NCHW, AXIAL_CRD, y,
                                          plan(), size_, &error_),
                {wide->data}),
            counting);
  EXPECT_EQ(
      Refusal(axial_space_to_depth(wide, 2, 2, AXIAL_DCR, y, nullptr, &error_)),
      "SpaceToDepth: layout is 2, but must be AXIAL_NCHW or AXIAL_NHWC");
}

TEST_F(CIndexingTest, ViewsAndCopy) {
  const int64_t start = -1, end = INT64_MIN, axis = 1, step = -2, one = 1;
  const int64_t shape[] = {2, 1, 1};
  axial_tensor view;
  ASSERT_EQ(axial_slice(x_, &start, &end, &axis, &step, 1, &view, &error_),
            AXIAL_OK);
  ASSERT_EQ(
      axial_slice(&view.dl, &one, shape, nullptr, nullptr, 1, &view, &error_),
      AXIAL_OK);
  ASSERT_EQ(axial_expand(&view.dl, shape, 3, &view, &error_), AXIAL_OK);
  ASSERT_EQ(ShapeOf(view), (Ints{2, 1, 2}));
  const DLTensor* y =
      Output(axial_infer_tile(&view.dl, Ints(3, 1).data(), 3, &y_, &error_));
  const Ints want = {5, 3, 5, 3};
  EXPECT_EQ(Take(axial_copy(&view.dl, y, nullptr, &error_)), want);
  EXPECT_EQ(
      Run(axial_plan_copy(&view.dl, y, plan(), size_, &error_), {view.dl.data}),
      want);
}

}  // namespace

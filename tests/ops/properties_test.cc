// Relations between calls, which hold whatever the oracle says.
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "axial/ops/shape/arg.h"
#include "axial/ops/shape/reduce.h"
#include "axial/ops/shape/scan.h"
#include "axial/ops/shape/transpose.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/library.h"

namespace axial::test {
namespace {

void ForEachTrial(Op op, DType dtype, int count,
                  const std::function<void(const Trial&)>& body) {
  for (const uint64_t seed : Seeds()) {
    Cases cases({op, dtype, Call(op).OutputDType(dtype)}, seed);
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
      const Trial trial = cases.Any(3000);
      SCOPED_TRACE(ToString(trial));
      body(trial);
    }
  }
}

Result<Shape> Infer(const Call& call, const Shape& input) {
  const Axes axes = call.axes ? Axes(*call.axes) : kAllAxes;
  const auto keep_dims = static_cast<KeepDims>(call.keep_dims);
  if (IsReduction(call.op)) return InferReduceShape(input, axes, keep_dims);
  if (call.op == Op::kTranspose) return InferTransposeShape(input, axes);
  const Axis axis = call.axes ? Axis(call.axes->front()) : kFlatten;
  return IsScan(call.op) ? InferScanShape(input, axis)
                         : InferArgShape(input, axis, keep_dims);
}

TEST(PropertyTest, ExecutionTakesTheInferredShapeAndNoOther) {
  for (const Op op : {Op::kCumSum, Op::kMean, Op::kArgMin, Op::kTranspose}) {
    ForEachTrial(op, DType::kFloat32, 100, [](const Trial& trial) {
      const Result<Shape> inferred =
          Infer(trial.call, Shape(trial.input.shape()));
      ASSERT_TRUE(inferred.ok());
      Dims shape(inferred->begin(), inferred->end());
      const auto runs = [&] {
        Tensor output(*trial.call.output, shape);
        return RunInOneCall(trial.call,
                            {View(trial.input), MutableView(output)})
            .ok();
      };
      EXPECT_EQ(shape, trial.call.OutputShape(trial.input.shape()));
      EXPECT_TRUE(runs());
      for (int64_t& extent : shape) {
        ++extent;
        EXPECT_FALSE(runs()) << ToString(shape);
        --extent;
      }
      shape.push_back(1);
      EXPECT_FALSE(runs());
    });
  }
}

TEST(PropertyTest, APermutationAndItsInverseUndoEachOther) {
  for (const DType dtype :
       {DType::kUInt8, DType::kFloat32, DType::kComplex64, OpaqueDType(3)}) {
    ForEachTrial(Op::kTranspose, dtype, 40, [](const Trial& trial) {
      const int rank = static_cast<int>(trial.input.shape().size());
      const Dims perm = Permutation(trial.call, rank);
      Dims inverse(rank);
      for (int i = 0; i < rank; ++i) inverse[perm[i]] = i;
      EXPECT_EQ(Eval(trial.call.Along(inverse), Verify(trial).values),
                trial.input);
    });
  }
}

// Reverses the axes that `call` runs along.
Tensor Flip(const Call& call, const Tensor& tensor) {
  const Dims& shape = tensor.shape();
  const int rank = static_cast<int>(shape.size());
  Dims strides = DenseStrides(shape);
  int64_t origin = 0;
  for (int axis = 0; axis < rank; ++axis) {
    if (!call.Covers(axis, rank)) continue;
    origin += (shape[axis] - 1) * strides[axis];
    strides[axis] = -strides[axis];
  }
  Tensor flipped(tensor.dtype(), shape);
  int64_t next = 0;
  for (const int64_t offset : Offsets(shape, strides)) {
    flipped.SetBits(next++, tensor.Bits(origin + offset));
  }
  return flipped;
}

TEST(PropertyTest, ReverseEqualsFlipScanFlip) {
  const auto property = [](const Trial& trial) {
    Call forward = trial.call;
    forward.reverse = false;
    EXPECT_EQ(Eval(forward.Reverse(), trial.input),
              Flip(forward, Eval(forward, Flip(forward, trial.input))));
  };
  for (const Op op : {Op::kCumSum, Op::kCumProd, Op::kCumMax, Op::kCumMin}) {
    ForEachTrial(op, DType::kInt32, 30, property);
  }
  ForEachTrial(Op::kCumSum, DType::kFloat32, 60, property);
}

TEST(PropertyTest, TheOneCallFormEqualsThePlan) {
  for (const Signature& signature : SignaturesFor(DType::kFloat16)) {
    ForEachTrial(signature.op, signature.input, 10, [](const Trial& trial) {
      const Outputs planned = Verify({trial.call, trial.input});
      Outputs direct = {
          Tensor(planned.values.dtype(), planned.values.shape()),
          Tensor(planned.indices.dtype(), planned.indices.shape())};
      ASSERT_TRUE(RunInOneCall(trial.call,
                               {View(trial.input), MutableView(direct.values),
                                MutableView(direct.indices)})
                      .ok());
      EXPECT_EQ(direct.values, planned.values);
      EXPECT_EQ(direct.indices, planned.indices);
    });
  }
}

// Counts the tasks that write each element of an int32 output, by putting a
// mark in every element before each task.
class CountingFor : public ParallelFor {
 public:
  explicit CountingFor(Tensor& output)
      : elements_(reinterpret_cast<int32_t*>(output.data())),
        writes_(output.size()) {}

  int workers() const override { return 3; }
  void Run(int64_t count, Task run, void* closure) override {
    Collect();
    for (int64_t task = 0; task < count; ++task) {
      run(closure, task, 0);
      Collect();
    }
  }

  // Counts what was written since the last call, and marks it anew.
  void Collect() {
    for (size_t i = 0; i < writes_.size(); ++i) {
      if (elements_[i] == kMark) continue;
      ++writes_[i];
      elements_[i] = kMark;
    }
  }
  const std::vector<int>& writes() const { return writes_; }

  static constexpr int32_t kMark = -12345;

 private:
  int32_t* elements_;
  std::vector<int> writes_;
};

TEST(PropertyTest, APlanCoversEachOutputExactlyOnce) {
  for (const Op op :
       {Op::kCumSum, Op::kSum, Op::kArgMax, Op::kTranspose, Op::kCast}) {
    for (const Dims& shape : SplittingShapes()) {
      Call call = Call(op).Into(DType::kInt32);
      call.axes = AlongMiddle(op, shape).axes;
      const Tensor input(DType::kInt32, shape, {1});
      Tensor output(DType::kInt32, call.OutputShape(shape),
                    {CountingFor::kMark});
      CountingFor counting(output);
      ASSERT_TRUE(
          RunInOneCall(call, {View(input), MutableView(output)}, {&counting})
              .ok());
      counting.Collect();
      EXPECT_TRUE(counting.writes() == std::vector<int>(output.size(), 1))
          << ToString(call) << " of " << ToString(shape);
    }
  }
}

}  // namespace
}  // namespace axial::test

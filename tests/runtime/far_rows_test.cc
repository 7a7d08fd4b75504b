// Tensors whose rows lie so far apart that a stride, or a small multiple of it,
// does not fit a kernel's 32 bits.
#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "axial/ops/cumsum.h"
#include "axial/runtime/observer.h"
#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/sparse_tensor.h"

namespace axial::test {
namespace {

constexpr int64_t Power(int exponent) { return int64_t{1} << exponent; }

TEST(FarRowsTest, ThreadsShareColumnsWhosePeriodsPassTwoToThe31) {
  const Pages pages(Power(39));
  ThreadPool pool(2);
  for (const int64_t rows : {80, 320}) {
    Tensor input(DType::kFloat32, {rows, 2048}), output = input;
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t i = 0; i < 2048; ++i) input.Set(row * 2048 + i, row);
    }
    const SparseTensor far(pages, input.dtype(), input.shape(), 0, Power(27));
    far.Write(input);
    ASSERT_TRUE(CumSum(far.view(), 0, MutableView(output), {}, {&pool}).ok());
    EXPECT_EQ(output.Get(output.size() - 1), rows * (rows - 1) / 2);
  }
}

class KernelNames final : public internal::Observer {
 public:
  KernelNames() { internal::current_observer = this; }
  ~KernelNames() { internal::current_observer = nullptr; }

  bool Has(const std::string& start) const {
    const auto next = names_.lower_bound(start);
    return next != names_.end() && next->compare(0, start.size(), start) == 0;
  }

 private:
  void SeeStrategy(std::string_view /*name*/) override {}
  internal::KernelFunction SeeKernel(const char* name,
                                     internal::KernelFunction tuned) override {
    names_.insert(name);
    return tuned;
  }

  std::set<std::string> names_;
};

// Axis 0 of `shape` is far apart in both tensors.
void CheckFarRows(const Signature& signature, const Dims& shape, int axis,
                  int64_t stride) {
  static const Pages input_pages(Power(43)), output_pages(Power(43));
  Cases cases(signature, Seed());
  Dims axes = {axis};
  int output_axis = 0;
  if (signature.op == Op::kTranspose) {
    axes.resize(shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::swap(axes[axis], axes.back());
    if (axis == 0) output_axis = static_cast<int>(shape.size()) - 1;
  }
  Trial trial = cases.Make({shape, axes});
  trial.call.indices.reset();
  trial.call.keep_dims = true;
  // The packed and interleaved kernels take only the plain direction.
  if (stride > 0)
    trial.call.reverse = trial.call.exclusive = trial.call.last = false;
  const Expectation expected = Oracle(trial.call, trial.input);
  const Dims& result = expected.values.low.shape();
  const SparseTensor input(input_pages, signature.input, shape, 0, stride);
  const SparseTensor output(output_pages, signature.output, result, output_axis,
                            stride);
  input.Write(trial.input);
  for (const Setting& setting : SettingsFor(trial.input.size())) {
    const Adoption adoption(setting, Seed());
    output.Write(Tensor(signature.output, result, {77}));
    ASSERT_EQ(RunInOneCall(trial.call, {input.view(), output.view()},
                           {adoption.parallel()})
                  .message(),
              "");
    ASSERT_EQ(FirstError(expected, {output.Read(), {}}), "")
        << ToString(trial) << "\n  with stride " << stride << " "
        << ToString(setting);
  }
}

TEST(FarRowsTest, EveryFormOfKernel) {
  const KernelNames ran;
  const std::vector<std::pair<Dims, int>> layouts = {
      {{3, 40, 3}, 2},  {{3, 40}, 1},     {{3, 5, 40}, 2},  {{3, 1500}, 1},
      {{2, 600, 2}, 1}, {{2, 600, 3}, 1}, {{3, 20, 9}, 1},  {{150, 3}, 0},
      {{40, 21}, 0},    {{140, 70}, 0},   {{130, 1027}, 0}, {{5, 27001}, 1}};
  for (const DType dtype : {DType::kUInt8, DType::kFloat32}) {
    for (const Signature& signature : SignaturesFor(dtype)) {
      if (signature.op == Op::kReshapeCopy) continue;
      for (const auto& [shape, axis] : layouts) {
        // Of the ops, only these do more with tensors that threads share.
        const bool shares = signature.op == Op::kCumSum ||
                            signature.op == Op::kSum ||
                            signature.op == Op::kArgMax || IsMove(signature.op);
        if (Product(shape) > 100000 && !shares) continue;
        for (const int64_t stride :
             {Power(27), Power(31) + 192, -Power(31) - 192})
          CheckFarRows(signature, shape, axis, stride);
      }
    }
  }
  for (const char* kernel :
       {"cum_sum_rows",     "cum_sum_short_rows", "cum_sum_pairs",
        "cum_sum_triples",  "cum_sum_columns",    "cum_sum_packed",
        "totals_rows",      "totals_columns",     "sum_rows",
        "sum_columns",      "sum_wide_columns",   "sum_packed",
        "arg_rows",         "arg_long_rows",      "arg_columns",
        "arg_wide_columns", "arg_packed",         "copy_runs",
        "copy_tiles",       "copy_strided",       "cast_dense"}) {
    EXPECT_TRUE(ran.Has(kernel)) << kernel;
  }
}

}  // namespace
}  // namespace axial::test

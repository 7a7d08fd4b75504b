// Times the C++ API with no Python and no peers, on x86-64 or an ARM board.
//
//   Run/...      a ready plan, on one thread and on two
//   OneCall/...  planning and running together
//   Limit/...    libc copying (scans, transposes) or reading as many bytes
#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "axial/ops/argmax.h"
#include "axial/ops/cumsum.h"
#include "axial/ops/reduce.h"
#include "axial/ops/transpose.h"
#include "axial/runtime/isa.h"
#include "axial/runtime/pool/thread_pool.h"

namespace axial {
namespace {

enum class Op : uint8_t { kCumSum, kSum, kArgMax, kTranspose };

// An op on a dense float32 input.
struct Case {
  Op op;
  Shape shape;
  Shape axes;
};

constexpr Case kSmallCases[] = {
    {Op::kCumSum, {16}, {0}},         {Op::kSum, {16}, {0}},
    {Op::kSum, {4, 4}, {0}},          {Op::kArgMax, {16}, {0}},
    {Op::kTranspose, {4, 4}, {1, 0}},
};

constexpr Case kLargeCases[] = {
    {Op::kCumSum, {4096}, {0}},
    {Op::kCumSum, {65536}, {0}},
    {Op::kCumSum, {1 << 20}, {0}},
    {Op::kCumSum, {1 << 24}, {0}},
    {Op::kCumSum, {32, 32000}, {1}},
    {Op::kCumSum, {512, 512}, {0}},
    {Op::kCumSum, {65536, 4}, {1}},
    {Op::kSum, {64, 64}, {1}},
    {Op::kSum, {1 << 24}, {0}},
    {Op::kSum, {512, 768}, {1}},
    {Op::kSum, {512, 768}, {0}},
    {Op::kSum, {8, 2048, 7, 7}, {2, 3}},
    {Op::kArgMax, {8, 151936}, {1}},
    {Op::kArgMax, {21, 256, 256}, {0}},
    {Op::kTranspose, {64, 64}, {1, 0}},
    {Op::kTranspose, {256, 256}, {1, 0}},
    {Op::kTranspose, {1024, 1024}, {1, 0}},
    {Op::kTranspose, {4096, 4096}, {1, 0}},
    {Op::kTranspose, {64, 112, 112}, {1, 2, 0}},
    {Op::kTranspose, {1080, 1920, 3}, {2, 0, 1}},
};

std::string Join(const Shape& list) {
  std::string text;
  for (const int64_t item : list) {
    text += (text.empty() ? "" : ",") + std::to_string(item);
  }
  return text;
}

std::string NameOf(const Case& c) {
  constexpr const char* kNames[] = {"CumSum", "Sum", "ArgMax", "Transpose"};
  return kNames[static_cast<int>(c.op)] + ("/" + Join(c.shape)) + "@" +
         Join(c.axes);
}

TensorSpec InputSpec(const Case& c) { return {DType::kFloat32, c.shape}; }

TensorSpec OutputSpec(const Case& c) {
  if (c.op == Op::kCumSum) return InputSpec(c);
  if (c.op == Op::kTranspose) {
    return {DType::kFloat32, *InferTransposeShape(c.shape, c.axes)};
  }
  return {c.op == Op::kArgMax ? DType::kInt64 : DType::kFloat32,
          *InferReduceShape(c.shape, c.axes)};
}

int64_t BytesOf(const TensorSpec& spec) {
  int64_t bytes = SizeOf(spec.dtype());
  for (const int64_t extent : spec.shape()) bytes *= extent;
  return bytes;
}

// Resident zeros that start on a cache line.
class Buffer {
 public:
  explicit Buffer(size_t bytes) : lines_(bytes / sizeof(Line) + 1) {}

  void* data() { return lines_.data(); }

  void FillAtRandom() {
    std::minstd_rand random;
    std::uniform_real_distribution<float> uniform;
    for (Line& line : lines_) {
      for (float& value : line.values) value = uniform(random);
    }
  }

 private:
  struct alignas(Plan::scratch_alignment()) Line {
    float values[Plan::scratch_alignment() / sizeof(float)];
  };
  std::vector<Line> lines_;
};

Result<Plan> PlanOf(const Case& c, const TensorSpec& x, const TensorSpec& y) {
  if (c.op == Op::kCumSum) return PlanCumSum(x, c.axes[0], y);
  if (c.op == Op::kSum) return PlanReduce(ReduceKind::kSum, x, c.axes, y);
  if (c.op == Op::kArgMax) return PlanArgMax(x, c.axes[0], y);
  return PlanTranspose(x, c.axes, y);
}

Status CallOnce(const Case& c, const TensorView& x,
                const MutableTensorView& y) {
  if (c.op == Op::kCumSum) return CumSum(x, c.axes[0], y);
  if (c.op == Op::kSum) return Reduce(ReduceKind::kSum, x, c.axes, y);
  if (c.op == Op::kArgMax) return ArgMax(x, c.axes[0], y);
  return Transpose(x, c.axes, y);
}

// Times `call(input, output)`, which returns a Status.
template <typename Call>
void Time(benchmark::State& state, const Case& c, const Call& call) {
  Buffer x(BytesOf(InputSpec(c)));
  Buffer y(BytesOf(OutputSpec(c)));
  x.FillAtRandom();
  const TensorView input(x.data(), InputSpec(c));
  const MutableTensorView output(y.data(), OutputSpec(c));
  for ([[maybe_unused]] auto iteration : state) {
    if (const Status status = call(input, output); !status.ok()) {
      state.SkipWithError(std::string(status.message()));
      break;
    }
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * BytesOf(input));
}

void TimeRun(benchmark::State& state, const Case& c) {
  const Result<Plan> plan = PlanOf(c, InputSpec(c), OutputSpec(c));
  if (!plan.ok()) {
    state.SkipWithError(std::string(plan.status().message()));
    return;
  }
  ThreadPool pool(static_cast<int>(state.range(0)));
  const size_t scratch_size = plan->scratch_size(pool.workers());
  Buffer scratch(scratch_size);
  const Context context{pool.workers() > 1 ? &pool : nullptr, scratch.data(),
                        scratch_size};
  Time(state, c, [&](const TensorView& x, const MutableTensorView& y) {
    return plan->Run(x.data(), y.data(), context);
  });
}

void TimeOneCall(benchmark::State& state, const Case& c) {
  Time(state, c, [&](const TensorView& x, const MutableTensorView& y) {
    return CallOnce(c, x, y);
  });
}

void TimeLimit(benchmark::State& state, const Case& c) {
  const int64_t bytes = BytesOf(InputSpec(c));
  Buffer zeros(bytes);
  Time(state, c, [&](const TensorView& x, const MutableTensorView& y) {
    if (c.op == Op::kCumSum || c.op == Op::kTranspose) {
      std::memcpy(y.data(), x.data(), bytes);
    } else {
      void* found = std::memchr(zeros.data(), 1, bytes);
      benchmark::DoNotOptimize(found);
    }
    return Status();
  });
}

benchmark::internal::Benchmark* Register(const std::string& form,
                                         void (*time)(benchmark::State&,
                                                      const Case&),
                                         const Case& c) {
  return benchmark::RegisterBenchmark(form + "/" + NameOf(c), time, c)
      ->UseRealTime();
}

void RegisterAll() {
  for (const Case& c : kSmallCases) {
    Register("Run", TimeRun, c)->ArgName("threads")->DenseRange(1, 2);
    Register("OneCall", TimeOneCall, c);
  }
  for (const Case& c : kLargeCases) {
    Register("Run", TimeRun, c)
        ->ArgName("threads")
        ->DenseRange(1, 2)
        ->Unit(benchmark::kMicrosecond);
    Register("Limit", TimeLimit, c)->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace
}  // namespace axial

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::AddCustomContext("isa", std::string(axial::IsaName()));
  axial::RegisterAll();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}

// Real threads, as a host has them. These also run under ThreadSanitizer.
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

#include "axial/runtime/pool/thread_pool.h"
#include "axial/tests/support/cases.h"
#include "axial/tests/support/expect.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/parallel.h"

namespace axial::test {
namespace {

// A trial whose work splits, with its serial result.
struct Job {
  explicit Job(Trial made)
      : trial(std::move(made)), serial(RunOnce(trial).outputs) {}

  void ExpectSameWith(ParallelFor* parallel) const {
    const Outcome outcome = RunOnce(trial, Edge::kFront, parallel);
    EXPECT_EQ(outcome.error, "") << ToString(trial);
    EXPECT_TRUE(outcome.outputs.values == serial.values &&
                outcome.outputs.indices == serial.indices)
        << ToString(trial);
  }

  Trial trial;
  Outputs serial;
};

// One job for each executor, in the `index`th of the shapes that split.
std::vector<Job> Jobs(size_t index) {
  constexpr Signature kSignatures[] = {
      {Op::kCumSum, DType::kFloat32, DType::kFloat32},
      {Op::kCumMax, DType::kInt16, DType::kInt16},
      {Op::kSum, DType::kFloat16, DType::kFloat32},
      {Op::kL2, DType::kFloat32, DType::kFloat32},
      {Op::kArgMax, DType::kFloat32, DType::kInt32},
      {Op::kTranspose, DType::kInt32, DType::kInt32},
      {Op::kCast, DType::kInt32, DType::kFloat32}};
  std::vector<Job> jobs;
  for (const Signature& signature : kSignatures) {
    Cases cases(signature, Seed(), static_cast<int>(index));
    const LayoutKind layout = cases.AnyLayout(kOutputLayoutKinds);
    jobs.emplace_back(cases.Make(
        AlongMiddle(signature.op, SplittingShapes()[index]), layout, layout));
  }
  return jobs;
}

void OnThreads(int count, const std::function<void()>& body) {
  std::vector<std::thread> threads(count);
  for (std::thread& thread : threads) thread = std::thread(body);
  for (std::thread& thread : threads) thread.join();
}

TEST(ThreadsTest, TasksRunAtOnce) {
  ThreadedFor threads(3);
  ThreadPool pool(4);
  for (size_t index = 0; index < SplittingShapes().size(); ++index) {
    for (const Job& job : Jobs(index)) {
      job.ExpectSameWith(&threads);
      job.ExpectSameWith(&pool);
    }
  }
}

TEST(ThreadsTest, ManyThreadsShareOnePlan) {
  for (const Job& job : Jobs(1)) {
    const Call& call = job.trial.call;
    const Outputs alone = RunOnce({call, job.trial.input}).outputs;
    Outputs shapes = alone;
    const Plan plan =
        *MakePlan(call, {View(job.trial.input), MutableView(shapes.values),
                         MutableView(shapes.indices)});
    OnThreads(6, [&] {
      Tensor values(alone.values.dtype(), alone.values.shape());
      Tensor indices = alone.indices;
      const Pages scratch(plan.scratch_size());
      EXPECT_TRUE(RunPlan(plan, call,
                          {View(job.trial.input), MutableView(values),
                           MutableView(indices)},
                          {nullptr, scratch.begin(), scratch.size()})
                      .ok());
      EXPECT_EQ(values, alone.values) << ToString(job.trial);
    });
  }
}

TEST(ThreadsTest, ManyThreadsShareOnePool) {
  ThreadPool pool(3);
  const std::vector<Job> jobs = Jobs(4);
  OnThreads(4, [&] {
    for (const Job& job : jobs) job.ExpectSameWith(&pool);
  });
}

TEST(ThreadsTest, ACallFromInsideThePoolMayUseThatPool) {
  struct Host {
    ThreadPool pool{3};
    std::vector<Job> jobs = Jobs(0);
  } host;
  host.pool.Run(
      static_cast<int64_t>(host.jobs.size()),
      [](void* closure, int64_t task, int /*worker*/) {
        Host& self = *static_cast<Host*>(closure);
        self.jobs[task].ExpectSameWith(&self.pool);
      },
      &host);
}

}  // namespace
}  // namespace axial::test

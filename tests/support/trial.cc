#include "axial/tests/support/trial.h"

#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <iomanip>
#include <optional>
#include <sstream>

#include "axial/tests/support/library.h"
#include "axial/tests/support/parallel.h"

namespace axial::test {
namespace {

// While one exists, a fault on this thread prints what was running.
class CrashNote {
 public:
  explicit CrashNote(const std::string& text) {
    static const int installed = Install();
    static_cast<void>(installed);
    current_ = &text;
  }
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;
  ~CrashNote() { current_ = nullptr; }

 private:
  static int Install() {
    struct sigaction action = {};
    action.sa_handler = Print;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) {
      sigaction(signal, &action, &previous_[signal]);
    }
    return 0;
  }

  // Returning repeats the fault, which then reaches the previous handler.
  static void Print(int signal) {
    sigaction(signal, &previous_[signal], nullptr);
    if (current_ == nullptr) return;
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, current_->data(), current_->size());
  }

  static inline thread_local const std::string* current_ = nullptr;
  static inline struct sigaction previous_[NSIG];
};

std::string Describe(const char* name, DType dtype, const Dims& shape,
                     const Layout& layout) {
  std::string text =
      std::string("\n  ") + name + " " + NameOf(dtype) + ToString(shape);
  if (layout.strides && *layout.strides != DenseStrides(shape)) {
    text += " strides " + ToString(*layout.strides);
  }
  if (layout.distance != 0)
    text += " offset " + std::to_string(layout.distance);
  return text;
}

// NaN or -1 at one edge and a huge number at the other, so that a gap which is
// read, or an output which is not written, spoils a result.
uint8_t Filler(Edge edge) { return edge == Edge::kBack ? 0xFF : 0x7B; }

// Runs with exactly the scratch that the plan asks for. Returns any error.
std::string RunWithScratch(const Trial& trial, const Operands& operands,
                           Edge edge, ParallelFor* parallel) {
  const Result<Plan> plan = MakePlan(trial.call, operands);
  if (!plan.ok()) return std::string(plan.status().message());
  const int workers = parallel != nullptr ? parallel->workers() : 1;
  const size_t size = plan->scratch_size(workers);
  if (size > ScratchLimit(trial.input.dtype(), trial.input.shape(), workers)) {
    return "the plan asks for " + std::to_string(size) + " bytes of scratch";
  }
  const size_t slack = (0 - size) % Plan::scratch_alignment();
  const GuardedMemory scratch(size, edge, edge == Edge::kBack ? slack : 0,
                              Filler(edge));
  const Status status =
      RunPlan(*plan, trial.call, operands, {parallel, scratch.data(), size});
  if (!status.ok()) return std::string(status.message());
  return scratch.MarginsAreFiller() ? "" : "memory beside the scratch changed";
}

std::string FirstChange(const Outputs& first, const Outputs& later) {
  const int64_t i = FirstDifference(first.values, later.values);
  if (i < 0) return first.indices == later.indices ? "" : "the indices differ";
  std::ostringstream text;
  text << std::setprecision(20) << "output[" << i << "] is "
       << later.values.Get(i) << ", but an earlier run gave "
       << first.values.Get(i);
  return text.str();
}

}  // namespace

std::string ToString(const Trial& trial) {
  const auto& [call, input, input_layout, output_layout, indices_layout,
               in_place, seed] = trial;
  const Dims shape = call.OutputShape(input.shape());
  std::string text = ToString(call) + (in_place ? " in place" : "") +
                     ", seed " + std::to_string(seed);
  text += Describe("input", input.dtype(), input.shape(), input_layout);
  text += Describe("output", call.OutputDType(input.dtype()), shape,
                   in_place ? input_layout : output_layout);
  if (call.indices) {
    text += Describe("indices", *call.indices, shape, indices_layout);
  }
  return text;
}

PlacedTrial::PlacedTrial(const Trial& trial, Edge edge)
    : trial_(trial),
      input_(trial.input.dtype(), trial.input.shape(), trial.input_layout, edge,
             Filler(edge)),
      operands_{input_.view(), input_.view()} {
  const DType dtype = trial.call.OutputDType(trial.input.dtype());
  const Dims shape = trial.call.OutputShape(trial.input.shape());
  input_.Write(trial.input);
  if (trial.in_place) {
    operands_.output = {input_.view().data(), dtype, shape,
                        input_.view().strides()};
  } else {
    output_.emplace(dtype, shape, trial.output_layout, edge,
                    Filler(edge) ^ 0x11);
    operands_.output = output_->view();
  }
  if (trial.call.indices) {
    indices_.emplace(*trial.call.indices, shape, trial.indices_layout, edge,
                     Filler(edge) ^ 0x22);
    operands_.indices = indices_->view();
  }
}

Outputs PlacedTrial::Read() const {
  return {output_ ? output_->Read()
                  : input_.Read().As(operands_.output.dtype(),
                                     trial_.input.shape()),
          indices_ ? indices_->Read() : Tensor()};
}

std::string PlacedTrial::EraseAndFindDamage() {
  if (output_ && input_.Read().bytes() != trial_.input.bytes()) {
    return "the input changed";
  }
  if (!input_.EraseAndCheckGaps())
    return "a gap in or beside the input changed";
  if (output_ && !output_->EraseAndCheckGaps()) {
    return "a gap in or beside the output changed";
  }
  if (indices_ && !indices_->EraseAndCheckGaps()) {
    return "a gap in or beside the indices changed";
  }
  return "";
}

size_t ScratchLimit(DType dtype, const Dims& shape, int workers) {
  return Product(shape) * BytesOf(dtype) / 100 + workers * (size_t{256} << 10);
}

Outcome RunOnce(const Trial& trial, Edge edge, ParallelFor* parallel) {
  PlacedTrial placed(trial, edge);
  std::string error = RunWithScratch(trial, placed.operands(), edge, parallel);
  Outputs outputs = placed.Read();
  if (error.empty()) error = placed.EraseAndFindDamage();
  return {std::move(outputs), std::move(error)};
}

bool MayDependOnIsa(const Call& call, DType input) {
  return IsLog(call.op) && call.OutputDType(input) == DType::kFloat64;
}

Outcome Check(const Trial& trial) {
  const Expectation expected = Oracle(trial.call, trial.input);
  const std::string description = ToString(trial);
  std::optional<Outputs> first;
  int workers = 2 + static_cast<int>(trial.input.size() % 3);
  for (const Isa isa : IsasUnderTest()) {
    internal::ForceIsa(isa);
    if (MayDependOnIsa(trial.call, trial.input.dtype())) first.reset();
    for (const Edge edge : {Edge::kBack, Edge::kFront}) {
      std::optional<ShuffledFor> shuffled;
      if (edge == Edge::kFront) shuffled.emplace(workers, trial.seed);
      const std::string run =
          description + "\n  on " + std::string(internal::IsaName(isa)) +
          (shuffled ? ", front edge, workers: " + std::to_string(workers)
                    : ", back edge, serial") +
          "\n  ";
      const CrashNote note(run);
      Outcome outcome = RunOnce(trial, edge, shuffled ? &*shuffled : nullptr);
      const bool same = first && FirstChange(*first, outcome.outputs).empty();
      if (outcome.error.empty() && (!same || expected.bytewise)) {
        outcome.error = FirstError(expected, outcome.outputs);
      }
      if (outcome.error.empty() && first && !same) {
        outcome.error = FirstChange(*first, outcome.outputs);
      }
      if (!outcome.error.empty()) {
        std::ostringstream text;
        text << run << outcome.error << "\n  input is " << trial.input;
        return {std::move(outcome.outputs), text.str()};
      }
      if (!first) first = std::move(outcome.outputs);
    }
    workers = 2 * workers - 1;
  }
  return {std::move(*first), ""};
}

}  // namespace axial::test

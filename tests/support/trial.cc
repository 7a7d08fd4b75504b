#include "axial/tests/support/trial.h"

#include <cstddef>
#include <iomanip>
#include <optional>
#include <sstream>

#include "axial/tests/support/crash_note.h"
#include "axial/tests/support/library.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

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

Outcome RunOnce(const Trial& trial, Edge edge, ParallelFor* parallel) {
  PlacedTrial placed(trial, edge);
  const Operands& at = placed.operands();
  std::string error =
      RunWithScratch(MakePlan(trial.call, at), edge, parallel,
                     [&](const Plan& plan, const Context& context) {
                       return RunPlan(plan, trial.call, at, context);
                     });
  Outputs outputs = placed.Read();
  if (error.empty()) error = placed.EraseAndFindDamage();
  return {std::move(outputs), std::move(error)};
}

Outcome Check(const Trial& trial) {
  const Expectation expected = Oracle(trial.call, trial.input);
  const std::string description = ToString(trial);
  std::optional<Outputs> first;
  for (const Setting& setting : SettingsFor(trial.input.size())) {
    const Adoption adoption(setting, trial.seed);
    const std::string run = description + "\n  " + ToString(setting) + "\n  ";
    const CrashNote note(run);
    Outcome outcome = RunOnce(trial, setting.edge, adoption.parallel());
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
  return {std::move(*first), ""};
}

}  // namespace axial::test

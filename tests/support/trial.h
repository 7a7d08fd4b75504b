// Runs one call in every way that must not matter, and checks each result.
#ifndef AXIAL_TESTS_SUPPORT_TRIAL_H_
#define AXIAL_TESTS_SUPPORT_TRIAL_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "axial/ops/context.h"
#include "axial/tests/reference/call.h"
#include "axial/tests/reference/oracle.h"
#include "axial/tests/reference/tensor.h"
#include "axial/tests/support/guarded_memory.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/library.h"

namespace axial::test {

struct Trial {
  Trial(Call call, Tensor input)
      : call(std::move(call)), input(std::move(input)) {}

  Call call;
  // Constant along any axis that `input_layout` broadcasts.
  Tensor input;
  Layout input_layout;
  Layout output_layout;
  Layout indices_layout;
  // The output takes the input's memory and layout.
  bool in_place = false;
  // The AXIAL_TEST_SEED that led to this trial.
  uint64_t seed = 0;
};

std::string ToString(const Trial& trial);

// A trial's tensors, each against a guard page at `edge`.
class PlacedTrial {
 public:
  PlacedTrial(const Trial& trial, Edge edge);

  const Operands& operands() const { return operands_; }
  Outputs Read() const;
  // Erases the tensors, and names any change besides that of the outputs.
  std::string EraseAndFindDamage();

 private:
  const Trial& trial_;
  PlacedTensor input_;
  std::optional<PlacedTensor> output_;
  std::optional<PlacedTensor> indices_;
  Operands operands_;
};

struct Outcome {
  Outputs outputs;
  // Empty if all went well.
  std::string error;
};

// Plans and runs once on the current instruction set, with the tensors and the
// scratch against guard pages at `edge`. It is an error to refuse the call, to
// ask for more scratch than promised, or to change anything but the outputs.
Outcome RunOnce(const Trial& trial, Edge edge = Edge::kBack,
                ParallelFor* parallel = nullptr);

// Runs in each of SettingsFor. The runs must all give the same bits, which the
// oracle must accept. An error, or a crash, describes the trial.
Outcome Check(const Trial& trial);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_TRIAL_H_

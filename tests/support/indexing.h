// Runs the indexing ops against the oracle, and makes up calls for them.
#ifndef AXIAL_TESTS_SUPPORT_INDEXING_H_
#define AXIAL_TESTS_SUPPORT_INDEXING_H_

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "axial/ops/context.h"
#include "axial/ops/plan.h"
#include "axial/ops/tensor.h"
#include "axial/ops/tensor_list.h"
#include "axial/tests/reference/indexing.h"
#include "axial/tests/support/layout.h"
#include "axial/tests/support/random.h"

namespace axial::test {

// The tensors of one call, and storage for its plan. Using it allocates
// nothing.
class IndexOperands {
 public:
  IndexOperands(const IndexCall& call, std::vector<TensorView> inputs,
                std::vector<MutableTensorView> outputs);

  // Slice and Expand are run as a Copy of their view.
  Result<Plan> MakePlan();
  Status Run(const Plan& plan, const Context& context = {}) const;
  Status RunInOneCall(const Context& context = {}) const;

 private:
  IndexCall call_;
  // Why there is no view for Slice or Expand.
  Status refusal_;
  std::vector<TensorView> inputs_;
  std::vector<MutableTensorView> outputs_;
  std::vector<TensorSpec> list_;
  std::vector<const void*> sources_;
  std::vector<void*> targets_;
  std::vector<int64_t> storage_;
};

struct IndexTrial {
  IndexCall call;
  Tensors inputs;
  LayoutKind input_layout = LayoutKind::kDense;
  LayoutKind output_layout = LayoutKind::kDense;
  uint64_t seed = Seed();
};

std::string ToString(const IndexTrial& trial);

// A trial's tensors against guard pages.
class PlacedIndexTrial {
 public:
  // The outputs are like those of `expected`, and start as filler.
  PlacedIndexTrial(const IndexTrial& trial, const Tensors& expected, Edge edge);

  IndexOperands operands() const;
  // These differ from the trial's if the layout is a broadcast.
  Tensors ReadInputs() const;
  Tensors ReadOutputs() const;
  bool EraseAndCheckGaps();

 private:
  IndexCall call_;
  std::deque<PlacedTensor> inputs_, outputs_;
};

struct IndexOutcome {
  // Empty if every run gave the oracle's bytes and touched nothing else.
  std::string error;
  Tensors outputs;
  // In the first setting, which has this machine's memory system.
  std::string strategy;
};

// Runs a valid trial in all of SettingsFor, by a plan and in one call by turns.
IndexOutcome Check(const IndexTrial& trial);

inline IndexCall SliceCall(int64_t axis, int64_t start, int64_t end,
                           int64_t step) {
  return {IndexOp::kSlice, 0, {start}, {end}, {}, {axis}, {step}};
}

// Valid ones for an axis of `extent`, about half of them negative.
Tensor RandomIndices(DType dtype, const Dims& shape, int64_t extent,
                     Random& random);

// Of any dtype and layouts, with an input of up to about `elements`.
IndexTrial AnyIndexTrial(IndexOp op, int64_t elements, Random& random);

}  // namespace axial::test

#endif  // AXIAL_TESTS_SUPPORT_INDEXING_H_

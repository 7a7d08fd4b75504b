#include "axial/tests/normalize/trials.h"

#include <deque>
#include <optional>
#include <vector>

#include "axial/ops/norm.h"
#include "axial/ops/softmax.h"
#include "axial/ops/variance.h"
#include "axial/tests/support/crash_note.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

// One run's tensors, in the order of a norm's plan.
class Placement {
 public:
  Placement(const NormalizeTrial& trial, const AllowedOutputs* allowed,
            Edge edge)
      : call_(trial.call), random_(trial.seed), edge_(edge) {
    inputs_[0] = Place(call_.input, trial.input_layout);
    int place = 1;
    for (const auto* given : {&call_.scale, &call_.bias, &call_.addend}) {
      if (*given) inputs_[place] = Place(**given, trial.other_layout);
      ++place;
    }
    if (allowed == nullptr) return;
    const auto output = [&](DType dtype, const Allowed& of) {
      return &all_.emplace_back(
          dtype, of.shape, MakeLayout(trial.other_layout, of.shape, random_),
          edge, Filler(edge));
    };
    const bool overwrites = trial.in_place && !IsVariance(call_.op) &&
                            call_.output == call_.input.dtype() &&
                            trial.input_layout != LayoutKind::kBroadcast;
    outputs_[0] =
        overwrites ? inputs_[0] : output(call_.output, allowed->output);
    if (!IsNorm(call_.op)) return;
    if (trial.stores_sum && call_.addend) {
      const bool whole = call_.addend->shape() == call_.input.shape();
      outputs_[1] = trial.in_place && whole
                        ? inputs_[3]
                        : output(call_.input.dtype(), allowed->sum);
    }
    if (!trial.stores_statistics) return;
    if (call_.op == Normalization::kLayer || call_.op == Normalization::kGroup)
      outputs_[2] = output(DType::kFloat64, allowed->mean);
    if (call_.op != Normalization::kL1)
      outputs_[3] = output(call_.output, allowed->inverse_deviation);
  }

  Tensor input() const { return inputs_[0]->Read(); }
  const PlacedTensor* output(int i) const { return outputs_[i]; }

  Result<Plan> MakePlan() const {
    TensorView in[4];
    const auto input = [&](int i) {
      return inputs_[i] != nullptr ? &(in[i] = inputs_[i]->view()) : nullptr;
    };
    const auto output = [&](int i) {
      return outputs_[i] != nullptr ? &outputs_[i]->view() : nullptr;
    };
    const TensorView& x = *input(0);
    const MutableTensorView& y = *output(0);
    const Normalization op = call_.op;
    if (IsSoftmax(op)) {
      return (op == Normalization::kSoftmax ? PlanSoftmax : PlanLogSoftmax)(
          x, call_.axes, y, {call_.number, input(3)});
    }
    if (IsVariance(op)) {
      return (op == Normalization::kVariance ? PlanVariance
                                             : PlanStandardDeviation)(
          x, call_.axes, y, {call_.number, KeepDims::kYes});
    }
    const NormOptions options = {call_.number, input(1),  input(2), input(3),
                                 output(1),    output(2), output(3)};
    if (op == Normalization::kGroup)
      return PlanGroupNorm(
          x, call_.groups,
          call_.axes[0] == 1 ? Channels::kFirst : Channels::kLast, y, options);
    const auto kind = static_cast<NormKind>(
        static_cast<int>(op) - static_cast<int>(Normalization::kLayer));
    return PlanNorm(kind, x, call_.axes, y, options);
  }

  Status Run(const Plan& plan, const Context& context) const {
    const auto data = [](const PlacedTensor* placed) {
      return placed != nullptr ? placed->view().data() : nullptr;
    };
    std::vector<const void*> in;
    std::vector<void*> out;
    for (int i = 0; i < 4; ++i) {
      if (IsNorm(call_.op) || i == 0 || (i == 3 && IsSoftmax(call_.op)))
        in.push_back(data(inputs_[i]));
      if (IsNorm(call_.op) || i == 0) out.push_back(data(outputs_[i]));
    }
    return plan.RunWith(in, out, context);
  }

  std::string Describe() const {
    std::string text = "op " + std::to_string(static_cast<int>(call_.op)) +
                       " over " + ToString(call_.axes) + ", number " +
                       std::to_string(call_.number) + ", groups " +
                       std::to_string(call_.groups);
    const char* const names[] = {
        "input",  "scale", "bias", "addend",
        "output", "sum",   "mean", "inverse_deviation"};
    for (int i = 0; i < 8; ++i) {
      const PlacedTensor* const placed = i < 4 ? inputs_[i] : outputs_[i - 4];
      if (placed == nullptr) continue;
      const MutableTensorView& view = placed->view();
      text += std::string("\n  ") + names[i] + " " + NameOf(view.dtype()) +
              ToString(Dims(view.shape().begin(), view.shape().end())) +
              " strides " +
              ToString(Dims(view.strides().begin(), view.strides().end()));
    }
    return text + (outputs_[0] == inputs_[0] ? "\n  in place, " : "\n  ");
  }

  // Erases the tensors.
  std::string Damage() {
    if (outputs_[0] != inputs_[0] && !(input() == call_.input))
      return "The input changed. ";
    for (PlacedTensor& placed : all_) {
      if (!placed.EraseAndCheckGaps()) return "A gap changed. ";
    }
    return "";
  }

 private:
  PlacedTensor* Place(const Tensor& tensor, LayoutKind layout) {
    PlacedTensor& placed = all_.emplace_back(
        tensor.dtype(), tensor.shape(),
        MakeLayout(layout, tensor.shape(), random_), edge_, Filler(edge_));
    placed.Write(tensor);
    return &placed;
  }

  const NormalizeCall& call_;
  Random random_;
  Edge edge_;
  std::deque<PlacedTensor> all_;
  PlacedTensor* inputs_[4] = {};
  PlacedTensor* outputs_[4] = {};
};

}  // namespace

NormalizeOutcome Check(const NormalizeTrial& drawn) {
  NormalizeTrial trial = drawn;
  // A broadcast keeps only some of the elements.
  trial.call.input = Placement(drawn, nullptr, Edge::kBack).input();
  const AllowedOutputs allowed = Oracle(trial.call);
  const Allowed* const bounds[] = {&allowed.output, &allowed.sum, &allowed.mean,
                                   &allowed.inverse_deviation};
  std::optional<Tensor> first[4];
  NormalizeOutcome outcome;
  for (Setting setting : SettingsFor(trial.call.input.size())) {
    setting.edge = trial.edge.value_or(setting.edge);
    const Adoption adoption(setting, trial.seed);
    Placement placed(trial, &allowed, setting.edge);
    const std::string run = placed.Describe() + ToString(setting) + "\n  ";
    const CrashNote note(run);
    std::string error =
        RunWithScratch(placed.MakePlan(), setting.edge, adoption.parallel(),
                       [&](const Plan& plan, const Context& context) {
                         outcome.strategy = internal::OutlineOf(plan).strategy;
                         return placed.Run(plan, context);
                       });
    for (int i = 0; i < 4 && error.empty(); ++i) {
      if (placed.output(i) == nullptr) continue;
      const Tensor result = placed.output(i)->Read();
      if (!first[i]) {
        error = FirstError(*bounds[i], first[i].emplace(result));
      } else if (!(result == *first[i])) {
        error = "element " +
                std::to_string(FirstDifference(result, *first[i])) +
                " has other bits than before. ";
      }
      if (!error.empty())
        error.insert(0, "in output " + std::to_string(i) + ", ");
    }
    error += placed.Damage();
    if (!error.empty())
      return {{}, outcome.strategy, run + outcome.strategy + ": " + error};
  }
  outcome.output = first[0].value_or(Tensor());
  return outcome;
}

}  // namespace axial::test

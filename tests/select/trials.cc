#include "axial/tests/select/trials.h"

#include <cmath>
#include <sstream>

#include "axial/ops/topk.h"
#include "axial/tests/support/crash_note.h"
#include "axial/tests/support/settings.h"

namespace axial::test {
namespace {

std::string Describe(const MutableTensorView& view) {
  return NameOf(view.dtype()) +
         ToString(Dims(view.shape().begin(), view.shape().end())) +
         " strides " +
         ToString(Dims(view.strides().begin(), view.strides().end()));
}

// Bit for bit, so that a NaN's payload and a zero's sign count.
std::string Compare(const char* name, const Tensor& actual,
                    const Tensor& expected) {
  if (actual.bytes() == expected.bytes()) return "";
  int64_t i = 0;
  while (actual.Bits(i) == expected.Bits(i)) ++i;
  std::ostringstream text;
  text << name << "[" << i << "] is " << actual.Get(i) << ", but must be "
       << expected.Get(i) << ". ";
  return text.str();
}

std::string Damage(PlacedTensor& placed) {
  return placed.EraseAndCheckGaps() ? "" : "A gap changed. ";
}

}  // namespace

Tensor Patterned(Pattern pattern, DType dtype, const Dims& shape,
                 Random& random) {
  Tensor tensor(dtype, shape);
  const bool is_float = FamilyOf(dtype) == Family::kFloat;
  const uint64_t sign = uint64_t{1} << (8 * BytesOf(dtype) - 1);
  const uint64_t extremes[] = {0, 1, sign, sign - 1, sign + 1, ~uint64_t{0}};
  const uint64_t base = random.Bits();
  // Integers' trends span their whole range.
  const Real low = is_float ? -100 : Lowest(dtype);
  const Real span = is_float ? 200 : Highest(dtype) - low + 1;
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t bits = random.Bits();
    const Real bell = (bits & 0xFFFFF) + (bits >> 20 & 0xFFFFF) + (bits >> 44);
    const Real part = static_cast<Real>(i) / tensor.size();
    switch (pattern) {
      case Pattern::kBell:
        tensor.Set(i, low + span * bell / (3 << 20));
        break;
      case Pattern::kAnyBits:
        tensor.SetBits(i, bits);
        break;
      case Pattern::kRising:
        tensor.Set(i, low + span * part);
        break;
      case Pattern::kFalling:
        tensor.Set(i, low + span * (1 - part));
        break;
      case Pattern::kConstant:
        tensor.SetBits(i, extremes[base % std::size(extremes)]);
        break;
      case Pattern::kFewValues:
        tensor.SetBits(i, base + (bits % 97 == 0 ? 3 : bits % 3));
        break;
      case Pattern::kExtremes:
        tensor.SetBits(i, extremes[bits % std::size(extremes)]);
        if (bits >> 62 == 0)
          tensor.Set(i, bits & 256 ? Lowest(dtype) : Highest(dtype));
        break;
      case Pattern::kPeriodic:
        tensor.Set(i, i % 128 == 5 ? low + span * part : low);
        break;
      case Pattern::kClustered:
        tensor.SetBits(
            i, base + (bits >> (bits % 50 == 0 ? 0 : 64 - 1 - bits % 12)));
        break;
    }
  }
  return tensor;
}

TopKTrial DrawTopK(DType dtype, const Dims& shape, int64_t k, int axis,
                   Random& random) {
  const auto pattern = static_cast<Pattern>(random.Below(kPatterns));
  TopKTrial trial = {Patterned(pattern, dtype, shape, random), k, axis};
  trial.largest = random.OneIn(2);
  const int64_t outputs = random.Below(8);
  trial.has_values = outputs != 0;
  if (outputs % 2 == 1) trial.index_dtype = DType::kInt32;
  if (outputs == 2) trial.index_dtype.reset();
  trial.output_layout =
      static_cast<LayoutKind>(random.Below(kOutputLayoutKinds));
  trial.seed = random.Bits();
  return trial;
}

TopKOutcome Check(const TopKTrial& trial) {
  Random random(trial.seed);
  const Dims& shape = trial.input.shape();
  const DType dtype = trial.input.dtype();
  const DType index_dtype = trial.index_dtype.value_or(DType::kInt64);
  const Layout input_layout = MakeLayout(trial.input_layout, shape, random);
  // A broadcast keeps only some of the elements.
  PlacedTensor sample(dtype, shape, input_layout, Edge::kBack, 0);
  sample.Write(trial.input);
  const Tensor x = sample.Read();
  TopKOutcome outcome = {
      SortedTopK(x, trial.k, trial.axis, trial.largest, index_dtype), "", ""};
  const Dims& result = outcome.ranking.values.shape();
  const Layout values_layout = MakeLayout(trial.output_layout, result, random);
  const Layout indices_layout = MakeLayout(trial.output_layout, result, random);

  for (const Setting& setting : SettingsFor(x.size())) {
    const Adoption adoption(setting, trial.seed);
    const uint8_t filler = Filler(setting.edge);
    PlacedTensor input(dtype, shape, input_layout, setting.edge, filler);
    PlacedTensor values(dtype, result, values_layout, setting.edge,
                        filler ^ 0x11);
    PlacedTensor indices(index_dtype, result, indices_layout, setting.edge,
                         filler ^ 0x22);
    input.Write(x);
    const std::string run =
        "TopK of " + Describe(input.view()) + ", k " + std::to_string(trial.k) +
        ", axis " + std::to_string(trial.axis) +
        (trial.largest ? ", largest" : ", smallest") + ", seed " +
        std::to_string(trial.seed) + "\n  " + ToString(setting) + "\n  ";
    const CrashNote note(run);
    std::string error = RunWithScratch(
        PlanTopK(input.view(), trial.k, trial.axis,
                 trial.has_values ? &values.view() : nullptr,
                 trial.index_dtype ? &indices.view() : nullptr,
                 {trial.largest}),
        setting.edge, adoption.parallel(),
        [&](const Plan& plan, const Context& context) {
          outcome.strategy = internal::OutlineOf(plan).strategy;
          return plan.RunWithIndices(
              input.view().data(),
              trial.has_values ? values.view().data() : nullptr,
              trial.index_dtype ? indices.view().data() : nullptr, context);
        },
        /*allowance=*/96 * trial.k);
    if (trial.index_dtype)
      error += Compare("indices", indices.Read(), outcome.ranking.indices);
    if (trial.has_values)
      error += Compare("values", values.Read(), outcome.ranking.values);
    error += Compare("input", input.Read(), x);
    error += Damage(input) + Damage(values) + Damage(indices);
    if (!error.empty()) {
      outcome.error = run + outcome.strategy + ": " + error;
      break;
    }
  }
  return outcome;
}

}  // namespace axial::test

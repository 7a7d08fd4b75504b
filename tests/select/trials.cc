#include "axial/tests/select/trials.h"

#include <cmath>
#include <deque>
#include <sstream>

#include "axial/ops/sample.h"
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

RowOptions DrawOptions(int64_t length, Random& random) {
  constexpr double kTemperatures[] = {0, 1e-30, 0.3, 1,  1,    1,
                                      7, 7,     50,  50, 1000, 1e30};
  constexpr double kEnds[] = {0, 1e-9, 0.5, 1 - 0x1p-30, 1};
  RowOptions options;
  options.temperature = random.Pick(kTemperatures);
  if (random.OneIn(2))
    options.top_k = random.Between(1, random.OneIn(2) ? 60 : length + 2);
  if (!random.OneIn(3))
    options.top_p = random.OneIn(6) ? random.Pick(kEnds) : random.Unit();
  if (random.OneIn(4))
    options.min_p = random.OneIn(6) ? random.Pick(kEnds) : random.Unit();
  return options;
}

std::string ToString(const RowOptions& options) {
  std::ostringstream text;
  text << "uniform " << options.uniform << ", temperature "
       << options.temperature << ", top_k " << options.top_k << ", top_p "
       << options.top_p << ", min_p " << options.min_p;
  return text.str();
}

// Runs in one setting, and returns any error.
std::string RunSample(const SampleTrial& trial, const Setting& setting,
                      Tensor& logits, SampleOutcome& outcome) {
  const Adoption adoption(setting, trial.seed);
  Random random(trial.seed);
  std::deque<PlacedTensor> placed;
  const auto place = [&](const Tensor& tensor, LayoutKind kind) {
    placed
        .emplace_back(tensor.dtype(), tensor.shape(),
                      MakeLayout(kind, tensor.shape(), random), setting.edge,
                      Filler(setting.edge))
        .Write(tensor);
    return placed.back().view();
  };
  const Dims rows(logits.shape().begin(), logits.shape().end() - 1);
  const auto column = [&](auto member, DType dtype) {
    Tensor numbers(dtype, rows);
    for (int64_t i = 0; i < numbers.size(); ++i)
      numbers.Set(i, trial.rows[i].*member);
    return place(numbers, LayoutKind::kMixed);
  };
  const DType index_dtype = trial.seed % 2 ? DType::kInt64 : DType::kInt32;
  std::vector<const void*> inputs;
  const TensorView x = place(trial.logits, trial.layout);
  // A broadcast keeps only some of the elements.
  logits = placed[0].Read();
  const MutableTensorView tokens =
      place({index_dtype, rows, {-7}}, LayoutKind::kMixed);
  const TensorView uniform = column(&RowOptions::uniform, DType::kFloat64);
  const RowOptions first = trial.rows.empty() ? RowOptions() : trial.rows[0];
  SampleOptions options = {first.temperature, first.top_k, first.top_p,
                           first.min_p};
  if (trial.by_row) {
    options = {column(&RowOptions::temperature, DType::kFloat64),
               column(&RowOptions::top_k, index_dtype),
               column(&RowOptions::top_p, DType::kFloat64),
               column(&RowOptions::min_p, DType::kFloat64)};
  }
  inputs.reserve(placed.size());
  for (const PlacedTensor& each : placed) inputs.push_back(each.view().data());
  inputs.erase(inputs.begin() + 1);
  std::string error = RunWithScratch(
      PlanSample(x, uniform, tokens, options), setting.edge,
      adoption.parallel(), [&](const Plan& plan, const Context& context) {
        outcome.strategy = internal::OutlineOf(plan).strategy;
        return plan.RunWith(inputs, {tokens.data()}, context);
      });
  const Tensor drawn = placed[1].Read();
  outcome.tokens.clear();
  for (int64_t i = 0; i < drawn.size(); ++i)
    outcome.tokens.push_back(static_cast<int64_t>(drawn.Get(i)));
  error += Compare("logits", placed[0].Read(), logits);
  for (PlacedTensor& each : placed) error += Damage(each);
  return error;
}

std::string JudgeTokens(const SampleTrial& trial, const Tensor& logits,
                        const Dims& tokens) {
  const int64_t length = logits.shape().back();
  std::vector<Real> line(length);
  for (size_t row = 0; row < tokens.size(); ++row) {
    for (int64_t i = 0; i < length; ++i) line[i] = logits.Get(row * length + i);
    const std::string fault = JudgeToken(line, trial.rows[row], tokens[row]);
    if (fault.empty()) continue;
    return "row " + std::to_string(row) + " with " + ToString(trial.rows[row]) +
           " gave " + std::to_string(tokens[row]) + ", but " + fault;
  }
  return "";
}

}  // namespace

Tensor Patterned(Pattern pattern, DType dtype, const Dims& shape,
                 Random& random) {
  Tensor tensor(dtype, shape);
  const bool is_float = FamilyOf(dtype) == Family::kFloat;
  const uint64_t sign = uint64_t{1} << (8 * BytesOf(dtype) - 1);
  const uint64_t extremes[] = {0, 1, sign, sign - 1, sign + 1, ~uint64_t{0}};
  const uint64_t base = random.Bits();
  // Integers' trends span their whole range. A long double would give other
  // inputs on ARM.
  const double low = is_float ? -100 : static_cast<double>(Lowest(dtype));
  const double span =
      is_float ? 200 : static_cast<double>(Highest(dtype)) - low + 1;
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t bits = random.Bits();
    const auto bell = static_cast<double>(
        (bits & 0xFFFFF) + (bits >> 20 & 0xFFFFF) + (bits >> 44));
    const double part =
        static_cast<double>(i) / static_cast<double>(tensor.size());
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

SampleTrial DrawSample(DType dtype, const Dims& shape, Random& random) {
  const auto pattern = static_cast<Pattern>(random.Below(kPatterns));
  SampleTrial trial = {Patterned(pattern, dtype, shape, random), {}};
  // Most rows would otherwise give -1. Some are masked, with -infinity or not.
  const bool spoilt = random.OneIn(8);
  const Real masks[] = {0, 0, 0, -INFINITY, -60000};
  const Real mask = random.Pick(masks);
  for (int64_t i = 0; i < trial.logits.size(); ++i) {
    if (!spoilt && !(trial.logits.Get(i) < INFINITY)) trial.logits.Set(i, 1);
    if (mask != 0 && random.OneIn(2)) trial.logits.Set(i, mask);
  }
  trial.by_row = random.OneIn(2);
  RowOptions options = DrawOptions(shape.back(), random);
  for (int64_t row = Product({shape.begin(), shape.end() - 1}); row > 0;
       --row) {
    if (trial.by_row) options = DrawOptions(shape.back(), random);
    // In a sorted row, one end draws the very token at the cut.
    const double uniforms[] = {0, 1 - 0x1p-53, random.Unit(), random.Unit()};
    options.uniform = random.Pick(uniforms);
    trial.rows.push_back(options);
  }
  trial.seed = random.Bits();
  return trial;
}

SampleOutcome Check(const SampleTrial& trial) {
  SampleOutcome outcome;
  std::optional<Dims> first;
  Tensor logits = trial.logits;
  for (const Setting& setting : SettingsFor(logits.size())) {
    const std::string run = "Sample of " + NameOf(logits.dtype()) +
                            ToString(logits.shape()) + ", seed " +
                            std::to_string(trial.seed) + "\n  " +
                            ToString(setting) + "\n  ";
    const CrashNote note(run);
    std::string error = RunSample(trial, setting, logits, outcome);
    if (!first) {
      first = outcome.tokens;
      error += JudgeTokens(trial, logits, *first);
    } else if (outcome.tokens != *first) {
      error += "the tokens were " + ToString(*first) + ", but are now " +
               ToString(outcome.tokens);
    }
    if (!error.empty()) {
      outcome.error = run + outcome.strategy + ": " + error;
      break;
    }
  }
  return outcome;
}

}  // namespace axial::test

// Plans Sample.
#ifndef AXIAL_OPS_PLAN_SAMPLE_H_
#define AXIAL_OPS_PLAN_SAMPLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/plan/sample_kernels.h"
#include "axial/ops/plan/sample_numbers.h"
#include "axial/ops/plan/selection.h"
#include "axial/ops/sample_options.h"
#include "axial/ops/shape/sample.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

// A shortlist is TopK's search, after which only its few tokens are weighed.
// Weighing takes the whole row, and narrows in on the last kept token. Both
// give the same token. A row's own options may have to settle which it takes.
// Each stages rows that are not dense.
inline constexpr std::string_view kSampleStrategies[] = {
    "sample/shortlist", "sample/staged_shortlist",
    "sample/weighing",  "sample/staged_weighing",
    "sample/by_row",    "sample/staged_by_row"};

inline constexpr int64_t kLongestShortlist = 1024;

// A pilot is about one token in so many of a row, up to a limit.
inline constexpr int64_t kPilotStep = 97;
inline constexpr int64_t kLongestPilot = 1536;

// The tokens that top_k and the temperature leave of a row.
inline int64_t KeptCount(double temperature, double top_k, int64_t length) {
  if (temperature == 0) return std::min<int64_t>(length, 1);
  return top_k < static_cast<double>(length) ? static_cast<int64_t>(top_k)
                                             : length;
}
constexpr bool TakesShortlist(int64_t kept, int64_t length) {
  return kept <= kLongestShortlist && kept < length;
}

// The Offsets hold the logits, the tokens, and then each RowNumber.
inline constexpr int kSampleOperands = 2 + kRowNumbers;

struct SamplePlan : Outline {
  // A row's number, which is valid only if its tensor has been checked.
  double Read(RowNumber which, const Addresses& at,
              const Offsets<kSampleOperands>& row) const {
    if (!tensors[which]) return numbers[which];
    return ReadNumber(
        static_cast<const char*>(at.input(1 + which)) + row[2 + which],
        *tensors[which]);
  }

  DType logits = DType::kFloat32;
  DType tokens = DType::kInt64;
  int64_t length = 0;
  // Between logits, in bytes.
  int64_t stride = 0;
  bool staged = false;
  int64_t row_count = 0;
  // In row-major order.
  Nest<kSampleOperands> rows;
  // The dtype of each RowNumber's tensor, or else its value.
  std::optional<DType> tensors[kRowNumbers];
  double numbers[kRowNumbers] = {};

  SelectionSlots selection;
  // A list of tokens, with their logits and masses.
  Slot<Candidate> list;
  Slot<char> list_logits;
  Slot<float> list_masses;
  Slot<Candidate> pilot;
  // kMostWeighed logits, dense and of at least 32 bits.
  Slot<char> staging;
  // What a worker has found in its span of a shared row.
  Slot<char> findings;
};

inline constexpr int64_t kFindingsBytes = 192;

inline Status CheckRowNumbers(const Outline& outline, const Addresses& at) {
  const auto& plan = static_cast<const SamplePlan&>(outline);
  for (int64_t row = 0; row < plan.row_count; ++row) {
    const auto offsets = plan.rows.OffsetOf(row);
    for (const RowNumber which :
         {kUniform, kTemperature, kKeptCount, kTopP, kMinP}) {
      const double value = plan.Read(which, at, offsets);
      if (IsValid(which, value)) continue;
      return RefuseNumber(
          which, {kRowNumberFacts[which].name, static_cast<size_t>(row)},
          value);
    }
  }
  return {};
}

// Adds a RowNumber's tensor or, without one, its value.
inline Status AddRowNumber(RowNumber which, const TensorSpec* tensor,
                           double value, const Shape& rows, SamplePlan& plan) {
  const char* const name = kRowNumberFacts[which].name;
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOptionalInput(name, tensor));
  if (tensor == nullptr) {
    plan.numbers[which] = value;
    return IsValid(which, value) ? Status()
                                 : RefuseNumber(which, {name}, value);
  }
  const DType dtype = tensor->dtype();
  if (which == kKeptCount) {
    AXIAL_RETURN_IF_ERROR(CheckIndexDType(kSample, name, dtype));
  } else if (dtype != DType::kFloat32 && dtype != DType::kFloat64) {
    return Invalid(kSample, name, " dtype is ", dtype,
                   ", but must be float32 or float64");
  }
  if (tensor->shape() != rows && (which == kUniform || tensor->rank() > 0)) {
    return Invalid(kSample, name, " shape is ", tensor->shape(),
                   ", but must be ", rows,
                   which == kUniform || rows.rank() == 0 ? "" : " or []");
  }
  plan.tensors[which] = dtype;
  return {};
}

inline void ChooseSampling(SamplePlan& plan) {
  const bool by_row = plan.tensors[kTemperature] || plan.tensors[kKeptCount];
  const int64_t kept = KeptCount(plan.numbers[kTemperature],
                                 plan.numbers[kKeptCount], plan.length);
  const bool shortlist = !by_row && TakesShortlist(kept, plan.length);
  const int size = SizeOf(Widened(plan.logits));
  plan.staged = plan.stride != SizeOf(plan.logits) && plan.length > 1;
  plan.strategy = kSampleStrategies[(by_row      ? 4
                                     : shortlist ? 0
                                                 : 2) +
                                    plan.staged];

  WorkspaceLayout& layout = plan.workspace;
  // A row is padded to whole vectors.
  const int64_t length = RoundUp(std::max<int64_t>(plan.length, 1), kMassLanes);
  plan.selection.Reserve(shortlist ? kept : kLongestShortlist, length, size,
                         layout);
  plan.list = layout.Reserve<Candidate>(plan.selection.spare.count);
  const int64_t listed = RoundUp(plan.list.count, kMassLanes);
  plan.list_logits = layout.Reserve<char>(listed * size);
  plan.list_masses = layout.Reserve<float>(listed);
  if (plan.staged || (!shortlist && size != SizeOf(plan.logits)))
    plan.staging = layout.Reserve<char>(std::min(length, kMostWeighed) * size);
  if (!shortlist && length > plan.list.count)
    plan.pilot =
        layout.Reserve<Candidate>(std::min(length / kPilotStep, kLongestPilot));
  plan.findings = layout.Reserve<char>(kFindingsBytes);
}

inline Status CheckLogitsDType(DType dtype) {
  if (IsFloat(dtype)) return {};
  return Invalid(kSample, "logits dtype is ", dtype,
                 ", but must be float16, bfloat16, float32 or float64");
}

inline Status PrepareSample(const TensorSpec& logits, const TensorSpec& uniform,
                            const TensorSpec& tokens,
                            const SampleOptions& options, SamplePlan& plan) {
  plan.operands.Begin(kSample);
  AXIAL_RETURN_IF_ERROR(plan.operands.AddInput("logits", logits));
  const Result<Shape> rows = InferSampleShape(logits.shape());
  AXIAL_RETURN_IF_ERROR(rows.status());
  AXIAL_RETURN_IF_ERROR(CheckLogitsDType(logits.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(kSample, "logits", &logits));
  const TensorSpec* const tensors[kRowNumbers] = {
      &uniform, options.temperature.tensor(), options.top_k.tensor(),
      options.top_p.tensor(), options.min_p.tensor()};
  const double values[kRowNumbers] = {
      0, options.temperature.number(),
      static_cast<double>(options.top_k.number()), options.top_p.number(),
      options.min_p.number()};
  for (int i = 0; i < kRowNumbers; ++i) {
    AXIAL_RETURN_IF_ERROR(AddRowNumber(static_cast<RowNumber>(i), tensors[i],
                                       values[i], *rows, plan));
  }
  plan.length = logits.shape()[rows->rank()];
  AXIAL_RETURN_IF_ERROR(
      CheckIndices(kSample, "tokens", tokens.dtype(), plan.length));
  AXIAL_RETURN_IF_ERROR(plan.operands.AddOutput("tokens", tokens, *rows));
  if (plan.operands.writes_nothing()) return {};

  plan.logits = logits.dtype();
  plan.tokens = tokens.dtype();
  // The strides of an empty tensor are not checked.
  const bool empty = plan.length == 0;
  plan.stride = empty ? 0 : ByteStride(logits, rows->rank());
  for (int axis = rows->rank() - 1; axis >= 0; --axis) {
    Loop<kSampleOperands> loop = {
        (*rows)[axis],
        {{empty ? 0 : ByteStride(logits, axis), ByteStride(tokens, axis)}}};
    for (int i = 0; i < kRowNumbers; ++i) {
      if (tensors[i] != nullptr && tensors[i]->rank() > 0)
        loop.stride[2 + i] = ByteStride(*tensors[i], axis);
    }
    plan.rows.Add(loop);
  }
  plan.row_count = plan.rows.Count();
  plan.validate = CheckRowNumbers;
  ChooseSampling(plan);
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SAMPLE_H_

// How a tile's statistics are taken, merged and finished.
#include <cstring>

#include "axial/generators/normalize/line_value.h"
#include "axial/generators/normalize/merge.h"
#include "axial/generators/normalize/statistic.h"
#include "axial/ops/address_space.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/kernel.h"
#include "axial/runtime/normalize/tile.h"

namespace axial::internal {
namespace {

static_assert(kStatisticColumnLength <= kLongestFarLine);

// Rows that lie `pitch` apart, each with a value for each of some lines.
struct Rows {
  char* data;
  DType dtype;
  int64_t lines;
  int64_t pitch;
};

// Continues `state` with `count` statistics, whose rows start at `first`.
void Merge(Statistic statistic, const Rows& state, const char* first,
           int64_t count, const MergeArguments& arguments) {
  const int values = ValuesOf(statistic);
  const int64_t size = SizeOf(state.dtype);
  const int64_t lines = RoundUp(state.lines * size, kVectorBytes) / size;
  const Quad strides = {values * state.pitch, state.pitch, size, 0};
  const Block inputs[] = {
      {first, state.dtype, {count, values, lines, 1}, strides},
      {state.data, state.dtype, {1, values + 1, lines, 1}, strides}};
  Block outputs[4];
  for (int i = 0; i <= values; ++i) outputs[i] = inputs[1].Part(1, i, 1);
  if (values == 1 && statistic != Statistic::kMaximum)
    statistic = Statistic::kMagnitudes;
  Call(MergeKernel(statistic, state.dtype, state.dtype), inputs,
       {outputs, values + 1}, arguments);
}

}  // namespace

// Kernels that take whole vectors of lines would be slowed by stray subnormals.
void NormalizeTile::ClearPadding(char* rows, int64_t count) const {
  const int64_t bytes = lines() * size_;
  if (bytes % kVectorBytes == 0) return;
  for (int64_t i = 0; i < count; ++i)
    std::memset(rows + i * plan_.state.pitch + RoundDown(bytes, kVectorBytes),
                0, kVectorBytes);
}

// While a segment is in the L1 cache, memory would otherwise stand idle.
StatisticArguments NormalizeTile::Ahead(Statistic statistic,
                                        const Block& segments,
                                        const LinePiece& piece) const {
  if (!plan_.prefetches) return {};
  // This one writes the output anyway, and a maximum has fetched its input.
  if (statistic == Statistic::kKeptExponentials)
    return {width_ * width_stride_[kInput], 0};
  const bool writes = plan_.tensors[kOutput].present();
  return {statistic == Statistic::kExponentials
              ? 0
              : kStatisticRowVectors * kVectorBytes,
          writes
              ? BytesFrom(segments.data, data_[kOutput] + piece.offset[kOutput])
              : 0};
}

void NormalizeTile::Fold(Statistic statistic, const Block& segments,
                         const LinePiece& piece, int64_t done, char* state,
                         char* workspace) const {
  const DType dtype = plan_.accumulator;
  const int values = ValuesOf(statistic);
  const int64_t pitch = plan_.state.pitch;
  const int64_t count = segments.extents[kSegment];
  const bool merges = plan_.fold.segments > 1;
  char* const results = merges ? plan_.partials.In(workspace) : state;
  if (merges && done == 0) {
    ClearPadding(results, values * plan_.fold.together);
    ClearPadding(state, values + 1);
  }
  Block input = segments;
  Block output(results, dtype, {1, count, width_, depth_},
               {0, values * pitch, size_, width_ * size_});
  const bool rows = plan_.form == Form::kRows;
  if (rows && count == 1) {
    // The kernel folds the lanes of neighbours in this dimension together.
    input = input.Swapped(kSegment, kAcross);
    output = output.Swapped(kSegment, kAcross);
  } else if (!rows && input.strides[kAcross + 1] == width_ * size_) {
    input = input.With(kAcross, lines(), size_).With(kAcross + 1, 1, 0);
    output = output.With(kAcross, lines(), size_).With(kAcross + 1, 1, 0);
  }
  Block outputs[3];
  for (int i = 0; i < values; ++i) {
    outputs[i] = output;
    outputs[i].data += i * pitch;
  }
  Block inputs[] = {input, output, input};
  int input_count = 1;
  if (statistic == Statistic::kExponentials ||
      statistic == Statistic::kKeptExponentials) {
    // The centres lie as the results of one segment do.
    const int segment = rows && count == 1 ? kAcross : kSegment;
    inputs[1].data = plan_.state.In(team_.workspace(), kCentreRow);
    inputs[1].strides[segment] = 0;
    inputs[2] = In(kOutput, piece).Swapped(kSegment, segment);
    input_count = statistic == Statistic::kExponentials ? 2 : 3;
  }
  Call(StatisticKernel(statistic,
                       rows ? StatisticForm::kRows : StatisticForm::kColumns,
                       dtype, dtype),
       {inputs, input_count}, {outputs, values},
       Ahead(statistic, segments, piece));
  if (!merges) return;
  Merge(statistic, {state, dtype, lines(), pitch}, results, count,
        {static_cast<double>(done),
         static_cast<double>(segments.extents[kAlong])});
}

void NormalizeTile::MergeSpans(Statistic statistic, const LineWalk& walk,
                               char* state) const {
  for (int64_t span = 0; span < walk.cut().spans; ++span) {
    const int64_t done = walk.StartOf(span);
    Merge(statistic, {state, plan_.accumulator, lines(), plan_.state.pitch},
          SpanState(span), 1,
          {static_cast<double>(done),
           static_cast<double>(walk.StartOf(span + 1) - done)});
  }
}

// Merges the columns of each group, and gives them all the result.
void NormalizeTile::MergeGroups(Statistic statistic, char* state) const {
  const DType dtype = plan_.accumulator;
  const int values = ValuesOf(statistic);
  const RowSlot& slot = plan_.group_states;
  char* const turned = slot.In(team_.workspace());
  char* const merged = slot.In(team_.workspace(), values * width_);
  std::memset(turned, 0, merged - turned);
  const Quad extents = {width_, values, depth_, 1};
  const Block columns(state, dtype, extents,
                      {size_, plan_.state.pitch, width_ * size_, 0});
  Copy(columns,
       {turned, dtype, extents, {values * slot.pitch, slot.pitch, size_, 0}});
  const int64_t each = plan_.length / width_;
  Merge(statistic, {merged, dtype, depth_, slot.pitch}, turned, width_,
        {0, static_cast<double>(each)});
  Copy({merged, dtype, extents, {0, slot.pitch, size_, 0}}, columns);
}

void NormalizeTile::Compute(LineValue value, StateRow into,
                            const LineValueArguments& arguments) const {
  const DType dtype = plan_.accumulator;
  const Block state(plan_.state.In(team_.workspace()), dtype,
                    {RoundUp(lines(), plan_.lanes()), kStateRows, 1, 1},
                    {size_, plan_.state.pitch, 0, 0});
  Call(LineValueKernel(value, dtype, dtype), state, state.Part(1, into, 1),
       arguments);
  Repeat(into);
}

}  // namespace axial::internal

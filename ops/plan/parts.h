// Plans Concat and Split, which copy between one whole tensor and its parts.
#ifndef AXIAL_OPS_PLAN_PARTS_H_
#define AXIAL_OPS_PLAN_PARTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <string_view>
#include <utility>

#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/index_kernels.h"
#include "axial/ops/plan/move.h"
#include "axial/ops/plan/outline.h"
#include "axial/ops/shape/concat.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"
#include "axial/ops/tensor_list.h"

namespace axial::internal {

enum class PartsStrategy : uint8_t {
  // One part after another.
  kInTurn,
  // Where the parts share the whole's short rows: a band of rows from each in
  // turn, so that a cache line is finished before it is evicted.
  kBands,
  // The same for two to four runs of bytes, which are moved row by row.
  kRows,
  // Concat only: the parts are the two to four channels of a row.
  kInterleaved,
};

inline constexpr std::string_view kPartsStrategies[] = {
    "parts/in_turn", "parts/bands", "parts/rows", "parts/interleaved"};

inline constexpr int64_t kLongestBandedRow = 2 << 10;
inline constexpr int64_t kBandBytes = 16 << 10;

// A part that is not empty. Its move's origin includes its place in the whole.
struct Part {
  // The outermost loop, which bands cut.
  int row_dim() const { return move.tiles.nest.rank() - 1; }
  Loop<2> rows() const { return move.tiles.nest[std::max(row_dim(), 0)]; }

  // Its place among the plan's addresses.
  size_t position = 0;
  int64_t bytes = 0;
  Move move;
};

// The plan is for some consecutive entries of the op's list, which for a Plan
// are all of them. `parts` and the operands lie in the caller's storage.
struct PartsPlan : Outline {
  // The whole's place in Offsets: kOutput for Concat, and kInput for Split.
  int whole = kOutput;
  PartsStrategy how = PartsStrategy::kInTurn;
  List<Part> parts;
  int64_t band_rows = 0;
};

static_assert(sizeof(Part) + sizeof(OperandFacts) <= PlanStorage::SizeFor(0));

// The arguments of either op. `part(i)` gives a TensorSpec, or a view.
template <typename Parts>
struct PartsCall {
  bool joins() const { return whole_is == kOutput; }
  std::string_view op() const { return joins() ? "Concat" : "Split"; }
  const char* list_name() const { return joins() ? "inputs" : "outputs"; }
  const char* whole_name() const { return joins() ? "output" : "input"; }

  int whole_is;
  const TensorSpec& whole;
  int64_t axis;
  size_t count;
  Parts part;
};
template <typename Parts>
PartsCall(int, const TensorSpec&, int64_t, size_t, Parts) -> PartsCall<Parts>;

// Checks that the parts' dtypes and shapes make up the whole.
template <typename Parts>
Status CheckParts(const PartsCall<Parts>& call) {
  constexpr size_t kMostParts = 1 << 30;
  const std::string_view op = call.op();
  if (call.count == 0) return RefuseEmptyList(op, call.list_name());
  if (call.count > kMostParts) {
    return Invalid(op, call.list_name(), " has ", call.count,
                   " entries, but must have at most ", kMostParts);
  }
  const Shape& whole = call.whole.shape();
  if (!call.joins()) {
    AXIAL_RETURN_IF_ERROR(CheckShape(op, "input", whole));
    AXIAL_RETURN_IF_ERROR(
        CheckAxis(op, {"axis"}, call.axis, whole.rank(), whole));
  }
  Shape joined;
  for (size_t i = 0; i < call.count; ++i) {
    const ArgumentName name = {call.list_name(), i};
    const TensorSpec& part = call.part(i);
    if (!call.joins() && part.rank() != whole.rank()) {
      return Invalid(op, name, " shape is ", part.shape(),
                     ", but must have the rank of input shape ", whole);
    }
    AXIAL_RETURN_IF_ERROR(JoinShape(op, name, part.shape(), call.axis, joined));
    if (part.dtype() != call.whole.dtype()) {
      return Invalid(op, name, " dtype is ", part.dtype(), ", but must be the ",
                     call.whole_name(), "'s dtype, ", call.whole.dtype());
    }
  }
  if (joined == whole) return {};
  if (call.joins())
    return Invalid(op, "output shape is ", whole, ", but must be ", joined);
  return Invalid(op, "outputs make up the shape ", joined,
                 ", but must make up input shape ", whole);
}

// Whether the parts are the words of each row of the output, in order.
inline bool AreChannels(List<Part> parts) {
  if (parts.size() > kMostChannels) return false;
  const int64_t size = SizeOf(parts[0].move.item);
  const auto channels = static_cast<int64_t>(parts.size());
  int64_t place = parts[0].move.tiles.origin[kOutput];
  for (const Part& part : parts) {
    if (part.row_dim() != 0 || SizeOf(part.move.item) != size ||
        !(part.rows().stride == Offsets<2>{size, channels * size}) ||
        part.move.tiles.origin[kOutput] != place) {
      return false;
    }
    place += size;
  }
  return IsWord(size);
}

// Whether each has one item, or one run, in a row.
inline bool AreFewRuns(List<Part> parts) {
  const auto is_run = [](const Part& part) {
    return part.row_dim() == 0 ||
           (part.row_dim() == 1 &&
            IsRun(part.move.tiles.nest[0], SizeOf(part.move.item)));
  };
  return parts.size() <= kMostJoinedRuns &&
         std::all_of(parts.begin(), parts.end(), is_run);
}

inline PartsStrategy ChooseParts(PartsPlan& plan) {
  const Loop<2> rows = plan.parts[0].rows();
  const int64_t pitch = std::abs(rows.stride[plan.whole]);
  int64_t bytes = 0;
  for (const Part& part : plan.parts) {
    if (part.row_dim() < 0 || part.row_dim() >= kTileRank ||
        part.rows().extent != rows.extent ||
        part.rows().stride[plan.whole] != rows.stride[plan.whole]) {
      return PartsStrategy::kInTurn;
    }
    bytes += part.bytes;
  }
  if (plan.parts.size() == 1 || pitch > kLongestBandedRow ||
      bytes > pitch * rows.extent) {
    return PartsStrategy::kInTurn;
  }
  PartsStrategy how = PartsStrategy::kBands;
  if (plan.whole == kOutput && AreChannels(plan.parts)) {
    how = PartsStrategy::kInterleaved;
  } else if (bytes >= kShortestJoinedRow * rows.extent &&
             AreFewRuns(plan.parts)) {
    how = PartsStrategy::kRows;
  }
  // The others have bands only to share them among workers.
  const int64_t band =
      how == PartsStrategy::kBands ? kBandBytes : kBytesPerWorker;
  plan.band_rows = EvenSize(rows.extent, band / pitch);
  return how;
}

template <typename Parts>
Status AddPartsOperands(const PartsCall<Parts>& call, size_t first, size_t end,
                        Operands& operands) {
  if (!call.joins()) {
    AXIAL_RETURN_IF_ERROR(operands.AddInput("input", call.whole));
  }
  for (size_t i = first; i < end; ++i) {
    const TensorSpec& part = call.part(i);
    const auto position = static_cast<int>(i);
    AXIAL_RETURN_IF_ERROR(
        call.joins()
            ? operands.AddInput("inputs", part, position)
            : operands.AddOutput("outputs", part, part.shape(), position));
  }
  if (!call.joins()) return {};
  return operands.AddOutput("output", call.whole, call.whole.shape());
}

// Plans entries [first, end) of a checked call. `place` is where on the axis
// the first lies, and is moved past the last. `storage` has room for them.
template <typename Parts>
Status PrepareSomeParts(const PartsCall<Parts>& call, size_t first, size_t end,
                        int64_t& place, void* storage, PartsPlan& plan) {
  Part* const parts = static_cast<Part*>(storage);
  plan.whole = call.whole_is;
  plan.operands.Begin(
      call.op(), new (parts + (end - first)) OperandFacts[end - first + 1]);
  AXIAL_RETURN_IF_ERROR(AddPartsOperands(call, first, end, plan.operands));
  const int along = WrapAxis(call.axis, call.whole.rank());
  size_t count = 0;
  for (size_t i = first; i < end; ++i) {
    const TensorSpec& spec = call.part(i);
    const int64_t start = std::exchange(place, place + spec.shape()[along]);
    const int64_t bytes = ElementCount(spec.shape()) * SizeOf(spec.dtype());
    if (bytes == 0) continue;
    Part& part = *new (parts + count++) Part;
    part.position = i - first;
    part.bytes = bytes;
    CopyTiles& tiles = part.move.tiles;
    tiles.origin[plan.whole] = start * ByteStride(call.whole, along);
    for (int axis = spec.rank() - 1; axis >= 0; --axis) {
      Offsets<2> stride = {ByteStride(spec, axis), ByteStride(spec, axis)};
      stride[plan.whole] = ByteStride(call.whole, axis);
      tiles.nest.Add({spec.shape()[axis], stride});
    }
    ArrangeMove(spec.dtype(), plan.operands.bytes_moved(), part.move);
  }
  plan.parts = {parts, count};
  if (count == 0) return {};
  plan.how = ChooseParts(plan);
  // The copy family's other strategies count on its own tiles.
  for (size_t i = 0; i < count && plan.how != PartsStrategy::kInTurn; ++i)
    parts[i].move.copy = CopyStrategy::kTiles;
  plan.strategy = kPartsStrategies[static_cast<int>(plan.how)];
  return {};
}

template <typename Parts>
Status PrepareParts(const PartsCall<Parts>& call, const PlanStorage& storage,
                    PartsPlan& plan) {
  AXIAL_RETURN_IF_ERROR(CheckParts(call));
  const size_t size = storage.data != nullptr ? storage.size : 0;
  if (size < PlanStorage::SizeFor(call.count)) {
    return Invalid(call.op(), "storage has ", size,
                   " bytes, but must have at least ",
                   PlanStorage::SizeFor(call.count), " for ", call.count, " ",
                   call.list_name());
  }
  const auto excess = reinterpret_cast<uintptr_t>(storage.data) % alignof(Part);
  if (excess != 0) {
    return Invalid(call.op(), "storage address is ", excess,
                   " past a multiple of ", alignof(Part),
                   ", but must be aligned to that");
  }
  int64_t place = 0;
  return PrepareSomeParts(call, 0, call.count, place, storage.data, plan);
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_PARTS_H_

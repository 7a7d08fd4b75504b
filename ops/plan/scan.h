// Plans the scans.
#ifndef AXIAL_OPS_PLAN_SCAN_H_
#define AXIAL_OPS_PLAN_SCAN_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "axial/ops/options.h"
#include "axial/ops/plan/built.h"
#include "axial/ops/plan/checks.h"
#include "axial/ops/plan/copy_tiles.h"
#include "axial/ops/plan/cpu_table.h"
#include "axial/ops/plan/kernel_dtypes.h"
#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/scan_kernels.h"
#include "axial/ops/plan/workspace.h"
#include "axial/ops/shape/scan.h"
#include "axial/runtime/platform/cpu.h"

namespace axial::internal {

enum class ScanStrategy : uint8_t {
  kRows,
  // Rows of at most one period, which need no state between calls.
  kShortRows,
  // Two or three rows whose elements alternate, without taking them apart.
  kInterleavedRows,
  kColumns,
  // Each row of the columns is finished before the next is started.
  kColumnsInOrder,
  // Scanned into the L1 cache, and written past the others.
  kStreamedColumns,
  kPacked,
};

inline constexpr std::string_view kScanStrategies[] = {
    "scan/rows",    "scan/short_rows",       "scan/interleaved_rows",
    "scan/columns", "scan/columns_in_order", "scan/streamed_columns",
    "scan/packed"};

// The place of the indices in a scan's Offsets.
inline constexpr int kIndices = 2;

inline constexpr int kScanStateRows = 3;
// What each worker has for the totals of a line that several share.
inline constexpr int64_t kScanTotalsBytes = 32 << 10;

struct ScanRoute {
  ScanStrategy strategy = ScanStrategy::kColumns;
  // Whether several workers can share one tile's lines.
  bool shares_lines = false;
  Quad tile = {1, 1, 1, 1};
};

struct ScanPlan : LinesPlan<3> {
  // The scanned loop, which the executor follows in the place of `along`.
  Loop<3> line = {1, {}};
  bool exclusive = false;
  bool reverse = false;
  bool last_tie = false;
  bool has_indices = false;
  DType indices = DType::kInt64;

  // The kernel that takes any tile: its form, what it reads and writes, and how
  // many values it carries for each line.
  ScanForm kernel_form = ScanForm::kColumns;
  DType kernel_dtype = DType::kFloat32;
  int states = 1;
  uint64_t flip = 0;
  // An exclusive scan's first output.
  double identity = 0;
  // Which tensors the kernel takes as they are. The others are staged.
  bool reads_directly = false;
  bool writes_directly = false;
  bool indexes_directly = false;

  // For an output that is apart from the input, and one that replaces it.
  ScanRoute apart, in_place;

  RowSlot state;
  Slot<char> staging;
  // Staging for the indices, or the totals of shared lines.
  Slot<char> spare;

  // A flattened input that no one stride walks is first cast into the output,
  // and scanned there.
  bool gathers = false;
  CopyTiles gather;
};

inline void BuildScanLoops(const TensorSpec& input, Axis axis,
                           const TensorSpec& output, const TensorSpec* indices,
                           ScanPlan& plan) {
  const auto strides = [&](int i) {
    return Offsets<3>{0, ByteStride(output, i),
                      indices != nullptr ? ByteStride(*indices, i) : 0};
  };
  SetDTypes(input.dtype(), output.dtype(), plan);
  const int rank = input.rank();
  for (int i = rank - 1; i >= 0; --i) {
    Loop<3> loop = {input.shape()[i],
                    axis ? strides(i) : strides(0) * plan.along.Count()};
    loop.stride[kInput] = ByteStride(input, i);
    const bool scanned = !axis || i == WrapAxis(*axis, rank);
    (scanned ? plan.along : plan.across).Add(loop);
  }
  const auto same_steps = [](const Nest<3>& nest) {
    return std::all_of(nest.begin(), nest.end(), [](const Loop<3>& loop) {
      return loop.stride[kInput] == loop.stride[kOutput];
    });
  };
  plan.operands.AllowInPlace(0, 0,
                             SizeOf(input.dtype()) == SizeOf(output.dtype()) &&
                                 same_steps(plan.along) &&
                                 same_steps(plan.across));
  plan.line = {plan.length, plan.along[0].stride};
  plan.gathers = plan.along.rank() > 1;
  if (plan.gathers) {
    for (const Nest<3>* nest : {&plan.across, &plan.along}) {
      for (const auto& [extent, stride] : *nest)
        plan.gather.nest.Add({extent, {stride[kInput], stride[kOutput]}});
    }
    ArrangeCopy(SizeOf(plan.input), SizeOf(plan.output), plan.gather);
    plan.line.stride[kInput] = plan.line.stride[kOutput];
  }
  if (plan.reverse) plan.line.Reverse(plan.origin);
}

// Whether the lines are two or three rows of a sum whose elements alternate.
inline bool AreInterleaved(ScanKind kind, const ScanPlan& plan) {
  const Loop<3> rows = plan.across[0];
  return kind == ScanKind::kSum && plan.accumulator == DType::kFloat32 &&
         plan.kernel_form == ScanForm::kRows && rows.extent >= 2 &&
         rows.extent <= 3 &&
         std::abs(plan.line.stride[kInput]) ==
             rows.extent * rows.stride[kInput];
}

// Chooses the form, and with it the order of operations.
inline void ChooseScanForm(ScanKind kind, ScanPlan& plan) {
  // The other scans keep a serial loop's order.
  if (kind == ScanKind::kProd || kind == ScanKind::kLogSumExp) return;
  const bool float_sum =
      kind == ScanKind::kSum && plan.accumulator == DType::kFloat32;
  ChooseForm(plan.line,
             plan.has_indices ? 2 * plan.lanes() : kLongestPacked + 1,
             float_sum ? kNarrowSumStride : kNarrowScanStride, plan);
  if (plan.form == Form::kColumns) return;
  const bool is_short =
      !plan.has_indices && plan.length <= kScanPeriod * plan.lanes();
  plan.kernel_form = is_short ? ScanForm::kShortRows : ScanForm::kRows;
}

inline void ChooseScanKernel(ScanKind kind, ScanPlan& plan) {
  const bool rows = plan.form == Form::kRows;
  const bool is_float = IsFloat(plan.accumulator);
  plan.kernel_dtype = AsUnsigned(plan.accumulator);
  if (kind == ScanKind::kSum) {
    plan.states = is_float ? 3 : 1;
    // Only single rows have kernels for 16-bit floats.
    if (is_float && rows && !AreInterleaved(kind, plan))
      plan.kernel_dtype = plan.output;
  } else if (kind == ScanKind::kProd) {
    plan.identity = 1;
  } else {
    plan.kernel_dtype = AsSigned(plan.accumulator);
    plan.states = kind == ScanKind::kLogSumExp ? 3 : plan.has_indices ? 2 : 1;
    plan.flip = FlipFor(plan.accumulator, kind == ScanKind::kMin);
    plan.identity = ExtremeOfNothing(plan.output, kind == ScanKind::kMin);
  }
  const auto is_dense = [&](int operand, DType dtype) {
    return rows ? plan.line.stride[operand] == SizeOf(dtype)
                : plan.HasDenseColumns(operand, dtype);
  };
  const DType source = plan.gathers ? plan.output : plan.input;
  plan.reads_directly = KeepsBits(source, plan.kernel_dtype) &&
                        is_dense(plan.gathers ? kOutput : kInput, source);
  plan.writes_directly = KeepsBits(plan.kernel_dtype, plan.output) &&
                         is_dense(kOutput, plan.output);
  plan.indexes_directly =
      !plan.has_indices ||
      (plan.indices == DType::kInt64 && is_dense(kIndices, plan.indices));
}

inline void TileScan(const MemoryFacts& memory, ScanPlan& plan) {
  const int64_t size = plan.has_indices ? 8 : SizeOf(plan.accumulator);
  const int64_t length = plan.length;
  const int64_t width = plan.across[0].extent;
  const int64_t stride = plan.line.stride[kInput];
  // Short lines are taken whole, as many as stay in the L1 cache.
  int64_t lines =
      HowManyFit(kTileBytes / 4, RoundUp(length, 2), kStagingBytes / size);
  int64_t pitch = 0;
  if (plan.form == Form::kRows) {
    const bool interleaved = plan.across[0].stride[kInput] < std::abs(stride);
    if (interleaved)
      lines = std::max(lines, std::min(width, kNarrowScanStride));
    // Adjacent rows stage only their ends, and share the calls for those.
    constexpr int64_t kCachedBytes = 128 << 10;
    if (stride == size && plan.input == plan.output && !plan.has_indices)
      lines =
          std::max(lines, HowManyFit(kTileBytes, length, kCachedBytes / size));
    const int64_t state_bytes = size * plan.lanes();
    pitch = ChooseTile(std::min(lines, kTileBytes / state_bytes), state_bytes,
                       plan);
  } else {
    const bool adjacent = plan.across[0].stride[kInput] == SizeOf(plan.input);
    lines = std::max(lines, adjacent ? width : 2 * plan.lanes());
    // A wider tile's state spills from L1, which only pays against main memory.
    const bool uncached = plan.operands.bytes_moved() >= memory.uncached_bytes;
    const int64_t most = (uncached ? kStagingBytes : kTileBytes) / size;
    ChooseTile(std::min(lines, most), size, plan);
    // Each row of a tile's columns has state for whole vectors of them.
    const int64_t padded = RoundUp(plan.tile[0], plan.lanes());
    plan.tile[1] = HowManyFit(plan.tile[1], padded, most);
    pitch = padded * plan.tile[1] * size | kVectorBytes;
  }
  const int64_t line_bytes =
      RoundUp(std::min(length, kStagingBytes), plan.lanes()) * size;
  // Short rows are staged twice, before and after the scan.
  const int64_t copies = plan.kernel_form == ScanForm::kShortRows ? 2 : 1;
  plan.state = plan.workspace.ReserveRows(kScanStateRows, pitch);
  plan.staging = plan.workspace.Reserve<char>(
      std::min(kStagingBytes, copies * Volume(plan.tile) * line_bytes));
  plan.spare =
      plan.workspace.Reserve<char>(plan.has_indices ? plan.staging.count
                                   : plan.UsefulWorkers() > 1 ? kScanTotalsBytes
                                                              : 0);
}

inline ScanStrategy ChooseColumnStrategy(const MemoryFacts& memory,
                                         bool in_place, const ScanPlan& plan) {
  // A pass over rows of at most this size still reads memory nearly in order.
  constexpr int64_t kNearRowBytes = 256;
  const int64_t bytes = plan.operands.bytes_moved();
  const Offsets<3> stride = plan.line.stride;
  const int64_t row = std::abs(stride[kInput]);
  if (bytes < memory.partly_cached_bytes || row <= kNearRowBytes ||
      row > kPageBytes || !plan.reads_directly || !plan.writes_directly) {
    return ScanStrategy::kColumns;
  }
  // Streaming takes passes over columns with no gaps between their rows.
  const bool gapless =
      plan.tile[1] == 1 && stride[kInput] == stride[kOutput] &&
      stride[kInput] == plan.tile_width() * SizeOf(plan.input) &&
      plan.tile[0] == plan.across[0].extent;
  if (memory.streams_scans && bytes >= memory.uncached_bytes && gapless &&
      !in_place && !plan.has_indices && plan.staging.count == kStagingBytes) {
    return ScanStrategy::kStreamedColumns;
  }
  // Main memory is slow to give rows of a page that are read side by side.
  return row < kPageBytes ? ScanStrategy::kColumnsInOrder
                          : ScanStrategy::kColumns;
}

inline ScanRoute ChooseScanRoute(ScanKind kind, const MemoryFacts& memory,
                                 bool in_place, const ScanPlan& plan) {
  const bool sums = kind == ScanKind::kSum;
  if (plan.kernel_form == ScanForm::kShortRows) {
    // The staging that a shift goes through has room only for the plan's tile.
    const bool shifts = plan.exclusive && in_place;
    return {ScanStrategy::kShortRows, false,
            shifts ? plan.tile : StatelessTile(plan)};
  }
  if (plan.form == Form::kRows) {
    return {AreInterleaved(kind, plan) ? ScanStrategy::kInterleavedRows
                                       : ScanStrategy::kRows,
            sums, plan.tile};
  }
  if (sums && !plan.exclusive && !in_place &&
      ArePacked(plan, plan.line, kInput, plan.input) &&
      ArePacked(plan, plan.line, kOutput, plan.output) &&
      KeepsBits(plan.input, plan.kernel_dtype) &&
      KeepsBits(plan.kernel_dtype, plan.output)) {
    return {ScanStrategy::kPacked, false, StatelessTile(plan)};
  }
  return {ChooseColumnStrategy(memory, in_place, plan), sums, plan.tile};
}

inline Status CheckScanIndices(ScanKind kind, const TensorSpec* indices,
                               int64_t length) {
  if (indices == nullptr) return {};
  if (kind == ScanKind::kMax || kind == ScanKind::kMin)
    return CheckIndices(OpName(kind), "indices", indices->dtype(), length);
  return Invalid(OpName(kind), "indices is given, but must be null: only ",
                 "CumMax and CumMin have indices");
}

inline Status PrepareScan(ScanKind kind, const TensorSpec& input, Axis axis,
                          const TensorSpec& output, const TensorSpec* indices,
                          const ScanOptions& options, ScanPlan& plan) {
  const std::string_view op = OpName(kind);
  Operands& operands = plan.operands;
  operands.Begin(op);
  AXIAL_RETURN_IF_ERROR(operands.AddInput("input", input));
  AxisSet scanned = 0;
  AXIAL_RETURN_IF_ERROR(CollectAxis(op, axis, input.shape(), scanned));
  AXIAL_RETURN_IF_ERROR(CheckScanDTypes(kind, input.dtype(), output.dtype()));
  AXIAL_RETURN_IF_ERROR(CheckBuilt(op, input, output));
  plan.length = LineLength(input.shape(), scanned);
  const Shape& shape = axis ? input.shape() : Shape{plan.length};
  AXIAL_RETURN_IF_ERROR(operands.AddOutput("output", output, shape));
  AXIAL_RETURN_IF_ERROR(CheckScanIndices(kind, indices, plan.length));
  AXIAL_RETURN_IF_ERROR(operands.AddOptionalOutput("indices", indices, shape));
  if (operands.writes_nothing()) return {};

  plan.has_indices = indices != nullptr;
  if (plan.has_indices) plan.indices = indices->dtype();
  plan.last_tie = options.ties == Ties::kLast;
  plan.exclusive = options.exclusive;
  plan.reverse = options.reverse;
  BuildScanLoops(input, axis, output, indices, plan);
  plan.accumulator =
      kind == ScanKind::kLogSumExp ? DType::kFloat64 : Widened(plan.output);
  ChooseScanForm(kind, plan);
  OrderLines(plan);
  ChooseScanKernel(kind, plan);
  const MemoryFacts& memory = ActiveMemory();
  TileScan(memory, plan);
  plan.apart = ChooseScanRoute(kind, memory, /*in_place=*/plan.gathers, plan);
  plan.in_place = ChooseScanRoute(kind, memory, /*in_place=*/true, plan);
  plan.strategy = kScanStrategies[static_cast<int>(plan.apart.strategy)];
  plan.strategy_in_place =
      kScanStrategies[static_cast<int>(plan.in_place.strategy)];
  return {};
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_SCAN_H_

// What the plans of Softmax, the norms and Variance share. Each takes some
// statistics of a tile of lines, and then maps the elements while they are
// still in cache.
#ifndef AXIAL_OPS_PLAN_NORMALIZE_H_
#define AXIAL_OPS_PLAN_NORMALIZE_H_

#include <cstdint>
#include <string_view>

#include "axial/ops/plan/lines.h"
#include "axial/ops/plan/nest.h"
#include "axial/ops/plan/normalize_kernels.h"
#include "axial/ops/plan/operands.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/workspace.h"
#include "axial/ops/shape/dtype.h"
#include "axial/ops/status.h"
#include "axial/ops/tensor.h"

namespace axial::internal {

enum class NormalizeStrategy : uint8_t {
  // A tile of whole lines, or a line in several pieces.
  kRows,
  kLongRows,
  // Rows that one kernel takes through every step, unless in place.
  kWholeRows,
  // A few long lines whose elements alternate, taken apart.
  kGatheredRows,
  kColumns,
  kLongColumns,
  // Short rows, turned into columns and back.
  kTurnedColumns,
  // A column for each place in a line's short runs.
  kGroupedColumns,
  // Lines of no elements, which have only statistics.
  kUndefined,
};

inline constexpr std::string_view kNormalizeStrategies[] = {
    "normalize/rows",           "normalize/long_rows",
    "normalize/whole_rows",     "normalize/gathered_rows",
    "normalize/columns",        "normalize/long_columns",
    "normalize/turned_columns", "normalize/grouped_columns",
    "normalize/undefined"};

// The places of the other tensors in the Offsets, after kInput and kOutput.
enum NormalizeOperand : uint8_t {
  kAddend = 2,  // A mask or a residual.
  kStoredSum,
  kScaleOperand,
  kBiasOperand,
  // Outputs with one value for each line.
  kFirstLineValue,
  kSecondLineValue,
  kNormalizeOperands
};
using NormalizeLoop = Loop<kNormalizeOperands>;
using NormalizeNest = Nest<kNormalizeOperands>;

// The rows of a tile's state, each with a value for every line. A merge
// continues the first four, or the two from the centre or from the sum on.
enum StateRow : uint8_t {
  kCentreRow,
  kOffsetRow,
  kSumRow,
  kExcessRow,
  kUnitRow,
  kFactorRow,
  kStateRows
};

// How a walk along the lines is cut. Each run of the innermost loop has
// `per_run` segments of `segment` elements, the last of which takes what is
// left. A piece is up to `together` equal segments of all a tile's lines.
struct LineCut {
  int64_t segment = 1;
  int64_t per_run = 1;
  int64_t segments = 1;
  int64_t spans = 1;
  int64_t together = 1;
};

// The order of operations follows from the loops of the tensors that the
// statistics read, and never from the tile, the pieces or the workers.
struct NormalizePlan : LinesPlan<kNormalizeOperands> {
  struct Tensor {
    bool present() const { return place >= 0; }

    // Among the inputs' addresses, or the outputs'.
    int8_t place = -1;
    DType dtype = DType::kFloat32;
    // Whether kernels take it as it is, and not by way of staging.
    bool direct = true;
  };
  Tensor tensors[kNormalizeOperands];

  // Of the kernels that come before the statistics: none, kAdd or kMask.
  bool prepares = false;
  double scale = 1;
  // Whether what they give is rounded to the input's dtype.
  bool rounds = false;
  // Whether the op has a WholeRows kernel, and whether these tensors suit it.
  bool has_whole_kernel = false;
  bool whole_rows = false;

  // For kGroupedColumns, the loop within a run, which `along` then lacks.
  NormalizeLoop group = {1, {}};
  // The tensors whose strides a statistic's walk follows, a bit each.
  uint8_t folded = 0xFF;
  // If false, a scale, a bias or an output cuts that walk's runs short.
  bool one_walk = true;
  LineCut fold, map;
  // Whether `elements` holds whole lines, so that a later pass finds them
  // there.
  bool resident = false;

  // The elementwise steps take this many rows of a few columns as one, so
  // `repeated` has that many copies of each row of the state.
  int64_t repeats = 1;
  // The bytes from one staged row of columns to the next.
  int64_t staged_pitch = 0;
  // The bytes from the rows that a WholeRows kernel has in hand to the next.
  int64_t ahead = 0;
  // Whether the L2 cache has room for a tile, its output and the next tile.
  bool prefetches = false;

  Slot<char> elements, spare[2];
  RowSlot state, repeated, partials, span_states, group_states;
};

inline Status CheckFloatDType(std::string_view op, std::string_view argument,
                              DType dtype) {
  if (IsFloat(dtype)) return {};
  return Invalid(op, argument, " dtype is ", dtype,
                 ", but must be float16, bfloat16, float32 or float64");
}

// Gathers a plan's tensors and their loops.
class NormalizeLoops {
 public:
  explicit NormalizeLoops(NormalizePlan& plan) : plan_(plan) {}

  // `spec` is checked, or null.
  void Set(int operand, int place, const TensorSpec* spec) {
    specs_[operand] = spec;
    if (spec != nullptr)
      plan_.tensors[operand] = {static_cast<int8_t>(place), spec->dtype()};
  }
  const TensorSpec* spec(int operand) const { return specs_[operand]; }

  // The strides along an axis of the input, in the tensors up to `end`, which
  // broadcast to it.
  Offsets<kNormalizeOperands> StridesAlong(int axis, int end) const {
    Offsets<kNormalizeOperands> strides = {};
    // Those of a tensor with no elements are not checked.
    for (int i = 0; i < end && plan_.length > 0; ++i) {
      if (specs_[i] == nullptr) continue;
      const int own = axis - specs_[kInput]->rank() + specs_[i]->rank();
      if (own >= 0) strides[i] = ByteStride(*specs_[i], own);
    }
    return strides;
  }

  // From the innermost axis outwards.
  void Add(const NormalizeLoop& loop, bool along) {
    if (along && plan_.length == 0) return;
    (along ? plan_.along : plan_.across).Add(loop);
  }

  // A tensor of line values has the reduced shape, with or without the axes.
  void AddEveryAxis(AxisSet along) {
    const Shape& shape = specs_[kInput]->shape();
    int kept = 0;
    for (int axis = shape.rank() - 1; axis >= 0; --axis) {
      NormalizeLoop loop = {shape[axis], StridesAlong(axis, kFirstLineValue)};
      if (!Contains(along, axis)) {
        ++kept;
        for (const int i : {kFirstLineValue, kSecondLineValue}) {
          if (specs_[i] == nullptr) continue;
          const int rank = specs_[i]->rank();
          loop.stride[i] =
              ByteStride(*specs_[i], rank == shape.rank() ? axis : rank - kept);
        }
      }
      Add(loop, Contains(along, axis));
    }
  }

 private:
  NormalizePlan& plan_;
  const TensorSpec* specs_[kNormalizeOperands] = {};
};

inline NormalizeNest FoldLoops(const NormalizePlan& plan) {
  NormalizeNest nest;
  for (NormalizeLoop loop : plan.along) {
    for (int i = 0; i < kNormalizeOperands; ++i)
      loop.stride[i] *= plan.folded >> i & 1;
    nest.Add(loop);
  }
  return nest;
}

// The elements that a staged row takes up. Padding a short one would waste too
// much, and keep a cast from running on into the next.
inline int64_t PaddedRun(const NormalizePlan& plan, int64_t count) {
  const bool pads = plan.form == Form::kRows && count >= 4 * plan.lanes();
  return pads ? RoundUp(count, plan.lanes()) : count;
}

}  // namespace axial::internal

#endif  // AXIAL_OPS_PLAN_NORMALIZE_H_

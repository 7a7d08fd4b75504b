// Builds each kind of reduction from passes over a tile and a finishing step.
#include "axial/runtime/reduce/reduce.h"

#include <cmath>
#include <cstring>
#include <initializer_list>

#include "axial/generators/reduce/fold.h"
#include "axial/generators/reduce/step.h"
#include "axial/generators/reduce/sum.h"
#include "axial/ops/builtins.h"
#include "axial/runtime/copy/cast.h"
#include "axial/runtime/reduce/fold.h"
#include "axial/runtime/reduce/probe.h"
#include "axial/runtime/reduce/reduce_tiles.h"
#include "axial/runtime/reduce/row_values.h"
#include "axial/runtime/reduce/serial_product.h"
#include "axial/runtime/reduce/zero_lines.h"
#include "axial/runtime/uint128.h"

namespace axial::internal {
namespace {

Kernel<FoldArguments> AnyFoldKernel(ReduceKind fold, ReduceForm form,
                                    DType from, DType to) {
  return (fold == ReduceKind::kSum ? SumKernel : FoldKernel)(fold, form, from,
                                                             to);
}

// A second pass, on scaled elements, for the sums that left the range.
struct Rescue {
  // It serves the sums below this or, if this is 0, those that are not finite.
  double below;
  double scale;
  // The finishing step's constant, which undoes the scale.
  double constant;

  bool Serves(double sum) const {
    return below > 0 ? sum < below : !std::isfinite(sum);
  }
};

// (wraps × 2^64 + sum) / length, truncated toward zero. `wraps` is not 0.
int64_t WideQuotient(int64_t wraps, int64_t sum, int64_t length) {
  const UInt128 total(sum < 0 ? wraps - 1 : wraps, sum);
  return static_cast<int64_t>(wraps > 0 ? total.LowQuotient(length)
                                        : 0 - (0 - total).LowQuotient(length));
}

class TileReducer {
 public:
  TileReducer(const ReducePlan& plan, const SegmentedLines& lines,
              const Block& output, const Workers& workers)
      : plan_(plan),
        lines_(lines),
        output_(output),
        workers_(workers),
        dtype_(plan.accumulator),
        first_{AnyFoldKernel, plan.recipe.fold, plan.reading} {}

  void Run() const {
    switch (plan_.recipe.finishing) {
      case Finishing::kNone:
        return FoldInto(lines_, first_, output_, workers_);
      case Finishing::kRepairProduct:
        return Product();
      case Finishing::kDivide:
        return Mean();
      case Finishing::kDivideExactly:
        return WideIntegerMean();
      case Finishing::kRoot:
        return L2();
      case Finishing::kLog:
        return LogSum();
      case Finishing::kLogSumExp:
        return LogSumExp();
    }
  }

  // For a fold that needs no finishing. Returns the row of its results.
  Block RunOn(const Block& segment) const {
    FoldSegments(lines_, first_, segment, Row(kSums), workers_.workspace());
    Convert(Row(kSums), output_);
    return Row(kSums);
  }

 private:
  enum RowName {
    kSums = kFirstFreeRow,
    kResults,
    kRescuedSums,
    kRescuedResults,
    kBases
  };
  static_assert(kBases < kResultRows);

  Block Row(RowName name) const {
    return lines_.Rows(plan_.result_rows, workers_.workspace(), dtype_, name);
  }

  Block Results() const {
    return output_.dtype == dtype_ && SegmentedLines::IsRow(output_)
               ? output_
               : Row(kResults);
  }

  void Store(const Block& results) const {
    if (results.data == output_.data) return;
    Apply(FindCast(results.dtype, output_.dtype), results, output_);
  }

  Block Compute(const Pass& pass, RowName name) const {
    const Block row = lines_.Rows(plan_.result_rows, workers_.workspace(),
                                  pass.reading.accumulator, name);
    Fold(lines_, pass, row, workers_);
    return row;
  }

  void Finish(ReduceStep step, double constant, const Block& sums,
              const Block& results) const {
    const Quad flat = {lines_.count(), 1, 1, 1};
    const Block inputs[] = {{sums.data, dtype_, flat},
                            {Row(kBases).data, dtype_, flat}};
    Call(StepKernel(step, dtype_, dtype_), inputs,
         Block(results.data, dtype_, flat), {constant});
  }

  void Rescued(ReduceStep step, double constant,
               std::initializer_list<Rescue> rescues) const {
    const Block sums = Compute(first_, kSums);
    const Block results = Results();
    Finish(step, constant, sums, results);
    // A narrower input cannot leave the accumulator's range, except bfloat16.
    const bool safe =
        lines_.lines().size < sums.size && plan_.input != DType::kBFloat16;
    if (!safe && NeedRescue(sums, rescues.begin()->below)) {
      for (const Rescue& rescue : rescues) Redo(step, rescue);
    }
    Store(results);
  }

  // A sum of 0 is too small to trust, unless its line holds only zeros.
  bool NeedRescue(const Block& sums, double below) const {
    ZeroLines zeros(lines_);
    return !AllOrdinary(sums, lines_.count(), below, [&](int64_t i) {
      return ValueAt(sums, i) == 0 && zeros.Include(i);
    });
  }

  void Redo(ReduceStep step, const Rescue& rescue) const {
    const Block sums = Row(kSums);
    const Block results = Results();
    const Block rescued = Row(kRescuedResults);
    bool computed = false;
    for (int64_t i = 0; i < lines_.count(); ++i) {
      if (!rescue.Serves(ValueAt(sums, i))) continue;
      if (!computed) {
        const Pass scaled = {first_.find, first_.fold, first_.reading,
                             StepKernel(ReduceStep::kScale, dtype_, dtype_),
                             rescue.scale};
        Finish(step, rescue.constant, Compute(scaled, kRescuedSums), rescued);
        computed = true;
      }
      CopyValue(rescued, i, results, i);
    }
  }

  void Product() const {
    const Block products = Compute(first_, kSums);
    RepairProducts(lines_, products, workers_.workspace());
    Convert(products, output_);
  }

  void Mean() const {
    const auto length = static_cast<double>(plan_.length);
    Rescued(ReduceStep::kDivide, length, {{0, 0x1p-64, length * 0x1p-64}});
  }

  // A wrapped sum has the low 64 bits, and a float sum tells how often it
  // wrapped.
  void WideIntegerMean() const {
    const Block wrapped =
        Compute({SumKernel, ReduceKind::kSum, plan_.wrapping}, kResults);
    const bool may_wrap = plan_.sum_bits > 63;
    const Block estimates = may_wrap ? Compute(first_, kSums) : wrapped;
    auto* const sums = reinterpret_cast<int64_t*>(wrapped.data);
    for (int64_t i = 0; i < lines_.count(); ++i) {
      const double missing =
          may_wrap
              ? (ValueAt(estimates, i) - static_cast<double>(sums[i])) * 0x1p-64
              : 0;
      const auto wraps =
          static_cast<int64_t>(missing + (missing < 0 ? -0.5 : 0.5));
      sums[i] = wraps == 0 ? sums[i] / plan_.length
                           : WideQuotient(wraps, sums[i], plan_.length);
    }
    Convert(wrapped, output_);
  }

  // Each scale leaves the squares that matter normal, and their sum finite.
  void L2() const {
    const bool wide = dtype_ == DType::kFloat64;
    const double up = wide ? 0x1p600 : 0x1p86;
    const double down = wide ? 0x1p-768 : 0x1p-96;
    Rescued(ReduceStep::kScaledSqrt, 1,
            {{wide ? 0x1p-512 : 0x1p-64, up, 1 / up}, {0, down, 1 / down}});
  }

  void LogSum() const {
    std::memset(Row(kBases).data, 0, plan_.result_rows.pitch);
    Rescued(ReduceStep::kShiftedLog, 0, {{0, 0x1p-64, 64}});
  }

  void LogSumExp() const {
    const Block maxima = Compute(first_, kBases);
    const Pass exponentials = {
        SumKernel,
        ReduceKind::kSum,
        first_.reading,
        StepKernel(ReduceStep::kShiftedExp, dtype_, dtype_),
        0,
        &maxima};
    Finish(ReduceStep::kShiftedLog, 0, Compute(exponentials, kSums), Results());
    Store(Results());
  }

  const ReducePlan& plan_;
  const SegmentedLines& lines_;
  const Block& output_;
  const Workers& workers_;
  DType dtype_;
  Pass first_;
};

AXIAL_NOINLINE void ReduceProbedRows(const ReducePlan& plan,
                                     const SegmentedLines& all,
                                     const Block& outputs,
                                     const Workers& workers) {
  ProbeThenFinish(
      all, outputs,
      [&](const SegmentedLines& lines, const Block& starts,
          const Block& output) {
        return TileReducer(plan, lines, output, workers).RunOn(starts);
      },
      [&](const SegmentedLines& lines, const Block& output) {
        TileReducer(plan, lines, output, workers).Run();
      });
}

}  // namespace

void ExecuteReduce(const ReducePlan& plan, const Addresses& at,
                   const Workers& workers) {
  ReduceTiles(plan, at, workers, AnyFoldKernel,
              [&](const SegmentedLines& lines, const Block& output,
                  const Workers& team) {
                if (plan.probes)
                  return ReduceProbedRows(plan, lines, output, team);
                TileReducer(plan, lines, output, team).Run();
              });
}

}  // namespace axial::internal

// Builds each kind of reduction from passes over a tile and a finishing step.
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <limits>

#include "axial/generators/kernels/divide_dense.h"
#include "axial/generators/kernels/scale_dense.h"
#include "axial/generators/kernels/scaled_sqrt_dense.h"
#include "axial/generators/kernels/shifted_exp_dense.h"
#include "axial/generators/kernels/shifted_log_dense.h"
#include "axial/runtime/copy/cast.h"
#include "axial/runtime/executors.h"
#include "axial/runtime/reduce/fold.h"
#include "axial/runtime/reduce/row_values.h"
#include "axial/runtime/reduce/serial_product.h"

namespace axial::internal {
namespace {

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

class TileReducer {
 public:
  TileReducer(const SegmentedLines& lines, const Block& output,
              const Workers& workers)
      : lines_(lines),
        problem_(lines.problem()),
        output_(output),
        workers_(workers),
        dtype_(problem_.accumulator) {}

  void Run() const {
    switch (problem_.fold.kind) {
      case ReduceKind::kSum:
        return Plain(Algorithm::kSum);
      case ReduceKind::kL1:
        return Plain(IsFloat(problem_.input.dtype) ||
                             IsSigned(problem_.input.dtype)
                         ? Algorithm::kAbsSum
                         : Algorithm::kSum);
      case ReduceKind::kSumSquare:
        return Plain(Algorithm::kSquareSum);
      case ReduceKind::kProd:
        return Product();
      case ReduceKind::kMean:
        return Mean();
      case ReduceKind::kL2:
        return L2();
      case ReduceKind::kLogSum:
        return LogSum();
      case ReduceKind::kLogSumExp:
        return LogSumExp();
      default:
        return Plain(Algorithm::kExtremum);
    }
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
    return lines_.Rows(workers_.workspace(), dtype_, name);
  }

  Block Results() const {
    return output_.dtype == dtype_ && SegmentedLines::IsRow(output_)
               ? output_
               : Row(kResults);
  }

  void Store(const Block& results) const {
    if (results.data != output_.data) CastBlock(results, output_);
  }

  Block Compute(const Pass& pass, RowName name) const {
    const Block row = lines_.Rows(workers_.workspace(), pass.accumulator, name);
    Fold(lines_, pass, row, workers_);
    return row;
  }

  void Finish(KernelFinder step, double constant, const Block& sums,
              const Block& results) const {
    const Quad flat = {lines_.count(), 1, 1, 1};
    const Block bases(Row(kBases).data, dtype_, flat);
    Scalars scalars;
    scalars.constant = constant;
    Call(step(dtype_, dtype_), {sums.data, dtype_, flat},
         {results.data, dtype_, flat}, scalars, &bases);
  }

  void Plain(Algorithm algorithm) const {
    if (KeepsBits(dtype_, output_.dtype) && lines_.CanWrite(output_)) {
      return Fold(lines_, {algorithm, dtype_}, output_, workers_);
    }
    Convert(Compute({algorithm, dtype_}, kSums), output_);
  }

  void Rescued(Algorithm algorithm, KernelFinder step, double constant,
               std::initializer_list<Rescue> rescues) const {
    const Block sums = Compute({algorithm, dtype_}, kSums);
    const Block results = Results();
    Finish(step, constant, sums, results);
    // A narrower input cannot leave the accumulator's range, except bfloat16.
    const bool safe = lines_.lines().size < sums.size &&
                      problem_.input.dtype != DType::kBFloat16;
    if (!safe && !AllOrdinary(sums, lines_.count(), rescues.begin()->below)) {
      for (const Rescue& rescue : rescues) Redo(algorithm, step, rescue);
    }
    Store(results);
  }

  void Redo(Algorithm algorithm, KernelFinder step,
            const Rescue& rescue) const {
    const Block sums = Row(kSums);
    const Block results = Results();
    const Block rescued = Row(kRescuedResults);
    bool computed = false;
    for (int64_t i = 0; i < lines_.count(); ++i) {
      if (!rescue.Serves(ValueAt(sums, i))) continue;
      if (!computed) {
        const Pass scaled = {algorithm, dtype_, ScaleDense(dtype_, dtype_),
                             rescue.scale};
        Finish(step, rescue.constant, Compute(scaled, kRescuedSums), rescued);
        computed = true;
      }
      CopyValue(rescued, i, results, i);
    }
  }

  void Product() const {
    const bool serial =
        problem_.form == Form::kColumns && problem_.fold.segments == 1;
    if (serial || !IsFloat(dtype_)) return Plain(Algorithm::kProduct);
    const Block products = Compute({Algorithm::kProduct, dtype_}, kSums);
    RepairProducts(lines_, products, workers_.workspace());
    Convert(products, output_);
  }

  void Mean() const {
    const int sum_bits =
        8 * lines_.lines().size + 64 - __builtin_clzll(problem_.length);
    // Otherwise a float64 holds an integer sum, and its quotient truncates
    // right.
    if (IsInteger(output_.dtype) && sum_bits > 52)
      return WideIntegerMean(sum_bits);
    const auto length = static_cast<double>(problem_.length);
    Rescued(Algorithm::kSum, DivideDense, length,
            {{0, 0x1p-64, length * 0x1p-64}});
  }

  // A wrapped sum has the low 64 bits, and a float sum tells how often it
  // wrapped.
  void WideIntegerMean(int sum_bits) const {
    const Block wrapped = Compute({Algorithm::kSum, DType::kInt64}, kResults);
    const bool may_wrap = sum_bits > 63;
    const Block estimates =
        may_wrap ? Compute({Algorithm::kSum, dtype_}, kSums) : wrapped;
    auto* const sums = reinterpret_cast<int64_t*>(wrapped.data);
    for (int64_t i = 0; i < lines_.count(); ++i) {
      const double missing =
          may_wrap
              ? (ValueAt(estimates, i) - static_cast<double>(sums[i])) * 0x1p-64
              : 0;
      const auto wraps =
          static_cast<int64_t>(missing + (missing < 0 ? -0.5 : 0.5));
      sums[i] =
          wraps == 0
              ? sums[i] / problem_.length
              : static_cast<int64_t>((wraps * (__int128{1} << 64) + sums[i]) /
                                     problem_.length);
    }
    Convert(wrapped, output_);
  }

  // Each scale leaves the squares that matter normal, and their sum finite.
  void L2() const {
    const bool wide = dtype_ == DType::kFloat64;
    const double up = wide ? 0x1p600 : 0x1p86;
    const double down = wide ? 0x1p-768 : 0x1p-96;
    Rescued(Algorithm::kSquareSum, ScaledSqrtDense, 1,
            {{wide ? 0x1p-512 : 0x1p-64, up, 1 / up}, {0, down, 1 / down}});
  }

  void LogSum() const {
    std::memset(Row(kBases).data, 0, problem_.row_bytes);
    Rescued(Algorithm::kSum, ShiftedLogDense, 0, {{0, 0x1p-64, 64}});
  }

  void LogSumExp() const {
    const Block maxima = Compute({Algorithm::kExtremum, dtype_}, kBases);
    const Pass exponentials = {Algorithm::kSum, dtype_,
                               ShiftedExpDense(dtype_, dtype_), 0, &maxima};
    Finish(ShiftedLogDense, 0, Compute(exponentials, kSums), Results());
    Store(Results());
  }

  const SegmentedLines& lines_;
  const Problem& problem_;
  const Block& output_;
  const Workers& workers_;
  DType dtype_;
};

double ReductionOfNothing(const Problem& problem) {
  switch (problem.fold.kind) {
    case ReduceKind::kSum:
    case ReduceKind::kL1:
    case ReduceKind::kL2:
    case ReduceKind::kSumSquare:
      return 0;
    case ReduceKind::kProd:
      return 1;
    case ReduceKind::kMean:
      return std::numeric_limits<double>::quiet_NaN();
    default:
      return ExtremeOfNothing(problem);
  }
}

// Whether one kernel takes short, adjacent rows straight to the output.
bool NeedsNoRows(const Problem& problem) {
  const ReduceKind kind = problem.fold.kind;
  const bool plain = kind == ReduceKind::kSum ||
                     kind == ReduceKind::kSumSquare ||
                     kind == ReduceKind::kMax || kind == ReduceKind::kMin;
  const Offsets across = problem.across[0].stride;
  return plain && problem.fold.segments == 1 && problem.length > 1 &&
         problem.output.dtype == problem.accumulator &&
         across.output == SizeOf(problem.accumulator) &&
         across.input == problem.length * SizeOf(problem.input.dtype) &&
         problem.along[0].stride.input == SizeOf(problem.input.dtype);
}

}  // namespace

void ExecuteReduce(const Problem& problem, const Addresses& at,
                   const Workers& workers) {
  ForEachTileOfLines(
      problem, NeedsNoRows(problem) ? StatelessTile(problem) : problem.tile,
      workers, problem.fold.spans > 1,
      [&](const Tile& tile, const Workers& team) {
        const Block output = LinesOf(problem, tile, at.output,
                                     problem.output.dtype, &Offsets::output);
        if (problem.length == 0)
          return Fill(ReductionOfNothing(problem), output);
        const SegmentedLines lines(
            problem, LinesOf(problem, tile, at.input, problem.input.dtype,
                             &Offsets::input));
        TileReducer(lines, output, team).Run();
      });
}

}  // namespace axial::internal

#include "axial/runtime/normalize/norm.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>

#include "axial/generators/normalize/norm_rows.h"
#include "axial/runtime/copy/convert.h"
#include "axial/runtime/normalize/tile.h"

namespace axial::internal {
namespace {

template <typename T>
bool AllWithin(const T* sums, int64_t count, T least, T greatest) {
  // In groups of a fixed size, which compilers vectorise.
  constexpr int kGroup = 16;
  const auto within = [=](T sum) { return (sum >= least) & (sum <= greatest); };
  int64_t i = 0;
  int inside = 0;
  for (; i + kGroup <= count; i += kGroup) {
    for (int j = 0; j < kGroup; ++j) inside += within(sums[i + j]);
  }
  for (; i < count; ++i) inside += within(sums[i]);
  return inside == count;
}

template <typename Bits>
bool AnyStartsWithNan(const Block& rows, Bits infinity) {
  Bits greatest = 0;
  for (int64_t y = 0; y < rows.extents[3]; ++y) {
    for (int64_t s = 0; s < rows.extents[1]; ++s) {
      Bits first;
      std::memcpy(&first, rows.data + y * rows.strides[3] + s * rows.strides[1],
                  sizeof(first));
      greatest = std::max(greatest, static_cast<Bits>(first << 1));
    }
  }
  return greatest > static_cast<Bits>(infinity << 1);
}

class TileNormalizer {
 public:
  TileNormalizer(const NormPlan& plan, const NormalizeTile& tile)
      : plan_(plan),
        tile_(tile),
        centres_(plan.statistic == Statistic::kMoments) {}

  void Run() {
    if (plan_.whole_rows && !tile_.InPlace() && TakeWholeRows()) return;
    TakeStatistic();
    has_units_ = plan_.accumulator == DType::kFloat32 ? ChooseUnits<float>()
                                                      : ChooseUnits<double>();
    if (has_units_) TakeStatistic();
    const LineValueArguments arguments = {plan_.divisor, plan_.epsilon,
                                          has_units_};
    for (const int operand : {kFirstLineValue, kSecondLineValue}) {
      if (!plan_.tensors[operand].present()) continue;
      tile_.Compute(plan_.line_values[operand - kFirstLineValue], kFactorRow,
                    arguments);
      Convert(tile_.LineValuesOf(kFactorRow), tile_.LineValuesIn(operand));
    }
    if (!plan_.tensors[kOutput].present()) return;
    tile_.Compute(plan_.statistic == Statistic::kMagnitudes
                      ? LineValue::kReciprocal
                      : LineValue::kReciprocalRoot,
                  kFactorRow, arguments);
    tile_.ForEachPiece([&](const LinePiece& piece, char* workspace) {
      Normalize(piece, workspace);
    });
  }

 private:
  // False if any row needs other units, or has a NaN.
  bool TakeWholeRows() const {
    const LinePiece whole = tile_.Whole();
    const auto parameter = [&](int operand) {
      return NormalizeTile::RowsOf(
          plan_.tensors[operand].present()
              ? tile_.In(operand, whole)
              : tile_.Neutral(operand, plan_.input, whole));
    };
    const Block inputs[] = {NormalizeTile::RowsOf(tile_.In(kInput, whole)),
                            parameter(kScaleOperand), parameter(kBiasOperand)};
    const Block output = NormalizeTile::RowsOf(tile_.In(kOutput, whole));
    Call(NormRowsKernel(centres_ ? WholeRows::kStandardize : WholeRows::kAffine,
                        plan_.input, plan_.accumulator),
         inputs, output,
         {plan_.divisor, plan_.epsilon, plan_.least_sum, plan_.greatest_sum,
          inputs[1].strides[kAlong] != 0, inputs[2].strides[kAlong] != 0});
    if (plan_.input == DType::kFloat32)
      return !AnyStartsWithNan<uint32_t>(output, 0x7F800000);
    return !AnyStartsWithNan<uint16_t>(
        output, plan_.input == DType::kFloat16 ? 0x7C00 : 0x7F80);
  }

  Block InUnits(const Block& elements, const LinePiece& piece,
                char* workspace) const {
    if (!has_units_) return elements;
    const Block staged = tile_.Staging(piece, workspace);
    tile_.Map(LineMap::kRescale, elements, {kUnitRow}, {}, staged);
    return staged;
  }

  void TakeStatistic() const {
    tile_.Take(plan_.statistic, centres_ ? kCentreRow : kSumRow,
               [&](const LinePiece& piece, char* workspace) {
                 return InUnits(tile_.Load(piece, workspace), piece, workspace);
               });
  }

  // Gives each line a power of two that leaves the squares that matter normal,
  // and their sum finite. Returns whether any line needs more than 1.
  template <typename T>
  bool ChooseUnits() const {
    const auto row = [&](StateRow name) {
      return reinterpret_cast<T*>(tile_.Row(name).data);
    };
    const T* const sums = row(kSumRow);
    const auto least = static_cast<T>(plan_.least_sum);
    const auto greatest = static_cast<T>(plan_.greatest_sum);
    if (AllWithin(sums, tile_.lines(), least, greatest)) return false;
    constexpr bool kWide = sizeof(T) == sizeof(double);
    constexpr auto kUp = static_cast<T>(kWide ? 0x1p600 : 0x1p86);
    constexpr auto kDown = static_cast<T>(kWide ? 0x1p-768 : 0x1p-96);
    // Around a larger centre, no distance is small enough to vanish.
    constexpr auto kSmallCentre = static_cast<T>(kWide ? 0x1p-300 : 0x1p-20);
    bool any = false;
    for (int64_t i = 0; i < tile_.lines(); ++i) {
      const bool vanishes =
          sums[i] < least &&
          (!centres_ || std::fabs(row(kCentreRow)[i]) < kSmallCentre);
      const T unit = vanishes ? kUp : sums[i] <= greatest ? 1 : kDown;
      row(kUnitRow)[i] = unit;
      any = any || unit != 1;
    }
    tile_.Repeat(kUnitRow);
    return any;
  }

  void Normalize(const LinePiece& piece, char* workspace) const {
    Block x = has_units_ ? tile_.Load(piece, workspace)
                         : tile_.LoadAgain(piece, workspace);
    if (plan_.tensors[kStoredSum].present())
      Convert(x, tile_.In(kStoredSum, piece));
    x = InUnits(x, piece, workspace);
    const Block target = tile_.Target(piece, workspace);
    if (centres_ || plan_.tensors[kScaleOperand].present() ||
        plan_.tensors[kBiasOperand].present()) {
      const std::initializer_list<Block> parameters = {
          tile_.Parameter(kScaleOperand, piece, plan_.spare[0].In(workspace)),
          tile_.Parameter(kBiasOperand, piece, plan_.spare[1].In(workspace))};
      if (centres_) {
        tile_.Map(LineMap::kStandardize, x,
                  {kCentreRow, kOffsetRow, kFactorRow}, parameters, target);
      } else {
        tile_.Map(LineMap::kAffine, x, {kFactorRow}, parameters, target);
      }
    } else {
      tile_.Map(LineMap::kRescale, x, {kFactorRow}, {}, target);
    }
    tile_.Store(target, piece);
  }

  const NormPlan& plan_;
  const NormalizeTile& tile_;
  bool centres_;
  bool has_units_ = false;
};

}  // namespace

void ExecuteNorm(const NormPlan& plan, const Addresses& at,
                 const Workers& workers) {
  ForEachNormalizeTile(plan, at, workers, [&](const NormalizeTile& tile) {
    if (plan.length > 0) return TileNormalizer(plan, tile).Run();
    for (const int operand : {kFirstLineValue, kSecondLineValue}) {
      if (plan.tensors[operand].present())
        Fill(std::numeric_limits<double>::quiet_NaN(),
             tile.LineValuesIn(operand));
    }
  });
}

}  // namespace axial::internal

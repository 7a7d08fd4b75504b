#include "axial/runtime/normalize/softmax.h"

#include <cstdint>

#include "axial/generators/normalize/softmax_rows.h"
#include "axial/ops/address_space.h"
#include "axial/runtime/normalize/tile.h"

namespace axial::internal {
namespace {

void TakeMaxima(const NormalizeTile& tile) {
  tile.Take(Statistic::kMaximum, kCentreRow,
            [&](const LinePiece& piece, char* workspace) {
              return tile.Load(piece, workspace);
            });
}

void TakeWholeRows(const SoftmaxPlan& plan, const NormalizeTile& tile) {
  const Block input = NormalizeTile::RowsOf(tile.In(kInput, tile.Whole()));
  const Block output = NormalizeTile::RowsOf(tile.In(kOutput, tile.Whole()));
  Call(
      SoftmaxRowsKernel(plan.log ? WholeRows::kLogSoftmax : WholeRows::kSoftmax,
                        plan.input, plan.accumulator),
      input, output,
      {reinterpret_cast<uintptr_t>(plan.elements.In(tile.workspace())),
       plan.ahead, BytesFrom(input.data, output.data)});
}

void TakeSums(const NormalizeTile& tile,
              Statistic statistic = Statistic::kExponentials) {
  tile.Take(statistic, kSumRow, [&](const LinePiece& piece, char* workspace) {
    return tile.LoadAgain(piece, workspace);
  });
}

void Softmax(const SoftmaxPlan& plan, const NormalizeTile& tile) {
  const auto kept = [&](const LinePiece& piece, char* workspace) {
    return plan.keeps_in_output ? tile.In(kOutput, piece)
                                : tile.Staging(piece, workspace);
  };
  const auto exponentials = [&](const LinePiece& piece, char* workspace) {
    const Block terms = kept(piece, workspace);
    tile.Map(LineMap::kExp, tile.LoadAgain(piece, workspace), {kCentreRow}, {},
             terms);
    return terms;
  };
  const bool keeps = plan.keeps_in_output || plan.resident;
  TakeMaxima(tile);
  if (!keeps) {
    TakeSums(tile);
  } else if (plan.keeps_in_output && plan.form == Form::kRows &&
             !tile.InPlace()) {
    TakeSums(tile, Statistic::kKeptExponentials);
  } else {
    tile.Take(Statistic::kMagnitudes, kSumRow, exponentials);
  }
  tile.Compute(LineValue::kReciprocal, kFactorRow);
  tile.ForEachPiece([&](const LinePiece& piece, char* workspace) {
    const Block terms =
        keeps ? kept(piece, workspace) : exponentials(piece, workspace);
    const Block target = tile.Target(piece, workspace);
    tile.Map(LineMap::kRescale, terms, {kFactorRow}, {}, target);
    tile.Store(target, piece);
  });
}

void LogSoftmax(const NormalizeTile& tile) {
  TakeMaxima(tile);
  TakeSums(tile);
  tile.Compute(LineValue::kLog, kOffsetRow);
  tile.ForEachPiece([&](const LinePiece& piece, char* workspace) {
    const Block target = tile.Target(piece, workspace);
    tile.Map(LineMap::kShift, tile.LoadAgain(piece, workspace),
             {kCentreRow, kOffsetRow}, {}, target);
    tile.Store(target, piece);
  });
}

}  // namespace

void ExecuteSoftmax(const SoftmaxPlan& plan, const Addresses& at,
                    const Workers& workers) {
  ForEachNormalizeTile(plan, at, workers, [&](const NormalizeTile& tile) {
    if (plan.whole_rows && !tile.InPlace()) return TakeWholeRows(plan, tile);
    plan.log ? LogSoftmax(tile) : Softmax(plan, tile);
  });
}

}  // namespace axial::internal

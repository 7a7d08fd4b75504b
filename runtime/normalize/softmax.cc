#include "axial/runtime/normalize/softmax.h"

#include "axial/runtime/normalize/tile.h"

namespace axial::internal {
namespace {

void TakeMaxima(const NormalizeTile& tile) {
  tile.Take(Statistic::kMaximum, kCentreRow,
            [&](const LinePiece& piece, char* workspace) {
              return tile.Load(piece, workspace);
            });
}

Block Exponentials(const NormalizeTile& tile, const LinePiece& piece,
                   char* workspace, const Block& into) {
  tile.Map(LineMap::kExp, tile.LoadAgain(piece, workspace), {kCentreRow}, {},
           into);
  return into;
}

void Softmax(const SoftmaxPlan& plan, const NormalizeTile& tile) {
  const auto kept = [&](const LinePiece& piece, char* workspace) {
    return plan.keeps_in_output ? tile.In(kOutput, piece)
                                : tile.Staging(piece, workspace);
  };
  TakeMaxima(tile);
  tile.Take(Statistic::kMagnitudes, kSumRow,
            [&](const LinePiece& piece, char* workspace) {
              return Exponentials(tile, piece, workspace,
                                  kept(piece, workspace));
            });
  tile.Compute(LineValue::kReciprocal, kFactorRow);
  tile.ForEachPiece([&](const LinePiece& piece, char* workspace) {
    const Block terms = kept(piece, workspace);
    if (!plan.keeps_in_output && !plan.resident)
      Exponentials(tile, piece, workspace, terms);
    const Block target = tile.Target(piece, workspace);
    tile.Map(LineMap::kRescale, terms, {kFactorRow}, {}, target);
    tile.Store(target, piece);
  });
}

void LogSoftmax(const NormalizeTile& tile) {
  TakeMaxima(tile);
  tile.Take(Statistic::kMagnitudes, kSumRow,
            [&](const LinePiece& piece, char* workspace) {
              return Exponentials(tile, piece, workspace,
                                  tile.Spare(piece, workspace));
            });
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
    plan.log ? LogSoftmax(tile) : Softmax(plan, tile);
  });
}

}  // namespace axial::internal

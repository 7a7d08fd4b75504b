#include "axial/runtime/select/topk.h"

#include <algorithm>
#include <cstdint>

#include "axial/runtime/block.h"
#include "axial/runtime/copy/copy.h"
#include "axial/runtime/select/lines.h"
#include "axial/runtime/select/podiums.h"
#include "axial/runtime/select/search.h"
#include "axial/runtime/select/sort.h"
#include "axial/runtime/workers.h"

namespace axial::internal {
namespace {

class TileSearch {
 public:
  TileSearch(const TopKPlan& plan, const TopKLines& lines)
      : plan_(plan), lines_(lines) {}

  void Run(char* workspace) const {
    SearchSpan(0, plan_.along.extent, workspace, [&](int64_t line) {
      Write(line, CandidatesOf(line, workspace), 0, plan_.k);
    });
  }

  // Each worker searches a span of every line, and keeps what it finds.
  void Share(const Workers& workers) const {
    const auto start = [&](int worker) {
      return ShareStart(plan_.along.extent, workers.count(), worker);
    };
    workers.Each([&](int worker) {
      SearchSpan(start(worker), start(worker + 1), workers.workspace(worker),
                 [](int64_t /*line*/) {});
    });
    for (int64_t line = 0; line < lines_.count(); ++line) {
      Candidate* const best = CandidatesOf(line, workers.workspace());
      for (int worker = 1; worker < workers.count(); ++worker) {
        MergeFirst(best, std::min(start(worker), plan_.k),
                   CandidatesOf(line, workers.workspace(worker)),
                   std::min(start(worker + 1) - start(worker), plan_.k),
                   plan_.k);
      }
      const Workers caller(workers.workspace());
      (plan_.k * sizeof(Candidate) < kBytesPerWorker ? caller : workers)
          .Share(plan_.k, [&](int64_t first, int64_t end, char* /*workspace*/) {
            Write(line, best, first, end);
          });
    }
  }

 private:
  Candidate* CandidatesOf(int64_t line, char* workspace) const {
    return plan_.candidates.In(workspace) +
           (plan_.piece < plan_.along.extent ? line * plan_.capacity : 0);
  }

  // Calls `found(line)` as soon as each line's candidates are sorted.
  template <typename Found>
  void SearchSpan(int64_t begin, int64_t end, char* workspace,
                  const Found& found) const {
    Search searches[kMostSearchedLines];
    for (int64_t first = begin; first < end; first += plan_.piece) {
      const int64_t count = std::min(plan_.piece, end - first);
      const char* const rows = Fetch(lines_.Piece(first, count), workspace);
      for (int64_t line = 0; line < lines_.count(); ++line) {
        Search& search = searches[line];
        if (first == begin) {
          search = Search(plan_.keying, plan_.k, CandidatesOf(line, workspace),
                          plan_.selection, workspace);
        }
        search.Offer(rows + line * plan_.staging.pitch, count, first);
        if (first + count < end) continue;
        search.Finish();
        found(line);
      }
    }
  }

  const char* Fetch(const Block& piece, char* workspace) const {
    if (plan_.choice == TopKStrategy::kSearch) return piece.data;
    const int64_t pitch = plan_.staging.pitch;
    char* const rows = plan_.staging.In(workspace);
    Copy(piece, {rows,
                 piece.dtype,
                 piece.extents,
                 {piece.size, 0, pitch, lines_.extent(0) * pitch}});
    return rows;
  }

  void Write(int64_t line, const Candidate* best, int64_t first,
             int64_t end) const {
    const int64_t width = lines_.extent(0);
    lines_.Write(lines_.At(first, line % width, line / width),
                 lines_.NextPlace(), end - first,
                 [from = best + first](int64_t i) { return from[i].index; });
  }

  const TopKPlan& plan_;
  const TopKLines& lines_;
};

// Lines that are staged whole and together leave no candidates to merge.
bool SharesLines(const TopKPlan& plan, int64_t tiles, const Workers& workers) {
  const int64_t length = plan.along.extent, lines = plan.TileLines();
  return !plan.UsesPodiums() && (plan.piece < length || lines == 1) &&
         TakeTogether(tiles, length * lines * plan.keying.size(), workers);
}

}  // namespace

void ExecuteTopK(const TopKPlan& plan, const Addresses& at,
                 const Workers& workers) {
  Tiling tiling(plan.across, plan.tile);
  if (workers.count() > 1 && plan.UsesPodiums())
    tiling.Refine(Workers::kTasksEach * workers.count(),
                  {kPodiumLines, 1, 1, 1});
  const int64_t tiles = tiling.Count();
  if (SharesLines(plan, tiles, workers)) {
    return tiling.ForEach(0, tiles, [&](const Tile<3>& tile) {
      TileSearch(plan, TopKLines(plan, at, tile)).Share(workers);
    });
  }
  workers.Share(tiles, [&](int64_t first, int64_t end, char* workspace) {
    tiling.ForEach(first, end, [&](const Tile<3>& tile) {
      const TopKLines lines(plan, at, tile);
      if (plan.UsesPodiums()) return RankOnPodiums(plan, lines, workspace);
      TileSearch(plan, lines).Run(workspace);
    });
  });
}

}  // namespace axial::internal

#include "axial/runtime/select/topk.h"

#include <algorithm>
#include <cstdint>
#include <optional>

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
    SearchSpan(0, plan_.along.extent, std::nullopt, workspace,
               [&](int64_t line, int64_t /*count*/) {
                 Write(line, CandidatesOf(line, workspace), 0, plan_.k);
               });
  }

  // Each worker searches a span of every line, and keeps what it finds.
  void Share(const Workers& workers) const {
    std::optional<int64_t> bound;
    if (plan_.agrees_on_bound) bound = AgreeOnBound(workers);
    workers.Each([&](int worker) {
      char* const workspace = workers.workspace(worker);
      SearchSpan(SpanStart(workers, worker), SpanStart(workers, worker + 1),
                 bound, workspace, [&](int64_t line, int64_t count) {
                   plan_.findings.In(workspace)[line] = count;
                 });
    });
    for (int64_t line = 0; line < lines_.count(); ++line) {
      Candidate* const best = CandidatesOf(line, workers.workspace());
      int64_t count = plan_.findings.In(workers.workspace())[line];
      for (int worker = 1; worker < workers.count(); ++worker) {
        char* const theirs = workers.workspace(worker);
        count = MergeFirst(best, count, CandidatesOf(line, theirs),
                           plan_.findings.In(theirs)[line], plan_.k);
      }
      // Only a line that has changed leaves too few.
      std::fill(best + count, best + plan_.k, Candidate{});
      const Workers caller(workers.workspace());
      (plan_.k * sizeof(Candidate) < kBytesPerWorker ? caller : workers)
          .Share(plan_.k, [&](int64_t first, int64_t end, char* /*workspace*/) {
            Write(line, best, first, end);
          });
    }
  }

 private:
  int64_t SpanStart(const Workers& workers, int worker) const {
    return ShareStart(plan_.along.extent, workers.count(), worker);
  }

  // For one dense line. If each span has its share of k that reach some key,
  // then k reach the least of those.
  int64_t AgreeOnBound(const Workers& workers) const {
    workers.Each([&](int worker) {
      char* const workspace = workers.workspace(worker);
      const int64_t first = SpanStart(workers, worker);
      const int64_t count = SpanStart(workers, worker + 1) - first;
      *plan_.findings.In(workspace) =
          Search(plan_.keying, CeilDiv(plan_.k, workers.count()), nullptr,
                 plan_.selection, workspace)
              .FindBound(lines_.Piece(first, count).data, count);
    });
    int64_t bound = INT64_MAX;
    for (int worker = 0; worker < workers.count(); ++worker)
      bound = std::min(bound, *plan_.findings.In(workers.workspace(worker)));
    return bound;
  }

  Candidate* CandidatesOf(int64_t line, char* workspace) const {
    return plan_.candidates.In(workspace) +
           (plan_.piece < plan_.along.extent ? line * plan_.capacity : 0);
  }

  // Calls `found(line, count)` as soon as each line's candidates are sorted.
  template <typename Found>
  void SearchSpan(int64_t begin, int64_t end, std::optional<int64_t> bound,
                  char* workspace, const Found& found) const {
    Search searches[kMostSearchedLines];
    for (int64_t first = begin; first < end; first += plan_.piece) {
      const int64_t count = std::min(plan_.piece, end - first);
      const char* const rows = Fetch(lines_.Piece(first, count), workspace);
      for (int64_t line = 0; line < lines_.count(); ++line) {
        Search& search = searches[line];
        if (first == begin) {
          search = Search(plan_.keying, plan_.k, CandidatesOf(line, workspace),
                          plan_.selection, workspace);
          if (bound) search.StartFrom(*bound);
        }
        search.Offer(rows + line * plan_.staging.pitch, count, first);
        if (first + count == end) found(line, search.Finish());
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

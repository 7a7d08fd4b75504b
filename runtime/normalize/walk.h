// A walk along a tile's lines, piece by piece.
#ifndef AXIAL_RUNTIME_NORMALIZE_WALK_H_
#define AXIAL_RUNTIME_NORMALIZE_WALK_H_

#include <algorithm>
#include <cstdint>

#include "axial/ops/plan/normalize.h"

namespace axial::internal {

// Some equal, evenly spaced segments.
struct LinePiece {
  // Where in its line the first starts, in elements and in each tensor's bytes.
  int64_t position;
  Offsets<kNormalizeOperands> offset;
  // The loops within a segment, and from one to the next.
  NormalizeLoop within, between;
};

class LineWalk {
 public:
  LineWalk(const NormalizeNest& nest, const LineCut& cut)
      : nest_(nest), cut_(cut) {}

  const LineCut& cut() const { return cut_; }

  // How many elements of a line come before a span.
  int64_t StartOf(int64_t span) const {
    return PositionOf(FirstSegmentOf(span));
  }

  // Calls `visit(piece)` for the pieces of a span, in order.
  template <typename Visit>
  void ForEachPiece(int64_t span, const Visit& visit) const {
    if (cut_.segments == 1) return visit(LinePiece{0, {}, nest_[0], {1, {}}});
    const int64_t end = FirstSegmentOf(span + 1);
    for (int64_t next = FirstSegmentOf(span); next < end;) {
      const LinePiece piece =
          PieceAt(next, std::min(cut_.together, end - next));
      visit(piece);
      next += piece.between.extent;
    }
  }

 private:
  int64_t FirstSegmentOf(int64_t span) const {
    return ShareStart(cut_.segments, cut_.spans, span);
  }
  int64_t PositionOf(int64_t segment) const {
    return segment / cut_.per_run * nest_[0].extent +
           segment % cut_.per_run * cut_.segment;
  }

  LinePiece PieceAt(int64_t first, int64_t most) const {
    const int64_t position = PositionOf(first);
    LinePiece piece = {position, nest_.OffsetOf(position), nest_[0], nest_[1]};
    int64_t equal = 1;
    if (cut_.per_run == 1) {
      equal = piece.between.extent - first % piece.between.extent;
    } else {
      const int64_t last =
          piece.within.extent - (cut_.per_run - 1) * cut_.segment;
      equal =
          cut_.per_run - (last == cut_.segment ? 0 : 1) - first % cut_.per_run;
      piece.within.extent = equal > 0 ? cut_.segment : last;
      piece.between.stride = piece.within.stride * cut_.segment;
    }
    piece.between.extent = std::clamp<int64_t>(equal, 1, most);
    return piece;
  }

  const NormalizeNest& nest_;
  const LineCut& cut_;
};

}  // namespace axial::internal

#endif  // AXIAL_RUNTIME_NORMALIZE_WALK_H_

// How the row kernels of Softmax, the norms and Variance run.
#ifndef AXIAL_SCHEDULES_NORMALIZE_ROWS_H_
#define AXIAL_SCHEDULES_NORMALIZE_ROWS_H_

#include <algorithm>
#include <string>

#include "axial/generators/normalize/statistics.h"
#include "axial/generators/normalize/whole_rows.h"
#include "axial/schedules/common.h"
#include "axial/schedules/lowering/keep_in_registers.h"
#include "axial/schedules/lowering/place_in.h"
#include "axial/schedules/lowering/prefetch.h"
#include "axial/schedules/lowering/unswitch.h"

namespace axial::schedules {

// The rows that share a loop, its overhead, and any operands that they can.
inline int RowsTogether(const IsaFacts& isa) { return isa.register_bytes / 16; }

// Rows fold their lanes in groups: a register of results at once if they are
// short, and otherwise few enough to stay in the L1 cache between passes.
struct RowGroups {
  RowGroups(const RowFuncs& f, const Source& in, const IsaFacts& isa)
      : lanes(LanesOf(in.to)),
        width(isa.register_bytes / in.to.bytes()),
        together(RowsTogether(isa)),
        length(in.extent(0)),
        few(ExtentOf(f.result, 1) >= (together > 1 ? together : width)),
        many(ExtentOf(f.result, 1) >= width &&
             length <= static_cast<int>(internal::kShortRowVectors) * lanes) {}

  // Calls `schedule(stage, rows)` for each size of group.
  template <typename Schedule>
  void ForEach(Func& func, const Schedule& schedule) const {
    Stage grouped = func.specialize(few);
    schedule(grouped.specialize(many), width);
    schedule(grouped, together);
    schedule(Stage(func), 1);
  }

  int lanes, width, together;
  Expr length, few, many;
};

inline void ScheduleFolds(RowFuncs& f, const RowGroups& groups) {
  const Dims& d = f.dims;
  const Var row("row");
  const int width = groups.width;
  for (auto& [running, all] : f.passes) {
    running.compute_at(all, d.s).vectorize(d.k, width).unroll(d.k).unroll(d.s);
    for (int i = 0; i < running.num_update_definitions(); ++i) {
      running.update(i)
          .reorder(d.k, d.s, running.rvars(i).front())
          .vectorize(d.k, width)
          .unroll(d.k)
          .unroll(d.s);
    }
    all.compute_at(f.result, d.s).vectorize(d.k, width).unroll(d.k);
    Stage grouped = all.specialize(groups.few);
    if (groups.together > 1)
      grouped.split(d.s, d.s, row, groups.together).unroll(row);
    Stage many = grouped.specialize(groups.many);
    many.specialize(groups.length <= groups.lanes);
    many.specialize(groups.length <= 2 * groups.lanes);
  }
  for (auto& [half, values] : f.halves) {
    half.compute_at(f.result, d.s)
        .vectorize(d.k, std::min(values, width))
        .unroll(d.k);
    groups.ForEach(half, [&, values = values](Stage stage, int group) {
      const int rows = std::min(width / values, group);
      if (rows > 1)
        stage.split(d.s, d.s, row, rows).reorder(row, d.k).vectorize(row);
      stage.unroll(d.s);
    });
  }
}

inline void ScheduleRowStatistic(RowFuncs& f, const StatisticSource& in,
                                 const IsaFacts& isa, Passes& passes) {
  RowGroups groups(f, in, isa);
  // Long segments are read in order, which suits the prefetchers.
  groups.few = groups.few &&
               groups.length <=
                   static_cast<int>(internal::kMediumRowVectors) * groups.lanes;
  for (const OutputImageParam& buffer : f.result.output_buffers())
    groups.many = groups.many && buffer.dim(1).stride() == 1;
  ScheduleFolds(f, groups);
  groups.ForEach(f.result, [&](Stage stage, int rows) {
    if (rows > 1)
      stage.vectorize(f.dims.s, rows, TailStrategy::ShiftInwards)
          .never_partition_all();
  });
  passes.emplace_back(new KeepInRegisters(isa));
  if (in.algorithm == "maximum" || isa.register_bytes < Prefetch::kLeastBytes)
    return;
  const Prefetch::Options options = {f.passes.back().running.name() + ".",
                                     /*into_l1=*/false};
  for (const Expr& ahead : {Expr(in.to_next), Expr(in.to_output)})
    passes.emplace_back(new Prefetch(in.input.name(), ahead, options));
}

// Takes a few rows at a time along their length. The last vector of each
// overlaps the one before.
inline void AlongRows(Stage stage, const Dims& d, const Var& rows, int together,
                      int width) {
  const Var row("row"), lane("lane");
  stage.split(d.k, d.k, lane, width, TailStrategy::ShiftInwards)
      .vectorize(lane);
  if (together > 1)
    stage.split(rows, rows, row, together, TailStrategy::RoundUp)
        .reorder(row, d.k)
        .unroll(row);
  stage.never_partition_all();
}

inline void ScheduleWholeRows(WholeRowFuncs& f, const RowGroups& groups) {
  const Dims& d = f.dims;
  ScheduleFolds(f, groups);
  for (Func& of_row : f.of_row) {
    of_row.compute_at(f.result, d.s).bound_storage(d.s, groups.width);
    groups.ForEach(of_row, [&](Stage stage, int rows) {
      if (rows > 1) stage.vectorize(d.s, rows);
    });
  }
  groups.ForEach(f.result, [&](Stage stage, int rows) {
    const Var in_group("in_group");
    if (rows > 1)
      stage.split(d.s, d.s, in_group, rows, TailStrategy::ShiftInwards);
    AlongRows(stage, d, in_group, std::min(rows, groups.together),
              groups.width);
  });
}

// Memory is fetched while the exponentials keep the arithmetic units busy.
inline void ScheduleSoftmaxRows(WholeRowFuncs& f, const SoftmaxRowsSource& in,
                                const IsaFacts& isa, Passes& passes) {
  RowGroups groups(f, in, isa);
  std::string busiest = f.passes.back().running.name();
  if (f.terms.defined()) {
    busiest = f.terms.name();
    groups.few =
        groups.few &&
        groups.length <=
            static_cast<int>(internal::kMediumRowVectors) * groups.lanes;
    // Halide would infer more, from loops that may be empty.
    f.terms.bound(f.dims.k, 0, groups.length);
    f.terms.compute_at(f.result, f.dims.s)
        .align_storage(f.dims.k, groups.lanes);
    groups.ForEach(f.terms, [&](const Stage& stage, int rows) {
      AlongRows(stage, f.dims, f.dims.s, std::min(rows, groups.together),
                groups.width);
    });
    passes.emplace_back(new PlaceIn(busiest, in.room));
  }
  ScheduleWholeRows(f, groups);
  passes.emplace_back(new KeepInRegisters(isa));
  if (groups.width * in.from.bytes() < Prefetch::kLeastBytes) return;
  Prefetch::Options options = {busiest + ".", /*into_l1=*/false};
  options.test = Prefetch::Test::kNever;
  for (const Expr& ahead : {Expr(in.to_next), Expr(in.to_output)})
    passes.emplace_back(new Prefetch(in.input.name(), ahead, options));
}

inline void ScheduleNormRows(WholeRowFuncs& f, const NormRowsSource& in,
                             const IsaFacts& isa, Passes& passes) {
  const RowGroups groups(f, in, isa);
  ScheduleWholeRows(f, groups);
  passes.emplace_back(new KeepInRegisters(isa));
  for (const Param<bool>& varies : {in.scale_varies, in.bias_varies})
    passes.emplace_back(new Unswitch(f.result.name(), varies));
}

}  // namespace axial::schedules

#endif  // AXIAL_SCHEDULES_NORMALIZE_ROWS_H_

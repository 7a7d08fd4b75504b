// The order in which a line is scanned. A row's elements are input(k, s, x, y)
// for the lanes `k` of the steps `s`; a column has one lane.
#ifndef AXIAL_GENERATORS_SCAN_ALGORITHMS_H_
#define AXIAL_GENERATORS_SCAN_ALGORITHMS_H_

#include <vector>

#include "axial/generators/combining.h"
#include "axial/generators/scan/scans.h"
#include "axial/ops/plan/order.h"
#include "axial/ops/plan/scan_kernels.h"

namespace axial::generators {

struct ScanFuncs {
  Dims dims;
  RVar step, group;
  // The scan of each step's lanes, level by level.
  std::vector<Func> levels;
  // The outputs, and then the state after each step. The state's buffers have a
  // stride of 0 along `s`, so it stays in registers and carries between calls.
  Func result{"result"};
  size_t outputs = 1;
  // As in Scan and ScanArguments.
  int period = 1;
  Expr phase, group_steps;
};

// The steps in groups of `group_steps`, which a schedule can unroll.
inline RDom StepsInGroups(const ScanSource& in, bool whole) {
  const Expr steps = in.extent(1);
  Expr groups = 1;
  for (const int size : {internal::kRowsPerPass, internal::kScanPeriod})
    groups = select(in.group_steps == size, steps / size, groups);
  return {0, in.group_steps, 0, whole ? 1 : groups, "step"};
}

// Adds the levels of the scan of each step's lanes to `f`.
inline Step StepOf(const Scan& scan, const ScanSource& in, const Lanes& lanes,
                   const Expr& s, ScanFuncs& f) {
  const Dims& d = f.dims;
  const auto element = [&](const Expr& step) {
    return scan.reduction.lift(Decode(in.input(d.k, step, d.x, d.y), in.from));
  };
  Expr prefix = element(s), level = element(d.s);
  for (int half = 1; half < lanes.count; half *= 2) {
    Func joined = f.levels.emplace_back("level");
    joined(d.all()) = lanes.Join(scan.reduction, level, half);
    level = joined(d.all());
    prefix = joined(d.k, s, d.x, d.y);
  }
  return {lanes,       element(s),  prefix, lanes.Last(prefix),
          in.done + s, in.phase + s};
}

// A step holds `lanes` elements of each of `width` interleaved lines.
// Lines that are `whole` start and end in this call, within one period.
inline ScanFuncs ScanLines(const ScanSource& in, int lanes, int width,
                           bool whole) {
  const Scan scan = ScanFor(in, whole);
  ScanFuncs f;
  f.outputs = scan.outputs;
  f.period = scan.period;
  f.phase = in.phase;
  f.group_steps = in.group_steps;
  const Dims& d = f.dims;
  const RDom steps = StepsInGroups(in, whole);
  f.step = steps.x;
  f.group = steps.y;
  const Expr s = f.group * in.group_steps + f.step;

  const Step step = StepOf(scan, in, {lanes, d.k, width}, s, f);
  const auto advance = [&](const Exprs& state) {
    Exprs values = scan.advance(state, step);
    values[0] = Encode(values[0], in.to);
    return values;
  };

  Exprs undefined = advance(scan.start);
  for (Expr& value : undefined) value = undef(value.type());
  f.result(d.all()) = Tuple(undefined);

  const Expr starts = f.step < 1 && (whole ? Internal::const_true()
                                           : f.group < 1 && in.done == 0);
  Exprs stored, state;
  for (size_t i = 0; i < scan.start.size(); ++i) {
    stored.push_back(f.result(d.k, max(s - 1, 0), d.x,
                              d.y)[static_cast<int>(scan.outputs + i)]);
    const Expr value = select(starts, scan.start[i], likely(stored.back()));
    state.push_back(lanes == 1 ? value : Repeating(value, width));
  }
  f.result(d.k, s, d.x, d.y) = Simultaneously(advance(state), stored);
  return f;
}

// Scans whole lines of a few steps, as ScanLines does but keeping no state.
inline ScanFuncs ScanShortLines(const ScanSource& in) {
  const Scan scan = ScanFor(in, /*one_period=*/true);
  ScanFuncs f;
  const Dims& d = f.dims;
  Exprs state = scan.start, outputs;
  for (int s = 0; s < internal::kLongestPacked; ++s) {
    // A shorter line repeats its last element, for outputs that it lacks.
    const Expr step = min(s, in.extent(1) - 1);
    state = scan.advance(state, StepOf(scan, in, {1, d.k}, step, f));
    outputs.push_back(Encode(state.front(), in.to));
    state.erase(state.begin());
  }
  f.result(d.all()) = mux(d.s, outputs);
  return f;
}

struct TotalFuncs {
  Dims dims;
  std::vector<Func> levels;
  Func result{"result"};
};

// Sums each period of a line, input(k, s, x, y) for all `k`, to exactly what
// ScanLines has at its end. Threads use that to start in the middle of a line.
inline TotalFuncs TotalPeriods(const Source& in, int lanes) {
  TotalFuncs f;
  const Dims& d = f.dims;
  const auto at = [&](const Expr& k) {
    return f.levels.back()(k, d.s, d.x, d.y);
  };
  f.levels.emplace_back("level")(d.all()) = Elements(in, d)(d.k);
  for (; lanes > 1; lanes /= 2) {
    const Expr pair = at(2 * d.k) + at(2 * d.k + 1);
    f.levels.emplace_back("level")(d.all()) = pair;
  }
  Expr total = at(0);
  for (int step = 1; step < internal::kScanPeriod; ++step) total += at(step);
  f.result(d.all()) = total;
  return f;
}

}  // namespace axial::generators

#endif  // AXIAL_GENERATORS_SCAN_ALGORITHMS_H_

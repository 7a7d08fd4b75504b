"""Times every entrant on one case, and checks what they compute."""

import contextlib
import math
import random
import statistics
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass, replace

from benchmarks import rules
from benchmarks.cases import Case
from benchmarks.data import Operands
from benchmarks.entrants import PEERS, Call, Entrant, UnsupportedError
from benchmarks.references import Reference

SECONDS_PER_ROUND = 3e-3
# Long enough for the previous entrant's threads to stop spinning, and for this
# one's to wake and find a CPU each.
SECONDS_TO_SETTLE = 0.05
# A peer's result is wrong if it is further off than this.
WRONG = 0.01


@dataclass(frozen=True)
class Result:
    case: str
    family: str
    microseconds: dict[str, float]
    # The largest relative error of each entrant's output.
    errors: dict[str, float]
    # How axial's plans chose to compute it.
    strategy: str = ""
    # The op of axial's own that microseconds["baseline"] is the time of.
    baseline: str | None = None

    @property
    def best_peer(self) -> str | None:
        peers = [name for name in PEERS if name in self.microseconds]
        return min(peers, key=self.microseconds.__getitem__, default=None)

    @property
    def lead(self) -> float | None:
        """How many times the best peer's speed axial has."""
        peer = self.best_peer
        if peer is None or "axial" not in self.microseconds:
            return None
        return self.microseconds[peer] / self.microseconds["axial"]

    @property
    def over_limit(self) -> float:
        """NaN if the package that was timed lacks the op."""
        return self.microseconds.get("axial", math.nan) / self.microseconds["limit"]

    @property
    def over_baseline(self) -> float:
        return self.microseconds["axial"] / self.microseconds["baseline"]


def median_of(runs: list[Result]) -> Result:
    """Joins the results of one case."""
    medians = {
        name: statistics.median(run.microseconds[name] for run in runs)
        for name in runs[0].microseconds
    }
    errors = {name: max(run.errors[name] for run in runs) for name in runs[0].errors}
    return replace(runs[0], microseconds=medians, errors=errors)


def _spoil(case: Case, arrays: Operands) -> None:
    """Keeps one call's result from passing for the next one's."""
    for output in arrays.outputs:
        output[...] = 0 if case.op == "all" else 77


@dataclass(frozen=True)
class Bench:
    entrants: dict[str, Entrant]
    threads: int
    offset: int
    rounds: int
    clock: Callable[[], float]
    strategies: Callable[[Call], list[str]] = lambda call: []

    def measure(self, case: Case, *, check: bool = True) -> Result:
        # One output serves all, so that each has the same pages and cache sets.
        arrays = rules.of(case).operands(case, self.offset)
        reference = rules.of(case).reference(case, arrays) if check else None
        calls, errors = {}, {}
        for name in self.entrants:
            checked = None if name == "limit" else reference
            if forms := self._try_forms(name, case, arrays, checked):
                calls[name] = self._best(forms)
                if checked:
                    errors[name] = forms[calls[name]]
        strategies, baseline = [], None
        if "axial" in calls:
            strategies = self.strategies(calls["axial"])
            if other := rules.baseline(case):
                outputs = rules.of(other).operands(other, self.offset).outputs
                same_input = Operands([arrays.x], outputs)
                for call in self._try_forms("axial", other, same_input, None):
                    calls["baseline"], baseline = call, other.op
        strategy = "+".join(dict.fromkeys(strategies))
        times = self._time(calls, self.rounds)
        return Result(str(case), case.family, times, errors, strategy, baseline)

    def _try_forms(
        self, name: str, case: Case, arrays: Operands, reference: Reference | None
    ) -> dict[Call, float]:
        """Runs each way that an entrant has to compute a case, and gives its error."""
        errors = {}
        _spoil(case, arrays)
        with contextlib.suppress(UnsupportedError):
            for call in self.entrants[name].forms(case, arrays, self.threads):
                call()
                errors[call] = reference.error(arrays.outputs) if reference else 0
                if (
                    name == "axial"
                    and reference
                    and not reference.allows(arrays.outputs)
                ):
                    raise SystemExit(
                        f"{case}: axial's result is outside its contract, "
                        f"with a relative error of {errors[call]:.3g}"
                    )
                _spoil(case, arrays)
        return errors

    def _best(self, forms: dict[Call, float]) -> Call:
        """The fastest form that is right, or the fastest of all if none is."""
        right = [call for call, error in forms.items() if error <= WRONG]
        calls = {str(i): call for i, call in enumerate(right or forms)}
        if len(calls) == 1:
            return calls["0"]
        times = self._time(calls, min(self.rounds, 3))
        return calls[min(times, key=times.__getitem__)]

    def _time(self, calls: dict[str, Call], rounds: int) -> dict[str, float]:
        """Medians over rounds in which all take a turn, so noise falls on all.

        A cache takes many passes to forget the previous entrant's own buffers, so
        each turn starts untimed and the order changes.
        """
        samples: dict[str, list[float]] = {name: [] for name in calls}
        order = random.Random(0)
        for _ in range(rounds):
            for name, call in order.sample(list(calls.items()), len(calls)):
                settled = time.perf_counter() + SECONDS_TO_SETTLE
                while self.threads > 1 and time.perf_counter() < settled:
                    call()
                timer = timeit.Timer(call, timer=self.clock)
                count = max(1, int(SECONDS_PER_ROUND / timer.timeit(1)))
                timer.timeit(count - 1)
                samples[name].append(timer.timeit(count) / count * 1e6)
        return {name: statistics.median(times) for name, times in samples.items()}

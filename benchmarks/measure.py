"""Times every entrant on one case, and checks what they compute."""

import random
import statistics
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks import data
from benchmarks.cases import Case
from benchmarks.entrants import PEERS, Call, Entrant, UnsupportedError

SECONDS_PER_ROUND = 3e-3
# Long enough for the previous entrant's threads to stop spinning, and for this
# one's to wake and find a CPU each.
SECONDS_TO_SETTLE = 0.05


@dataclass(frozen=True)
class Result:
    case: str
    family: str
    microseconds: dict[str, float]
    # The largest relative error of each entrant's output.
    errors: dict[str, float]

    @property
    def best_peer(self) -> str | None:
        peers = [name for name in PEERS if name in self.microseconds]
        return min(peers, key=self.microseconds.__getitem__, default=None)

    @property
    def lead(self) -> float | None:
        """How many times the best peer's speed axial has."""
        peer = self.best_peer
        return self.microseconds[peer] / self.microseconds["axial"] if peer else None

    @property
    def over_limit(self) -> float:
        return self.microseconds["axial"] / self.microseconds["limit"]


@dataclass(frozen=True)
class Bench:
    entrants: dict[str, Entrant]
    threads: int
    offset: int
    rounds: int
    clock: Callable[[], float]

    def measure(self, case: Case, *, check: bool = True) -> Result:
        x = data.make_input(case, self.offset)
        want = data.expected(case, x) if check else None
        # One output serves all, so that each has the same pages and cache sets.
        y = data.allocate(case.output_shape, case.output_dtype, self.offset)
        calls, errors = {}, {}
        for name, entrant in self.entrants.items():
            y[...] = 0 if case.op == "all" else 77
            try:
                calls[name] = entrant.prepare(case, x, y, self.threads)
            except UnsupportedError:
                continue
            calls[name]()
            if want is not None and name != "limit":
                errors[name] = data.relative_error(case, y, want)
        if errors.get("axial", 0) > data.allowed_error(case):
            raise SystemExit(
                f"{case}: axial's relative error is {errors['axial']:.3g}, "
                f"but must be at most {data.allowed_error(case):.3g}"
            )
        return Result(str(case), case.family, self._time(calls), errors)

    def _time(self, calls: dict[str, Call]) -> dict[str, float]:
        """Medians over rounds in which all take a turn, so noise falls on all.

        A cache takes many passes to forget the previous entrant's own buffers, so
        each turn starts untimed and the order changes.
        """
        samples: dict[str, list[float]] = {name: [] for name in calls}
        order = random.Random(0)
        for _ in range(self.rounds):
            for name, call in order.sample(list(calls.items()), len(calls)):
                settled = time.perf_counter() + SECONDS_TO_SETTLE
                while self.threads > 1 and time.perf_counter() < settled:
                    call()
                timer = timeit.Timer(call, timer=self.clock)
                count = max(1, int(SECONDS_PER_ROUND / timer.timeit(1)))
                timer.timeit(count - 1)
                samples[name].append(timer.timeit(count) / count * 1e6)
        return {name: statistics.median(times) for name, times in samples.items()}

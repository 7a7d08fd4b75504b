"""The results of a run, with what is needed to repeat it."""

import dataclasses
import json
import os
import platform
import re
import shlex
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.cases import FAMILIES
from benchmarks.measure import Bench, Result

# Below this, the cost of a call from Python decides a race.
SHORTEST_MICROSECONDS = 5


@dataclass(frozen=True)
class Summary:
    """Geometric means over a family's cases."""

    family: str
    cases: int
    lead: float | None
    over_limit: float
    # The worst of the cases that are long enough to time, not a mean.
    least_lead: float | None


def _long_enough(result: Result) -> bool:
    return result.microseconds.get("axial", 0) > SHORTEST_MICROSECONDS


def summarize(results: list[Result]) -> list[Summary]:
    summaries = []
    results = [result for result in results if "axial" in result.microseconds]
    for family in FAMILIES:
        if members := [result for result in results if result.family == family]:
            leads = [result.lead for result in members if result.lead]
            lead = statistics.geometric_mean(leads) if leads else None
            over_limit = statistics.geometric_mean(r.over_limit for r in members)
            least = min(
                (r.lead for r in members if r.lead and _long_enough(r)), default=None
            )
            summaries.append(Summary(family, len(members), lead, over_limit, least))
    return summaries


def losses(results: list[Result]) -> list[Result]:
    """The cases that are long enough to time and that a peer wins, worst first."""
    lost = [
        result for result in results if (result.lead or 1) < 1 and _long_enough(result)
    ]
    return sorted(lost, key=lambda result: result.lead or 1)


def _describe_cpu() -> str:
    fields = dict(
        re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M)
    )
    details = [
        f"{key} {fields[key]}"
        for key in ("cpu family", "model", "CPU part")
        if key in fields
    ]
    details.append(f"{os.cpu_count()} CPUs")
    return f"{fields.get('model name', platform.machine())} ({', '.join(details)})"


@dataclass(frozen=True)
class Record:
    command: str
    cpu: str
    threads: int
    versions: dict[str, str]
    results: list[Result]

    @classmethod
    def of(cls, bench: Bench, results: list[Result]) -> "Record":
        versions = {name: entrant.VERSION for name, entrant in bench.entrants.items()}
        command = shlex.join(["benchmarks/run.sh", *sys.argv[1:]])
        return cls(command, _describe_cpu(), bench.threads, versions, results)

    @classmethod
    def load(cls, path: Path) -> "Record":
        fields = json.loads(path.read_text())
        return cls(**fields | {"results": [Result(**row) for row in fields["results"]]})

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(dataclasses.asdict(self), indent=1) + "\n")

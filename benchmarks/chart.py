"""Draws each case's lead over the best peer."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from benchmarks.record import Record

WON, LOST, LIMIT = "#63a4e0", "#e05252", "#1a202c"


def draw(record: Record, path: Path) -> None:
    """The format follows the suffix of `path`."""
    results = [result for result in record.results if result.lead]
    leads = [result.lead or 1 for result in results]
    limits = [(result.lead or 1) * result.over_limit for result in results]
    rows = range(len(results))

    figure = Figure(figsize=(9, 1.3 + 0.21 * len(results)), layout="constrained")
    axes = figure.subplots()
    colours = [WON if lead >= 1 else LOST for lead in leads]
    axes.barh(rows, [lead - 1 for lead in leads], left=1, color=colours, label="axial")
    axes.scatter(limits, rows, marker="|", color=LIMIT, zorder=3, label="memory limit")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}\N{MULTIPLICATION SIGN}")
    axes.set_xlim(min([*leads, *limits, 1]) / 1.2, max([*leads, *limits, 1]) * 1.2)
    axes.set_ylim(len(results) - 0.4, -0.6)
    axes.set_yticks(rows, [result.case for result in results], fontsize=8)
    labels = [f"{r.lead:.3g}\N{MULTIPLICATION SIGN} {r.best_peer}" for r in results]
    axes.secondary_yaxis("right").set_ticks(rows, labels, fontsize=8)
    axes.grid(axis="x", alpha=0.3)
    axes.set_axisbelow(True)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    threads = "1 thread" if record.threads == 1 else f"{record.threads} threads"
    figure.suptitle(
        f"Speed relative to the fastest peer on each case\n{record.cpu}, {threads}",
        fontsize=10,
    )
    # Text stays text, and the same record gives the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "axial"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})

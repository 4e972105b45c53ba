"""Measure any agora/0.4 hub, or two side by side, and print the medians as Markdown.

Scratch homes follow TMPDIR. Keep it on a real disk, or a commit costs nothing.
"""

import argparse
import asyncio
import os
import shutil
import sys
from pathlib import Path

from bench import plot, traffic
from bench.figures import Figures, Measure, medians, rounded, table
from bench.reads import LONG, READS, SHORT, ReadAt, reads

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (traffic.posts, traffic.pushes, traffic.long_polls, reads, traffic.processes)
}
HEADLINE_READS = {
    "/inbox": "Inbox",
    "/owed": "Owed",
    "/board": "Board",
    "/desk": "Desk",
    "/channels/{channel}/digest": "Digest",
    "/search": "Search",
    "/admin/status": "Admin status",
}


async def measure(programs: list[str], scenarios: list[str], runs: int) -> list[Figures]:
    """The median figures of each program. The programs take turns at each scenario."""
    results: list[list[Figures]] = [[{} for _ in range(runs)] for _ in programs]
    for run in range(runs):
        for name in scenarios:
            for program, result in zip(programs, results, strict=True):
                load = os.getloadavg()[0]
                print(f"Run {run + 1}, {name}: {program} (load {load:.1f})", file=sys.stderr)
                result[run] |= await SCENARIOS[name](program)
    return [medians(result) for result in results]


def headlines(figures: Figures) -> Figures:
    return {it: value for it, value in figures.items() if not isinstance(it, ReadAt)} | {
        Measure(name): figures[ReadAt(path)]
        for path, name in HEADLINE_READS.items()
        if ReadAt(path) in figures
    }


def comparison(hubs: dict[str, Figures]) -> str:
    ours, *others = hubs.values()
    rows = [
        [it.work, *(it.show(figures[it]) for figures in hubs.values())]
        + [f"{it.times_better(ours[it], other[it]):.1f}" for other in others]
        for it in ours
    ]
    return table(["Work", *hubs, *["Times better"] * len(others)], rows)


def growth(figures: Figures) -> str:
    """The steepest first."""
    times = {it: [figures[ReadAt(it, messages=size)] for size in (SHORT, LONG)] for it in READS}
    rows = [
        [f"`{path}`", rounded(short), rounded(long), f"{long / short:.1f}"]
        for path, (short, long) in sorted(times.items(), key=lambda it: it[1][0] / it[1][1])
    ]
    return table(["Read", f"ms at {SHORT:,}", f"ms at {LONG:,}", "Growth"], rows)


def _program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"{name} is not a program. Give the path of an `agora`.")
    return str(Path(found).absolute())


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    add = parser.add_argument
    add("--hub", type=_program, default="agora", help="the `agora` to measure (default: this one)")
    add("--vs", type=_program, help="a second `agora`, to compare with")
    add("--names", nargs=2, default=["Agora", "agorahub"], help="what to call the two")
    add("--runs", type=int, default=3, choices=range(1, 100), metavar="N", help="default: 3")
    add("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    add("--plot", type=Path, default="build/performance.svg", help="default: %(default)s")
    options = parser.parse_args()
    options.plot.parent.mkdir(parents=True, exist_ok=True)
    programs = list(filter(None, [options.hub, options.vs]))
    results = asyncio.run(measure(programs, options.only, options.runs))
    hubs = dict(zip(options.names, map(headlines, results), strict=False))
    print(comparison(hubs))
    if reads.__name__ in options.only:
        print(growth(results[0]))
    plot.draw(hubs, options.plot)


if __name__ == "__main__":
    main()

"""What is measured, and how it is printed."""

import statistics
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    work: str
    unit: str = "ms"

    def times_better(self, ours: float, theirs: float) -> float:
        return ours / theirs if self.unit == "a second" else theirs / ours

    def show(self, value: float) -> str:
        return f"{rounded(value)} {self.unit}"


Figures = dict[Measure, float]


def median_ms(seconds: Iterable[float]) -> float:
    return 1000 * statistics.median(seconds)


def medians(runs: Sequence[Figures]) -> Figures:
    return {measure: statistics.median(run[measure] for run in runs) for measure in runs[0]}


def rounded(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """In Markdown, with every column but the first set to the right."""
    rule = ["---", *["--:"] * (len(heading) - 1)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (heading, rule, *rows))


def exit_if_out_of_bounds(works: Iterable[str]) -> None:
    if named := "; ".join(works):
        sys.exit(f"Out of bounds: {named}")


def growth_table(columns: Iterable[str], times: Mapping[str, Sequence[float]]) -> str:
    """Each work's time on a small hub and on a large one."""
    rows = [[work, rounded(a), rounded(b), f"{b / a:.2f}"] for work, (a, b) in times.items()]
    return table(["Work", *columns, "Growth"], rows)

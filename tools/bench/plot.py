"""Draws each hub's times side by side."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bench.figures import Figures, rounded

# For each hub: its colour, and how its labels are set off and aligned.
STYLES = (("#1f6feb", (-7, -3), "right"), ("#9aa4af", (7, -3), "left"))


def draw(hubs: dict[str, Figures], target: Path) -> None:
    """The scale is logarithmic, so each time is a dot: a bar's length would mean nothing."""
    timed = [measure for measure in next(iter(hubs.values())) if measure.unit == "ms"]
    labels = [measure.work.replace("`", "") for measure in timed]
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for (name, figures), (colour, offset, side) in zip(hubs.items(), STYLES, strict=False):
        times = [figures[measure] for measure in timed]
        axes.plot(times, labels, "o", color=colour, label=name)
        for row, time in enumerate(times):
            axes.annotate(rounded(time), (time, row), offset, textcoords="offset points", ha=side)
    axes.set(xscale="log", xlabel="Milliseconds (less is better)", xmargin=0.1)
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.invert_yaxis()
    axes.grid(alpha=0.25)
    axes.legend()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "agora"}):
        figure.savefig(target, metadata={"Date": None})

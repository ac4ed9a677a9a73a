"""What the ε filter keeps."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..core.prepare import prepare
from ..core.words import a_fold, counted
from ..plots.style import BLUE, GREY, INK, LOG_LABEL, PALE, gene_lines, note, time_axis
from .base import Explorer
from .controls import slider


def explore_filter(table: pd.DataFrame, epsilon: float = 2) -> Explorer:
    """The genes' ranges with ε marked, and a sample of the genes on either side of it."""
    data = prepare(table, 0).by_content()
    ranges = np.ptp(data.values, axis=1)
    widest = float(np.ceil(ranges.max()))
    counts, edges = np.histogram(ranges, np.arange(0, widest + 0.05, 0.1))

    def layout(figure: Figure) -> list[Axes]:
        histogram, dropped, kept = figure.subplots(1, 3, width_ratios=[1.3, 1, 1])
        histogram.stairs(counts, edges, fill=True, color=PALE)
        histogram.set(xlabel="range, max − min (log2)", ylabel="genes", title="Every gene's range")
        for ax in (dropped, kept):
            time_axis(ax, data.table.columns)
            ax.set(ylim=np.quantile(data.values, [0.0002, 0.9998]), title=" ")
        dropped.set_ylabel(LOG_LABEL)
        return [histogram, dropped, kept]

    def draw(axes: list[Axes], epsilon: float) -> str:
        histogram, dropped, kept = axes
        passes = ranges >= epsilon
        histogram.stairs(np.histogram(ranges[passes], edges)[0], edges, fill=True, color=BLUE)
        histogram.axvline(epsilon, color=INK)
        for ax, word, chosen, color in ((dropped, "Dropped", ~passes, GREY), (kept, "Kept", passes, BLUE)):
            gene_lines(ax, data.times, data.values[chosen][:80], color)
            ax.title.set_text(f"{word}: {counted(chosen.sum(), 'gene')}")
            if not chosen.any():
                note(ax, "none")
        return (
            f"ε = {epsilon:g} asks for {a_fold(epsilon)} change and keeps {passes.sum():,} "
            f"of the {len(ranges):,} complete genes ({passes.mean():.0%}). A panel shows up to 80 genes."
        )

    return Explorer(layout, draw, 3.1, epsilon=slider("threshold ε", epsilon, 0, widest, 0.1))

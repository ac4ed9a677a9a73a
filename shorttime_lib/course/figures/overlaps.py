"""Pictures for the lessons on enrichment."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from ...plots.style import BLUE, GREY, INK, PALE, RED, colour, new_figure, plain, styled


@styled
def every_draw(genes: Sequence[str], marked: Collection[str], draws: Sequence[Sequence[str]]) -> Figure:
    """A column for each possible cluster, in order of how many marked genes it holds."""
    overlaps = sorted((len({*draw} & {*marked}), draw) for draw in draws)
    figure = new_figure(2.8)
    ax = figure.subplots()
    for x, (overlap, draw) in enumerate(overlaps):
        rows = [genes.index(gene) for gene in draw]
        ax.axvspan(x - 0.5, x + 0.5, color=PALE, alpha=0.35 * (overlap % 2), linewidth=0)
        ax.plot([x, x], [min(rows), max(rows)], color=GREY, linewidth=0.8, zorder=1)
        ax.scatter([x] * len(rows), rows, 90, [BLUE if gene in marked else GREY for gene in draw], zorder=2)
    ax.set_xticks(range(len(overlaps)), [str(overlap) for overlap, _ in overlaps])
    ax.set_yticks(range(len(genes)), genes)
    ax.set(xlim=(-0.5, len(overlaps) - 0.5), ylim=(len(genes) - 0.5, -0.5))
    ax.set_xlabel("overlap: how many of the cluster's genes are in the set (blue)")
    return figure


@styled
def ranked_p_values(enrichments: Mapping[str, pd.DataFrame], q: float) -> Figure:
    """The p-values in order, against the two rules for calling them significant."""
    figure = new_figure(3.8)
    ax = figure.subplots()
    for (label, found), ink in zip(enrichments.items(), (BLUE, GREY), strict=True):
        ranks = np.arange(1, len(found) + 1)
        # Points below the frame sit on its lower edge.
        ax.plot(ranks, 10 ** np.sort(found["log10_p"]).clip(-9), ".", color=ink, markersize=4, label=label)
    n_tests = found.attrs["tests"]
    ax.axhline(q, color=INK, linestyle=":", label=f"p = {q:g}")
    ax.plot([1, n_tests], [q / n_tests, q], color=RED, label="Benjamini-Hochberg line")
    ax.set(xscale="log", yscale="log", ylim=(6e-10, 2), xlabel="rank of the test, smallest p first")
    ax.set_ylabel("p (anything smaller is drawn at $10^{-9}$)")
    ax.legend(loc="lower right")
    return figure


@styled
def by_background(evidence: pd.DataFrame) -> Figure:
    """Bars of −log10 p, with a group for each row and a bar for each background (column)."""
    figure = new_figure(1.3 + 0.62 * len(evidence))
    ax = figure.subplots()
    step = 0.8 / evidence.shape[1]
    for place, (label, column) in enumerate(evidence.items()):
        rows = np.arange(len(evidence)) - 0.4 + step * (place + 0.5)
        ax.bar_label(ax.barh(rows, column, step, color=colour(place), label=label), fmt=" %.0f", fontsize=8)
    ax.set_yticks(range(len(evidence)), map(plain, evidence.index), fontsize=8.5)
    ax.set(xlabel="evidence, −log10 p", ylim=(len(evidence) - 0.5, -0.5))
    ax.legend(title="background", loc="lower right")
    return figure


@styled
def zero_one_tables(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """Small tables of counts side by side, shaded where they are not 0."""
    figure = new_figure(3)
    axes = figure.subplots(1, len(tables), width_ratios=[table.shape[1] for table in tables.values()])
    for ax, (title, table) in zip(axes, tables.items(), strict=True):
        ax.imshow(table > 0, ListedColormap(["#F2F2F2", BLUE]))
        for (row, column), value in np.ndenumerate(table):
            ax.text(column, row, value, ha="center", va="center", color="white" if value else GREY)
        ax.set_xticks(range(table.shape[1]), table.columns)
        ax.set_yticks(range(len(table)), table.index)
        ax.set(frame_on=False, ylim=(max(map(len, tables.values())) - 0.5, -0.5))
        ax.tick_params(length=0, labeltop=True, labelbottom=False)
        ax.set_title(title, y=1.1)
    return figure

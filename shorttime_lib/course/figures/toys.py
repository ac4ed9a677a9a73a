"""Pictures of the small examples that the lessons work by hand."""

from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ...core.table import Ints
from ...plots.style import BLUE, GREEN, GREY, LOG_LABEL, RED, new_figure, styled, time_axis


@styled
def range_bands(toy: pd.DataFrame, epsilon: float, title: str) -> Figure:
    """A panel a gene, with its range shaded; blue if the gene passes the filter."""
    figure = new_figure(2.8)
    axes = figure.subplots(1, len(toy), sharey=True)
    for ax, (name, gene) in zip(axes, toy.iterrows(), strict=True):
        spread = np.ptp(gene.to_numpy())
        color = BLUE if spread >= epsilon else GREY
        ax.plot(gene, "o-", color=color, clip_on=False)
        if np.isnan(spread):
            ax.set_title(f"{name}\nrange unknown")
        else:
            ax.axhspan(gene.min(), gene.max(), color=color, alpha=0.15)
            ax.set_title(f"{name}\nrange {spread:.1f}")
        time_axis(ax, toy.columns)
    axes[0].set_ylabel(LOG_LABEL)
    figure.suptitle(title)
    return figure


@styled
def values_and_ranks(toy: pd.DataFrame, title: str) -> Figure:
    """The genes beside their ranks. The first is drawn wide, so that it shows under one with its ranks."""
    figure = new_figure(3.4)
    values, ranks = figure.subplots(1, 2)
    for ax, table in ((values, toy), (ranks, toy.rank(axis=1))):
        for place, (name, gene) in enumerate(table.iterrows()):
            look = {"linewidth": 5, "markersize": 11} if place == 0 else {}
            ax.plot(gene, marker="os^d"[place % 4], label=name, **look)
        time_axis(ax, toy.columns)
    values.set(title="Values", ylabel=LOG_LABEL)
    ranks.set(title="Ranks", ylabel="rank within the gene", yticks=range(1, toy.shape[1] + 1))
    figure.legend(*values.get_legend_handles_labels(), loc="outside right center", labelspacing=1)
    figure.suptitle(title)
    return figure


@styled
def dice_counts(counts: dict[str, Ints], size: int, title: str) -> Figure:
    """How often each number of genes shared an order, with `size` and more marked."""
    figure = new_figure(3)
    axes = figure.subplots(1, len(counts), sharey=True)
    for ax, (name, genes) in zip(axes, counts.items(), strict=True):
        shares = np.bincount(genes) / len(genes)
        numbers = np.arange(len(shares))
        ax.bar(numbers, 100 * shares, color=np.where(numbers >= size, RED, GREY))
        ax.set(title=f"{name}: {shares[size:].sum():.1%} reach {size}", xlabel="genes with that order")
    axes[0].set_ylabel("simulated experiments (%)")
    figure.suptitle(title)
    return figure


@styled
def pair_verdicts(labels: pd.DataFrame, title: str) -> Figure:
    """For each pair of genes (rows), whether each of two groupings (columns) puts it together."""
    figure = new_figure(2.3)
    ax = figure.subplots()
    pairs = list(combinations(labels.index, 2))
    for x, (one, other) in enumerate(pairs):
        together = (labels.loc[one] == labels.loc[other]).to_numpy()
        agree = together[0] == together[1]
        for y, word in enumerate(np.where(together, "together", "apart")):
            ax.text(x, y, word, ha="center", va="center", size=9)
        ax.axvspan(x - 0.47, x + 0.47, color=GREEN if agree else RED, alpha=0.2)
        ax.text(x, 2, "agree" if agree else "differ", ha="center", va="center", weight="bold")
    ax.set_xticks(range(len(pairs)), [" and ".join(pair) for pair in pairs])
    ax.set_yticks([0, 1], labels.columns)
    ax.set(xlim=(-0.6, len(pairs) - 0.4), ylim=(2.6, -0.6), xlabel="pair of genes")
    figure.suptitle(title)
    return figure


@styled
def look_alikes(toy: pd.DataFrame, title: str) -> Figure:
    """The first gene against each of the others."""
    figure = new_figure(2.8)
    axes = figure.subplots(1, len(toy) - 1, sharey=True)
    for ax, name in zip(axes, toy.index[1:], strict=True):
        ax.plot(toy.iloc[0], "o--", color=GREY, label=toy.index[0])
        ax.plot(toy.loc[name], "o-", color=BLUE)
        ax.set_title(name)
        time_axis(ax, toy.columns)
    axes[0].set_ylabel(LOG_LABEL)
    axes[-1].legend()
    figure.suptitle(title)
    return figure

"""Plain charts that keep the drawing out of the lessons' cells."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure

from ...plots.style import (
    BLUE,
    GREY,
    INK,
    LOG_LABEL,
    RED,
    colour,
    gene_lines,
    new_figure,
    note,
    styled,
    time_axis,
)


@styled
def line_panels(tables: Mapping[str, pd.DataFrame], title: str, most: int = 150) -> Figure:
    """A panel of up to `most` genes for each table, on one scale."""
    figure = new_figure(3.2)
    axes = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for place, (ax, (name, table)) in enumerate(zip(axes, tables.items(), strict=True)):
        gene_lines(ax, table.columns, table, colour(place), most)
        ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
        ax.set_title(name)
        time_axis(ax, table.columns)
        if table.empty:
            note(ax, "none")
    axes[0].set_ylabel(LOG_LABEL)
    figure.suptitle(title)
    return figure


@styled
def passing_panels(tables: Mapping[str, pd.DataFrame], passing: pd.Index, title: str) -> Figure:
    """A panel for each table's genes: blue if they are among `passing`, grey if not."""
    figure = new_figure(3.6)
    axes = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for ax, (name, table) in zip(axes, tables.items(), strict=True):
        passes = table.index.isin(passing)
        gene_lines(ax, table.columns, table[~passes], GREY, most=250, alpha=0.4)
        gene_lines(ax, table.columns, table[passes], BLUE, most=250)
        ax.axhline(0, color=INK, linewidth=0.8)
        ax.set_title(f"{name}: {passes.sum()} of {len(table)} pass ε (blue)")
        time_axis(ax, table.columns)
    axes[0].set_ylabel(LOG_LABEL)
    figure.suptitle(title)
    return figure


@styled
def bar_chart(table: pd.DataFrame | pd.Series, ylabel: str, title: str, fmt: str = "{:z.2f}") -> Figure:
    """A group of bars for each row and a colour for each column, with the values written on them."""
    figure = new_figure(3.2)
    width = 0.88 if table.size > 12 else 0.7  # many bars need the room for their labels
    ax = table.plot.bar(ax=figure.subplots(), rot=0, width=width, legend=False, ylabel=ylabel)
    for bars in ax.containers:
        for bar in bars:
            top = (bar.get_center()[0], max(bar.get_height(), 0))
            label = fmt.format(bar.get_height())
            ax.annotate(label, top, (0, 3), textcoords="offset points", ha="center", size=9)
    ax.margins(y=0.12)
    if table.ndim == 2:
        figure.legend(loc="outside lower center", ncols=table.shape[1])
    figure.suptitle(title)
    return figure


@styled
def order_shares(genes: Mapping[str, pd.DataFrame], shares: Sequence[pd.Series], title: str) -> Figure:
    """For each kind of noise, a few genes above the share of all its genes that has each order."""
    figure = new_figure(4.8)
    axes = figure.subplots(2, len(genes))
    for (top, bottom), (kind, table), share in zip(axes.T, genes.items(), shares, strict=True):
        gene_lines(top, table.columns, table, GREY, most=25)
        time_axis(top, table.columns)
        top.set(title=kind, ylim=(-4, 4))
        bottom.stairs(100 * share, fill=True, color=BLUE)
        bottom.axhline(100 / len(share), color=RED)
        bottom.set(xlabel=f"the {len(share)} orders", ylim=(0, max(3, 108 * share.max())))
    axes[0, 0].set_ylabel(LOG_LABEL)
    axes[1, 0].set_ylabel("genes with the order (%)")
    figure.suptitle(title)
    return figure

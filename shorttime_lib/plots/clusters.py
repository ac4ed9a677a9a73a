"""Pictures of a `Clustering`: a panel a cluster, and a heat map."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase

from ..core.checks import check_integer
from ..core.clustering import Clustering
from ..core.prepare import Floats, Ints, Prepared, content_hash
from ..core.words import counted
from .style import (
    DIVERGING,
    GREY,
    INK,
    LOG_LABEL,
    PALE,
    colour,
    entitle,
    explanation,
    gene_lines,
    new_figure,
    note,
    panel,
    styled,
    time_axis,
    time_label,
)

MAX_HEAT_MAP_ROWS = 2000


def from_first_time(data: Prepared) -> bool:
    """Whether the genes' levels dwarf their changes, as with log counts, so that shapes would not show."""
    values = data.values
    return bool(len(values) and np.median(np.abs(values.mean(axis=1))) > np.median(np.ptp(values, axis=1)))


def _shown(values: Floats, relative: bool) -> Floats:
    return values - values[:, :1] if relative else values


def _value_label(relative: bool) -> str:
    return "log2 change from the first time" if relative else LOG_LABEL


def _rows_of(result: Clustering, place: int) -> Ints:
    rows = result.member_genes[result.member_clusters == place]
    return rows[np.argsort(content_hash(result.table.to_numpy()[rows]))]


def _breadth(row: Mapping[str, Any]) -> str:
    """Without it, MiMeSR's two views of one group of genes would look like two groups."""
    return f", {row['breadth']}" if "breadth" in row else ""


def cluster_axes(figure: FigureBase, data: Prepared, n_rows: int, n_columns: int) -> list[Axes]:
    """Empty panels on one scale, which fits nearly all of `data`."""
    relative = from_first_time(data)
    shown = _shown(data.values, relative)
    low, high = np.quantile(shown, [0.002, 0.998]) if len(shown) else (-1, 1)
    axes = list(figure.subplots(n_rows, n_columns, sharex=True, sharey=True, squeeze=False).flat)
    for ax in axes:
        ax.axhline(0, color=PALE, linewidth=0.8, zorder=0)
        ax.set_title(" \n ", fontsize=9.5)  # keeps room for the two lines to come
    time_axis(axes[0], data.table.columns, label=False)
    axes[0].set_ylim(low - 0.05 * (high - low), high + 0.05 * (high - low))
    figure.supxlabel(time_label(data.table.columns))
    figure.supylabel(_value_label(relative))
    return axes


def draw_clusters(axes: Sequence[Axes], result: Clustering, relative: bool, most: int = 40) -> None:
    """Fill panels from `cluster_axes` with the first clusters; those that fail their test are grey."""
    means = _shown(result.profiles.to_numpy(), relative)
    first = result.summary.iloc[: len(axes)].to_dict("index")
    for place, (ax, (name, row)) in enumerate(zip(axes, first.items(), strict=False)):
        significant = row.get("significant", True)
        lines = _shown(result.table.to_numpy()[_rows_of(result, place)], relative)
        gene_lines(ax, result.data.times, lines, colour(place) if significant else GREY, most)
        ax.plot(result.data.times, means[place], color=INK, linewidth=2, marker="o", markersize=3.5)
        size = counted(row["size"], "gene") + _breadth(row) + ("" if significant else ", not significant")
        ax.title.set_text(f"{name}\n{size}")
    for ax in axes[len(result.summary) :]:
        note(ax, "no cluster")


@styled
def cluster_panels(result: Clustering, max_clusters: int = 12) -> Figure:
    check_integer("max_clusters", max_clusters)
    count = min(len(result.summary), max_clusters)
    if count == 0:
        return explanation(result.headline)
    n_columns = count if count <= 4 else 3 if count in (5, 6, 9) else 4
    n_rows = math.ceil(count / n_columns)
    figure = new_figure(1.2 + 1.8 * n_rows + 0.3 * (n_rows == 1))
    axes = cluster_axes(figure, result.data, n_rows, n_columns)
    draw_clusters(axes[:count], result, from_first_time(result.data), most=150)
    for place in range(count, len(axes)):
        axes[place].set_visible(False)
        axes[place - n_columns].tick_params(labelbottom=True)
    entitle(axes[0], _title(result, count))
    return figure


@styled
def heat_map(result: Clustering, max_clusters: int = 20, ax: Axes | None = None) -> Figure:
    """A row a gene, in a block for each cluster. Very large results show an even sample of the genes."""
    check_integer("max_clusters", max_clusters)
    count = min(len(result.summary), max_clusters)
    if count == 0:
        return explanation(result.headline, ax)
    figure, ax = panel(ax, min(8, 3.5 + 0.3 * count))
    draw_heat_maps([ax], [result.table], result, count)
    entitle(ax, _title(result, count))
    return figure


def draw_heat_maps(
    axes: Sequence[Axes], tables: Sequence[pd.DataFrame], result: Clustering, count: int
) -> None:
    """Each table on one scale, with its genes in the blocks of the first `count` clusters of `result`."""
    relative, sizes = from_first_time(result.data), result.summary["size"].iloc[:count]
    shown, step = (
        [_shown(table.to_numpy(), relative) for table in tables],
        math.ceil(sizes.sum() / MAX_HEAT_MAP_ROWS),
    )
    blocks = [_rows_of(result, place)[::step] for place in range(len(sizes))]
    blocks = [rows[np.argsort(shown[0][rows].mean(axis=1))] for rows in blocks]
    # A small cluster's rows are drawn taller, which makes room for its name.
    blocks = [rows.repeat(math.ceil(sizes.sum() / step / 30 / len(rows))) for rows in blocks]
    rows, edges = np.concatenate(blocks), np.cumsum([0, *map(len, blocks)]) - 0.5
    limit, times = np.nanquantile(np.abs(shown[0][rows]), 0.99), tables[0].columns
    for ax, values in zip(axes, shown, strict=True):
        image = ax.imshow(
            values[rows], DIVERGING, aspect="auto", interpolation="nearest", clim=(-limit, limit)
        )
        ax.hlines(edges[1:-1], -0.5, len(times) - 0.5, color="white", linewidth=2)
        ax.set_xticks(range(len(times)), [f"{time:g}" for time in times])
        ax.set(xlabel=time_label(times), frame_on=False, yticks=[])
        ax.tick_params(left=False)
    axes[0].set_yticks((edges[1:] + edges[:-1]) / 2, [f"{name} ({size:,})" for name, size in sizes.items()])
    axes[0].figure.colorbar(image, ax=list(axes), label=_value_label(relative), shrink=0.6, extend="both")


def _title(result: Clustering, count: int) -> str:
    return result.headline + (f" The first {count} are shown." if count < len(result.summary) else "")

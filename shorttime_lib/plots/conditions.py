"""Pictures of a `Comparison`."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..core.checks import check_choice, check_integer
from ..core.words import counted
from ..evaluate.conditions import Comparison
from .clusters import cluster_panels, draw_heat_maps
from .style import RED, entitle, explanation, new_figure, panel, plain, styled

OTHER = "other clusters"


@styled
def moves_grid(
    comparison: Comparison, condition: str | None = None, max_clusters: int = 12, ax: Axes | None = None
) -> Figure:
    """Genes by state in the reference (rows) and in `condition` (columns). Red marks what a test backs."""
    condition = comparison.conditions[1] if condition is None else condition
    check_choice("condition", condition, comparison.conditions[1:])
    check_integer("max_clusters", max_clusters)
    tested = comparison.tested(condition)
    # A gene counts once, so the clusters that are its main one most often may not be the largest.
    use = comparison.genes[["from", "to"]].melt()["value"].value_counts()
    clusters = (
        use.reindex(comparison.joint.summary.index).dropna().sort_values(ascending=False, kind="stable").index
    )
    states = pd.Index(
        [*clusters[:max_clusters], *([OTHER] if len(clusters) > max_clusters else []), "unassigned", "flat"]
    )

    def tally(rows: pd.DataFrame, weights: object) -> np.ndarray:
        places = [
            states.get_indexer(rows[end].mask(rows[end].isin(clusters[max_clusters:]), OTHER))
            for end in ("from", "to")
        ]
        grid = np.zeros((len(states), len(states)), dtype=int)
        np.add.at(grid, (places[0], places[1]), np.asarray(weights, dtype=int))
        return grid

    genes, moves = (part[part["condition"] == condition] for part in (comparison.genes, comparison.moves))
    genes = genes[~genes[["from", "to"]].isin(["missing", "unlisted"]).any(axis=1)]
    counts = tally(genes, 1)
    backed = tally(moves, moves["moved"])

    figure, ax = panel(ax, 2.6 + 0.34 * len(states))
    diagonal = np.eye(len(states), dtype=bool)
    shade = PowerNorm(0.5, 0, 2.5 * max(counts[~diagonal].max(), 1))  # pale, so that the numbers stay legible
    ax.imshow(np.where(diagonal, np.nan, counts), "Blues", shade, aspect="auto")
    ax.set_facecolor("#E4E4E4")
    for row, column in np.argwhere(counts):
        text, marked = f"{counts[row, column]:,}", backed[row, column] > 0
        if marked:
            ax.add_patch(
                Rectangle((column - 0.46, row - 0.44), 0.92, 0.88, fill=False, color=RED, linewidth=1.6)
            )
            text += f" ({backed[row, column]:,})"
        size = 8 if len(text) < 8 else 6.5
        ax.text(column, row, text, ha="center", va="center", size=size, weight="bold" if marked else None)
    ax.set_xticks(range(len(states)), states, rotation=35, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(states)), states)
    ax.set(xlabel=f"in {plain(condition)}", ylabel=f"in {plain(comparison.conditions[0])}")
    key = " Red frame: in brackets, the genes that replicates confirm." if tested else ""
    ax.set_title(f"Numbers of genes. Grey: no move.{key}", size=9.5)
    moved = counted(moves["genes"].sum(), "apparent move")
    finding = (
        f"the replicates confirm {moves['moved'].sum():,} of the {moved}" if tested else f"{moved}, untested"
    )
    entitle(ax, f"{comparison.conditions[0]} to {condition}: {finding}")
    return figure


@styled
def shared_panels(comparison: Comparison, max_clusters: int = 24) -> Figure:
    """A panel a cluster, with the courses of all conditions, and its size in each."""
    figure, sizes = cluster_panels(comparison.joint, max_clusters), comparison.sizes
    if sizes.empty:
        return figure
    for ax, row in zip(figure.axes, sizes.head(max_clusters).to_numpy(), strict=False):
        each = " / ".join(f"{size:,}" for size in row)
        ax.title.set_text(ax.get_title().replace(counted(row.sum(), "gene"), f"{each} genes"))
    which = f"The {max_clusters} largest of {len(sizes):,}" if len(sizes) > max_clusters else "The"
    title = f"{which} shared clusters, with their sizes in {' / '.join(comparison.conditions)}"
    entitle(figure.axes[0], title)
    return figure


@styled
def side_by_side(comparison: Comparison, max_clusters: int = 24) -> Figure:
    """A heat map for each condition. A gene keeps its row, by its cluster where most genes are placed."""
    leader = str(comparison.sizes.sum().idxmax())
    blocks = comparison.result(leader)
    count = min(len(blocks.summary), max_clusters)
    if count == 0:
        return explanation(comparison.headline)
    figure = new_figure(min(8, 3.5 + 0.3 * count))
    axes = figure.subplots(1, len(comparison.conditions))
    draw_heat_maps(axes, [comparison.result(name).table for name in comparison.conditions], blocks, count)
    for ax, name in zip(axes, comparison.conditions, strict=True):
        ax.set_title(plain(name))
    entitle(axes[0], f"The genes of {counted(count, 'cluster')} in {leader}, in every condition")
    return figure

"""Pictures of what survives a change of a setting."""

import numpy as np
from matplotlib.figure import Figure

from ..core.words import counted
from ..evaluate.stability import Sensitivity
from .style import BLUE, INK, PALE, explanation, new_figure, styled


@styled
def stability_plot(analysis: Sensitivity, max_clusters: int = 16) -> Figure:
    """For each cluster, how closely it came back at each value, and how many genes never left it."""
    summary, matches = analysis.summary.iloc[:max_clusters], analysis.matches.iloc[:max_clusters]
    if summary.empty:
        return explanation("There is no cluster to follow.")
    figure = new_figure(1.5 + 0.27 * max(len(summary), 3))
    grid, bars = figure.subplots(1, 2, sharey=True)
    grid.imshow(matches, "Blues", aspect="auto", clim=(0, 1))
    for (row, column), match in np.ndenumerate(matches):
        grid.text(
            column, row, f"{match:.2f}", ha="center", va="center", color="white" if match > 0.6 else INK
        )
    grid.set_xticks(range(matches.shape[1]), [f"{value:g}" for value in matches.columns])
    labels = [name + ("" if stable else " (unstable)") for name, stable in summary["stable"].items()]
    grid.set_yticks(range(len(summary)), labels)
    grid.set(xlabel=analysis.setting, title="Best match (Jaccard index)")
    bars.barh(range(len(summary)), summary["size"], color=PALE, label="all")
    bars.barh(range(len(summary)), summary["core_size"], color=BLUE, label="kept at every value")
    bars.set(xlabel="genes", title="The cluster's genes")
    bars.legend(loc="lower right")
    stable = analysis.summary["stable"]
    shown = f" (the first {len(summary)} are shown)" if len(summary) < len(stable) else ""
    figure.suptitle(
        f"Stable as the {analysis.setting} moves: {stable.sum()} of {counted(len(stable), 'cluster')}{shown}"
    )
    return figure

"""Several methods' clusters of the same genes."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from ..core.clustering import Clustering
from ..core.table import mean_of_known
from ..core.words import counted
from .style import GREY, PALE, PALETTE, new_figure, styled


@styled
def gene_maps(results: Sequence[Clustering]) -> Figure:
    """One map of the first result's genes for each result, coloured by its largest clusters.

    The map is the first two principal components of the profiles, each less its mean, so genes that run
    parallel lie close together.
    """
    from sklearn.decomposition import PCA

    data = results[0].data.by_content()
    shapes = np.nan_to_num(data.values - mean_of_known(data.values)[:, None])
    pca = PCA(2).fit(shapes)
    directions, shares = pca.components_ * np.sign(pca.components_[:, -1:]), pca.explained_variance_ratio_
    x, y = directions @ shapes.T

    n_columns = 4 if len(results) in (7, 8) else 3
    n_rows = math.ceil(len(results) / n_columns)
    figure = new_figure(0.9 + 2.2 * n_rows)
    axes = figure.subplots(n_rows, n_columns, sharex=True, sharey=True, squeeze=False)
    colours = np.array([*PALETTE, GREY, PALE])  # the label −1 picks the last
    for ax, result in zip(axes.flat, results, strict=False):
        labels = result.labels.reindex(data.genes, fill_value=-1)
        ax.scatter(x, y, s=9, linewidths=0, color=colours[np.minimum(labels, len(PALETTE))])
        ax.set_title(f"{result.method}: {counted(len(result.summary), 'cluster')}")
    for place in range(len(results), axes.size):
        axes.flat[place].set_visible(False)
        axes.flat[place - n_columns].tick_params(labelbottom=True)
    figure.supxlabel(f"main difference in shape (log2; {shares[0]:.0%} of all variation)")
    figure.supylabel(f"second difference (log2; {shares[1]:.0%})")
    figure.suptitle("The same genes, cut up in different ways")
    return figure

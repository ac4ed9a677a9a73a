"""Several methods' clusters of the same genes."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from ..core.clustering import Clustering
from ..core.words import counted
from .style import GREY, PALE, PALETTE, new_figure, styled


@styled
def gene_maps(results: Sequence[Clustering]) -> Figure:
    """One map of the genes for each result, coloured by its largest clusters.

    The map is the first two principal components of the profiles, each less its mean, so genes that run
    parallel lie close together.
    """
    from sklearn.decomposition import PCA

    values = results[0].data.by_content().values
    pca = PCA(2).fit(values - values.mean(axis=1, keepdims=True))
    directions, shares = pca.components_ * np.sign(pca.components_[:, -1:]), pca.explained_variance_ratio_

    n_rows = math.ceil(len(results) / 3)
    figure = new_figure(0.9 + 2.2 * n_rows)
    axes = figure.subplots(n_rows, 3, sharex=True, sharey=True, squeeze=False)
    colours = np.array([*PALETTE, GREY, PALE])  # the label −1 picks the last
    for ax, result in zip(axes.flat, results, strict=False):
        x, y = directions @ (result.data.values - result.data.values.mean(axis=1, keepdims=True)).T
        labels = result.labels.iloc[result.data.rows]
        ax.scatter(x, y, s=9, linewidths=0, color=colours[np.minimum(labels, len(PALETTE))])
        ax.set_title(f"{result.method}: {counted(len(result.summary), 'cluster')}")
    figure.supxlabel(f"main difference in shape (log2; {shares[0]:.0%} of all variation)")
    figure.supylabel(f"second difference (log2; {shares[1]:.0%})")
    figure.suptitle("The same genes, cut up in different ways")
    return figure

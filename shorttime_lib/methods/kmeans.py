"""k-means, the general-purpose rival in both papers."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from ..core.checks import random_generator
from ..core.clustering import Clustering
from ..core.courses import Source
from ..core.prepare import prepare
from ..core.table import Floats, Ints, content_hash, unit_rows
from ..core.words import counted
from .record import Setting, method

STARTS = 10
SAMPLE_FOR_STARTS = 4000
REFINING_STEPS = 30
_THREADS = cache(ThreadpoolController)


def _sentence(settings: dict[str, Any], tested: bool) -> str:
    distance = "correlation" if settings["distance"] == "correlation" else "Euclidean distance"
    return (
        f"k-means on {distance}, asking for {counted(settings['n_clusters'], 'cluster')} and keeping the "
        f"best of {STARTS} starts"
    )


@method("k-means", _sentence, distance=Setting("between genes", ("correlation", "euclidean")))
def kmeans(
    table: Source,
    epsilon: float = 1,
    n_clusters: int = 10,
    seed: int | np.random.Generator = 0,
    distance: str = "correlation",
) -> Clustering:
    """Split the genes that pass the filter into `n_clusters` groups, each around its mean.

    `distance="correlation"` standardises each gene first, so that only its shape counts (as in Tchagang et
    al. 2009); `"euclidean"` takes the values as they are (as in Hakamada et al. 2006). There are fewer
    clusters if there are fewer distinct genes.
    """
    data = prepare(table, epsilon).by_content()
    points = unit_rows(data.values) if distance == "correlation" else data.values
    return Clustering.build(data, kmeans_labels(points, n_clusters, seed))


def kmeans_labels(points: Floats, n_clusters: int, seed: int | np.random.Generator) -> Ints:
    """The best of ten starts on the first rows, refined on all. Give the rows in `by_content` order."""
    from sklearn.cluster import KMeans

    state = int(random_generator(seed).integers(2**31))
    distinct = np.flatnonzero(~pd.Index(content_hash(points)).duplicated())
    if len(distinct) <= n_clusters:
        return pd.factorize(content_hash(points))[0]
    # The sample must hold as many distinct points as there are clusters.
    sample = points[: max(SAMPLE_FOR_STARTS, 20 * n_clusters, distinct[n_clusters] + 1)]
    # One thread is quicker at these sizes, and sums in the same order every time.
    with _THREADS().limit(limits=1):
        model = KMeans(n_clusters, n_init=STARTS, random_state=state).fit(sample)
        if len(sample) < len(points):
            model = KMeans(n_clusters, init=model.cluster_centers_, max_iter=REFINING_STEPS).fit(points)
    return model.labels_.astype(np.intp)

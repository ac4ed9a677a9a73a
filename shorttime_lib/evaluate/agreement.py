"""How well clusters agree with known labels, and how well they stand apart.

These indices need one cluster a gene, so a gene in several counts in its main one
(`Clustering.labels`). Genes that fail the ε filter never count.
"""

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.metrics import adjusted_rand_score, rand_score, silhouette_samples

from ..core.checks import InputError, check_choice, check_integer, check_type
from ..core.clustering import Clustering
from ..core.table import Ints

DISTANCES_MEGABYTES = 16


def rand(result: Clustering, labels: pd.Series | Clustering, unassigned: str = "alone") -> float:
    """The share of pairs of genes that both sides put together, or both keep apart (Rand 1971).

    Most pairs are apart in any fine partition, so chance scores far above 0: see `adjusted_rand`.

    Args:
        labels: a Series by gene, or another `Clustering`. Genes without a label are left out.
        unassigned: "alone" makes each unassigned gene a cluster of its own, so that a method gains nothing
            by skipping the hard genes; "drop" leaves them out, and gives NaN if no pair is left.
    """
    ours, theirs = _paired(result, labels, unassigned)
    return float(rand_score(theirs, ours)) if len(ours) > 1 else np.nan


def adjusted_rand(result: Clustering, labels: pd.Series | Clustering, unassigned: str = "alone") -> float:
    """(Rand − chance) / (1 − chance): 1 for a perfect match, 0 for chance (Hubert and Arabie 1985).

    Chance is the mean Rand index of random clusters of the same sizes. The arguments are those of `rand`.
    """
    ours, theirs = _paired(result, labels, unassigned)
    return float(adjusted_rand_score(theirs, ours)) if len(ours) > 1 else np.nan


def _paired(result: Clustering, labels: pd.Series | Clustering, unassigned: str) -> tuple[Ints, Ints]:
    """Both sides' group numbers, for the genes that count."""
    check_type("The Rand index", result, Clustering, "the result of a method")
    check_type("`labels`", labels, Clustering | pd.Series, "a Series by gene or a Clustering")
    check_choice("unassigned", unassigned, ("alone", "drop"))
    if isinstance(labels, Clustering):
        genes, theirs = labels.data.genes, labels.labels.to_numpy()[labels.data.rows]
    else:
        labels = labels.dropna()
        genes, theirs = labels.index, pd.factorize(labels)[0]
    if not genes.is_unique:
        raise InputError(f"Gene {genes[genes.duplicated()][0]!r} has several labels.")
    places = genes.get_indexer(result.data.genes)
    shared = places >= 0
    if shared.sum() < 2:
        raise InputError(
            f"Fewer than two genes pass the filter and have a label. Those that pass begin "
            f"{result.data.genes[:3].tolist()}; the labelled ones begin {genes[:3].tolist()}."
        )
    both = np.stack([result.labels.to_numpy()[result.data.rows[shared]], theirs[places[shared]]])
    if unassigned == "drop":
        both = both[:, (both >= 0).all(axis=0)]
    ours, theirs = np.where(both >= 0, both, -1 - np.arange(both.shape[1]))
    return ours, theirs


def silhouette(
    result: Clustering, points: pd.DataFrame | None = None, distance: str = "euclidean", max_genes: int = 3000
) -> float:
    """The mean of `silhouette_values`: near 1 for tight, separate clusters, near 0 for arbitrary cuts."""
    return float(silhouette_values(result, points, distance, max_genes).mean())


def silhouette_values(
    result: Clustering, points: pd.DataFrame | None = None, distance: str = "euclidean", max_genes: int = 3000
) -> pd.Series:
    """(b − a) / max(a, b) for each clustered gene (Rousseeuw 1987); NaN if there is only one cluster.

    a is the gene's mean distance to the rest of its cluster, and b that to the nearest other cluster.
    Unassigned genes, and those with gaps, are left out. Values from different `points` or distances cannot be
    compared.

    Args:
        points: coordinates by gene, such as `result.genes[["onset"]]`. By default, the table's values.
        distance: "euclidean", or "correlation" for one minus Pearson's r.
        max_genes: the cost is quadratic, so a larger result is judged on a sample, chosen by content.
    """
    check_choice("distance", distance, ("euclidean", "correlation"))
    check_integer("max_genes", max_genes, minimum=3)
    check_type("The silhouette", result, Clustering, "the result of a method")
    cluster_at, rows = result.labels.to_numpy(), result.data.by_content().rows
    whole = result.table.notna().all(axis=1).to_numpy()
    rows = rows[(cluster_at[rows] >= 0) & whole[rows]][:max_genes]
    genes, clusters = result.table.index[rows], cluster_at[rows]

    values = (result.table.iloc[rows] if points is None else points.reindex(genes)).to_numpy(dtype=float)
    if (unplaced := ~np.isfinite(values).all(axis=1)).any():
        raise InputError(f"points has no coordinates for gene {genes[unplaced][0]!r}.")
    if distance == "correlation":
        # The cosine of centred rows is Pearson's r, and scikit-learn finds it by a matrix product.
        values, distance = values - values.mean(axis=1, keepdims=True), "cosine"
    count = len(np.unique(clusters))
    if count < 2 or count == len(genes):
        return pd.Series(np.nan if count < 2 else 0.0, genes, name="silhouette")
    with config_context(working_memory=DISTANCES_MEGABYTES):
        return pd.Series(silhouette_samples(values, clusters, metric=distance), genes, name="silhouette")

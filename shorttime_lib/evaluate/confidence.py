"""How firmly each gene belongs to its cluster, given the scatter of the replicates."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.checks import InputError, check_integer, check_type, random_generator
from ..core.clustering import Clustering
from ..core.progress import progress
from ..core.table import Bools, Floats, Ints, mean_of_known
from ..experiment.experiment import Experiment
from ..experiment.replicates import require_replicates
from ..methods import rerun
from .conditions import Comparison


def confidence(
    result: Clustering | Comparison,
    experiment: Experiment,
    condition: str | None = None,
    n_resamples: int = 30,
    seed: int | np.random.Generator = 0,
) -> pd.Series | pd.DataFrame:
    """For each gene, the share of resampled experiments in which it stays in its cluster; NaN if in none.

    Each resample draws n − 1 of every time's n replicates with replacement, which makes the mean vary as
    much as it would if the experiment were repeated (Rao and Wu 1988). The method is run again, and the
    gene stays if it is in a new cluster that continues its old one: the new cluster most like the old, or
    one that is more like the old than like any other. A `Comparison` gives a column for each condition.
    """
    check_integer("n_resamples", n_resamples)
    check_type("confidence", result, Clustering | Comparison, "the result of a method")
    if isinstance(result, Clustering) and result.origin:
        raise InputError("confidence needs the whole result or comparison, not a part of one.")
    require_replicates(experiment, condition)
    rng = random_generator(seed)
    clustering = result.joint if isinstance(result, Comparison) else result
    if "probability" in clustering.gene_figures:
        raise InputError("Patterns need no resampling: each gene has a probability already.")
    names = result.conditions if isinstance(result, Comparison) else [condition]
    first = result.result(result.conditions[0]).table if isinstance(result, Comparison) else result.table
    _check_source(first, experiment, names[0])
    rows = experiment.values.index.get_indexer(first.index)
    blocks = [[course[time][rows] for time in first.columns] for course in map(experiment.replicates, names)]
    observed, plain = clustering.table.to_numpy(), _means(blocks, mean_of_known)

    # The test changes no cluster, and this one is the quicker.
    changes = {"null": "exchangeable"} if "null" in clustering.settings else {}
    stayed = np.zeros(len(observed))
    labels = clustering.labels.to_numpy()
    for _ in progress(range(n_resamples if len(clustering.summary) else 0), "resampling"):
        # A gene whose drawn replicates are all missing keeps the value that it had.
        means = observed + np.nan_to_num(_means(blocks, lambda block: _redrawn(block, rng)) - plain)
        table = pd.DataFrame(means, clustering.table.index, clustering.table.columns)
        table = replace(clustering.data.courses, table=table)
        stayed += _stays(labels, rerun(clustering, table=table, **changes))
    share = np.where(labels >= 0, stayed / n_resamples, np.nan)
    if isinstance(result, Comparison):
        return pd.DataFrame(share.reshape(len(names), -1).T, first.index, result.conditions)
    return pd.Series(share, first.index, name="confidence")


def _means(blocks: list[list[Floats]], mean: Callable[[Floats], Floats]) -> Floats:
    return np.vstack([np.column_stack(list(map(mean, course))) for course in blocks])


def _check_source(table: pd.DataFrame, experiment: Experiment, condition: str | None) -> None:
    forms = (experiment.courses(condition, averaged=averaged).table for averaged in (True, False))
    if not any(np.allclose(own.reindex_like(table), table, equal_nan=True) for own in forms):
        raise InputError("The result was not made from this experiment's table for this condition.")


def _redrawn(block: Floats, rng: np.random.Generator) -> Floats:
    """Whole samples are drawn, so what a sample does to many genes at once is kept."""
    count = block.shape[1]
    return mean_of_known(block[:, rng.integers(count, size=max(count - 1, 1))])


def _stays(old: Ints, new: Clustering) -> Bools:
    """Likeness is the Jaccard index of two clusters' genes, each gene counted in its main cluster."""
    labels = new.labels.to_numpy()
    both = (old >= 0) & (labels >= 0)
    width = max(len(new.summary), 1)
    pairs, shared = np.unique(old[both] * width + labels[both], return_counts=True)
    before, after = np.divmod(pairs, width)
    either = np.bincount(old[old >= 0])[before] + np.bincount(labels[labels >= 0])[after] - shared
    likeness = pd.Series(shared / either)
    best = [likeness == likeness.groupby(side).transform("max") for side in (before, after)]
    genes = new.member_genes
    stays = np.zeros(len(old), dtype=bool)
    stays[genes[np.isin(old[genes] * width + new.member_clusters, pairs[best[0] | best[1]])]] = True
    return stays

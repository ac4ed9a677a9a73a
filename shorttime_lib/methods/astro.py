"""ASTRO (Tchagang et al. 2009): genes whose values come in the same order form a cluster."""

import math
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.clustering import Clustering
from ..core.courses import Source
from ..core.prepare import prepare
from ..core.table import Floats, Ints
from ..core.words import counted
from .record import Setting, method
from .significance import log10_bound, null_in_words, robust_log10_p

BLOCK = 8192  # genes whose columns fit in the processor's cache together
SIMULATED_GENES = 250_000
Ranks = NDArray[np.unsignedinteger]


def _sentence(settings: dict[str, Any], tested: bool) -> str:
    ties = "sharing a rank" if settings["ties"] == "shared" else "ranked in order of time"
    return (
        "ASTRO (Tchagang et al. 2009), which joins genes whose values come in the same order, with equal "
        f"values {ties} and at least {counted(settings['min_size'], 'gene')} a "
        f"cluster{null_in_words(settings) if tested else ''}"
    )


@method(
    "ASTRO",
    _sentence,
    ties=Setting("the ranks of equal values", ("shared", "first")),
)
def astro(
    table: Source,
    epsilon: float = 1,
    min_size: int = 25,
    ties: str = "shared",
    null: str = "robust",
    alpha: float = 0.05,
    seed: int | np.random.Generator = 0,
) -> Clustering:
    """Group the genes that pass the filter by their vector of ranks, and keep groups of `min_size` or more.

    Equal values share a rank, or with `ties="first"` are ranked in order of time, which gives the paper's
    Table 1. The summary has the `ranks`, the paper's `log10_bound`, and `log10_p`, which is corrected for
    having looked at every pattern and is `significant` below `alpha`. `null="exchangeable"` takes the
    bound for the p-value; the default also simulates other kinds of noise, from `seed`.

    >>> table = pd.DataFrame([[0, 2, 1], [1, 9, 4], [3, 2, 1]], index=list("abc"), columns=[0, 1, 2])
    >>> astro(table, min_size=2).summary[["size", "ranks"]].to_dict("index")
    {'C1 up early, recovers': {'size': 2, 'ranks': '1 3 2'}}
    """
    data = prepare(table, epsilon)
    n_genes, n_times = data.values.shape

    ranks = rank_rows(data.values, ties)
    groups, n_groups = group_rows(ranks)
    group_sizes = np.bincount(groups, minlength=n_groups)
    example = np.empty(n_groups, dtype=np.intp)
    example[groups] = np.arange(n_genes)
    large = np.flatnonzero(group_sizes >= min_size)
    large = large[np.lexsort(ranks[example[large]].T[::-1])]  # equal sizes then come in order of ranks
    patterns, sizes = ranks[example[large]], group_sizes[large]
    cluster_of_group = np.full(n_groups, -1)
    cluster_of_group[large] = np.arange(len(large))

    def count(simulated: Floats) -> Ints:
        together, n_together = group_rows(np.concatenate([patterns, rank_rows(simulated, ties)]))
        return np.bincount(together[len(patterns) :], minlength=n_together)[together[: len(patterns)]]

    distinct_sizes, size_of_cluster = np.unique(sizes, return_inverse=True)
    bound = np.asarray(log10_bound(n_genes, n_times, distinct_sizes))[size_of_cluster]
    log10_p = np.minimum(bound, 0)
    if null == "robust":
        log10_p = robust_log10_p(data, sizes, count, log10_p, SIMULATED_GENES, np.random.default_rng(seed))

    words = np.arange(1, n_times + 1).astype(str).astype(object)
    return Clustering.build(
        data,
        cluster_of_group[groups],
        figures={
            "ranks": np.array([" ".join(pattern) for pattern in words[patterns].tolist()], dtype=object),
            "log10_bound": bound,
            "log10_p": log10_p,
            "significant": log10_p < math.log10(alpha),
        },
        advice=_advice(n_times, group_sizes.max(initial=0), min_size),
    )


def rank_rows(values: Floats, ties: str = "shared") -> Ranks:
    """Each value's rank in its row, from 0. With so few times, comparing all pairs beats sorting."""
    n_genes, n_times = values.shape
    ranks = np.zeros((n_times, n_genes), dtype=np.min_scalar_type(n_times))
    for start in range(0, n_genes, BLOCK):
        columns = list(np.ascontiguousarray(values[start : start + BLOCK].T))
        counts = list(ranks[:, start : start + BLOCK])
        for early, late in combinations(range(n_times), 2):
            falls = columns[late] < columns[early]
            rises = columns[late] > columns[early] if ties == "shared" else ~falls
            counts[early] += falls.view(np.uint8)
            counts[late] += rises.view(np.uint8)
    return ranks.T


def group_rows(digits: Ranks) -> tuple[Ints, int]:
    """Number the distinct rows of small whole numbers, by reading each row as the digits of one integer."""
    base = int(digits.max(initial=0)) + 1
    keys, capacity = np.zeros(len(digits), dtype=np.int64), 1
    for column in digits.T:
        if capacity * base >= 2**63:  # renumbering the keys so far makes room for more digits
            keys, distinct = pd.factorize(keys)
            capacity = len(distinct)
        keys *= base
        np.add(keys, column, out=keys, casting="unsafe")
        capacity *= base
    groups, distinct = pd.factorize(keys, size_hint=min(len(keys), 2**16))
    return groups, len(distinct)


def _advice(n_times: int, largest: int, min_size: int) -> str:
    shortfall = f"The commonest order has {counted(largest, 'gene')}, and a cluster needs {min_size}."
    if n_times < 7:
        return f"{shortfall} Try a smaller minimum size or ε."
    orders = f"{math.factorial(n_times):,}" if n_times <= 12 else "billions of"
    return f"{shortfall} {n_times} times can come in {orders} orders, so few genes share one: try MiMeSR."

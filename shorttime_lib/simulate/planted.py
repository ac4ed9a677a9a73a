"""Artificial data in the manner of Tchagang et al. 2009, Figure 1.

The paper gives the sizes but not the generator, so this one is a reconstruction.
"""

import math

import numpy as np
import pandas as pd

from ..core.checks import InputError, check_integer, check_number, random_generator
from ..core.table import MIN_TIMES, checked_table
from .noise import simulated_table

AMPLITUDE = 4.0


def planted_clusters(
    n_genes: int = 1000,
    n_times: int = 5,
    n_clusters: int = 5,
    cluster_size: int = 100,
    seed: int | np.random.Generator = 0,
) -> tuple[pd.DataFrame, pd.Series]:
    """A table with planted clusters among random genes, and the label of each planted gene.

    A cluster's profile is the same evenly spaced values from −2 to 2 in an order of its own. Each member
    is that profile plus a constant from −1 to 1, so a cluster both preserves an order and has a mean
    squared residue of 0. The other genes' values are uniform from −2 to 2, plus such a constant. Rows are
    shuffled.
    """
    for name, value in (("n_genes", n_genes), ("n_clusters", n_clusters), ("cluster_size", cluster_size)):
        check_integer(name, value)
    check_integer("n_times", n_times, MIN_TIMES)
    if n_clusters > math.factorial(n_times):
        raise InputError(f"{n_times} times have too few orders for {n_clusters} clusters.")
    if n_clusters * cluster_size > n_genes:
        raise InputError(f"{n_clusters} clusters of {cluster_size} do not fit among {n_genes} genes.")
    rng = random_generator(seed)

    orders: dict[tuple[int, ...], None] = {}
    while len(orders) < n_clusters:
        orders[tuple(rng.permutation(n_times))] = None
    profiles = np.linspace(-AMPLITUDE / 2, AMPLITUDE / 2, n_times)[np.array(list(orders))]
    labels = np.repeat(np.arange(n_clusters), cluster_size)
    rows = rng.permutation(n_genes)[: len(labels)]
    values = rng.uniform(-AMPLITUDE / 2, AMPLITUDE / 2, (n_genes, n_times))
    values[rows] = profiles[labels]
    table = simulated_table(values + rng.uniform(-1, 1, (n_genes, 1)))
    return table, pd.Series(labels + 1, table.index[rows], name="planted cluster")


def add_noise(table: pd.DataFrame, level: float, seed: int | np.random.Generator = 0) -> pd.DataFrame:
    """Add normal errors whose standard deviation is `level` (0.05 for 5%) of the whole table's range."""
    check_number("level", level)
    table = checked_table(table)
    sigma = level * (table.max(axis=None) - table.min(axis=None))
    return table + random_generator(seed).normal(0, sigma, table.shape)

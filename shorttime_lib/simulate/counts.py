"""Simulated RNA-seq counts with replicates, in which the true patterns are known."""

import numpy as np
import pandas as pd

from ..core.checks import InputError, check_integer, check_number, random_generator
from ..core.table import MIN_TIMES, Floats, unit_rows
from .noise import simulated_table

FLAT, OWN_COURSE = 0, -1
MOST_CORRELATION = 0.75


def planted_counts(
    n_patterns: int = 4,
    n_genes: int = 12_000,
    n_times: int = 5,
    n_replicates: int = 3,
    smallest: int = 30,
    mirrored: bool = False,
    gaps: float = 0,
    seed: int | np.random.Generator = 0,
) -> tuple[pd.DataFrame, pd.Series]:
    """Counts for `read_experiment`, and each gene's pattern: 1, 2, …, or 0 if flat, or −1 if it has its own.

    An eighth of the genes follow smooth shapes that correlate below 0.75, at strengths around 2.2 log2 units.
    Each pattern is 0.6 times the size of the one before, and the last of several has `smallest` genes. A
    twentieth as many again have a course of their own. Counts are negative binomial, in unequal depths.

    Args:
        mirrored: every second shape is the one before it, upside down.
        gaps: the share of counts that are missing.
    """
    check_integer("n_patterns", n_patterns, 0)
    for name, value in (("n_genes", n_genes), ("n_replicates", n_replicates), ("smallest", smallest)):
        check_integer(name, value)
    check_integer("n_times", n_times, MIN_TIMES)
    check_number("gaps", gaps, maximum=1)
    rng = random_generator(seed)
    shares = 0.6 ** np.arange(n_patterns)
    sizes = np.maximum(n_genes / 8 * shares / shares.sum(), smallest).astype(int)
    sizes[max(n_patterns - 1, 1) :] = smallest
    n_own = sizes.sum() // 20
    if sizes.sum() + n_own > n_genes:
        raise InputError(f"Patterns of at least {smallest} genes need more genes than {n_genes}.")
    truth = np.repeat(
        [*range(1, n_patterns + 1), OWN_COURSE, FLAT], [*sizes, n_own, n_genes - sizes.sum() - n_own]
    )
    changes = np.zeros((n_genes, n_times))
    changes[truth > 0] = _distinct_shapes(n_patterns, n_times, mirrored, rng).repeat(sizes, axis=0)
    changes[truth == OWN_COURSE] = _smooth_shapes(n_own, n_times, rng)
    changes *= rng.lognormal(np.log(2.2), 0.35, (n_genes, 1))

    means = 2 ** (rng.normal(6.8, 2.2, (n_genes, 1)) + changes.repeat(n_replicates, axis=1))
    dispersions = (0.03 + 1.5 / means.mean(axis=1, keepdims=True)) * rng.lognormal(0, 0.4, (n_genes, 1))
    means *= rng.lognormal(0, 0.25, means.shape[1])
    counts = rng.poisson(rng.gamma(1 / dispersions, means * dispersions)).astype(float)
    counts[rng.random(counts.shape) < gaps] = np.nan
    order = rng.permutation(n_genes)
    names = [f"{2**time // 2}h_r{n + 1}" for time in range(n_times) for n in range(n_replicates)]
    table = simulated_table(counts[order]).set_axis(names, axis=1)
    return table if gaps else table.astype(int), pd.Series(truth[order], table.index, name="pattern")


def _smooth_shapes(count: int, n_times: int, rng: np.random.Generator) -> Floats:
    """Sums of a few waves, the slowest the strongest, that start at 0 and have a range of 1."""
    speeds = np.arange(1, 5)
    waves = np.cos(np.pi * np.outer(speeds, np.linspace(0, 1, n_times))) / speeds[:, None]
    shapes = rng.normal(size=(count, len(speeds))) @ waves
    return (shapes - shapes[:, :1]) / np.ptp(shapes, axis=1, keepdims=True)


def _distinct_shapes(count: int, n_times: int, mirrored: bool, rng: np.random.Generator) -> Floats:
    for _ in range(20):
        chosen = np.empty((0, n_times))
        for shape in _smooth_shapes(500, n_times, rng):
            if len(chosen) >= count:
                return chosen[:count]
            if (unit_rows(chosen) @ unit_rows(shape[None])[0] < MOST_CORRELATION).all():
                chosen = np.vstack([chosen, shape, -shape] if mirrored else [chosen, shape])
    raise InputError(f"{n_times} times leave no room for {count} distinct shapes.")

"""A first choice of tolerance, made on a sample small enough to try many."""

import numpy as np

from ...core.table import Bools, Floats
from .parallel import pairwise_ranges

SAMPLE = 400
READABLE = 12
STEP = 1.15


def first_tolerance(values: Floats, min_size: int) -> tuple[float, bool]:
    """A tolerance, and whether it parts the genes cleanly. Give the rows in `by_content` order.

    Clean clusters do not overlap, and hardly grow with the tolerance. Failing such, it is the smallest
    tolerance that puts three genes in four into at most a dozen clusters.
    """
    if len(values) < max(min_size, 2):
        return 1.0, False
    ranges = pairwise_ranges(values[:SAMPLE])
    lowest, fewest = (
        max(np.quantile(ranges[:50], 0.02), 0.05),
        max(min_size * len(ranges) / len(values), min(min_size, 3)),
    )
    steps = np.arange(np.log(max(ranges.max() / lowest, 1)) / np.log(STEP) + 1)
    ladder = np.array([float(f"{tolerance:.3g}") for tolerance in lowest * STEP ** (steps + 1)])
    found = [_clusters(ranges < tolerance, fewest) for tolerance in ladder]
    counts, sizes, placed = np.transpose([(len(one), one.sum(), one.any(axis=0).sum()) for one in found])
    clean = (counts[:-1] > 1) & (counts[1:] == counts[:-1]) & (sizes[1:] <= 1.03 * placed[:-1])
    if (clean := clean & (placed[:-1] >= 0.2 * len(ranges))).any():
        return float(ladder[np.argmax(clean * counts[:-1]) + 1]), True
    readable = (counts <= READABLE) & (placed >= 0.75 * len(ranges))
    return float(ladder[readable.argmax() if readable.any() else -1]), False


def _clusters(near: Bools, min_size: float) -> Bools:
    sizes, used, seeds = near.sum(axis=1), np.zeros(len(near), dtype=bool), []
    for seed in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= min_size)].tolist():
        if not used[seed]:
            used |= near[seed]
            seeds.append(seed)
    return near[seeds]

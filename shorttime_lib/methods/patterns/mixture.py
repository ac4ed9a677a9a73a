"""A mixture of shapes, fitted by EM, and the path from many shapes down to one.

A gene's course, less its mean, has a direction (its shape) and a length (its strength). Within a pattern,
directions follow a von Mises-Fisher law, the sphere's bell curve, and strengths a normal one. Two more
components take the genes with a course of their own, and the false alarms of the test for responders.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import scipy

from ...core.table import Floats, Ints, unit_rows

FIRST_STEPS, STEPS_AFTER_MERGE, LAST_STEPS = 12, 3, 15
LEAST_SCATTER, MOST_SCATTER = 0.003, 0.15
# Fixed, or where responses shade into each other the genes with their own course would be most of them.
OWN_SHARE = 0.03
STRENGTH_PRIOR = 10  # a pattern's strengths are taken to vary like all genes' until it has this many


class Genes(NamedTuple):
    directions: Floats  # genes × times, centred and of length 1
    strengths: Floats  # the log of each gene's length, standardised over all genes
    noise: Floats  # the variance that its errors give to its direction
    doubt: Floats  # the odds that it is a false alarm
    weights: Floats  # how many genes each stands for

    def take(self, rows: Ints | slice) -> "Genes":
        return Genes(*(array[rows] for array in self))


class Mixture(NamedTuple):
    shapes: Floats  # patterns × times
    shares: Floats
    strength_means: Floats
    strength_spreads: Floats
    scatter: float  # the variance of direction between a pattern's true members

    @classmethod
    def of(cls, sums: Floats, scatter: float) -> "Mixture":
        """The M step, from a `Stage`'s sums."""
        sizes = sums[:, 0] + 1e-9
        return cls(
            unit_rows(sums[:, 3:]), (1 - OWN_SHARE) * sizes / sizes.sum(), *_strength_law(sums), scatter
        )

    def odds(self, genes: Genes, cosines: Floats, dimensions: int | Ints) -> Floats:
        """The E step, patterns × genes: a pattern's share, times its density over a random direction's."""
        concentration = 1 / (self.scatter + genes.noise)
        logs = (genes.strengths - self.strength_means[:, None]) / self.strength_spreads[:, None]
        logs *= -0.5 * logs
        logs += np.log(self.shares / self.strength_spreads)[:, None]
        logs += (cosines - 1) * concentration
        logs += _log_peak(concentration, dimensions) + 0.5 * genes.strengths**2
        return np.exp(logs.clip(-60, 60, out=logs), out=logs)


class Stage(NamedTuple):
    """A fitted mixture, with all that the next step needs."""

    # A row a pattern: its number of genes, the sums of their strengths and of the squares, and their pull.
    sums: Floats
    scatter: float
    own: Floats  # times × times: how the genes with a course of their own are spread
    score: float = 0  # the log likelihood over that of random directions, less BIC's toll for each parameter


def _log_peak(concentration: Floats, dimensions: int | Ints) -> Floats:
    """How many times denser than uniform the law is at its centre, as a log."""
    if not isinstance(dimensions, int):
        peaks = {d: _log_peak(concentration, d) for d in np.unique(dimensions).tolist()}
        return np.select([dimensions == d for d in peaks], list(peaks.values()))
    return np.interp(np.log(concentration), *_peak_table(dimensions)).astype(concentration.dtype)


@cache
def _peak_table(dimensions: int) -> tuple[Floats, Floats]:
    order, kappa = dimensions / 2 - 1, np.geomspace((dimensions / 100) ** 2, 2 / LEAST_SCATTER, 120)
    bessel = np.log(np.maximum(scipy.special.ive(order, kappa), 1e-300))
    return np.log(kappa), order * np.log(kappa / 2) - scipy.special.gammaln(order + 1) - bessel


def starting_shapes(directions: Floats, trust: Floats, count: int) -> Floats:
    """Greedy k-means++: of a dozen genes far from the shapes so far, add the one that suits most genes."""
    rng, distances = np.random.default_rng(0), np.full(len(directions), 0.5, directions.dtype)
    shapes: list[Floats] = []
    while len(shapes) < count and distances.max() > 1e-4:
        need = np.cumsum(trust * distances, dtype=float)
        tried = directions[np.searchsorted(need, need[-1] * rng.random(12))]
        after = np.minimum(distances, (1 - tried @ directions.T).clip(min=0))
        best = (after @ trust).argmin()
        distances = after[best]
        shapes.append(tried[best])
    return np.array(shapes)


def refined(genes: Genes, stage: Stage, steps: int) -> Stage:
    directions, (sums, scatter, own, _) = genes.directions, stage
    n_times, dimensions = len(own), len(own) - 1
    moments = np.column_stack([genes.strengths**power for power in range(3)])
    for _ in range(steps + 1):
        mixture = Mixture.of(sums, scatter)
        cosines = mixture.shapes @ directions.T
        members = mixture.odds(genes, cosines, dimensions)
        # Lone courses are mostly smooth too, and some would pass for a pattern against a uniform law. Theirs
        # is that of a normal variable's direction (Tyler 1987).
        reach = np.einsum("gi,gi->g", directions @ np.linalg.inv(own), directions)
        alone = OWN_SHARE * np.exp(-0.5 * (np.linalg.slogdet(own)[1] + dimensions * np.log(reach)))
        likelihood = members.sum(axis=0) + alone + genes.doubt
        members *= genes.weights / likelihood

        concentration, placed = 1 / (scatter + genes.noise), members.sum(axis=0)
        sums = members @ np.hstack([moments, directions * concentration[:, None]])
        # The genes' distances from their patterns, less what noise explains, estimate the scatter.
        distances = 2 * (placed - np.einsum("kg,kg->g", members, cosines)) / (dimensions - 1)
        scatter = (distances - placed * genes.noise) @ concentration**2 / (placed @ concentration**2 + 1e-9)
        scatter = float(np.clip(scatter, LEAST_SCATTER, MOST_SCATTER))
        own = (directions.T * (alone * genes.weights / likelihood / reach)) @ directions
        own += 2 * (np.eye(n_times) - 1 / n_times)  # as if a few genes in every direction had been seen
        own = own * dimensions / np.trace(own) + 1 / n_times
    # A gene that stands for several brings its accidents as many times, so its pattern pays more.
    tolls = (members @ genes.weights / (sums[:, 0] + 1e-9)).clip(min=1) * (dimensions + 3) / 2
    fit = np.log(likelihood / (1 + genes.doubt)) @ genes.weights
    return Stage(sums, scatter, own, float(fit - tolls.sum() * np.log(len(directions))))


def _strength_law(sums: Floats) -> tuple[Floats, Floats]:
    size = sums[..., 0] + 1e-9
    mean = sums[..., 1] / size
    return mean, np.sqrt((sums[..., 2] - size * mean**2 + STRENGTH_PRIOR) / (size + STRENGTH_PRIOR))


def _worth(sums: Floats) -> Floats:
    """A pattern's part of the log likelihood, if its genes were to stay."""
    size = sums[..., 0] + 1e-9
    return np.linalg.norm(sums[..., 3:], axis=-1) + size * np.log(size / _strength_law(sums)[1])


def cheapest_merge(sums: Floats) -> tuple[list[int], Floats]:
    """The two patterns that lose least likelihood by becoming one, and the sums with that one last."""
    costs = np.add.outer(_worth(sums), _worth(sums)) - _worth(sums[:, None] + sums)
    np.fill_diagonal(costs, np.inf)
    pair = list(divmod(int(costs.argmin()), len(costs)))
    return pair, np.vstack([np.delete(sums, pair, axis=0), sums[pair].sum(axis=0)])


def merge_path(genes: Genes, shapes: Floats) -> Iterator[Stage]:
    """Fit the starting shapes, then merge a pair and fit again, down to one."""
    sums = np.insert(shapes, [0, 0, 0], [1, 0, 1], axis=1)
    stage = refined(genes, Stage(sums, 0.02, np.eye(shapes.shape[1], dtype=shapes.dtype)), FIRST_STEPS)
    yield stage
    while len(stage.sums) > 1:
        stage = refined(genes, stage._replace(sums=cheapest_merge(stage.sums)[1]), STEPS_AFTER_MERGE)
        yield stage

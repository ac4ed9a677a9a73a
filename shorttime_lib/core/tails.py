"""Binomial and hypergeometric upper tails in logs, exact far below the smallest float."""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike

from .table import Floats, Ints

_TERMS_AT_ONCE = 16


def log10_binomial_tail(count: ArrayLike, trials: ArrayLike, log_chance: ArrayLike) -> Floats:
    """log10 P(X ≥ count) for X ~ Binomial(trials, chance), given the natural log of a chance in (0, 1)."""
    shape, (k, n, log_p) = _flat(count, trials, log_chance)
    log_q = np.log(-np.expm1(log_p))

    def log_mass(x: Floats, at: Ints) -> Floats:
        return _log_choose(n[at], x) + x * log_p[at] + (n[at] - x) * log_q[at]

    return _log10_tail(k, np.zeros_like(k), n, n * np.exp(log_p), log_mass).reshape(shape)


def log10_hypergeometric_tail(
    overlap: ArrayLike, total: ArrayLike, marked: ArrayLike, drawn: ArrayLike
) -> Floats:
    """log10 of the chance that `drawn` of `total` items include at least `overlap` of the `marked` ones.

    This is the one-sided Fisher test.
    """
    shape, (k, n, a, b) = _flat(overlap, total, marked, drawn)
    log_ways = _log_choose(n, b)

    def log_mass(x: Floats, at: Ints) -> Floats:
        return _log_choose(a[at], x) + _log_choose(n[at] - a[at], b[at] - x) - log_ways[at]

    mean = a * b / np.maximum(n, 1)
    return _log10_tail(k, np.maximum(a + b - n, 0), np.minimum(a, b), mean, log_mass).reshape(shape)


def q_values(p: Floats, n_tests: int = 0) -> Floats:
    """Benjamini and Hochberg's correction, skipping NaN. Further tests, up to `n_tests`, have p = 1."""
    # SciPy has this too, but scipy.stats takes longer to load than a whole run takes.
    order, q = np.argsort(p)[: np.count_nonzero(~np.isnan(p))], np.full(len(p), np.nan)
    scaled = p[order] * max(n_tests, len(order)) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1].clip(max=1)
    return q


def _flat(*arguments: ArrayLike) -> tuple[tuple[int, ...], list[Floats]]:
    arrays = np.broadcast_arrays(*arguments)
    return arrays[0].shape, [array.astype(float).ravel() for array in arrays]


def _log_choose(n: Floats, k: Floats) -> Floats:
    """−inf where k is outside 0..n."""
    return scipy.special.gammaln(n + 1) - scipy.special.gammaln(k + 1) - scipy.special.gammaln(n - k + 1)


def _log10_tail(
    k: Floats, lowest: Floats, highest: Floats, mean: Floats, log_mass: Callable[[Floats, Ints], Floats]
) -> Floats:
    """Sum the masses away from the mean, where they shrink fast; below the mean, take the complement."""
    result = np.where(k > highest, -np.inf, 0.0)
    inside = np.flatnonzero((k > lowest) & (k <= highest))
    upward = k[inside] > mean[inside]
    start, step = np.where(upward, k[inside], k[inside] - 1), np.where(upward, 1, -1)
    log_first = log_mass(start, inside)
    relative_sum = np.ones(len(inside))
    pending, done = np.arange(len(inside)), 0
    while len(pending):
        # Two masses first: for rare patterns, which are most, that is nearly all there is.
        distances = done + 1 + np.arange(min(done + 2, _TERMS_AT_ONCE))[:, None]
        terms = np.exp(
            log_mass(start[pending] + step[pending] * distances, inside[pending]) - log_first[pending]
        )
        relative_sum[pending] += terms.sum(axis=0)
        pending, done = pending[terms[-1] > 1e-14], done + len(distances)
    log_sum = log_first + np.log(relative_sum)
    log_sum[~upward] = np.log1p(-np.exp(log_sum[~upward]))
    result[inside] = log_sum / np.log(10)
    return result

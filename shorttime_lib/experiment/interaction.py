"""Does a gene's time course have another shape in one condition than in another? A moderated F test."""

from collections.abc import Sequence

import numpy as np
import scipy  # its parts load on first use

from ..core.prepare import Floats
from .experiment import mean_of_known

MOST_PRIOR_FREEDOM = 200
LEVEL_BINS = 20
NO_NOISE = 1e-12


def interaction_p(first: Sequence[Floats], second: Sequence[Floats]) -> Floats:
    """Each gene's p-value for "the two courses are parallel", or NaN. Give genes × replicates for each time.

    With d the difference of the two means at a time and w = 1 / its relative variance,

        F = Σ w (d − weighted mean of d)² / (times − 1) / s²

    where s² is the gene's variance among replicates, drawn towards that of all genes (Smyth 2004). The
    weights allow for noise that depends on the level, as that of counts does, and for noisier times.
    """
    blocks = [*first, *second]
    counts = np.array([(~np.isnan(block)).sum(axis=1) for block in blocks])
    means = np.array([mean_of_known(block) for block in blocks])
    squares = np.array(
        [np.nansum((b - mean[:, None]) ** 2, axis=1) for b, mean in zip(blocks, means, strict=True)]
    )
    freedom = np.maximum(counts - 1, 0)
    # A time that is the same in every replicate, such as a column of zeros, was not measured but set.
    measured = (squares.sum(axis=1) > NO_NOISE) | (freedom.sum(axis=1) == 0)
    freedom[~measured] = 0
    if not freedom.any():
        return np.full(means.shape[1], np.nan)

    with np.errstate(divide="ignore", invalid="ignore"):
        # Both conditions get their common level, so that a difference cannot set its own weight.
        levels = np.array([mean_of_known(np.hstack(pair)) for pair in zip(first, second, strict=True)] * 2)
        noise = _relative_noise(levels, squares, freedom)
        variance, df = _moderated(np.nansum(squares / noise, axis=0), freedom.sum(axis=0))
        errors = np.where(measured[:, None] & (counts > 0), noise / counts, np.inf)
        weights = 1 / (errors[: len(first)] + errors[len(first) :])
        differences = np.nan_to_num(means[len(first) :] - means[: len(first)])
        offset = (weights * differences).sum(axis=0) / weights.sum(axis=0)
        contrasts = (weights > 0).sum(axis=0) - 1
        f = (weights * (differences - offset) ** 2).sum(axis=0) / contrasts / variance
    return np.where((contrasts > 0) & freedom.any(axis=0), scipy.special.fdtrc(contrasts, df, f), np.nan)


def _relative_noise(means: Floats, squares: Floats, freedom: Floats) -> Floats:
    """For each group of replicates and each gene: a trend in the level, times a factor for the group."""
    known = freedom > 0
    edges = np.quantile(means[known], np.linspace(0, 1, np.clip(known.sum() // 200, 1, LEVEL_BINS) + 1))
    bins = np.searchsorted(edges[1:-1], means[known])
    used = np.unique(bins)
    levels = np.bincount(bins, means[known])[used] / np.bincount(bins)[used]
    variances = np.bincount(bins, squares[known])[used] / np.bincount(bins, freedom[known])[used]
    # The floor keeps a level that never varies, such as a count of 0, from getting all the weight.
    trend = np.interp(means, levels, np.maximum(variances, 0.1 * variances.mean()))
    factors = np.nansum(squares / trend, axis=1) / freedom.sum(axis=1)
    trusted = (freedom.sum(axis=1) >= 50) & (factors > 0)
    return trend * np.where(trusted, factors, 1)[:, None]


def _moderated(squares: Floats, freedom: Floats) -> tuple[Floats, Floats]:
    """Empirical Bayes variances and their degrees of freedom, from the moments of the log variances."""
    usable = (freedom > 0) & (squares > NO_NOISE)
    if usable.sum() < 10:
        return np.where(usable, squares / freedom, np.nan), freedom
    half = freedom[usable] / 2
    logs = np.log(squares[usable] / freedom[usable]) - scipy.special.digamma(half) + np.log(half)
    spread = logs.var(ddof=1) - scipy.special.polygamma(1, half).mean()
    prior_half = MOST_PRIOR_FREEDOM / 2
    if spread > scipy.special.polygamma(1, prior_half):
        prior_half = scipy.optimize.brentq(lambda x: scipy.special.polygamma(1, x) - spread, 1e-3, prior_half)
    prior = np.exp(logs.mean() + scipy.special.digamma(prior_half) - np.log(prior_half))
    return (2 * prior_half * prior + squares) / (2 * prior_half + freedom), 2 * prior_half + freedom

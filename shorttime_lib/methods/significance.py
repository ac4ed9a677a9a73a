"""Is a cluster larger than noise would make it? The 2009 paper's bound, and a test that holds more widely."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import InputError, check_integer
from ..core.prepare import Prepared, changes_enough
from ..core.table import Floats, Ints, content_hash, take_rows
from ..core.tails import log10_binomial_tail
from .null_tables import noise_like, replicate_errors

MAX_COPIES = 40  # beyond this, the simulation's error is lost in the real counts'
# No model of noise is exact, and with enough genes any misfit turns significant. So a cluster must beat
# this multiple of what the noise gives.
MARGIN = 1.15
REPLICATE_MARGIN = 2  # wider, because residuals show how large the errors are, but hide their skew
BATCH_VALUES = 400_000  # few enough to stay in the processor's cache


def log10_bound(n_genes: int, n_times: int, size: ArrayLike) -> float | Floats:
    """log10 of Z(M, K) = M! · P(X ≥ K), where X ~ Binomial(N, 1/M!) (Tchagang et al. 2009).

    Z bounds the chance that any of the M! orders is shared by `size` = K of the N genes, if all orders
    are equally likely. It can exceed 1, and then says nothing.

    >>> round(log10_bound(698, 5, 86), 4)
    -67.114
    """
    check_integer("n_genes", n_genes, minimum=0)
    check_integer("n_times", n_times, minimum=2)
    sizes = np.asarray(size)
    if sizes.dtype.kind not in "iu" or (sizes < 0).any():
        raise InputError(f"size must be a whole number of at least 0, not {size!r}.")
    log_orders = math.lgamma(n_times + 1)
    bound = log_orders / math.log(10) + log10_binomial_tail(sizes, n_genes, -log_orders)
    return bound if sizes.ndim else float(bound)


def robust_log10_p(
    data: Prepared,
    sizes: Ints,
    count: Callable[[Floats], Ints],
    log10_p: Floats,
    simulate: int,
    rng: np.random.Generator,
) -> Floats:
    """Raise a method's own `log10_p` to the largest that any `noise_like` the data gives.

    `count` says how many rows of a simulated, filtered table fall into each cluster. `simulate` is about
    how many genes to make of each noise: the test is valid with any number, and sharper with more.

    The clusters are tested from the clearest down, each without the genes of those before it, since these
    are no longer taken for noise. None gets a smaller p-value than one before it, so on pure noise the
    first decides.
    """
    if not (log10_p < 0).any():
        return log10_p
    rows = _complete_by_content(data)
    complete = take_rows(data.table.to_numpy(), rows)
    errors = replicate_errors(data.courses, rows, rng)
    n_real, alone = len(data.values), log10_p
    counts: list[Ints] = []
    totals: list[int] = []
    copies = min(math.ceil(simulate / len(complete)), MAX_COPIES)
    batches = min(copies, math.ceil(copies * complete.size / BATCH_VALUES))
    per_batch = round(copies / batches)
    excess = _log10_excess
    if errors is not None:
        excess = partial(_log10_excess, margin=REPLICATE_MARGIN, fewest=batches * per_batch)
    for make in noise_like(complete.T, errors, per_batch, rng):
        counts.append(np.zeros(len(sizes), dtype=np.intp))
        totals.append(0)
        for _ in range(batches):
            noise = make().T
            noise = take_rows(noise, np.flatnonzero(changes_enough(np.ptp(noise, axis=1), data.epsilon)))
            counts[-1] += count(noise)
            totals[-1] += len(noise)
        alone = np.maximum(alone, excess(sizes, n_real, counts[-1], totals[-1]))
        if (alone >= 0).all():  # the noise so far explains every cluster
            return np.zeros(len(sizes))

    order = np.argsort(alone, kind="stable")
    sizes, simulated, n_simulated = sizes[order], np.array(counts)[:, order], np.array(totals)[:, None]
    real_left = n_real - (sizes.cumsum() - sizes)
    simulated_left = n_simulated - (simulated.cumsum(axis=1) - simulated)
    stepwise = np.maximum(log10_p[order], excess(sizes, real_left, simulated, simulated_left).max(axis=0))
    return np.minimum(np.maximum.accumulate(stepwise), 0)[np.argsort(order)]


def _complete_by_content(data: Prepared) -> Ints:
    """The complete genes, in an order that owes nothing to the input's."""
    rows = np.flatnonzero(data.complete)
    values = take_rows(data.table.to_numpy(), rows)
    if data.courses.residuals is not None:  # genes with equal means may differ in these
        values = np.hstack([values, data.courses.residuals[rows, 0]])
    return rows[np.argsort(content_hash(values))]


def _log10_excess(
    real: Ints,
    n_real: int | Ints,
    simulated: Ints,
    n_simulated: int | Ints,
    margin: float = MARGIN,
    fewest: int = 0,
) -> Floats:
    """Of all the genes with a pattern, real and simulated, are too many real?

    Asking it this way allows for the simulation's own error. To correct for having looked at every
    pattern, each p-value is divided by its pattern's share of the genes: a Bonferroni correction whose
    weights add up to 1. The paper's factor M! is the case of equal shares.

    At least `fewest` simulated genes are counted for each real one. Without that, noise too weak to pass
    the filter would leave nothing to compare with, and the clearest data would get p = 1.
    """
    n_real = np.maximum(n_real, 1)
    n_simulated = np.maximum(n_simulated, np.maximum(fewest * n_real, 1))
    together = real + simulated
    tail = log10_binomial_tail(real, together, -np.log1p(n_simulated / (margin * n_real)))
    return tail - np.log10(np.maximum(together, 1) / (n_real + n_simulated))


def null_in_words(settings: dict[str, Any]) -> str:
    noise = "simulated noise of several kinds" if settings["null"] == "robust" else "exchangeable times"
    return f"; cluster sizes were tested against {noise}, at a family-wise level of {settings['alpha']:g}"

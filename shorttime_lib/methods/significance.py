"""Is a cluster larger than noise would make it? The 2009 paper's bound, and a test that holds more widely."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from ..core.checks import InputError, check_integer
from ..core.prepare import Floats, Ints, Prepared, changes_enough, content_hash, take_rows
from ..core.tails import log10_binomial_tail

MAX_COPIES = 40  # beyond this, the simulation's error is lost in the real counts'
# No model of noise is exact, and with enough genes any misfit turns significant. So a cluster must beat
# this multiple of what the noise gives.
MARGIN = 1.15
FADING = 0.5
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
    complete = take_rows(data.table.to_numpy(), np.flatnonzero(data.complete))
    complete = take_rows(complete, np.argsort(content_hash(complete)))
    n_real, alone = len(data.values), log10_p
    counts: list[Ints] = []
    totals: list[int] = []
    copies = min(math.ceil(simulate / len(complete)), MAX_COPIES)
    batches = min(copies, math.ceil(copies * complete.size / BATCH_VALUES))
    for make in noise_like(complete, round(copies / batches), rng):
        counts.append(np.zeros(len(sizes), dtype=np.intp))
        totals.append(0)
        for _ in range(batches):
            noise = make().T
            noise = take_rows(noise, np.flatnonzero(changes_enough(np.ptp(noise, axis=1), data.epsilon)))
            counts[-1] += count(noise)
            totals[-1] += len(noise)
        alone = np.maximum(alone, _log10_excess(sizes, n_real, counts[-1], totals[-1]))
        if (alone >= 0).all():  # the noise so far explains every cluster
            return np.zeros(len(sizes))

    order = np.argsort(alone, kind="stable")
    sizes, simulated, n_simulated = sizes[order], np.array(counts)[:, order], np.array(totals)[:, None]
    real_left = n_real - (sizes.cumsum() - sizes)
    simulated_left = n_simulated - (simulated.cumsum(axis=1) - simulated)
    stepwise = np.maximum(
        log10_p[order], _log10_excess(sizes, real_left, simulated, simulated_left).max(axis=0)
    )
    return np.minimum(np.maximum.accumulate(stepwise), 0)[np.argsort(order)]


def _log10_excess(real: Ints, n_real: int | Ints, simulated: Ints, n_simulated: int | Ints) -> Floats:
    """Of all the genes with a pattern, real and simulated, are too many real?

    Asking it this way allows for the simulation's own error. To correct for having looked at every
    pattern, each p-value is divided by its pattern's share of the genes: a Bonferroni correction whose
    weights add up to 1. The paper's factor M! is the case of equal shares.
    """
    n_real, n_simulated = np.maximum(n_real, 1), np.maximum(n_simulated, 1)
    together = real + simulated
    tail = log10_binomial_tail(real, together, -np.log1p(n_simulated / (MARGIN * n_real)))
    return tail - np.log10(np.maximum(together, 1) / (n_real + n_simulated))


def noise_like(values: Floats, copies: int, rng: np.random.Generator) -> list[Callable[[], Floats]]:
    """Five makers of noise, times × genes, each with other traits of `values`, whose rows have no order.

    1. Each array's own values, dealt out to the genes anew.
    2. Random walks, whose step at each time is some gene's step at that time, with a random sign.
    3. Such walks measured with error, as much as the data's steps suggest by undoing each other.
    4. Each gene's own deviations from its mean, with random signs.
    5. The same, with half of each deviation carried over to the next time.

    All keep each array's median, so a shift that every gene shares is not taken for a cluster.
    """
    n_genes, n_times = values.shape
    # Values that the arrays really hold, so that sums of rounded values still tie.
    medians = np.quantile(values, 0.5, axis=0, method="lower")[:, None]
    centred = values.T - medians
    steps = np.diff(centred, axis=0)
    # An error enters two successive steps with opposite signs, which gives its share of their variance.
    error_share = np.clip(-2 * np.mean(steps[1:] * steps[:-1]) / max(np.mean(steps**2), 1e-300), 0, 1)

    def dealer(columns: Floats) -> Callable[[], Floats]:
        # In rows without order, turning each column by its own amount is a shuffle, at the cost of a copy.
        turned = sliding_window_view(np.hstack([columns, columns]), n_genes, axis=1)
        times = np.arange(n_times)[:, None]
        return lambda: turned[times, rng.integers(n_genes, size=(n_times, copies))].reshape(n_times, -1)

    def flipped(errors: Floats, memory: float) -> Floats:
        errors *= 2 * rng.integers(2, size=errors.shape, dtype=bool).view(np.int8) - 1
        for time in range(1, n_times if memory else 0):
            errors[time] += memory * errors[time - 1]
        return errors

    deal_steps = dealer(np.vstack([steps[:1], steps]))  # a row for each time; a walk's start is immaterial

    def walks() -> Floats:
        return (flipped(deal_steps(), 1) + medians).round(9)

    def measured_walks() -> Floats:
        errors = np.sqrt(error_share / 2) * flipped(deal_steps(), 0)
        return np.sqrt(1 - error_share) * flipped(deal_steps(), 1) + errors + medians

    def deviations(memory: float) -> Floats:
        return flipped(np.tile(centred - centred.mean(axis=0), copies), memory) + medians

    return [dealer(values.T), walks, measured_walks, partial(deviations, 0), partial(deviations, FADING)]

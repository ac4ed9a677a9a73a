"""Weighted least squares for many genes at once, each with its own weights and gaps."""

from typing import NamedTuple

import numpy as np

from ..core.table import Floats, Ints

# Added to the blocks' equations. Effects that the design cannot tell apart then sum to 0.
RIDGE = 1e-7


class Fit(NamedTuple):
    means: Floats  # genes × groups; NaN for a group without a value
    totals: Floats  # genes × groups: the sum of the weights
    residuals: Floats  # genes × samples
    squares: Floats  # each gene's weighted sum of squared residuals
    rank: Floats  # the number of parameters that each gene's samples determine
    leverage: Floats  # genes × samples: how far each value draws the fit to itself


def least_squares(values: Floats, weights: Floats, groups: Ints, blocks: Floats) -> Fit:
    """Fit value = the mean of the sample's group + the effects of its `blocks` (samples × columns).

    A gap has weight 0 and any finite value. The groups' means have a closed form, so only the few block
    effects need solving, on what the means leave.
    """
    member = np.eye(groups.max() + 1)[groups]
    totals = weights @ member
    divisors = np.where(totals > 0, totals, 1)
    means = (weights * values) @ member / divisors
    residuals, rank = values - means[:, groups], np.count_nonzero(totals, axis=1).astype(float)
    leverage = weights / divisors[:, groups]
    if width := blocks.shape[1]:
        pairs = (member[:, :, None] * blocks[:, None]).reshape(len(groups), -1)
        centres = (weights @ pairs).reshape(len(values), -1, width) / divisors[:, :, None]
        offsets = blocks - centres[:, groups]  # genes × samples × columns
        weighted = offsets * weights[:, :, None]
        ridge = RIDGE * weights.max(axis=1, initial=1e-9)[:, None, None]
        inverse = np.linalg.inv(weighted.mT @ offsets + ridge * np.eye(width))
        solver = weighted @ inverse
        effects = solver.mT @ residuals[:, :, None]
        means, residuals = means - (centres @ effects)[..., 0], residuals - (offsets @ effects)[..., 0]
        pull = np.einsum("gsb,gsb->gs", solver, offsets)
        leverage, rank = leverage + pull, rank + np.rint(pull.sum(axis=1))
    squares = np.einsum("gs,gs,gs->g", weights, residuals, residuals)
    return Fit(np.where(totals > 0, means, np.nan), totals, residuals, squares, rank, leverage)

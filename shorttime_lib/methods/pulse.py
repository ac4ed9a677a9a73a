"""The pulse model of Hakamada et al. 2006."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.table import Floats

COLUMNS = ("sign", "rate", "decay", "onset", "cessation", "onset_low", "onset_high", "sse", "r2")


def pulse(
    times: ArrayLike, rate: ArrayLike, decay: ArrayLike, onset: ArrayLike, cessation: ArrayLike
) -> Floats:
    """The level of an RNA that is made at `rate` from `onset` to `cessation`, and always decays.

    A(t) = (S/γ) · (1 − exp(−γ · (clip(t, t1, t2) − t1))) · exp(−γ · max(t − t2, 0)). Arguments broadcast.

    >>> pulse([0, 1, 2, 3, 4], rate=4 * np.log(2), decay=np.log(2), onset=1, cessation=3).round(2).tolist()
    [0.0, 0.0, 2.0, 3.0, 1.5]
    """
    t, rate, decay, onset, cessation = map(np.asarray, (times, rate, decay, onset, cessation))
    made = -np.expm1(-decay * (np.clip(t, onset, cessation) - onset))
    return rate / decay * made * np.exp(-decay * np.maximum(t - cessation, 0)) + 0.0


def fitted_curves(fits: pd.DataFrame, times: ArrayLike) -> Floats:
    """Genes × times: the curves that the rows of `fit_pulses` describe."""
    sign, rate, decay, onset, cessation = fits[list(COLUMNS[:5])].to_numpy(dtype=float).T[..., None]
    return pulse(times, sign * rate, decay, onset, cessation)


def errors(values: Floats, curves: Floats) -> tuple[Floats, Floats]:
    """Each row's `sse` and `r2`."""
    sse = ((values - curves) ** 2).sum(axis=1)
    variation = np.where(np.ptp(values, axis=1) > 0, values.var(axis=1) * values.shape[1], np.nan)
    return sse, 1 - sse / variation

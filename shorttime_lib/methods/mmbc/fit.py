"""The pulse model's exact least-squares fit.

This is a dense fast path, spread over `cells`, `search` and `onsets`, and no lesson needs it read. The plain
version, which the tests compare it with, is SciPy's `least_squares` in benchmarks/baselines/pulse.py.
"""

import numpy as np
import pandas as pd

from ...core.checks import check_choice
from ...core.progress import progress
from ...core.table import Floats, checked_table
from ..pulse import COLUMNS, errors, pulse
from .cells import contenders
from .onsets import onset_range
from .search import SLOWEST, Search

DIRECTIONS = ("either", "up")
BLOCK_GENES = 2048
BLOCK_PAIRS = 200_000  # of a gene and a cell; there are more cells the more times there are


def fit_pulses(table: pd.DataFrame, direction: str = "either") -> pd.DataFrame:
    """The `pulse` of least squared error for each row, as given: with no filter, shift or scaling.

    Onset and cessation lie between the first and the last time. The decay lies between 0.115 and 115
    divided by the time span, which is the paper's 0.01 to 10 an hour for its 11.5 hours. Where pulses tie,
    the gentlest is reported: the slowest decay, then the lowest rate.

    Args:
        direction: "up" fits rising pulses only; "either" allows their mirror images too.

    Returns:
        A row a gene, all NaN if it has a missing value. `sign` · pulse(times, `rate`, `decay`, `onset`,
        `cessation`) is the curve, `sse` its squared error and `r2` the share of the row's variance that it
        explains (NaN for a constant row). `onset_low` and `onset_high` are the extreme onsets among pulses
        whose error is within 0.1% of `sse`. If no pulse helps, the rate is 0 and that range is the span.

    >>> times = [0, 1, 2, 4, 6, 9]
    >>> fits = fit_pulses(pd.DataFrame([-pulse(times, 2, 0.5, 0.4, 5)], columns=times))
    >>> fits.loc[0, "sign":"cessation"].round(3).tolist()
    [-1.0, 2.0, 0.5, 0.4, 5.0]
    """
    check_choice("direction", direction, DIRECTIONS)
    table = checked_table(table)
    times, values = table.columns.to_numpy(), table.to_numpy()
    span = times[-1] - times[0]
    # Rounding makes minutes and hours the same problem to the last bit.
    search = Search(((times - times[0]) / span).round(13), up_only=direction == "up")
    fits = np.full((len(table), len(COLUMNS)), np.nan, order="F")
    complete = np.flatnonzero(~np.isnan(values).any(axis=1))
    block = min(BLOCK_GENES, 1 + BLOCK_PAIRS // len(search.cells.start))
    for start in progress(range(0, len(complete), block), "Fitting pulses"):
        rows = complete[start : start + block]
        level, decay, *moments = _fit_block(search, values[rows, 1:].T)
        onset, cessation, low, high = np.interp(moments, search.times, times)
        decay /= span
        curves = pulse(times[:, None], level * decay, decay, onset, cessation).T
        sign = np.where(level < 0, -1, 1)
        fits[rows] = np.transpose(
            [sign, np.abs(level) * decay, decay, onset, cessation, low, high, *errors(values[rows], curves)]
        )
    return pd.DataFrame(fits, index=table.index, columns=COLUMNS, copy=False)


def _fit_block(search: Search, genes: Floats) -> Floats:
    """Signed level, decay, onset, cessation and onset range, in the search's time, for each column."""
    fits = np.tile([[0], [SLOWEST], [0], [1], [0], [1]], genes.shape[1])
    moving = np.flatnonzero((genes > 0 if search.up_only else genes != 0).any(axis=0))
    if len(moving) == 0:
        return fits
    lengths = np.hypot.reduce(genes[:, moving], axis=0)
    genes = np.ascontiguousarray(genes[:, moving] / lengths)
    peaks = search.peaks(genes)
    best = peaks.take(np.flatnonzero(np.diff(peaks.gene, prepend=-1)))

    dots = search.dots(genes, best, best.log_decay[None])
    a, b = contenders(dots)
    winner = dots.explained(a, b, search.up_only).argmax(axis=0)[None]
    a, b = (np.take_along_axis(share, winner, axis=0)[0, 0] for share in (a, b))
    level = np.divide(*dots.overlap_and_size(a, b))[0]
    cells, decay = search.cells.take(best.cell), np.exp(best.log_decay)
    onset = cells.onset(decay, a)
    low, high = onset_range(search, genes * np.where(level < 0, -1, 1), peaks, best.score)
    found = np.array(
        [
            level * lengths,
            decay,
            onset,
            cells.cessation(decay, b),
            np.minimum(low, onset),
            np.maximum(high, onset),
        ]
    )
    helps = best.score > 0
    fits[:, moving[helps]] = found[:, helps]
    return fits

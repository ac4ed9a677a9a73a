"""The earliest and the latest onset that fit as well as the best one."""

import numpy as np

from ...core.table import Floats
from .cells import Cells, Dots, inside
from .search import LADDER, Peaks, Search, as_good_as, slices

HALVINGS = 10


def onset_range(search: Search, genes: Floats, peaks: Peaks, best: Floats) -> Floats:
    """The lowest and the highest onset of each gene. Falling genes must come mirrored."""
    count = len(peaks.gene)
    which, sides = np.tile(np.arange(count), 2), np.repeat([1.0, -1.0], count)
    ends = np.full((2, len(best)), np.inf)
    for part in slices(2 * count, 64):
        some, side = peaks.take(which[part]), sides[part]
        found = _stretch(search, genes, some, as_good_as(best[some.gene]), side)
        np.minimum.at(ends, ((side < 0).astype(int), some.gene), found)
    return ends * [[1], [-1]]


def _stretch(search: Search, genes: Floats, peaks: Peaks, enough: Floats, side: Floats) -> Floats:
    """Move each peak's decay, in halving steps, to wherever it lets the onset go furthest."""
    cells = search.cells.take(peaks.cell)

    def furthest(log_decay: Floats) -> Floats:
        return _furthest(search.dots(genes, peaks, log_decay), cells, np.exp(log_decay), enough, side)

    log_decay, end = peaks.log_decay, furthest(peaks.log_decay[None])[0]
    for step in (LADDER[-2] - LADDER[1]) / 2.0 ** np.arange(1, HALVINGS + 1):
        tried = np.clip(log_decay + np.array([[-step], [step]]), LADDER[1], LADDER[-2])
        for place, found in zip(tried, furthest(tried), strict=True):
            log_decay, end = np.where(found < end - 1e-12, place, log_decay), np.minimum(found, end)
    return end


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def _furthest(dots: Dots, cells: Cells, decay: Floats, enough: Floats, side: Floats) -> Floats:
    """The least side · onset among a cell's rising pulses that explain enough, or infinity.

    Those pulses form a convex patch of the square. Its tip lies on the square's far side, or where the
    patch's rim meets b = 0, b = 1 or the ridge of best b.
    """
    a, b = np.zeros((2, 6, *decay.shape))
    a[:3] = side > 0
    a[3] = inside(dots.line(0).crossing(enough, side), 0)
    a[4] = inside(dots.line(1).crossing(enough, side), 0)
    a[5] = inside(dots.line(None).crossing(enough - dots.yb**2 / dots.bb, side), 0)
    b[1::3], b[2::3] = 1, inside(dots.best_b(a[2::3]), 0)
    fits = dots.explained(a, b, up_only=True) >= enough - 1e-12
    tip = side * np.where(fits, side * a, -np.inf).max(axis=0)
    onset = cells.onset(decay, np.clip(tip, 0, 1))

    # A pulse within two intervals leaves the same trace if it is squeezed towards the sample between them.
    brief = (side < 0) & (cells.stop == cells.start + 1)
    onset = np.where(brief & (fits[0] | fits[3]), cells.times[cells.start], onset)
    onset = np.where(brief & (tip == 0), cells.times[cells.stop], onset)
    return np.where(np.isfinite(tip), side * onset, np.inf)

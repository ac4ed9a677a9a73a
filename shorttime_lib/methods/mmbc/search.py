"""The search over cells and decays, for many genes at once.

Times run from 0 to 1, and genes are columns of length 1 that lack the first time. A fit is scored by the
squared error that it explains, so the best possible score is 1.

A cheap bound rules out most cells. The rest are solved on a ladder of decays, and every local optimum that
could still win is then sharpened.
"""

from typing import NamedTuple

import numpy as np

from ...core.table import Floats, Ints
from .cells import Cells, Dots, most_explained, piece_dots, pieces

# The paper's 0.01 to 10 an hour, for its span of 11.5 hours.
SLOWEST, FASTEST = 0.115, 115.0
# A ladder of log decays, with a rung beyond either end to tell how the score bends there.
RUNG = np.log(FASTEST / SLOWEST) / 19
LADDER = np.log(SLOWEST) + RUNG * np.arange(-1, 21)
# Fits count as equally good if their errors differ by no more than this share, or by mere dust.
EQUAL, DUST = 1e-3, 1e-10
# A toll on the log decay, too small to matter except in a tie, which it gives to the slowest.
TOLL = 1e-11
PRECISION = 1e-7
SINGLE_PRECISION = 1e-5  # the margin on bounds, which are found in float32
CACHE_FLOATS = 2**17


class Peaks(NamedTuple):
    """Local optima over the decay, each of one gene in one cell."""

    gene: Ints
    cell: Ints
    log_decay: Floats
    score: Floats

    def take(self, places: Ints) -> "Peaks":
        return Peaks(self.gene[places], self.cell[places], self.log_decay[places], self.score[places])


def as_good_as(score: Floats) -> Floats:
    """The lowest score that counts as equal to this one."""
    return score - EQUAL * (1 - score) - DUST


def slices(count: int, floats_each: int) -> list[slice]:
    """Runs of items that are short enough to stay in the processor's cache."""
    step = max(CACHE_FLOATS // floats_each, 1)
    return [slice(start, start + step) for start in range(0, count, step)]


def _headroom(scores: Floats) -> Floats:
    """How far a concave score can rise between rungs: no further than its second difference."""
    return np.abs(scores[:-2] + scores[2:] - 2 * scores[1:-1])


class Search:
    """What all genes with the same sampling times share."""

    def __init__(self, times: Floats, up_only: bool) -> None:
        self.times, self.up_only = times, up_only
        self.cells = Cells(times, *np.triu_indices(len(times), 1))
        self.switches = self.cells.switches()
        curves = pieces(times, self.switches, np.exp(LADDER)[:, None])
        self._piece_dots = np.array(piece_dots(curves))
        self._curves = curves.transpose(3, 1, 2, 0).copy()  # cells × pieces × rungs × times
        self._bases = _orthonormal(curves).transpose(1, 2, 3, 0).astype(np.float32, order="C")

    def peaks(self, genes: Floats) -> Peaks:
        """Each gene's best fit and those as good, in the order of the genes, the best first."""
        ceilings, floors = self._bounds(genes)
        # Few cells need solving once a likely one has set the score to beat.
        likely = (ceilings + floors).argmax(axis=0)
        order = np.argsort(likely)
        best = floors.max(axis=0)
        np.maximum.at(best, order, self._climb(genes, order, likely[order])[1:-1].max(axis=0))
        cell, gene = np.nonzero(ceilings >= as_good_as(best))
        scores = self._climb(genes, gene, cell)
        allowed = scores[1:-1]
        np.maximum.at(best, gene, allowed.max(axis=0))

        promising = allowed + _headroom(scores) >= as_good_as(best)[gene]
        promising[1:] &= allowed[1:] > allowed[:-1]
        promising[:-1] &= allowed[:-1] >= allowed[1:]
        below, pair = np.nonzero(promising)
        peaks = Peaks(gene[pair], cell[pair], LADDER[below + 1], allowed[below, pair])
        self._sharpen(genes, peaks, scores[below + np.arange(3)[:, None], pair], best)
        peaks = peaks.take(np.flatnonzero(peaks.score >= as_good_as(best)[peaks.gene]))
        return peaks.take(np.lexsort((peaks.cell, -peaks.score, peaks.gene)))

    def dots(self, genes: Floats, peaks: Peaks, log_decay: Floats) -> Dots:
        """For each peak's gene and cell, at each row of `log_decay`."""
        curves = pieces(self.times, self.switches.take(peaks.cell, axis=-1), np.exp(log_decay))
        return Dots(*np.einsum("tpdg,tg->pdg", curves, genes.take(peaks.gene, axis=1)), *piece_dots(curves))

    def _bounds(self, genes: Floats) -> tuple[Floats, Floats]:
        """Cells × genes: the score with a and b unbounded, which no pulse beats, and with both at 0."""
        ceilings, floors = np.empty((2, len(self.cells.start), genes.shape[1]))
        bases = self._bases.reshape(-1, len(genes))
        for part in slices(genes.shape[1], len(bases) // 4):
            along = (bases @ genes[:, part].astype(np.float32)).reshape(*self._bases.shape[:3], -1)
            core = np.maximum(along[0, 1:-1], 0) if self.up_only else np.abs(along[0, 1:-1])
            floors[:, part] = core.max(axis=0) ** 2 - SINGLE_PRECISION
            free = np.einsum("p...,p...->...", along, along)
            ceilings[:, part] = (free[1:-1] + _headroom(free)).max(axis=0) + SINGLE_PRECISION
        return ceilings, floors

    def _climb(self, genes: Floats, gene: Ints, cell: Ints) -> Floats:
        """The score at every rung, for pairs of a gene and a cell that come sorted by cell."""
        groups = np.split(gene, np.searchsorted(cell, np.arange(1, len(self._curves))))
        overlaps = np.concatenate(
            [curves @ genes[:, group] for curves, group in zip(self._curves, groups, strict=True)], axis=-1
        )
        scores = np.empty((len(LADDER), len(gene)))
        for part in slices(len(gene), 30 * len(LADDER)):
            dots = Dots(*overlaps[..., part].copy(), *self._piece_dots.take(cell[part], axis=-1))
            scores[:, part] = self._score(dots, LADDER[:, None])
        return scores

    def _sharpen(self, genes: Floats, peaks: Peaks, around: Floats, best: Floats) -> None:
        """Halve the step around each peak until it has nothing to gain or cannot win.

        `around` holds the scores below, at and above each peak. `peaks` and `best` change in place.
        """
        active, step = np.arange(len(peaks.gene)), RUNG
        while step > PRECISION:
            score, headroom = around[1], _headroom(around)[0]
            going = headroom > PRECISION * (1 - score) + PRECISION**2
            going &= score + headroom >= as_good_as(best[peaks.gene[active]])
            if not going.any():
                break
            active, around, step = active[going], around[:, going], step / 2
            tried = peaks.log_decay[active] + np.array([[-step], [step]])
            five = np.empty((5, len(active)))
            five[::2], five[1::2] = around, self._score(self.dots(genes, peaks.take(active), tried), tried)
            lower, upper = np.where((tried > LADDER[1]) & (tried < LADDER[-2]), five[1::2], -1)
            move = np.argmax([lower, five[2], upper], axis=0)
            around = np.take_along_axis(five, move + np.arange(3)[:, None], axis=0)
            peaks.log_decay[active] += (move - 1) * step
            peaks.score[active] = around[1]
            np.maximum.at(best, peaks.gene[active], around[1])

    def _score(self, dots: Dots, log_decay: Floats) -> Floats:
        return most_explained(dots, self.up_only) - TOLL * (log_decay - LADDER[1])


def _orthonormal(curves: Floats) -> Floats:
    """Gram-Schmidt on each cell's pieces, the core first; a piece that is lacking stays 0."""
    bases = curves.copy()
    for place in range(3):
        base = bases[:, place]
        for earlier in range(place):
            base -= bases[:, earlier] * (bases[:, earlier] * base).sum(axis=0)
        base /= np.maximum(np.linalg.norm(base, axis=0), 1e-100)
    return bases

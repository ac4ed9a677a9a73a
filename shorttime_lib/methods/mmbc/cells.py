"""The best pulse at a given decay, once the sampling intervals of its onset and cessation are chosen.

Such a choice is a *cell*. The gene is on throughout a core of whole intervals, and for part of the interval
on either side. The model is linear, so at the sampling times every pulse of the cell is

    level · (core + a · before + b · after),    0 ≤ a, b ≤ 1,

where the three *pieces* are the responses to being on for the whole of each. The error thus needs only the
dot products of the pieces and the gene, and its minimum over the square of (a, b) has a closed form.
"""

from typing import NamedTuple, Self

import numpy as np

from ...core.table import Floats, Ints


class Cells(NamedTuple):
    """Cores that run from the sample `start` to the sample `stop`."""

    times: Floats
    start: Ints
    stop: Ints

    def take(self, places: Ints) -> Self:
        return self._replace(start=self.start[places], stop=self.stop[places])

    def switches(self) -> Floats:
        """Whether each piece is on in each interval: intervals × (core, before, after) × cells."""
        interval = np.arange(len(self.times) - 1)[:, None]
        core = (self.start <= interval) & (interval < self.stop)
        return np.stack([core, interval == self.start - 1, interval == self.stop], axis=1).astype(float)

    def onset(self, decay: Floats, a: Floats) -> Floats:
        """The onset that supplies the share `a` of the piece before."""
        earliest, latest = self.times[np.maximum(self.start - 1, 0)], self.times[self.start]
        with np.errstate(divide="ignore"):
            onset = latest + np.log1p(a * np.expm1(-decay * (latest - earliest))) / decay
        return np.where(a == 1, earliest, np.maximum(onset, earliest))

    def cessation(self, decay: Floats, b: Floats) -> Floats:
        """The cessation that supplies the share `b` of the piece after."""
        earliest, latest = self.times[self.stop], self.times[np.minimum(self.stop + 1, len(self.times) - 1)]
        cessation = earliest + np.log1p(b * np.expm1(decay * (latest - earliest))) / decay
        return np.where(b == 1, latest, np.minimum(cessation, latest))


def pieces(times: Floats, switches: Floats, decay: Floats) -> Floats:
    """The pieces at every time but the first, where all are 0: times × 3 × the shape of `decay`."""
    # In each interval a curve covers this share of its way to 1 if it is on, or to 0 if it is off.
    share = -np.expm1(np.multiply.outer(-np.diff(times), decay))[:, None]
    curves = switches[:, :, None] * share
    for step in range(1, len(curves)):
        curves[step] += curves[step - 1] * (1 - share[step])
    return curves


class Dots(NamedTuple):
    """Dot products among the gene (y), the core (c), the piece before (a) and the piece after (b)."""

    yc: Floats
    ya: Floats
    yb: Floats
    cc: Floats
    ca: Floats
    cb: Floats
    aa: Floats
    ab: Floats
    bb: Floats

    def overlap_and_size(self, a: Floats, b: Floats) -> tuple[Floats, Floats]:
        """y · u and u · u, for the curve u = core + a · before + b · after."""
        size = self.cc + a * (2 * self.ca + a * self.aa) + b * (2 * (self.cb + a * self.ab) + b * self.bb)
        return self.yc + a * self.ya + b * self.yb, size

    def explained(self, a: Floats, b: Floats, up_only: bool) -> Floats:
        """By how much the curve, at its best level, lowers the squared error."""
        overlap, size = self.overlap_and_size(a, b)
        return (np.maximum(overlap, 0) if up_only else overlap) ** 2 / size

    def line(self, b: int | None) -> "Line":
        """The curves with that `b`; for None, those with any `b`, by projecting the piece after out."""
        yc, ya, yb, cc, ca, cb, aa, ab, bb = self
        if b is None:
            y, c, a = yb / bb, cb / bb, ab / bb
            return Line(yc - y * cb, ya - y * ab, cc - c * cb, ca - c * ab, aa - a * ab)
        return Line(yc + yb, ya, cc + 2 * cb + bb, ca + ab, aa) if b else Line(yc, ya, cc, ca, aa)

    def best_b(self, a: Floats | int) -> Floats:
        """The best `b` to go with `a`, within the square or not."""
        size = self.cc + a * (2 * self.ca + a * self.aa)
        return Line(self.yc + a * self.ya, self.yb, size, self.cb + a * self.ab, self.bb).best()


class Line(NamedTuple):
    """The curves u + x · v, known by their dot products."""

    yu: Floats
    yv: Floats
    uu: Floats
    uv: Floats
    vv: Floats

    def best(self) -> Floats:
        """The x that explains most: the ratio of the two least-squares coefficients."""
        return (self.uu * self.yv - self.uv * self.yu) / (self.vv * self.yu - self.uv * self.yv)

    def crossing(self, explained: Floats, side: Floats) -> Floats:
        """The largest (side 1) or smallest (side −1) x of the stretch that explains at least so much."""
        square, half_linear = self.yv**2 - explained * self.vv, self.yu * self.yv - explained * self.uv
        constant = self.yu**2 - explained * self.uu
        return -(half_linear + side * np.sqrt(half_linear**2 - square * constant)) / square


def piece_dots(curves: Floats) -> list[Floats]:
    """The part of `Dots` that does not depend on the gene."""
    return [np.einsum("t...,t...->...", curves[:, i], curves[:, j]) for i in range(3) for j in range(i, 3)]


def inside(share: Floats, otherwise: int) -> Floats:
    return np.where((share > 0) & (share < 1), share, otherwise)


@np.errstate(divide="ignore", invalid="ignore", over="ignore")  # a core at either end lacks a piece
def contenders(dots: Dots) -> tuple[Floats, Floats]:
    """Five points (a, b), one of which is the best in the square.

    Four go round the sides: each is its side's own optimum or, failing that, the corner where it begins.
    The fifth is the free optimum.
    """
    a, b = np.zeros((2, 5, *dots.yc.shape))
    a[0] = inside(dots.line(0).best(), 0)
    a[1], b[1] = 1, inside(dots.best_b(1), 0)
    a[2], b[2] = inside(dots.line(1).best(), 1), 1
    b[3] = inside(dots.best_b(0), 1)
    a[4] = inside(dots.line(None).best(), 0)
    b[4] = inside(dots.best_b(a[4]), 0)
    return a, b


def most_explained(dots: Dots, up_only: bool) -> Floats:
    return dots.explained(*contenders(dots), up_only).max(axis=0)

"""MiMeSR's measures of how parallel genes are: the range of Z2 and the mean squared residue."""

import numpy as np
from numpy.typing import ArrayLike

from ...core.table import Floats, Ints, take_rows

# The largest whole number in the coarse copy; a range of differences, four times this, fits in int16.
_LARGEST = 8000


def mean_squared_residue(values: ArrayLike) -> float:
    """H, the mean of (value − row mean − column mean + grand mean)². It is 0 for parallel rows.

    >>> mean_squared_residue([[2, 4, 6], [3, 5, 7]]), mean_squared_residue([[0, 2], [2, 0]])
    (0.0, 1.0)
    """
    rows = np.asarray(values, dtype=float)
    residues = rows - rows.mean(axis=1, keepdims=True)
    residues -= residues.mean(axis=0)
    return float(np.einsum("ij,ij", residues, residues) / residues.size)


def pairwise_ranges(values: Floats) -> Floats:
    """The range of Z2 for every pair of a few hundred rows."""
    highest, z2 = np.zeros((2, len(values), len(values)))
    for change in values.T[1:] - values.T[0]:
        np.maximum(highest, np.subtract.outer(change, change, out=z2), out=highest)
    return np.add(highest, highest.T, out=z2)  # Z2's minimum is minus its maximum with the roles swapped


class Neighbours:
    """Finds the rows whose Z2 against a seed row has a range below the tolerance.

    This is a dense fast path for `np.ptp(values - values[seed], axis=1) < tolerance`; the plain version is in
    benchmarks/baselines/mimesr.py. A copy of the table in 16-bit whole numbers settles nearly every row.
    Those too close to call are computed in float64, so the answer is exactly that of the definition.
    """

    def __init__(self, values: Floats, tolerance: float) -> None:
        self.values, self.tolerance = values, tolerance
        changes = values.T - values.T[0]
        unit = float(max(changes.max(initial=0), -changes.min(initial=0))) / _LARGEST or 1.0
        changes /= unit
        self._coarse = np.rint(changes, out=changes).astype(np.int16, order="C")
        self._z2 = np.empty_like(self._coarse)
        # Four roundings of half a unit enter a range; float64's own matter only on enormous levels.
        doubt = 3 + 16 * np.spacing(np.abs(values[:, 0]).max(initial=0)) / unit
        bounds = np.clip([tolerance / unit - doubt, tolerance / unit + doubt + 1], 0, 4 * _LARGEST + 1)
        self._surely_in, self._surely_out = bounds.astype(np.int16)

    def of(self, seed: int) -> Ints:
        z2 = np.subtract(self._coarse, self._coarse[:, seed, None], out=self._z2)
        ranges = z2.max(axis=0) - z2.min(axis=0)
        rows = np.flatnonzero(ranges < self._surely_out)
        doubtful = np.flatnonzero(ranges[rows] >= self._surely_in)
        if len(doubtful) == 0:
            return rows
        exact = np.ptp(take_rows(self.values, rows[doubtful]) - self.values[seed], axis=1)
        return np.delete(rows, doubtful[exact >= self.tolerance])

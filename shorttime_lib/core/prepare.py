"""Choose the genes to cluster: the first step of every method."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from .checks import check_number
from .courses import Courses
from .table import MIN_TIMES, Bools, Floats, Ints, checked_table, content_hash, row_ranges, take_rows
from .words import counted


def filter_flat(table: pd.DataFrame, epsilon: float = 2) -> pd.DataFrame:
    """The genes with no missing value whose range, max − min, is at least `epsilon`.

    >>> table = pd.DataFrame([[0, 1, 2], [0, 1, 0], [0, None, 5]], index=list("abc"), columns=[0, 1, 4])
    >>> filter_flat(table, epsilon=2).index.tolist()
    ['a']
    """
    check_number("epsilon", epsilon)
    table = checked_table(table)
    return table[np.ptp(table.to_numpy(), axis=1) >= epsilon]


def changes_enough(ranges: Floats, epsilon: float) -> Bools:
    """Which genes a method may cluster. A constant gene has no shape, so it is flat even at ε = 0."""
    return (ranges >= epsilon) & (ranges > 0)


@dataclass(frozen=True, eq=False)
class Prepared:
    """A checked table, and the genes in it that pass the filter."""

    courses: Courses  # every input gene
    epsilon: float
    complete: Bools  # for each input gene: it has enough values to be clustered
    rows: Ints  # for each passing gene: its position in `table`
    values: Floats  # passing genes × times

    @property
    def table(self) -> pd.DataFrame:
        return self.courses.table

    @property
    def passing(self) -> str:
        """The genes in `rows`, in words."""
        count, rule = len(self.rows), f"ε = {self.epsilon:g}"
        if self.courses.tested:
            return (
                f"{counted(count, 'gene that responds', 'genes that respond')} (q ≤ {self.courses.q:g}, "
                f"{rule})"
            )
        kind = "gene" if self.courses.listed is None or self.courses.listed.all() else "listed gene"
        return f"{counted(count, f'{kind} that passes', f'{kind}s that pass')} {rule}"

    @property
    def times(self) -> Floats:
        return self.table.columns.to_numpy()

    @property
    def genes(self) -> pd.Index:
        return self.table.index[self.rows]

    def take(self, positions: Ints, names: pd.Index) -> Self:
        """Only the input genes at these positions, under these names."""
        rows = pd.Index(positions).get_indexer(self.rows)
        courses, kept = self.courses.take(positions, names), np.flatnonzero(rows >= 0)
        return type(self)(
            courses, self.epsilon, self.complete[positions], rows[kept], take_rows(self.values, kept)
        )

    def by_content(self) -> Self:
        """The passing genes in an order that owes nothing to the input's, so its head is a fair sample."""
        digest = content_hash(self.values)
        order = np.argsort(digest)
        same = np.flatnonzero(np.diff(digest[order]) == 0)
        if len(same):
            places = np.union1d(same, same + 1)
            twins = order[places]
            names = self.table.index[self.rows[twins]].to_numpy(dtype=str)
            order[places] = twins[np.lexsort((names, digest[twins]))]
        return replace(self, rows=self.rows[order], values=take_rows(self.values, order))


def prepare(table: pd.DataFrame | Courses, epsilon: float, gaps: bool = False) -> Prepared:
    """With `gaps`, a gene needs only half of the times, and at least three."""
    check_number("epsilon", epsilon)
    courses = Courses.of(table)
    values = courses.table.to_numpy()
    if gaps:
        ranges = row_ranges(values)
        ranges[(~np.isnan(values)).sum(axis=1) < max(MIN_TIMES, values.shape[1] / 2)] = np.nan
    else:
        ranges = np.ptp(values, axis=1)
    rows = np.flatnonzero(changes_enough(ranges, epsilon) & courses.eligible)
    return Prepared(courses, epsilon, ~np.isnan(ranges), rows, take_rows(values, rows))

"""Check a table and apply the ε filter: the first step of every method."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .checks import InputError, check_number, check_type

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

MIN_TIMES = 3


def checked_table(table: pd.DataFrame) -> pd.DataFrame:
    """A float64 copy with numeric, ascending times, or an `InputError` that says what is wrong."""
    check_type("This", table, pd.DataFrame, "a DataFrame of genes × times, such as read_timecourse makes")
    if len(table) == 0:
        raise InputError("The table has no genes.")
    times = _checked_times(table.columns)
    if isinstance(table.index, pd.MultiIndex):
        raise InputError("The table's index has several levels; give each gene one name.")
    if not table.index.is_unique:
        gene = table.index[table.index.duplicated()][0]
        raise InputError(
            f"Gene {str(gene)!r} has several rows. Merge them; read_timecourse does so by median."
        )

    order = np.argsort(times)
    # Column-major, because every method works a time at a time.
    values = np.empty(table.shape, order="F")
    for place, position in enumerate(order):
        column = table.iloc[:, position]
        try:
            values[:, place] = column.to_numpy(dtype=np.float64, na_value=np.nan)
        except (TypeError, ValueError) as error:
            raise InputError(f"Column {str(column.name)!r} must hold numbers only ({error}).") from None
        if (infinite := np.isinf(values[:, place])).any():
            raise InputError(
                f"Gene {str(table.index[infinite.argmax()])!r} is infinite at time {times[position]:g}. "
                "Was a logarithm taken of 0?"
            )
    columns = pd.Index(times[order], name=table.columns.name)
    return pd.DataFrame(values, index=table.index, columns=columns, copy=False)


def _checked_times(columns: pd.Index) -> Floats:
    times = np.asarray(pd.to_numeric(pd.Series(list(columns), dtype=object), errors="coerce"), dtype=float)
    if not np.isfinite(times).all():
        raise InputError(
            f"Column {columns[np.isfinite(times).argmin()]!r} is not a time. Name the columns by numbers "
            "and put the genes in the index, or let read_timecourse do so."
        )
    if len(times) < MIN_TIMES:
        raise InputError(f"A time series needs at least {MIN_TIMES} times; this table has {len(times)}.")
    if (repeated := pd.Index(times).duplicated()).any():
        raise InputError(f"Time {times[repeated][0]:g} has several columns. Average the replicates first.")
    return times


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


def take_rows(values: Floats, rows: Ints) -> Floats:
    """`values[rows]`, kept column-major."""
    return values.T.take(rows, axis=1).T


def content_hash(values: Floats) -> NDArray[np.uint64]:
    """A number a row that looks random and depends on the row's values alone."""
    digest = np.zeros(len(values), dtype=np.uint64)
    for column in values.T:
        # Rounding hides the last bits, which a trip through a text file may change; + 0.0 merges ±0.
        digest ^= (np.rint(column * 1e9) + 0.0).view(np.uint64)
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            digest ^= digest >> np.uint64(31)
            digest *= np.uint64(multiplier)
    return digest


@dataclass(frozen=True, eq=False)
class Prepared:
    """A checked table, and the genes in it that pass the filter."""

    table: pd.DataFrame  # every input gene
    epsilon: float
    complete: Bools  # for each input gene: it has no missing value
    rows: Ints  # for each passing gene: its position in `table`
    values: Floats  # passing genes × times

    @property
    def times(self) -> Floats:
        return self.table.columns.to_numpy()

    @property
    def genes(self) -> pd.Index:
        return self.table.index[self.rows]

    def take(self, positions: Ints, names: pd.Index) -> Self:
        """Only the input genes at these positions, under these names."""
        rows = pd.Index(positions).get_indexer(self.rows)
        table, kept = self.table.iloc[positions].set_axis(names), np.flatnonzero(rows >= 0)
        return type(self)(
            table, self.epsilon, self.complete[positions], rows[kept], take_rows(self.values, kept)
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


def prepare(table: pd.DataFrame, epsilon: float) -> Prepared:
    check_number("epsilon", epsilon)
    table = checked_table(table)
    values = table.to_numpy()
    ranges = np.ptp(values, axis=1)
    rows = np.flatnonzero(changes_enough(ranges, epsilon))
    return Prepared(table, epsilon, ~np.isnan(ranges), rows, take_rows(values, rows))


def unit_rows(values: Floats) -> Floats:
    """Rows centred and scaled to length 1 (or 0 if constant), so that dot products are correlations."""
    centred = values - values.mean(axis=1, keepdims=True)
    lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None]
    return centred / np.where(lengths > 0, lengths, 1)

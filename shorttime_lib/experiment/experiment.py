"""An experiment as it was read: every sample's log2 values, and the account of how they came about."""

from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd

from ..core.checks import InputError, spell
from ..core.lookup import find_gene
from ..core.prepare import Floats
from ..core.words import counted, listed


@dataclass(frozen=True, eq=False, repr=False)
class Experiment:
    """What `read_experiment` returns.

    Attributes:
        values: log2 values, genes × samples.
        samples: a row a sample: `condition`, `time`, `replicate`, and for counts `size_factor`.
        annotations: the file's other columns, a row a gene.
        account: columns `gene`, `action` and `reason`: every gene that was dropped, merged, named,
            interpolated, left incomplete, or whose name looks like a date.
        steps: what was done, in sentences.
        warnings: what deserves a second look.
        scale: the scale that the file's values had.
        unit: the unit of time, or "".
        missing: "drop" or "interpolate".
        min_count: the low-count filter, if the values were counts.
    """

    values: pd.DataFrame
    samples: pd.DataFrame
    annotations: pd.DataFrame
    account: pd.DataFrame
    steps: list[str]
    warnings: list[str]
    scale: str
    unit: str
    missing: str
    min_count: float

    @property
    def conditions(self) -> list[str]:
        """Their names, a control such as "wt" first. A single condition may be nameless: ""."""
        return self.samples["condition"].unique().tolist()

    @property
    def time_name(self) -> str:
        return f"time ({self.unit})" if self.unit else "time"

    def samples_of(self, condition: str | None = None) -> pd.DataFrame:
        """One condition's rows of `samples`. The name may be left out if there is only one."""
        if condition is None and len(self.conditions) == 1:
            return self.samples
        if condition not in self.conditions:
            if self.conditions == [""]:
                raise InputError(f"There is no condition {condition!r}: the samples form one time course.")
            raise InputError(
                f"The samples form {counted(len(self.conditions), 'time course')}. Set {spell('condition')} "
                f"to one of {listed(self.conditions, 20)}."
            )
        return self.samples[self.samples["condition"] == condition]

    def replicates(self, condition: str | None = None) -> dict[float, Floats]:
        """For each time, in order, its values as genes × replicates."""
        times, values = self.samples_of(condition)["time"], self.values.to_numpy()
        places = self.values.columns.get_indexer(times.index)
        return {time: values[:, places[times == time]] for time in sorted(set(times))}

    def has_replicates(self, condition: str | None = None) -> bool:
        return bool(self.samples_of(condition)["time"].duplicated().any())

    def table(self, condition: str | None = None) -> pd.DataFrame:
        """One condition's genes × times, with replicates averaged: what every method takes."""
        replicates = self.replicates(condition)
        times = pd.Index(list(replicates), dtype=float, name=self.time_name)
        means = np.column_stack(list(map(mean_of_known, replicates.values())))
        if self.missing == "interpolate":
            means = interpolated(means, times.to_numpy())
        table = pd.DataFrame(means, self.values.index, times)
        table.attrs = {
            "scale": self.scale,
            "condition": self.samples_of(condition)["condition"].iloc[0],
            "steps": list(self.steps),
            "warnings": list(self.warnings),
        }
        return table

    def find(self, name: str) -> str:
        """The gene that has this name, in any case, or this as an annotation, such as its symbol."""
        try:
            return find_gene(name, self.values.index, *(column for _, column in self.annotations.items()))
        except InputError:
            dropped = self.account.query("action == 'dropped'")
            for reason in dropped.loc[dropped["gene"].str.casefold() == str(name).casefold(), "reason"]:
                raise InputError(f"{name} was dropped: {reason}.") from None
            raise

    @property
    def headline(self) -> str:
        times = sorted(set(self.samples["time"]))
        counts = self.samples.groupby(["condition", "time"]).size()
        most = f"{counts.min()} to {counts.max()}" if counts.min() < counts.max() else counts.max()
        parts = [
            f"{counted(len(self.values), 'gene')} at {len(times)} times "
            f"({', '.join(f'{time:g}' for time in times)}{f' {self.unit}'.rstrip()})",
            f"{most} replicates" if counts.max() > 1 else "no replicates",
        ]
        if len(self.conditions) > 1:
            parts.append(f"{len(self.conditions)} conditions ({', '.join(self.conditions)})")
        return ", ".join(parts) + "."

    def __repr__(self) -> str:
        return "\n- ".join([self.headline, *self.steps, *(f"Check: {text}" for text in self.warnings)])

    def _repr_html_(self) -> str:
        items = [*map(escape, self.steps), *(f"<b>Check:</b> {escape(text)}" for text in self.warnings)]
        return (
            f"<p><b>{escape(self.headline)}</b></p><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
        )


def mean_of_known(block: Floats) -> Floats:
    """Each row's mean without its missing values; NaN if it has no others."""
    with np.errstate(invalid="ignore"):
        return np.nansum(block, axis=1) / (~np.isnan(block)).sum(axis=1)


def interpolated(values: Floats, times: Floats) -> Floats:
    """Fill gaps on a straight line in time, in rows that have both ends and at least half of their values.

    >>> interpolated(np.array([[0, np.nan, 4], [0, 1, np.nan]]), np.array([0, 1, 4])).tolist()
    [[0.0, 1.0, 4.0], [0.0, 1.0, nan]]
    """
    known, filled = ~np.isnan(values), values.copy()
    rows = known[:, 0] & known[:, -1] & (known.mean(axis=1) >= 0.5) & ~known.all(axis=1)
    filled[rows] = pd.DataFrame(values[rows].T, times).interpolate("index").T
    return filled

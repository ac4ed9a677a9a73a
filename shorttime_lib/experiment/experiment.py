"""An experiment as it was read: every sample's log2 values, and the account of how they came about."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

import numpy as np
import pandas as pd

from ..core.checks import InputError, spell
from ..core.courses import Courses, lacks_baseline
from ..core.lookup import find_gene
from ..core.table import Floats, mean_of_known
from ..core.words import counted, listed
from .responses import Responses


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
        ratios: whether the values are ratios, and not abundances.
        baseline: whether every course starts from a 0 at time 0 that has no column.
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
    ratios: bool
    baseline: bool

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
        if self.baseline != lacks_baseline(means, times.to_numpy()):
            table.attrs["baseline"] = self.baseline
        return table

    @cached_property
    def _models(self) -> dict[tuple[str, ...], Responses]:
        return {}

    def responses(self, *conditions: str) -> Responses | None:
        """The linear model of these conditions, if there are replicates to learn the noise from."""
        if not any(map(self.has_replicates, self.conditions)):
            return None
        if conditions not in self._models:
            self._models[conditions] = Responses(self, conditions)
        return self._models[conditions] if self._models[conditions].model.replicated else None

    def courses(
        self, condition: str | None = None, times: pd.Index | None = None, averaged: bool = False
    ) -> Courses:
        """One condition for a method to cluster. With replicates, only the genes that respond take part.

        `averaged` gives the plain means of `table`, with no model and no test.
        """
        table = self.table(condition)
        name, times = table.attrs["condition"], table.columns if times is None else times
        if averaged or (responses := self.responses(name)) is None:
            return Courses(table[times], self.baseline)
        courses = responses.courses(name, times)
        if self.missing != "interpolate":
            return courses
        filled = interpolated(courses.table.to_numpy(), times.to_numpy())
        return replace(courses, table=pd.DataFrame(filled, table.index, times))

    def find(self, name: str) -> str:
        """The gene that has this name, in any case, or this as an annotation, such as its symbol."""
        try:
            return find_gene(name, self.values.index, *(column for _, column in self.annotations.items()))
        except InputError:
            dropped = self.account.query("action == 'dropped'")
            for reason in dropped.loc[dropped["gene"].str.casefold() == str(name).casefold(), "reason"]:
                raise InputError(f"{name} was dropped: {reason}.") from None
            raise

    def find_all(self, names: Iterable[object]) -> tuple[list[str], list[str]]:
        """The genes that `find` would give for these names, and the names that fit none."""
        unknown, genes = (
            pd.Index([str(name).strip() for name in names], dtype=str).unique(),
            self.values.index,
        )
        found, unknown = list(genes[genes.isin(unknown)]), unknown[~unknown.isin(genes)]
        for column in (genes, *(column for _, column in self.annotations.items())):
            folded = column.str.casefold()
            found += list(genes[np.asarray(folded.isin(unknown.str.casefold()))])
            unknown = unknown[~unknown.str.casefold().isin(folded)]
        return found, list(unknown)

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


def interpolated(values: Floats, times: Floats) -> Floats:
    """Fill gaps on a straight line in time, in rows that have both ends and at least half of their values.

    >>> interpolated(np.array([[0, np.nan, 4], [0, 1, np.nan]]), np.array([0, 1, 4])).tolist()
    [[0.0, 1.0, 4.0], [0.0, 1.0, nan]]
    """
    known, filled = ~np.isnan(values), values.copy()
    rows = known[:, 0] & known[:, -1] & (known.mean(axis=1) >= 0.5) & ~known.all(axis=1)
    filled[rows] = pd.DataFrame(values[rows].T, times).interpolate("index").T
    return filled

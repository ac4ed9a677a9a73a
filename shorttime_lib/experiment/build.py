"""From numbers on their own scale to an `Experiment` in log2, with an account of every step."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..core.checks import InputError, spell
from ..core.courses import are_ratios, lacks_baseline
from ..core.table import MIN_TIMES, mean_of_known
from ..core.words import counted, listed
from .experiment import Experiment
from .scales import LARGEST_LOG, LOG2_OF_BASE, SCALES, check_thousands, infer_scale, size_factors, to_log2

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|mrz|mär|okt|dez)"
DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-. ]\d\d"
    r"|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}",
    re.I,
)
# A spreadsheet's last row, and the tallies that HTSeq and STAR write among the genes.
NOT_A_GENE = re.compile(
    r"(?:grand )?totals?:?|sum|mean|average|n_(?:unmapped|multimapping|nofeature|ambiguous)"
    r"|__(?:no_feature|ambiguous|too_low_aqual|not_aligned|alignment_not_unique)",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Raw:
    values: pd.DataFrame  # rows × samples
    samples: pd.DataFrame
    annotations: pd.DataFrame
    unit: str
    stated_scale: str | None  # by the file itself
    unnamed: list[str]
    steps: list[str]


def build_experiment(
    raw: Raw, scale: str | None, missing: str, min_count: float, baseline: bool | None
) -> Experiment:
    log = _Log(raw.steps)
    values = _only_genes(raw, log)
    values, design, scale = _in_log2(values, raw, scale, min_count, log)
    values = _merged(values, log)
    if dates := [name for name in values.index.tolist() if DATE.fullmatch(name)]:
        log.note(dates, "suspect", "the name looks like a date")
        log.warnings.append(
            f"{counted(len(dates), 'gene name')} may have been turned into dates by a spreadsheet, as SEPT2 "
            f"becomes 2-Sep: {listed(dates, 5)}. They are kept as they are."
        )
    times, logs = design["time"].to_numpy(), values.to_numpy()
    ratios = baseline or (scale not in ("counts", "tpm") and are_ratios(logs))
    baseline = bool(
        ratios and times.min() > 0 and (lacks_baseline(logs, times) if baseline is None else baseline)
    )
    if baseline:
        log.steps.append(
            "Took the values for ratios to an untreated baseline, which reads 0 at time 0. If they are not, "
            f"turn {spell('baseline')} off."
        )
    annotations = raw.annotations[~raw.annotations.index.duplicated()].reindex(values.index)
    experiment = Experiment(
        values,
        design,
        annotations,
        pd.DataFrame(),
        [],
        [],
        scale,
        raw.unit,
        missing,
        min_count,
        ratios,
        baseline,
    )
    _note_gaps(experiment, log)
    account = pd.DataFrame(log.genes, columns=["gene", "action", "reason"], dtype=str)
    return replace(experiment, account=account, steps=log.steps, warnings=log.warnings)


class _Log:
    def __init__(self, steps: list[str]) -> None:
        self.steps = list(steps)
        self.warnings: list[str] = []
        self.genes: list[tuple[str, str, str]] = []

    def note(self, genes: Iterable[str], action: str, reason: str) -> None:
        self.genes += [(gene, action, reason) for gene in genes]


def _only_genes(raw: Raw, log: _Log) -> pd.DataFrame:
    values = raw.values
    if tallies := [name for name in values.index.tolist() if NOT_A_GENE.fullmatch(name)]:
        values = values.drop(index=tallies)
        log.note(tallies, "dropped", "a summary row, not a gene")
        log.steps.append(f"Dropped {counted(len(tallies), 'summary row')}: {listed(tallies)}.")
    nameless = values.index.isin(raw.unnamed)
    if (blank := nameless & values.isna().all(axis=1).to_numpy()).any():
        log.note(values.index[blank], "dropped", "the row has no gene name and no values")
        log.steps.append(
            f"Dropped {counted(len(values.index[blank]), 'row')} with no gene name and no values."
        )
    values, unnamed = values[~blank], values.index[nameless & ~blank]
    if len(unnamed):
        log.note(unnamed, "named", "the row has no gene name")
        log.steps.append(
            f"Kept apart {counted(len(unnamed), 'row')} without a gene name, as {unnamed[0]!r} and so on."
        )
    if len(values) == 0:
        raise InputError("No gene is left: no row has a gene's name or values.")
    if (empty := values.isna().all()).any():
        raise InputError(
            f"Column {empty.idxmax()!r} has no values. Leave it out by choosing {spell('columns')}."
        )
    return values


def _in_log2(
    values: pd.DataFrame, raw: Raw, stated: str | None, min_count: float, log: _Log
) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    numbers, genes, design = values.to_numpy(), values.index, raw.samples
    scale, why = (stated, "as stated") if stated else (raw.stated_scale, "as the file states")
    if scale is None:
        scale, why = infer_scale(numbers)
    impossible = np.abs(numbers) > 16 * LARGEST_LOG if scale in LOG2_OF_BASE else numbers < 0
    if impossible.any():
        row, column = np.argwhere(impossible)[0]
        raise InputError(
            f"Gene {genes[row]!r} has the value {numbers[row, column]:g} in column "
            f"{values.columns[column]!r}, which {SCALES[scale]} cannot have. Is {spell('scale')} right?"
        )
    if scale in LOG2_OF_BASE and (largest := np.nanmax(np.abs(numbers))) > LARGEST_LOG:
        log.warnings.append(f"A value of {largest:g} is very large for a logarithm. Is the scale right?")
    said = [f"Read the values as {SCALES[scale]} ({why})."]

    if scale == "counts":
        check_thousands(numbers)
        factors = size_factors(numbers)
        numbers, design = numbers / factors, design.assign(size_factor=factors)
        groups = design.groupby(["condition", "time"]).indices.values()
        enough = np.any([mean_of_known(numbers[:, places]) >= min_count for places in groups], axis=0)
        if not enough.any():
            raise InputError(
                f"No gene is left: none reaches a count of {min_count:g}. Lower {spell('min_count')}."
            )
        reason = f"mean scaled count below {min_count:g} at every time"
        log.note(genes[~enough], "dropped", reason)
        said.append(
            f"Scaled the samples by their median ratio (factors {factors.min():.2f} to {factors.max():.2f}). "
            f"Dropped {counted(len(genes[~enough]), 'gene')} with a {reason}."
        )
        numbers, genes = numbers[enough], genes[enough]
    numbers, done = to_log2(numbers, scale)
    log.steps.append(" ".join([*said, done]).strip())
    return pd.DataFrame(numbers, genes, values.columns), design, scale


def _merged(values: pd.DataFrame, log: _Log) -> pd.DataFrame:
    if values.index.is_unique:
        return values
    groups = values.groupby(level=0, sort=False)
    sizes = groups.size().loc[lambda sizes: sizes > 1]
    log.genes += [(gene, "merged", f"median of {size} rows with this name") for gene, size in sizes.items()]
    log.steps.append(
        f"Merged {sizes.sum():,} rows with repeated names into {counted(len(sizes), 'gene')}, by median."
    )
    return groups.median()


def _note_gaps(experiment: Experiment, log: _Log) -> None:
    genes, usable = experiment.values.index, False
    for condition in experiment.conditions if experiment.values.isna().any(axis=None) else ():
        where = f" in {condition}" if len(experiment.conditions) > 1 else ""
        gappy = replace(experiment, missing="drop").table(condition).isna().any(axis=1).to_numpy()
        table = experiment.table(condition)
        left = table.isna().any(axis=1).to_numpy()
        usable |= table.count(axis=1).max() >= MIN_TIMES
        if len(filled := genes[gappy & ~left]):
            log.note(filled, "interpolated", f"no value at some time{where}")
            log.steps.append(f"Interpolated in time the gaps of {counted(len(filled), 'gene')}{where}.")
        if left.any():
            log.note(genes[left], "incomplete", f"no value at some time{where}")
            log.steps.append(f"Kept {counted(left.sum(), 'gene')} with a missing time{where}.")
    if not usable and experiment.values.isna().any(axis=None):
        raise InputError(f"No gene is left: none has values at {MIN_TIMES} times.")

"""Read the table that a biologist has."""

import os
import pickle
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.checks import InputError, check_choice, check_number, check_type, spell
from ..experiment.build import NORMALISED, Choices, build_experiment
from ..experiment.experiment import Experiment
from ..experiment.scales import SCALES
from .raw import read_raw

File = str | os.PathLike[str]
MISSING_RULES = ("drop", "interpolate")


def read_timecourse(
    path: File | Sequence[File] | pd.DataFrame,
    samples: File | pd.DataFrame | None = None,
    scale: str | None = None,
    columns: Sequence[str] | str | None = None,
    times: Sequence[float | str] | str | None = None,
    *,
    condition: str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A table of log2 values, genes × ascending times, with replicates averaged.

    `table.attrs["steps"]` says what was done. If the file holds several conditions, name one as
    `condition`. The other arguments are those of `read_experiment`, which also keeps the replicates.
    """
    return read_experiment(path, samples, scale, columns, times, **options).table(condition)


def read_experiment(
    path: File | Sequence[File] | pd.DataFrame,
    samples: File | pd.DataFrame | None = None,
    scale: str | None = None,
    columns: Sequence[str] | str | None = None,
    times: Sequence[float | str] | str | None = None,
    *,
    gene_column: str | None = None,
    condition_column: str | None = None,
    block_column: Sequence[str] | str | None = None,
    sheet: str | None = None,
    missing: str = "drop",
    min_count: float = 10,
    baseline: bool | None = None,
    normalise: str | bool = NORMALISED[0],
    screen: bool = True,
    share_start: bool = True,
) -> Experiment:
    """Read CSV, TSV, gzip, xlsx or GEO SOFT, keeping replicates, conditions and annotations.

    Args:
        path: a file with genes in rows, or several that are repeats of one experiment, or a DataFrame.
        samples: a sample sheet, with the table's column names, a time, and perhaps a condition.
        scale: "log2", "log10", "ln", "ratio", "tpm" or "counts". Needed unless the values tell it.
        columns: the columns to use; "first..last" is a range.
        times: a time for each column, such as 30 or "30 min". Equal times are replicates.
        gene_column: the column of gene names.
        condition_column: the sample sheet's column of conditions, or "none" for a single time course.
        block_column: its columns of blocks, such as the donor, or "none". None goes by their names, and takes
            the replicates too if the values show them to be blocks.
        sheet: the sheet of a workbook.
        missing: "drop" leaves gaps as NaN, which only `patterns` can work with;
            "interpolate" fills those between two measured times.
        min_count: with counts, drop the genes whose mean scaled count is below this at every time.
        baseline: whether ratios that start after time 0 are to an untreated sample. None asks the values.
        normalise: what is scaled between samples: "abundances", which are counts and intensities; only
            "counts"; "all", ratios too; or "none".
        screen: whether to look for bad samples, and give them no weight.
        share_start: whether a course that lacks the first time may start from other samples.
    """
    if scale is not None:
        check_choice("scale", scale, SCALES)
    check_choice("missing", missing, MISSING_RULES)
    check_number("min_count", min_count)
    check_type(spell("baseline"), baseline, bool | None, "true or false")
    if isinstance(normalise, bool):
        normalise = "all" if normalise else "none"
    check_choice("normalise", normalise, NORMALISED)
    for name, value in (("screen", screen), ("share_start", share_start)):
        check_type(spell(name), value, bool, "true or false")
    paths = as_sources(path)
    if not paths:
        raise InputError("No file was given.")
    blocks = as_list(block_column)
    raw = read_raw(
        paths,
        samples,
        as_list(columns),
        as_list(times),
        gene_column,
        condition_column,
        blocks,
        sheet,
        bool(scale),
    )
    # The gene names lie scattered among the text of all cells, and would keep all that memory in use.
    packed = pickle.dumps(raw)
    del raw
    raw = pickle.loads(packed)
    del packed
    return build_experiment(
        raw, Choices(scale, missing, min_count, baseline, normalise, screen, share_start, blocks is None)
    )


def as_sources(data: Any) -> list[Any]:
    several = isinstance(data, Iterable) and not isinstance(data, str | pd.DataFrame | pd.Series | np.ndarray)
    return list(data) if several else [data]


def as_list(values: Iterable[Any] | str | None) -> list[Any] | None:
    if isinstance(values, str):
        return [value.strip() for value in values.split(",")]
    return None if values is None else list(values)

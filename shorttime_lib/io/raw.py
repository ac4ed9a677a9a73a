"""One or several files as one table of numbers, still on their own scale and with repeated genes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..core.checks import InputError, check_type, spell
from ..core.words import counted, listed
from ..experiment.build import Raw
from ..experiment.design import NO_COLUMN, Design, control_marks
from ..experiment.scales import infer_scale
from .cells import Cells, find_table, frame_cells
from .columns import NoTimes, counts_rows, gene_place, measurements, sample_columns, stand_in_names
from .numbers import read_numbers
from .rows import read_rows
from .sample_sheet import read_sheet
from .soft import GeoFile, is_geo, read_geo
from .times import Label, in_one_unit

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame


def read_raw(
    paths: Sequence[Source],
    samples: Source | None,
    columns: Sequence[str] | None,
    times: Sequence[object] | None,
    gene_column: str | None,
    condition_column: str | None,
    block_column: Sequence[str] | None,
    sheet: str | None,
    has_scale: bool,
) -> Raw:
    files = [_open(path, sheet) for path in paths]
    sources = [file.cells.source for file in files]
    steps, parts, notes = [], [], []
    unnamed: list[str] = []
    labels: dict[str, Label] = {}
    given, origin = None, "Took the times from the headers." if times is None else "Took the times as given."
    if samples is not None and times is not None:
        raise InputError(f"Give {spell('times')} or a sample sheet ({spell('samples')}), not both.")
    if samples is not None:
        headers = [name for file in files for name in file.cells.header]
        given, origin = read_sheet(
            _open(samples, None, "the sample sheet").cells, headers, condition_column, block_column
        )

    first_names: tuple[list[str], dict[int, str]] | None = None
    for number, (cells, own_sheet, own_scale) in enumerate(files, 1):
        listing = given
        if given is None and times is None and own_sheet is not None:
            listing, origin = read_sheet(own_sheet, cells.header, condition_column, block_column)
        if listing is None and condition_column not in (None, NO_COLUMN):
            raise InputError(
                f"{spell('condition_column')} names a column of the sample sheet, and there is none."
            )
        if listing is None and not set(block_column or ()) <= {NO_COLUMN, "replicate"}:
            raise InputError(
                f"Without a sample sheet, {spell('block_column')} can only be 'replicate' or 'none'."
            )
        try:
            found = sample_columns(cells, listing, columns, times, gene_column)
        except NoTimes as error:
            doubt = "" if has_scale or own_scale else _doubt_about_scale(cells, gene_column)
            raise InputError(f"{error} {doubt}".strip()) from None
        key = gene_place(cells, list(found), gene_column)
        others = [place for place in range(len(cells.header)) if place != key and place not in found]
        others = [place for place in others if cells.header[place] or not counts_rows(cells, place)]
        steps.append(_describe(cells, key, len(found), others))

        names = cells.column(key)
        # Unnamed rows of two files are the same spot only if the files list the same genes in one order.
        first_names = first_names or (names, stand_in_names(cells, names))
        same = names == first_names[0]
        stand_ins = first_names[1] if same else stand_in_names(cells, names, f" of file {number}")
        unnamed += stand_ins.values()
        index = pd.Index([stand_ins.get(row, name) for row, name in enumerate(names)], name="gene", dtype=str)

        own = []
        for place, label in found.items():
            name = cells.header[place] if len(files) == 1 else f"{cells.header[place]} (file {number})"
            own.append(_unused(name, labels))
            labels[own[-1]] = label._replace(rest="") if condition_column == NO_COLUMN else label
        parts.append(pd.DataFrame(read_numbers(cells, list(found)), index, own))
        notes.append(
            pd.DataFrame({cells.header[place] or "row name": cells.column(place) for place in others}, index)
        )

    design, unit = _design(labels, "replicate" in (block_column or ()))
    if len(files) > 1 and given is None:
        _require_repeats(design.samples, parts, sources)
        origin += f" Treated the {len(files)} files as repeats of one experiment."
    values = _side_by_side(parts, sources)[design.samples.index]
    return Raw(values, design, pd.concat(notes), unit, files[0].scale, unnamed, [*steps, origin])


def _open(source: Source, sheet: str | None, called: str = "the table") -> GeoFile:
    check_type("Reading", source, str | os.PathLike | pd.DataFrame, "a file or a DataFrame")
    if isinstance(source, pd.DataFrame):
        # Only the library's own tables have such a note, and they are in log2 whatever their file was.
        return GeoFile(frame_cells(source, called), None, "log2" if "steps" in source.attrs else None)
    path = Path(source)
    rows = read_rows(path, sheet)
    return read_geo(rows, path.name) if is_geo(rows) else GeoFile(find_table(rows, path.name), None, None)


def _doubt_about_scale(cells: Cells, gene_column: str | None) -> str:
    try:
        if places := measurements(cells, gene_column):
            infer_scale(read_numbers(cells, places))
    except InputError as error:
        return str(error)
    return ""


def _describe(cells: Cells, key: int, n_samples: int, others: list[int]) -> str:
    column = repr(cells.header[key]) if cells.header[key] else key + 1
    aside = f" Set aside as annotations: {listed([cells.header[p] for p in others])}." if others else ""
    return (
        f"Read {counted(len(cells.body), 'row')} and {n_samples} samples from {cells.source}, "
        f"with gene names from column {column}.{aside}"
    )


def _unused(name: str, taken: dict[str, Label]) -> str:
    candidates = (name if count == 1 else f"{name} #{count}" for count in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def _design(labels: dict[str, Label], replicate_block: bool) -> tuple[Design, str]:
    """The samples in an order that owes nothing to the file's, with the likeliest reference first."""
    times, unit = in_one_unit(list(labels.values()))
    rows = sorted(
        (-control_marks(label.rest), label.rest, time, label.replicate, name)
        for (name, label), time in zip(labels.items(), times, strict=True)
    )
    samples = pd.DataFrame([row[1:] for row in rows], columns=["condition", "time", "replicate", "sample"])
    samples["replicate"] = samples["replicate"].mask(
        samples["replicate"] == "", (samples.groupby(["condition", "time"]).cumcount() + 1).astype(str)
    )
    blocks = pd.DataFrame([dict(labels[name].blocks) for name in samples["sample"]])
    blocks = blocks.drop(columns="replicate", errors="ignore").rename(
        columns=lambda name: f"{name} (block)" if name in samples else name
    )
    names = [*blocks, "replicate"] if replicate_block else list(blocks)
    return Design.of(samples.join(blocks).set_index("sample"), names), unit


def _require_repeats(design: pd.DataFrame, parts: list[pd.DataFrame], sources: list[str]) -> None:
    times = [sorted(set(design.loc[part.columns, "time"])) for part in parts]
    for source, own in zip(sources, times, strict=True):
        if own != times[0]:
            raise InputError(
                f"Several files are read as repeats, but {sources[0]} has the times {times[0]} "
                f"and {source} has {own}. Describe them in a sample sheet ({spell('samples')})."
            )


def _side_by_side(parts: list[pd.DataFrame], sources: list[str]) -> pd.DataFrame:
    """Join files by gene; the n-th row of a repeated name meets the n-th."""
    if len(parts) == 1:
        return parts[0]
    for source, part in zip(sources[1:], parts[1:], strict=True):
        if not part.index.isin(parts[0].index).any():
            raise InputError(f"{sources[0]} and {source} have no gene name in common.")
        if part.shape == parts[0].shape and np.array_equal(part, parts[0], equal_nan=True):
            raise InputError(f"{sources[0]} and {source} hold the same values, so they are no repeats.")
    numbered = [part.set_index(part.groupby(level=0).cumcount(), append=True) for part in parts]
    return pd.concat(numbered, axis=1, sort=False).droplevel(1)

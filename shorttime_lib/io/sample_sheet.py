"""A sample sheet: a row for each column of the table, with its time, condition and replicate."""

import re
from collections.abc import Collection, Sequence

import pandas as pd

from ..core.checks import InputError, spell
from ..core.table import MIN_TIMES
from ..core.words import listed
from ..experiment.design import NO_COLUMN
from .cells import Cells
from .times import Label, in_one_unit, parse_time, unit_named

_TIME = re.compile(r"times?|timepoints?|t|tp|age|zt|minutes?|mins?|hours?|hrs?|h|[hd]p[aift]|days?|weeks?")
_REPLICATE = re.compile(r"(bio)?rep(licate|eat)?s?")
_NUISANCE = re.compile(r"batch|lane|run|date|flowcell|plate|donor|subject|individual|patient|animal|rin")
_CONDITION = re.compile(r"condition|group|treatment|strain|genotype|agent")
_BLOCK = re.compile(
    _NUISANCE.pattern.removesuffix("|rin")
    + "|sex|gender|mouse|rat|pig|fish|plant|litter|cage|pair|block|participant|volunteer|plex|chip|slide"
)
_FILLER = re.compile(
    r"id|no|nr|num(ber)?|name|code|seq(uencing)?|tmt|ms|lib(rary)?|prep|rna|extraction|experimental"
)


def read_sheet(
    sheet: Cells, headers: Collection[str], condition_column: str | None, block_column: Sequence[str] | None
) -> tuple[dict[str, Label], str]:
    """Each sample's label, whose `rest` is its condition, and a sentence on how the sheet was understood."""
    columns = [sheet.column(place) for place in range(len(sheet.header))]
    key = max(range(len(columns)), key=lambda place: len(set(columns[place]) & set(headers)))
    names = columns[key]
    if absent := [name for name in names if name not in headers]:
        raise InputError(
            f"{sheet.source} names samples that are not columns of the table: {listed(absent, 4)}. "
            f"The table has {listed(list(headers), 6)}."
        )
    if (twice := pd.Index(names).duplicated()).any():
        raise InputError(f"{sheet.where(twice.argmax(), key)}: {names[twice.argmax()]!r} is listed twice.")

    others = [place for place in range(len(columns)) if place != key]
    timed = _named(sheet, others, _TIME)
    timed = [place for place in timed if "time" in _words(sheet.header[place])] or timed
    if len(timed) != 1:
        raise InputError(f"{sheet.source} needs one column named 'time'. It has {listed(sheet.header)}.")
    unit = next(filter(None, map(unit_named, _words(sheet.header[timed[0]]))), "")
    labels = [parse_time(cell, sheet.where(row, timed[0])) for row, cell in enumerate(columns[timed[0]])]
    labels = [label._replace(unit=label.unit or unit) for label in labels]

    repeats = _named(sheet, others, _REPLICATE)[:1]
    others = [place for place in others if place not in timed + repeats]
    if block_column is None:
        # "donor id" is a block, but "donor type" may be what the experiment is about.
        blocks = [
            place
            for place in _named(sheet, others, _BLOCK)
            if sheet.header[place] != condition_column and _only_block_words(sheet.header[place])
        ]
    else:
        blocks = [
            sheet.place_of(name)
            for name in block_column
            if name != NO_COLUMN and (name != "replicate" or name in sheet.header)
        ]
    others = [place for place in others if place not in blocks]
    arms = _one_hot(sheet, others) if condition_column is None else []
    if arms:
        factors = []
    elif condition_column is None:
        factors = _factors(sheet, others, in_one_unit(labels)[0])
    else:
        factors = [] if condition_column == NO_COLUMN else [sheet.place_of(condition_column)]
    for place in factors:
        if "" in columns[place]:
            raise InputError(f"{sheet.where(columns[place].index(''), place)} is empty.")

    roles = {"times": timed, "conditions": factors or arms, "replicates": repeats}
    uses = [
        f"{role} from {listed([sheet.header[p] for p in places])}" for role, places in roles.items() if places
    ]
    unused = [sheet.header[place] for place in others if place not in factors + arms]
    sentence = f"Took {', '.join(uses)} in {sheet.source}"
    if unused:
        sentence += f"; did not use {listed(unused)}"
    return {
        name: labels[row]._replace(
            replicate=columns[repeats[0]][row] if repeats else "",
            rest=" ".join(columns[place][row] for place in factors)
            + "".join(sheet.header[place] for place in arms if columns[place][row] == "1"),
            blocks=tuple((sheet.header[place], columns[place][row]) for place in blocks),
        )
        for row, name in enumerate(names)
    }, f"{sentence}."


def _words(header: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower())


def _named(sheet: Cells, places: list[int], pattern: re.Pattern[str]) -> list[int]:
    return [place for place in places if any(map(pattern.fullmatch, _words(sheet.header[place])))]


def _only_block_words(header: str) -> bool:
    return all(_BLOCK.fullmatch(word) or _FILLER.fullmatch(word) for word in _words(header))


def _one_hot(sheet: Cells, places: list[int]) -> list[int]:
    """Columns of 0 and 1, each named for a condition, of which every sample is in exactly one."""
    marks = [place for place in places if set(sheet.column(place)) == {"0", "1"}]
    rows = zip(*map(sheet.column, marks), strict=True)
    return marks if marks and all(row.count("1") == 1 for row in rows) else []


def _factors(sheet: Cells, places: list[int], times: list[float]) -> list[int]:
    """The columns that split the samples into separate time courses, so that these are never averaged."""
    time = pd.Series(times)
    factors: list[int] = []

    def splits_further(place: int) -> bool:
        groups = [time, *(pd.Series(sheet.column(factor)) for factor in factors)]
        return pd.Series(sheet.column(place)).groupby(groups).nunique().max() > 1

    def makes_courses(place: int) -> bool:
        levels = time.groupby(pd.Series(sheet.column(place)))
        span = levels.transform("nunique") + (levels.transform("min") > time.min())  # with a shared start
        return (span >= MIN_TIMES).mean() >= 0.5

    nuisances = [
        place
        for place in _named(sheet, places, _NUISANCE)
        if _only_block_words(sheet.header[place]) or _words(sheet.header[place]) == ["rin"]
    ]
    for place in sorted(set(places) - set(nuisances), key=sheet.header.__getitem__):
        # A treatment that is "none" at time 0 only, and the same afterwards, splits nothing.
        if makes_courses(place) and splits_further(place):
            factors.append(place)
    for place in _named(sheet, places, _CONDITION):
        if splits_further(place):
            raise InputError(
                f"In {sheet.source}, column {sheet.header[place]!r} tells apart samples of the same time, "
                "but its values do not form time courses. Give each time course one name, and set "
                f"{spell('condition_column')} to that column, or to {NO_COLUMN!r} if all are replicates."
            )
    return factors

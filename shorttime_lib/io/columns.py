"""Decide which columns of a table are samples, what each measures, and which names the genes."""

import re
from collections.abc import Mapping, Sequence

from ..core.checks import InputError, spell
from ..core.words import counted, listed
from .cells import Cells, looks_like_number
from .rows import PEEK
from .times import Label, parse_label, parse_time, replicate_in

_GENE = re.compile(r"#? ?(genes?|orf|id|id.ref|(gene|ensembl.gene|probe|transcript|feature|locus).?id)", re.I)
_NAMES = re.compile(r"^$|^x$|gene|id\b|name|symbol|orf|probe|spot|acc|transcript|feature|locus|protein", re.I)
_STATISTIC = re.compile(r"(?<![a-z])([pq].?val(ue)?|p.?adj|fdr|sd|se|sem|stde?v|std)(?![a-z])", re.I)
_ANNOTATION = re.compile(r"length|start|end$|chr|strand|entrez|id$|weight|mean|log2?.?f(c|old)|^gc", re.I)
_MAY_BE_SAMPLE = re.compile(r"\d|control|ctrl|untreated|mock|baseline|before|^pre|zero|unstim|uninf", re.I)


class NoTimes(InputError):
    """Raised apart, so that the reader can ask for the times and the scale in one message."""


def sample_columns(
    cells: Cells,
    sheet: Mapping[str, Label] | None,
    columns: Sequence[str] | None,
    times: Sequence[object] | None,
    gene_column: str | None,
) -> dict[int, Label]:
    """The label of each sample, by its column's place."""
    header = cells.header
    chosen = None if columns is None else _expand(cells, columns)
    if gene_column is None and sheet is None and chosen is None:
        _require_header(cells)
    if times is not None:
        chosen = measurements(cells, gene_column) if chosen is None else chosen
        if len(times) != len(chosen):
            raise InputError(
                f"{spell('times')} has {counted(len(times), 'value')} for {counted(len(chosen), 'column')}: "
                f"{listed([header[place] for place in chosen], 20)}. Give one each, or choose "
                f"{spell('columns')}."
            )
        labels = {place: parse_time(time, spell("times")) for place, time in zip(chosen, times, strict=True)}
        tags = {place: replicate_in(header[place]) for place in labels}
        if len(set(tags.values())) == len(tags):  # they number the samples, not the replicates
            return labels
        return {place: label._replace(replicate=tags[place]) for place, label in labels.items()}

    read = parse_label if sheet is None else sheet.get
    found = {
        place: label for place, name in enumerate(header) if name != gene_column and (label := read(name))
    }
    if chosen is not None:
        if untimed := [header[place] for place in chosen if place not in found]:
            raise _no_times(cells, untimed)
        found = {place: found[place] for place in chosen}
    else:
        if sheet is None:
            found = {place: label for place, label in found.items() if not _STATISTIC.search(label.rest)}
        _refuse_doubtful(cells, list(found), gene_column, sheet is not None)
    return found if sheet is not None else _without_sample_numbers(found)


def measurements(cells: Cells, gene_column: str | None) -> list[int]:
    """The columns of numbers that are not evidently row numbers, gene names or annotations."""
    has_text = len(cells.numeric) < len(cells.header)
    return [
        place
        for place in cells.numeric
        if (name := cells.header[place]) != gene_column
        and not (_GENE.fullmatch(name) or _ANNOTATION.search(name) or _STATISTIC.search(name))
        and not (place == 0 and (not has_text or not name or counts_rows(cells, 0)))
    ]


def gene_place(cells: Cells, samples: Sequence[int], gene_column: str | None) -> int:
    """A column called "gene", "ID" or the like; else the first that does not merely number the rows."""
    if gene_column is not None:
        return cells.place_of(gene_column)
    others = [place for place in range(len(cells.header)) if place not in samples]
    if not others:
        raise InputError(f"{cells.source} has no column of gene names. Add one in front.")
    return min(
        others, key=lambda place: (counts_rows(cells, place), not _GENE.fullmatch(cells.header[place]))
    )


def counts_rows(cells: Cells, place: int) -> bool:
    if cells.header[place].lower() == "spot":
        return True
    start = cells.body[0, place].strip()
    return start in ("0", "1") and all(
        cell.strip() == str(number) for number, cell in enumerate(cells.body[:, place], int(start))
    )


def _expand(cells: Cells, columns: Sequence[str]) -> list[int]:
    places: list[int] = []
    for name in map(str, columns):
        if name in cells.header or ".." not in name:
            cells.place_of(name)
            places += [place for place, other in enumerate(cells.header) if other == name]
        else:
            first, last = sorted(cells.place_of(end.strip()) for end in name.split("..", 1))
            places += range(first, last + 1)
    return list(dict.fromkeys(places))


def _require_header(cells: Cells) -> None:
    """Without a header, the first gene's values would pass for times."""
    names = [cells.header[place] for place in cells.numeric if place]
    if not names or not all(map(looks_like_number, names)) or any(map(_NAMES.search, cells.header)):
        return
    times = [label.time for label in map(parse_label, names) if label]
    if len(times) < len(names) or times != sorted(times) or times[0] < 0:
        raise InputError(
            f"{cells.source} seems to have no header: it starts with {listed(cells.header, 4)}. Add one, "
            f"such as 'gene, 0h, 1h, 2h', or, if that is the header, set {spell('gene_column')} to "
            f"{cells.header[0]!r}."
        )


def _refuse_doubtful(cells: Cells, timed: list[int], gene_column: str | None, has_sheet: bool) -> None:
    left = [place for place in measurements(cells, gene_column) if place not in timed]
    names = [cells.header[place] for place in left]
    if len(timed) < max(len(left), 1) and _has_times_in_rows(cells):
        raise InputError(
            f"{cells.source} seems to have times in rows. Put genes in rows and times in columns."
        )
    if not timed:
        raise _no_times(cells, names or cells.header)
    if has_sheet and names:
        raise InputError(
            f"The sample sheet does not list these columns of {cells.source}: {listed(names)}. "
            f"Add them, or leave them out by choosing {spell('columns')}."
        )
    if any(map(_MAY_BE_SAMPLE.search, names)):
        together = timed[-1] - timed[0] == len(timed) - 1
        wanted = [cells.header[place] for place in timed]
        example = f"{wanted[0]}..{wanted[-1]}" if together else ",".join(wanted)
        raise InputError(
            f"{cells.source}: these columns look like samples, but their headers give no clear time: "
            f"{listed(names, 12)}. To leave them out, set {spell('columns')} to {example!r}. To use them, "
            f"give {spell('times')} or a sample sheet ({spell('samples')})."
        )


def _has_times_in_rows(cells: Cells) -> bool:
    """Nearly all the first cells must read as times, since some gene names do: MT1H, CD1D."""
    firsts = [cell.strip() for cell in cells.body[:PEEK, 0]]
    timed = sum(parse_label(cell) is not None for cell in firsts)
    return timed >= max(3, 0.9 * len(firsts)) and not all(map(looks_like_number, firsts))


def _no_times(cells: Cells, names: list[str]) -> NoTimes:
    return NoTimes(
        f"{cells.source}: no time is known for the {counted(len(names), 'column')} {listed(names)}. "
        f"Give {spell('times')}, one for each (such as 0h,1h,2h), or a sample sheet ({spell('samples')})."
    )


def _without_sample_numbers(labels: dict[int, Label]) -> dict[int, Label]:
    """In "S1_0h", "S2_1h" and so on, the first part numbers the samples and is no condition."""
    rests = [label.rest for label in labels.values()]
    if len(set(rests)) < len(rests):
        return labels
    serial = re.compile(r"(?<![^\W_])(?:s|sample|gsm|[sed]rr|lib)?[\s_]?\d+(?![^\W_])", re.I)
    return {
        place: label._replace(rest=serial.sub("", label.rest).strip(" _-")) for place, label in labels.items()
    }


def stand_in_names(cells: Cells, names: list[str], suffix: str = "") -> dict[int, str]:
    """A name of its own for each row that has none, from its spot number if there is one."""
    blank = [row for row, name in enumerate(names) if not name]
    spots = cells.column(0)
    if blank and counts_rows(cells, 0) and len(set(spots)) == len(spots):
        return {row: f"unnamed {cells.header[0].lower() or 'no.'} {spots[row]}{suffix}" for row in blank}
    return {row: f"unnamed row {cells.row_numbers[row]}{suffix}" for row in blank}

"""Find the table among a file's rows: its header, and the cells below."""

import re
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.checks import InputError
from ..core.shapes import time_unit
from ..core.table import Ints
from ..core.words import listed
from .rows import PEEK, Rows

Texts = NDArray[np.object_]
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", ".", "?", "nd"})
_NUMBER = re.compile(r"[-+−(]?(?:[.,]?\d[\d.,'\s]*(?:e[-+−]?\d+)?|inf(?:inity)?)[-)%]?", re.IGNORECASE)


def looks_like_number(text: str) -> bool:
    """Loosely, so that a column of oddly written numbers gets a message and is not taken for text."""
    return bool(_NUMBER.fullmatch(text.strip()))


@dataclass(frozen=True, eq=False)
class Cells:
    """A table as text."""

    source: str
    header: list[str]
    body: Texts  # rows × columns
    row_numbers: Ints  # as a spreadsheet shows them

    def column(self, place: int) -> list[str]:
        return [cell.strip() for cell in self.body[:, place]]

    def where(self, row: int, place: int) -> str:
        return f"{self.source}, row {self.row_numbers[row]}, column {self.header[place] or place + 1!r}"

    def place_of(self, name: str) -> int:
        if name not in self.header:
            raise InputError(f"{self.source} has no column {name!r}. It has {listed(self.header, 20)}.")
        return self.header.index(name)

    @cached_property
    def numeric(self) -> list[int]:
        """The columns in which most of a sample of the filled cells are numbers."""
        places = []
        for place, column in enumerate(self.body[:: max(1, len(self.body) // PEEK)].T):
            filled = [cell for cell in column if cell.strip().lower() not in MISSING]
            if filled and 2 * sum(map(looks_like_number, filled)) >= len(filled):
                places.append(place)
        return places


def find_table(rows: Rows, source: str) -> Cells:
    """Skip titles, comments and empty rows and columns, and give every row the header's width."""
    numbers = [number for number, row in enumerate(rows, 1) if any(map(str.strip, row))]
    rows = [rows[number - 1] for number in numbers]
    if not rows:
        raise InputError(f"{source} is empty.")
    top = _header_place(rows, source)
    header = [" ".join(cell.split()) for cell in rows[top]]
    rows, numbers = rows[top + 1 :], numbers[top + 1 :]
    if rows and rows[-1][0].startswith("```"):
        del rows[-1], numbers[-1]
    if not rows:
        raise InputError(f"{source} has a header and no rows below it.")
    # R leaves out the header of its row names.
    if 2 * sum(len(row) == len(header) + 1 and bool(row[-1].strip()) for row in rows) > len(rows):
        header.insert(0, "")

    width = len(header)
    for number, row in zip(numbers, rows, strict=True):
        if len(row) != width:
            if any(map(str.strip, row[width:])):
                raise InputError(
                    f"{source}, row {number} has {len(row)} cells, but the header has {width}. "
                    "Does a name or a number contain the separator?"
                )
            row[:] = row[:width] + [""] * (width - len(row))
    body = np.array(rows, dtype=object)
    used = [place for place, name in enumerate(header) if name or any(map(str.strip, body[:, place]))]
    cells = Cells(source, [header[place] for place in used], body.take(used, axis=1), np.array(numbers))
    _check_header(cells)
    return cells


def frame_cells(frame: pd.DataFrame, source: str) -> Cells:
    """A DataFrame as if it had been saved. An index that only numbers rows which have names is left out."""
    if frame.empty or frame.columns.nlevels > 1:
        raise InputError(f"{source.capitalize()} needs rows, and columns with one level of names.")
    unit = time_unit(frame.columns)
    frame = frame.rename(columns=lambda name: f"{name} {unit}".strip() if isinstance(name, Real) else name)
    numbers_rows = frame.index.name is None and frame.index.dtype.kind == "i"
    if not numbers_rows or all(dtype.kind in "iuf" for dtype in frame.dtypes):
        frame = frame.reset_index(allow_duplicates=True, names=[name or "ID" for name in frame.index.names])
    body = np.frompyfunc(str, 1, 1)(frame.to_numpy(dtype=object, na_value=""))
    return Cells(source, [" ".join(str(name).split()) for name in frame], body, np.arange(len(frame)) + 2)


def _header_place(rows: Rows, source: str) -> int:
    """The first row that is about as full as the fullest."""
    comments = next((place for place, row in enumerate(rows) if not row[0].startswith("#")), 0)
    first = rows[comments]
    commented_header = (
        comments and len(rows[comments - 1]) == len(first) and any(map(looks_like_number, first))
    )
    start = comments - bool(commented_header)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[start : start + PEEK]]
    if max(filled) < 2:
        raise InputError(f"{source} has only one column. Separate the cells by tabs, commas or semicolons.")
    top = start + next(place for place, count in enumerate(filled) if count >= max(2, 0.6 * max(filled)))
    above = rows[top - 1] if top > comments else []
    if any(map(str.strip, above[2:])) and len(above) == len(rows[top]):
        raise _two_headers(source, [cell for cell in above if cell.strip()])
    return top


def _check_header(cells: Cells) -> None:
    first = [cell.strip() for cell in cells.body[0, cells.numeric]]
    words = [cell for cell in first if cell.lower() not in MISSING and not looks_like_number(cell)]
    if len(words) > max(1, len(first) // 2):
        raise _two_headers(cells.source, words)
    if not cells.header[-1] and len(cells.header) - 1 in cells.numeric:
        raise InputError(
            f"{cells.source}: the last column has numbers but no header. Name it, or, if the headers "
            "stand one column too far left, move them."
        )


def _two_headers(source: str, words: list[str]) -> InputError:
    return InputError(
        f"{source} has two rows of headers (one holds {listed(words, 3)}). "
        "Join them into one, with names such as 'wt 30 min'."
    )

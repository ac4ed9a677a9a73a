"""The rows of a text file, a gzipped one or a workbook, as lists of text."""

import csv
import gzip
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from ..core.checks import InputError, spell

MAX_ROWS = 2_000_000
MAX_COLUMNS = 1000
MAX_CELLS = 30_000_000
MAX_BYTES = 500_000_000  # once unpacked
PEEK = 60  # rows that are enough to tell a file's layout
_PIECE = 2**20

Rows = list[list[str]]


def read_rows(path: Path, sheet: str | None = None) -> Rows:
    """Every row, the empty ones too, so that a row's place is its number in a spreadsheet."""
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}.")
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers", ".zip", ".rds", ".rda", ".rdata"):
        raise InputError(f"{path.name}: {suffix} files cannot be read. Save the table as CSV, TSV or xlsx.")
    if suffix in (".xlsx", ".xlsm"):
        return _workbook_rows(path, sheet)
    if sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so {spell('sheet')} does not apply.")
    return _text_rows(path)


def read_text(path: Path) -> str:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            # In pieces, since one read would reserve the whole limit.
            content = b"".join(islice(iter(lambda: file.read(_PIECE), b""), MAX_BYTES // _PIECE + 1))
        _check_limit(path, len(content), MAX_BYTES, "bytes")
        return io.StringIO(content.decode("utf-8-sig"), newline=None).read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path.name} cannot be read, or is damaged ({error}).") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path.name}, row {line}: this is not UTF-8 text. Save it as 'CSV UTF-8' or xlsx; if it is "
            "gzipped, end its name in .gz."
        ) from None


def _text_rows(path: Path) -> Rows:
    text = read_text(path)
    _check_limit(path, text.count("\n"), MAX_ROWS, "rows")
    # A StringIO would take four bytes for each character.
    separator, lines = _separator(text), io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    del text
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: Rows = []
    try:
        _collect(path, reader, rows)
    except csv.Error:
        raise _open_quote(path, len(rows) + 1) from None
    if reader.line_num > len(rows):  # some cell spans lines, which is fine unless it has swallowed rows
        for number, row in enumerate(rows, 1):
            if any("\n" in cell and cell.count(separator) >= max(3, len(row) - 1) for cell in row):
                raise _open_quote(path, number)
    return rows


def _open_quote(path: Path, row: int) -> InputError:
    return InputError(f"{path.name}, row {row}: a quotation mark opens a cell and is not closed.")


def _separator(text: str) -> str:
    """A tab if most lines have one; otherwise the sign that cuts the most lines into equally many cells."""
    if text.lstrip().startswith(("^", "!")):  # GEO's formats open with many lines of description
        return "\t"
    lines = [line for line in text[:100_000].splitlines() if line.strip() and line[0] != "#"][:PEEK]
    if 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"

    def agreement(separator: str) -> int:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
        return max(widths.values(), default=0)

    best = max("\t;,", key=agreement)
    return best if agreement(best) else " "


def _workbook_rows(path: Path, sheet: str | None) -> Rows:
    import openpyxl

    rows: Rows = []
    try:
        with zipfile.ZipFile(path) as archive:
            _check_limit(path, sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes")
        with path.open("rb") as file:
            pages = {
                page.title: page for page in openpyxl.load_workbook(file, True, data_only=True).worksheets
            }
            for page in pages.values():
                page.reset_dimensions()  # the size that a sheet declares is often wrong
            filled = [name for name, page in pages.items() if any(map(any, page.values))]
            tables = [name for name in filled if _has_numbers(pages[name].values)] or filled
            if sheet not in pages and (sheet is not None or len(tables) > 1):
                raise InputError(
                    f"{path.name} has the sheets {', '.join(map(repr, filled))}. "
                    f"Set {spell('sheet')} to one, or save it as a file of its own."
                )
            for name in [sheet] if sheet else tables:
                _collect(path, map(_texts, pages[name].values), rows)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path.name} is damaged or is not an xlsx workbook ({error}).") from None
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _has_numbers(rows: Iterable[tuple[object, ...]]) -> bool:
    """Whether a sheet may be a table of measurements, and not only notes."""
    starts = ([str(cell).lstrip(" -−")[:1] for cell in row] for row in islice(rows, PEEK))
    return any(sum(map(str.isdigit, row)) >= 3 for row in starts)


def _texts(cells: Iterable[object]) -> list[str]:
    texts = ["" if cell is None else str(cell).removesuffix(" 00:00:00") for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _collect(path: Path, source: Iterable[list[str]], rows: Rows) -> None:
    width = 0
    for row in source:
        rows.append(row)
        if len(row) > width or len(rows) % 4096 == 0:
            width = max(width, len(row))
            _check_limit(path, width, MAX_COLUMNS, "columns (genes go in rows, samples in columns)")
            _check_limit(path, len(rows), MAX_ROWS, "rows")
            _check_limit(path, len(rows) * width, MAX_CELLS, "cells")


def _check_limit(path: Path, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"{path.name} is beyond the limit of {limit:,} {what}.")

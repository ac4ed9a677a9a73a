"""Turn cells into numbers, or say which cell is not one."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.checks import InputError
from ..core.table import Floats
from .cells import MISSING, Cells, Texts

_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+(?:{re.escape(other)}\d*)?")
    for mark, other in (",.", ".,")
}
_USUAL_GAPS = dict.fromkeys(("", "NA", "null"), "nan")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'](?=\d{3}(?!\d))")


def read_numbers(cells: Cells, places: Sequence[int]) -> Floats:
    """The values of the columns at `places`, with NaN for the usual ways to write "missing"."""
    texts = cells.body.take(places, axis=1)  # by rows, as the strings lie in memory
    flat = texts.ravel().tolist()
    try:
        spelt: Any = map(_USUAL_GAPS.get, flat, flat)
        values = np.fromiter(map(float, spelt), np.float64, len(flat)).reshape(texts.shape)
    except ValueError:
        values = _read_slowly(cells, places, texts)
    if np.isinf(values).any():
        row, column = np.argwhere(np.isinf(values))[0]
        raise InputError(
            f"{cells.where(row, places[column])}: {texts[row, column]!r} is infinite. If it is the "
            "logarithm of 0, empty the cell or give the values before the logarithm."
        )
    return values


def _read_slowly(cells: Cells, places: Sequence[int], texts: Texts) -> Floats:
    """Each distinct text once. One decimal mark must explain the whole table."""

    def refuse(text: str, problem: str) -> InputError:
        row, column = divmod(texts.ravel().tolist().index(text), len(places))
        return InputError(f"{cells.where(row, places[column])}: {text.strip()!r} {problem}")

    tidy = {
        text: _SPACED_THOUSANDS.sub("", text.strip().replace("−", "-"))
        for text in map(str, dict.fromkeys(texts.flat))
    }
    point = {text: _number(clean, ".", ",") for text, clean in tidy.items()}
    comma = point
    if any("," in text for text in tidy):
        comma = {text: _number(clean, ",", ".") for text, clean in tidy.items()}
    for text in tidy:
        if point[text] is None and comma[text] is None:
            raise refuse(text, "is not a number. Correct it, or empty the cell if the value is missing.")
    not_point, not_comma = ([text for text in tidy if way[text] is None] for way in (point, comma))
    if not_point and not_comma:
        odd = min(not_point, not_comma, key=len)[0]
        raise refuse(odd, "has another decimal mark than the rest. Use points throughout, or commas.")
    if comma is not point and not not_point and not not_comma:
        text = next(text for text in tidy if "," in text)
        raise refuse(
            text,
            "may have a decimal comma or a thousands comma. Save the numbers without commas, or as xlsx.",
        )
    numbers = comma if not_point else point
    return np.array([numbers[text] for text in texts.ravel().tolist()], dtype=float).reshape(texts.shape)


def _number(text: str, decimal: str, thousands: str) -> float | None:
    if text.lower() in MISSING:
        return np.nan
    if thousands in text and not _GROUPED[thousands].fullmatch(text):
        return None
    try:
        return float(text.replace(thousands, "").replace(decimal, "."))
    except ValueError:
        return None

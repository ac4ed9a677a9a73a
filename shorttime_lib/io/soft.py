"""GEO's files: a data set in SOFT format (GDS…), or a series matrix."""

from collections import defaultdict
from typing import NamedTuple

from ..core.checks import InputError
from .cells import Cells, find_table
from .rows import Rows

_SCALES = {"log2 ratio": "log2", "log10 ratio": "log10", "log e ratio": "ln"}


class GeoFile(NamedTuple):
    cells: Cells
    sheet: Cells | None  # made from the ^SUBSET blocks, if they give times
    scale: str | None


def is_geo(rows: Rows) -> bool:
    return next((row[0] for row in rows if row), "").startswith(("^", "!Series_"))


def read_geo(rows: Rows, source: str) -> GeoFile:
    starts, ends = (
        [place for place, row in enumerate(rows) if row and row[0].strip().lower().endswith(mark)]
        for mark in ("_table_begin", "_table_end")
    )
    if len(starts) != 1:
        raise InputError(
            f"{source} holds {len(starts)} tables. From GEO, take a data set (GDS….soft) or a series matrix."
        )
    if not ends:
        raise InputError(f"{source} stops in the middle of its table. Download it again.")

    blocks: list[dict[str, str]] = [{}]
    for row in filter(None, rows[: starts[0]]):
        if row[0].startswith("^"):
            blocks.append({})
        key, _, value = row[0].partition("=")
        blocks[-1][key.strip().lower()] = value.strip()
    factors: dict[str, dict[str, str]] = defaultdict(dict)
    for block in blocks:
        for sample in filter(None, block.get("!subset_sample_id", "").split(",")):
            factors[block.get("!subset_type", "")][sample.strip()] = block.get("!subset_description", "")
    sheet = None
    if timed := factors.get("time") or factors.get("age"):
        lines = [[sample, *(levels.get(sample, "") for levels in factors.values())] for sample in timed]
        sheet = find_table([["sample", *factors], *lines], f"the subsets of {source}")

    kind = next((block["!dataset_value_type"] for block in blocks if "!dataset_value_type" in block), "")
    blanks: Rows = [[]] * (starts[0] + 1)  # keep the rows' numbers
    return GeoFile(find_table(blanks + rows[starts[0] + 1 : ends[0]], source), sheet, _SCALES.get(kind))

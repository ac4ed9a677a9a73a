"""A list of genes."""

import re
from pathlib import Path

from .rows import read_rows, read_text

_HEADER = re.compile(r"x|ids?|names?|(gene|orf|symbol|row|ensembl).?(s|ids?|names?|symbols?|gene.?id)?", re.I)


def read_gene_list(path: Path) -> list[str]:
    """One name a line, all on one line, or the first column of a table."""
    lines = [] if path.suffix.lower() in (".xlsx", ".xlsm") else read_text(path).strip().split("\n")
    if len(lines) == 1:
        return re.findall(r'[^\s,;"]+', lines[0])
    rows = [re.split("[\t,;]", line) for line in lines] or read_rows(path)
    cells = [[cell.strip().strip('"') for cell in row] for row in rows if row and not row[0].startswith("#")]
    # R numbers the rows of a list that it writes.
    numbered = all(len(row) > 1 and row[0] == str(number) for number, row in enumerate(cells[1:], 1))
    names = [row[-1 if len(row) == 1 else int(numbered)] for row in cells]
    return [name for place, name in enumerate(names) if name and (place or not _HEADER.fullmatch(name))]

"""The four text formats of gene sets: GAF, GMT, a two-column list and a 0/1 matrix."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..core.checks import InputError, spell
from ..core.progress import progress
from ..core.words import counted
from .rows import read_rows, read_text

Pairs = list[tuple[str, str]]
Row = tuple[int, list[str]]  # line number, cells

_GO_TERMS = re.compile(r"GO:\d+(?:[;,| ]+GO:\d+)*[;,|]?")
_GENE_HEADER = re.compile(
    r"(.*[ _.])?(gene|orf|symbol|locus|target)s?([ _.]?(stable.)?(id|name|symbol))?", re.I
)
_SET_HEADER = re.compile(
    r"(.*[ _.])?((gene)?set|term|go|pathway|category|tf|gs|source)s?([ _.]?(id|name|accession))?", re.I
)
_IN, _OUT = {"1", "1.0", "1,0", "TRUE", "True"}, {"0", "0.0", "0,0", "FALSE", "False", ""}


@dataclass(frozen=True)
class Annotations:
    """What a file says, before any of it is indexed."""

    pairs: Pairs  # gene, set
    names: Mapping[str, str] = field(default_factory=dict)  # set: readable name, or ""
    genes: Iterable[str] = ()  # may include genes that are in no set
    identifiers: Iterable[tuple[str, str]] = ()  # gene, another name of its own
    synonyms: Iterable[tuple[str, str]] = ()


def read_annotations(path: Path) -> Annotations:
    kind = Path(path.name.lower().removesuffix(".gz")).suffix
    cells = [] if kind in (".gaf", ".gmt", ".obo") else read_rows(path)
    first = "".join(cells[0]) if cells else ""
    if kind == ".obo" or first.startswith("format-version:"):
        raise InputError(
            f"{path.name} is an ontology, and names no genes. Give it as {spell('ontology')}, with a GAF."
        )
    if first.startswith("!gaf-version"):
        kind = ".gaf"
    # These two have no quoting, and a GMT line may be longer than any table's.
    lines = progress(read_text(path).split("\n"), "reading gene sets") if kind in (".gaf", ".gmt") else None
    split = (line.split("\t") for line in lines) if lines else cells
    rows = (
        (number, row)
        for number, row in enumerate(([cell.strip() for cell in row] for row in split), 1)
        if any(row) and not row[0].startswith(("!", "# "))
    )
    try:
        found = _gaf(rows) if kind == ".gaf" else _gmt(rows) if kind == ".gmt" else _list_or_matrix([*rows])
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    if not found.pairs:
        raise InputError(f"{path.name}: no gene is in any set.")
    return found


def _gaf(rows: Iterable[Row]) -> Annotations:
    pairs, namings = [], set()
    for number, cells in rows:
        if len(cells) < 15:
            raise InputError(
                f"line {number} has {counted(len(cells), 'tab-separated column')}; a GAF has 15 to 17."
            )
        gene, term = cells[2] or cells[1], cells[4]
        if not gene or ":" not in term:
            raise InputError(f"line {number} needs a gene in column 2 or 3, and a term's ID in column 5.")
        namings.add((gene, cells[1], cells[10]))
        if "NOT" not in cells[3].split("|"):
            pairs.append((gene, term))
    return Annotations(
        pairs,
        genes={gene for gene, _, _ in namings},
        identifiers=[(gene, identifier) for gene, identifier, _ in namings if identifier],
        synonyms=[(gene, name.strip()) for gene, _, names in namings for name in names.split("|") if name],
    )


def _gmt(rows: Iterable[Row]) -> Annotations:
    pairs: Pairs = []
    names: dict[str, str] = {}
    for number, cells in rows:
        if len(cells) < 3 or not cells[0]:
            raise InputError(f"line {number} needs a set's name, a description and genes, between tabs.")
        name, description, *genes = cells
        if name in names:
            raise InputError(f"line {number} defines the set {name!r} a second time.")
        names[name] = "" if re.match(r"https?://|n/?a$|[>.-]?$", description, re.I) else description
        pairs += [(gene, name) for gene in genes if gene]
    if len(described := [text for text in names.values() if text]) != len(set(described)):
        names = dict.fromkeys(names, "")  # a description that sets share names their source, not them
    return Annotations(pairs, names)


def _list_or_matrix(rows: list[Row]) -> Annotations:
    # Lines with one cell above the table are titles.
    start = next((place for place, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    if start is not None and start > 0 and rows[start][1][1:] in (["0"], ["1"]):
        start -= 1  # the header of a matrix with one set and no word over its genes
    if start is None:
        raise InputError("no line has two columns. Give a gene and its set, with a tab or a comma between.")
    rows = rows[start:]
    is_list = not any(rows[0][1][2:])
    if is_list and len(rows) > 1 and all({*cells[1:]} <= _IN | _OUT for _, cells in rows[1:]):
        is_list = not any(cells[1] for _, cells in rows[1:] if len(cells) > 1)
    return _list(rows) if is_list else _matrix(rows)


def _list(rows: list[Row]) -> Annotations:
    left, right = rows[0][1][:2]
    named = [bool(header.fullmatch(cell)) for cell in (left, right) for header in (_GENE_HEADER, _SET_HEADER)]
    gene_left, set_left, gene_right, set_right = named
    swapped = (set_left and gene_right) or bool(_GO_TERMS.fullmatch(rows[-1][1][0]))
    has_header = (gene_left and set_right) or (set_left and gene_right)
    pairs, genes = [], []
    for number, cells in rows[has_header:]:
        if len(cells) < 2 or any(cells[2:]):
            raise InputError(
                f"line {number} should have two columns, a gene and a set, but has {len(cells)}."
            )
        gene, name = cells[1::-1] if swapped else cells[:2]
        if not gene:
            raise InputError(f"line {number} names the set {name!r} but no gene.")
        genes.append(gene)
        names = re.findall(r"GO:\d+", name) if _GO_TERMS.fullmatch(name) else [name]
        pairs += [(gene, name) for name in names if name]
    return Annotations(pairs, genes=genes)


def _matrix(rows: list[Row]) -> Annotations:
    (top, header), *body = rows
    if body and len(header) == len(body[0][1]) - 1:  # R writes no header over the row names
        header = ["", *header]
    sets = header[1:]
    if {*sets} <= _IN | _OUT:
        raise InputError(f"line {top} should name the sets, but holds only 0 and 1.")
    if body and all(cells[0] in _IN | _OUT for _, cells in body):
        raise InputError("the first column should name the genes.")
    pairs: Pairs = []
    for number, (gene, *cells) in body:
        if odd := {*cells} - _IN - _OUT:
            raise InputError(
                f"line {number} holds {min(odd)!r}. With more than two columns the file must be a matrix of "
                "0 and 1, with a row a gene; a GMT or GAF file's name must end in .gmt or .gaf."
            )
        if len(cells) != len(sets):
            raise InputError(
                f"line {number} has {counted(len(cells) + 1, 'column')}, but the header has {len(header)}."
            )
        if not gene:
            raise InputError(f"line {number} names no gene in its first column.")
        pairs += [(gene, name) for name, cell in zip(sets, cells, strict=True) if cell in _IN]
    named = [name for name in sets if name]
    if len({*named}) < len(named) or any(not name for _, name in pairs):
        raise InputError(f"line {top} must give each set a name of its own.")
    return Annotations(pairs, dict.fromkeys(named, ""), [cells[0] for _, cells in body])

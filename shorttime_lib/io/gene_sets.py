"""Named sets of genes, such as GO terms or a transcription factor's targets."""

import os
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from ..core.checks import InputError
from ..core.table import Ints
from ..core.words import counted
from .set_formats import Annotations, read_annotations

# Fewer matches than this, as a share of the most there could be, mean another kind of identifier.
FEWEST_MATCHES = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class GeneSets:
    """Which genes belong to which sets.

    A gene is found by its own name, else by that name in another case, else by a synonym.
    A spelling that fits two genes equally finds neither.

    Attributes:
        names: each set's readable name, indexed by its identifier.
        genes: every gene that the source names, whether or not it is in a set.
        membership: a sparse true/false matrix, `genes` × `names`.
        aliases: the place in `genes` for each upper-cased name or synonym.
        note: what a reader of the results should know about the source, if anything.

    >>> sets = GeneSets.from_dict({"ribosome": ["RPL3", "RPS2"], "stress": ["HSP12"]})
    >>> sets.matrix(["hsp12", "ACT1", "RPL3"]).toarray().tolist()
    [[0, 1], [0, 0], [1, 0]]
    """

    names: pd.Series
    genes: pd.Index
    membership: sparse.csr_array
    aliases: pd.Series
    note: str = ""

    @classmethod
    def from_dict(cls, sets: Mapping[str, Iterable[Hashable]]) -> Self:
        """From a mapping of each set's name to its genes."""
        if any(isinstance(genes, str) for genes in sets.values()):
            raise InputError("Give each set a list of genes, not one string.")
        pairs = [(str(gene), str(name)) for name, genes in sets.items() for gene in genes]
        return cls.from_annotations(Annotations(pairs))

    @classmethod
    def from_annotations(cls, found: Annotations) -> Self:
        pairs = pd.DataFrame(found.pairs, columns=["gene", "set"], dtype=object)
        genes = pd.Index(sorted({*pairs["gene"].unique(), *found.genes}), name="gene", dtype=str)
        sets = pd.Index(sorted({*pairs["set"].unique(), *found.names}), name="set", dtype=str)
        places = genes.get_indexer(pairs["gene"]), sets.get_indexer(pairs["set"])
        membership = sparse.csr_array((np.ones(len(pairs), dtype=bool), places), (len(genes), len(sets)))
        names = pd.Series([found.names.get(name) or name for name in sets], sets, dtype=str, name="name")
        return cls(names, genes, membership, _aliases(genes, found))

    def locate(self, genes: Iterable[Hashable]) -> Ints:
        """Each gene's place in `self.genes`, or −1."""
        names = pd.Index(genes if isinstance(genes, pd.Index) else list(genes)).astype(str)
        places = self.genes.get_indexer(names)
        unknown = np.flatnonzero(places < 0)
        by_alias = self.aliases.index.get_indexer(names[unknown].str.strip().str.upper())
        places[unknown[by_alias >= 0]] = self.aliases.to_numpy()[by_alias[by_alias >= 0]]
        return places

    def matrix(self, genes: Iterable[Hashable]) -> sparse.csr_array:
        """A sparse 0/1 matrix with a row for each of `genes` and a column a set. Unknown genes get zeros."""
        return self.rows(self.locate(genes))

    def rows(self, places: Ints) -> sparse.csr_array:
        """`matrix` for genes that are already located."""
        known = np.flatnonzero(places >= 0)
        ones = np.ones(len(known), dtype=np.int32)
        return (
            sparse.csr_array((ones, (known, places[known])), (len(places), len(self.genes))) @ self.membership
        )

    def matched(self, genes: pd.Index) -> Ints:
        """`locate`, or an `InputError` with examples from both sides if almost no gene is known."""
        places = self.locate(genes)
        count = np.count_nonzero(places >= 0)
        if count and count >= FEWEST_MATCHES * min(len(genes), len(self.genes)):
            return places
        advice = "Use the same kind of identifier, from the same organism, in both."
        if genes.astype(str).isin(self.names.index).sum() > count:
            advice = "The genes have been read as sets: put them in the file's first column."
        raise InputError(
            f"Only {count:,} of the table's {len(genes):,} genes are named in the gene sets. The table has "
            f"names like {_examples(genes[places < 0])}; the sets have {_examples(self.genes)}. {advice}"
        )

    def place_of(self, name: str) -> int:
        """A set's column, from its identifier or its readable name."""
        for labels in (self.names.index, self.names):
            if len(places := np.flatnonzero(labels == name)):
                return int(places[0])
        similar = self.names[self.names.str.contains(str(name), case=False, regex=False)]
        hint = f" Similar names: {_examples(pd.Index(similar))}." if len(similar) else ""
        raise InputError(f"There is no gene set {name!r}.{hint}")

    def genes_in(self, name: str, among: Iterable[Hashable] | None = None) -> pd.Index:
        """One set's genes; or those of `among` that are in it, spelt as they are there."""
        genes = self.genes if among is None else pd.Index(list(among), name="gene")
        return genes[self.matrix(genes)[:, [self.place_of(name)]].toarray().ravel() > 0]

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return (
            f"{counted(len(self), 'gene set')} over {counted(len(self.genes), 'gene')}. {self.note}".strip()
        )


def read_gene_sets(path: str | os.PathLike[str], ontology: str | os.PathLike[str] | None = None) -> GeneSets:
    """Read gene sets from a GAF, a GMT, a two-column list (gene, set) or a 0/1 matrix (genes × sets).

    With `ontology`, an OBO file, terms get their names, and a gene in a term is also in every term above
    it along is_a and part_of. Files are UTF-8 text, and may end in .gz.
    """
    found = read_annotations(Path(path))
    sets = GeneSets.from_annotations(found)
    if ontology is not None:
        from .ontology import read_ontology

        names, upward, note = read_ontology(Path(ontology)).above(sets.names)
        return replace(sets, names=names, membership=sets.membership @ upward, note=note)
    if sets.names.index.str.fullmatch(r"GO:\d+").all() and not found.names:
        note = "No ontology (OBO file) was given, so a term has no name and only its direct annotations."
        return replace(sets, note=note)
    return sets


def _aliases(genes: pd.Index, found: Annotations) -> pd.Series:
    own = [*zip(genes, genes, strict=True), *found.identifiers]
    claims = pd.DataFrame([*own, *found.synonyms], columns=["gene", "alias"], dtype=str)
    claims = claims.assign(alias=claims["alias"].str.upper(), own=claims.index < len(own))
    claims = claims[claims["own"] | ~claims["alias"].isin(claims["alias"].iloc[: len(own)])]
    claims = claims.drop_duplicates(["gene", "alias"]).drop_duplicates("alias", keep=False)
    return pd.Series(genes.get_indexer(claims["gene"]), pd.Index(claims["alias"]))


def _examples(names: pd.Index) -> str:
    return ", ".join(repr(str(name)[:40]) for name in names[:: max(1, len(names) // 3)][:3])

"""The 2009 paper's sensitivity analysis: which clusters and genes survive nearby thresholds."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..core.checks import InputError, check_number, check_type
from ..core.clustering import Clustering
from ..core.progress import progress
from ..methods import method_of, rerun

NEARBY = (0.8, 0.9, 1.1, 1.2)


@dataclass(frozen=True, eq=False, repr=False)
class Sensitivity:
    """What became of a result's clusters when one setting moved.

    Attributes:
        setting: the keyword that moved.
        matches: a row a cluster and a column a value: the Jaccard index with the most similar new cluster.
        summary: a row a cluster: `size`; `worst_match`, the lowest in its row of `matches`; `stable`; and
            `core_size`, how many of its genes are in the most similar cluster at every value.
        members: the result's `cluster` and `gene`, with `kept`, the share of values at which the gene is in
            the most similar cluster, and `core`, true if that is all of them and the cluster is stable.
    """

    setting: str
    matches: pd.DataFrame
    summary: pd.DataFrame
    members: pd.DataFrame

    @property
    def headline(self) -> str:
        """The analysis in a sentence."""
        values = ", ".join(f"{value:g}" for value in self.matches.columns)
        core = self.members.loc[self.members["core"], "gene"].nunique()
        clustered = self.members["gene"].nunique()
        return (
            f"With {self.setting} at {values}, stable clusters: {self.summary['stable'].sum():,} of "
            f"{len(self.summary):,}. Genes that never leave one: {core:,} of {clustered:,}."
        )

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.summary.round(2)}"

    def _repr_html_(self) -> str:
        table = self.summary.to_html(max_rows=20, float_format="{:.2f}".format)
        return f"<p><b>{escape(self.headline)}</b></p>{table}"


def sensitivity(
    result: Clustering,
    setting: str | None = None,
    values: Iterable[float] | None = None,
    min_match: float = 0.5,
) -> Sensitivity:
    """Run a result's method again with one numeric setting moved, and follow each cluster.

    `setting` is by default MiMeSR's tolerance, and ε for other methods. `values` are by default 0.8, 0.9,
    1.1 and 1.2 times the result's own, and whole numbers move by at least one. A cluster is stable if at
    every value some cluster has a Jaccard index (genes in both / genes in either) of at least `min_match`
    with it. Tchagang et al. 2009 advise keeping only such clusters, and at the strictest only their cores.
    """
    check_type("sensitivity", result, Clustering, "the result of a method")
    check_number("min_match", min_match, positive=True, maximum=1)
    settings, keywords = method_of(result).settings, result.settings
    numeric = [name for name in settings if _is_number(keywords[name])]
    setting = setting or ("tolerance" if "tolerance" in numeric else "epsilon")
    if setting not in numeric:
        raise InputError(f"{result.method}'s numeric settings are {', '.join(numeric)}; not {setting!r}.")
    if values is None:
        values = _nearby(keywords[setting], whole=settings[setting].kind is int)
    tried = list(values) if isinstance(values, Iterable) else []
    if not tried or not all(map(_is_number, tried)):
        raise InputError(f"Give a list of values to try for {setting}, which is {keywords[setting]:g}.")

    old, names = result.membership, result.summary.index
    clusters = names.get_indexer(result.members["cluster"])
    genes = result.table.index.get_indexer(result.members["gene"])
    matches, kept = np.zeros((len(names), len(tried))), np.zeros(len(genes))
    for column, value in enumerate(progress(tried, "sensitivity")):
        new = rerun(result, **{setting: value}).membership
        shared = (old @ new.T).tocoo()
        if shared.nnz:
            either = old.sum(axis=1)[shared.row] + new.sum(axis=1)[shared.col] - shared.data
            jaccard = sparse.csr_array((shared.data / either, (shared.row, shared.col)), shared.shape)
            matches[:, column] = jaccard.max(axis=1).toarray().ravel()
            kept += new[jaccard.argmax(axis=1).ravel()[clusters], genes]

    worst, always = matches.min(axis=1), kept == len(tried)
    stable = worst >= min_match
    return Sensitivity(
        setting,
        pd.DataFrame(matches, names, pd.Index(tried, name=setting)),
        result.summary[["size"]].assign(
            worst_match=worst, stable=stable, core_size=np.bincount(clusters[always], minlength=len(names))
        ),
        result.members.assign(kept=kept / len(tried), core=always & stable[clusters]),
    )


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _nearby(value: float, whole: bool) -> list[float]:
    if not whole:
        return sorted({float(f"{value * factor:.4g}") for factor in NEARBY} - {value})
    steps = [round(value * (factor - 1)) or (1 if factor > 1 else -1) for factor in NEARBY]
    return sorted({value + step for step in steps if value + step > 0})

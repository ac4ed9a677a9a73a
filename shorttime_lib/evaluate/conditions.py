"""Which genes move between which clusters when the condition changes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import scipy

from ..core.checks import InputError, check_choice, check_number, check_type, spell
from ..core.clustering import Clustering
from ..core.courses import Courses
from ..core.table import MIN_TIMES, Ints, checked_table
from ..core.tails import q_values
from ..core.words import counted
from ..experiment.experiment import Experiment
from ..methods import DEFAULT, method_named, method_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# These take each row for an independent gene, which a gene's courses in two conditions are not.
_SIZE_TESTS = ["log10_bound", "log10_p", "significant", "expected", "group"]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """One set of clusters for several conditions, and how each differs from the first, the reference.

    Attributes:
        joint: the clustering of every gene's course in every condition, in rows named "gene [condition]".
        states: genes × conditions: a cluster's name, or "unassigned", "flat" or "missing".
        genes: a row for each gene and other condition: the state that it goes `from` and `to`, the `p`
            and `q` of the test that its shape differs, and whether it `moved`: both hold. Without
            replicates p and q are NaN and no gene counts as moved.
        moves: a row for each route between two states: how many `genes` take it, how many of them `moved`,
            and how many take the `reverse`. Without replicates, `p` and `q` test whether both ways are
            equally likely.
    """

    joint: Clustering
    states: pd.DataFrame
    genes: pd.DataFrame
    moves: pd.DataFrame
    q: float

    @property
    def conditions(self) -> list[str]:
        return list(self.states)

    def tested(self, condition: str) -> bool:
        """Whether replicates allowed a test of single genes against the reference."""
        return bool(self.genes.loc[self.genes["condition"] == condition, "p"].notna().any())

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """Clusters × conditions: the number of genes."""
        counts = np.zeros((len(self.joint.summary), len(self.conditions)), dtype=int)
        condition = self.joint.member_genes // len(self.states)
        np.add.at(counts, (self.joint.member_clusters, condition), 1)
        return pd.DataFrame(counts, self.joint.summary.index, self.conditions)

    def result(self, condition: str) -> Clustering:
        """One condition's share of the clusters, under the same names: for `enrich`, `cluster` and plots."""
        check_choice("condition", condition, self.conditions)
        rows = self.joint.table.index.to_numpy().reshape(len(self.conditions), -1)[
            self.conditions.index(condition)
        ]
        part = self.joint.subset(genes=pd.Series(rows, self.states.index))
        # These are the keywords of `compare_conditions`: the method alone, on one table, would differ.
        own = {"method": method_of(part).name, "reference": self.conditions[0], "q": self.q}
        return replace(part, settings=own | part.settings)

    def verdict(self, condition: str) -> str:
        """How one condition differs from the reference, in a few sentences."""
        genes, moves = (part[part["condition"] == condition] for part in (self.genes, self.moves))
        reference, switched, moved = self.conditions[0], moves["genes"].sum(), genes["moved"].sum()
        if self.tested(condition):
            differing = genes[genes["q"] <= self.q].sort_values(["p", "gene"])["gene"].astype(str).tolist()
            led_by = f", led by {', '.join(differing[:3])}" if differing else ""
            return (
                f"Of {counted(genes['p'].count(), 'gene')} tested, "
                f"{counted(len(differing), 'follows', 'follow')} a different course in {condition} than in "
                f"{reference} (q ≤ {self.q:g}){led_by}. The cluster changes too for {moved:,} of these. It "
                f"changes for another {switched - moved:,}, but by no more than the scatter of their "
                "replicates could explain."
            )
        return (
            f"From {reference} to {condition}, the cluster changes for {counted(switched, 'gene')}. Without "
            f"replicates no single gene can be tested. Routes between clusters that are busier than their "
            f"reverse (q ≤ {self.q:g}): {(moves['q'] <= self.q).sum():,} of {len(moves):,}. That "
            "can show that two series differ, but not why: two runs of one condition can differ in this way "
            "too."
        )

    @property
    def headline(self) -> str:
        if self.joint.summary.empty:
            return self.joint.headline
        placed = ", ".join(
            f"{self.states[name].isin(self.sizes.index).sum():,} in {name}" for name in self.conditions
        )
        rule = f"respond (q ≤ {self.q:g}) and pass" if self.joint.data.courses.tested else "pass"
        found = self.joint.found if self.joint.has_families else f"{self.joint.found} ({self.joint.method})"
        return (
            f"All conditions together give {found}, among the genes that {rule} ε = "
            f"{self.joint.data.epsilon:g}. Genes placed: {placed}. {self.joint.limits}"
        ).strip()

    def plot(self, condition: str | None = None, ax: "Axes | None" = None) -> "Figure":
        """A grid of the routes from the reference to `condition`, by default the second."""
        from ..plots.conditions import moves_grid  # against the layers, as in Clustering.plot

        return moves_grid(self, condition, ax=ax)

    def __repr__(self) -> str:
        return "\n".join([self.headline, *map(self.verdict, self.conditions[1:])])

    def _repr_html_(self) -> str:
        verdicts = "".join(f"<p>{escape(self.verdict(name))}</p>" for name in self.conditions[1:])
        return f"<p><b>{escape(self.headline)}</b></p>{verdicts}{self.moves.head(10).to_html(index=False)}"


def compare_conditions(
    data: Experiment | Mapping[str, pd.DataFrame],
    method: str = DEFAULT,
    reference: str | None = None,
    q: float = 0.05,
    **settings: Any,
) -> Comparison:
    """Cluster all conditions together, and follow each gene from the `reference` to each of the others.

    `data` is an experiment, or a table for each condition; the times and genes that all have are used.
    `settings` go to the method. A gene near a border changes cluster by noise alone, so a test follows,
    with Benjamini and Hochberg's correction. With replicates, a moderated F test asks whether each gene's
    shape differs. Without, a sign test (McNemar's) asks whether more genes go from A to B than from B to A.
    That shows that the two series differ; only replicates can show that the condition is the cause.
    """
    check_number("q", q, positive=True, maximum=1)
    courses = {name: replace(one, q=q) for name, one in shared_courses(data, reference).items()}
    joint = joint_clustering(Courses.stacked(courses), method, **settings)
    return compared(data, courses, joint, q)


def compared(data: object, courses: dict[str, Courses], joint: Clustering, q: float) -> Comparison:
    first, *others = courses
    table, labels = courses[first].table, joint.genes["cluster"].fillna(joint.genes["status"]).to_numpy()
    states = pd.DataFrame(labels.reshape(len(courses), -1).T, table.index, list(courses))

    pairs = []
    for name in others:
        responses = data.responses(first, name) if isinstance(data, Experiment) else None
        p = responses.shape_p(first, name, table.columns) if responses else np.nan
        pair = pd.DataFrame({"condition": name, "from": states[first], "to": states[name], "p": p})
        rows, clusters = _in_both(joint, len(states), list(courses).index(name))
        apart = (pair["from"] != pair["to"]).to_numpy()[rows]
        pair.iloc[rows[apart], 1] = pair.iloc[rows[apart], 2] = joint.summary.index[clusters[apart]]
        pairs.append(pair.rename_axis("gene"))
    genes = pd.concat(pairs).reset_index()
    complete = (genes["from"] != "missing") & (genes["to"] != "missing")
    genes["p"] = genes["p"].where(complete)
    genes["q"] = q_values(genes["p"].to_numpy())
    relabelled = complete & (genes["from"] != genes["to"])
    genes["moved"] = relabelled & (genes["q"] <= q)
    tested = set(genes.loc[genes["p"].notna(), "condition"])
    return Comparison(joint, states, genes, _routes(genes[relabelled], tested), q)


def shared_courses(
    data: Experiment | Mapping[str, pd.DataFrame], reference: str | None, averaged: bool = False
) -> dict[str, Courses]:
    """Each condition's courses, the reference first, cut down to the genes and times that all have."""
    check_type(
        "A comparison", data, Experiment | Mapping, "what read_experiment returns, or a dict of tables"
    )
    given = {name: data.table(name) for name in data.conditions} if isinstance(data, Experiment) else data
    if len(given) < 2:
        raise InputError(f"A comparison needs at least 2 conditions; there is {len(given)}.")
    tables = {str(name): checked_table(table) for name, table in given.items()}
    if reference is not None:
        check_choice("reference", reference, tables)
        tables = {reference: tables[reference], **tables}
    if len({table.columns.name for table in tables.values()} - {None, "time"}) > 1:
        raise InputError("The conditions' times are in different units.")
    first, *others = tables.values()
    genes, times = first.index, first.columns
    for table in others:
        genes, times = genes[genes.isin(table.index)], times[times.isin(table.columns)]
    if len(times) < MIN_TIMES or len(genes) == 0:
        raise InputError(
            f"The conditions share {counted(len(times), 'time')} and {counted(len(genes), 'gene')}, which "
            f"is too few to compare. Cluster one {spell('condition')} at a time."
        )
    if isinstance(data, Experiment):
        return {name: data.courses(name, times, averaged) for name in tables}
    baseline = Courses.of(next(iter(given.values()))).baseline
    return {name: Courses(table.loc[genes, times], baseline) for name, table in tables.items()}


def joint_clustering(courses: Courses, method: str, **settings: Any) -> Clustering:
    record = method_named(method)
    joint = record.function(courses, **({"q": courses.q} if "q" in record.settings else {}) | settings)
    return replace(joint, summary=joint.summary.drop(columns=_SIZE_TESTS, errors="ignore"))


def _in_both(joint: Clustering, n_genes: int, other: int) -> tuple[Ints, Ints]:
    """The genes that some cluster holds in the reference and in the `other` condition, and the first such.

    Where clusters overlap, such a gene has not moved, even if its main cluster is another.
    """
    condition, gene = np.divmod(joint.member_genes, n_genes)
    keys = joint.member_clusters * n_genes + gene
    clusters, genes = np.divmod(np.intersect1d(keys[condition == 0], keys[condition == other]), n_genes)
    genes, first = np.unique(genes, return_index=True)
    return genes, clusters[first]


def _routes(relabelled: pd.DataFrame, tested: set[str]) -> pd.DataFrame:
    routes = relabelled.groupby(["condition", "from", "to"])["moved"].agg(genes="size", moved="sum")
    backwards = routes["genes"].reindex(routes.index.swaplevel("from", "to"), fill_value=0)
    forth, back = routes["genes"].to_numpy(dtype=int), backwards.to_numpy(dtype=int)
    # Doubled, because a route is listed for having been taken, and either way might have been.
    p = np.minimum(2 * scipy.special.bdtrc(forth - 1, forth + back, 0.5), 1)
    p[routes.index.isin(tested, level="condition")] = np.nan
    routes = routes.assign(reverse=back, p=p, q=q_values(p)).reset_index()
    return routes.sort_values(["moved", "p", "genes"], ascending=[False, True, False], ignore_index=True)

"""Tchagang et al. 2009 put to the test: every result made again, and a verdict on every claim."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ... import datasets
from ...core.prepare import filter_flat
from ...io.gene_sets import GeneSets
from ..ledger import Claim, by_count, by_guess, by_reading, how_many, ledger, listed, verdict
from . import artificial, yeast
from . import published as paper

RAND_MARGIN = 0.05


@dataclass(frozen=True, eq=False)
class Reproduction:
    """The paper's results on the starvation `table`, each computed once, when first asked for."""

    table: pd.DataFrame = field(default_factory=datasets.gasch2000)
    go: GeneSets = field(default_factory=datasets.yeast_go)
    factors: GeneSets = field(default_factory=datasets.harbison2004)
    n_repeats: int = 5  # simulated tables for Figure 1; random starts for Figure 3

    @cached_property
    def tables(self) -> dict[int, pd.DataFrame]:
        return yeast.tables(self.table, self.go, self.factors)

    @cached_property
    def contestants(self) -> yeast.Contestants:
        return yeast.contestants(self.table, self.n_repeats)

    @cached_property
    def best_sets(self) -> pd.DataFrame:
        return yeast.best_sets(self.contestants, self.go, self.factors)

    @cached_property
    def recovery(self) -> pd.DataFrame:
        return yeast.recovery_scores(self.contestants, self.go, self.factors)

    @cached_property
    def figure_1(self) -> pd.DataFrame:
        return artificial.figure_1(self.n_repeats)

    @cached_property
    def running_times(self) -> pd.DataFrame:
        return artificial.running_times()

    @cached_property
    def survivors(self) -> pd.DataFrame:
        return yeast.survivors(self.table, self.go)

    def ledger(self) -> pd.DataFrame:
        parts = (_clusters, _go_tables, _binding_tables, _head_to_head, _rivals, _simulations, _cost, _advice)
        return ledger(claim for part in parts for claim in part(self))


def _clusters(run: Reproduction) -> Iterator[Claim]:
    passing = len(filter_flat(run.table, yeast.EPSILON))
    yield by_count("Genes that pass the filter", [paper.N_GENES], [passing], ", without time 0")
    for claim, ties in (
        ("ties in order of time", "first"),
        ("ties sharing a rank, as the text says", "shared"),
    ):
        sizes = yeast.paper_astro(run.table, ties).summary["size"]
        yield by_count(f"Figure 2A: ASTRO's sizes, with {claim}", paper.ASTRO_SIZES.values(), sizes)
    everything = yeast.paper_mimesr(run.table)
    sizes = yeast.seven_largest(everything).summary["size"]
    how = f": the largest of {len(everything.summary)}, at tolerance 1, in file order"
    yield by_count("Figure 2B: MiMeSR's sizes", paper.MIMESR_SIZES.values(), sizes, how)


def _counts(claim: str, rows: pd.DataFrame) -> Claim:
    gap = (rows["overlap"] - rows["paper_overlap"]).abs()
    near = gap <= yeast.slack(rows["paper_overlap"])
    return Claim(
        claim,
        f"{len(rows)} counts",
        f"{how_many(gap == 0)} equal; {how_many(near)} near",
        verdict((gap == 0).all(), near.mean() >= 0.8),
        "exact if all are equal; close if four in five are near: within 2 genes or 10%",
    )


def _go_tables(run: Reproduction) -> Iterator[Claim]:
    for number in (1, 2):
        rows = run.tables[number]
        top = rows.groupby("cluster").first()
        same, alike = top["name"] == top["best"], top["like_best"] >= 0.5
        yield Claim(
            f"Table {number}: top GO terms",
            f"{len(top)} terms",
            f"{how_many(same)} the same; {how_many(alike)} alike",
            verdict(same.all(), alike.mean() >= 0.8),
            "exact if all are ours; close if four in five are alike: Jaccard ≥ 0.5 with our top term's genes",
        )
        yield _counts(f"Table {number}: genes in each term", rows)
        gap = rows[["log10_p", "log10_p_corrected"]].sub(rows["paper_log10_p"], axis=0).abs()
        near = gap.le(np.maximum(2, -0.25 * rows["paper_log10_p"]), axis=0)
        yield Claim(
            f"Table {number}: p-values",
            f"{len(rows)} values",
            f"{how_many(near['log10_p'])} near; {how_many(near['log10_p_corrected'])} if corrected",
            verdict((gap < 0.05).all().any(), near.mean().max() >= 0.8),
            "exact if all log10 p are within 0.05; close if four in five are near: within 2 or 25%",
        )


def _binding_tables(run: Reproduction) -> Iterator[Claim]:
    for number in (3, 4):
        yield _counts(f"Table {number}: targets of each factor", run.tables[number])
    yield Claim(
        "Tables 3 and 4: p-values",
        f"{len(paper.TABLE_3) + len(paper.TABLE_4)} values",
        "shown above, for binding in any condition",
        "cannot be tested",
        "p depends on each factor's number of targets in the 34 starvation assays, which we lack",
    )


def _head_to_head(run: Reproduction) -> Iterator[Claim]:
    figures = yeast.head_to_head(run.best_sets)
    for claim, sets, measures, sign in (
        ("MiMeSR's clusters are tighter in GO", "GO", ["evidence", "share"], -1),
        ("ASTRO's clusters are richer in factors' targets", "binding", ["significant", "share"], 1),
    ):
        own = figures.loc[sets, measures]
        holds = sign * (own.loc["ASTRO"] - own.drop("ASTRO")) > 0
        seven, every = (how_many(holds.loc[form]) for form in yeast.OWN[1:])
        detail = f"{seven} with MiMeSR's seven largest clusters, {every} with all"
        yield by_reading(claim, "yes", holds, detail)


def _contest(claim: str, paper: str, level: ArrayLike) -> Claim:
    ours = f"level or ahead in {how_many(level)} comparisons"
    outcome = verdict(np.all(level), np.mean(np.asarray(level)) >= 0.8)
    return Claim(claim, paper, ours, outcome, "exact if in all; close if in four of five")


def _rivals(run: Reproduction) -> Iterator[Claim]:
    curves, scores = yeast.figure_3(run.best_sets), run.recovery.round(3)
    for method in ("ASTRO", "MiMeSR"):
        forms = [form for form in yeast.OWN if form.startswith(method)]
        pairs = list(product(forms, yeast.RIVALS))
        level = [curves.loc[sets, a] >= curves.loc[sets, b] for sets in scores for a, b in pairs]
        yield _contest(
            f"Figure 3: {method} matches or beats k-means, STEM and FCV",
            "at every threshold" if method == "ASTRO" else "on binding; comparable on GO",
            level,
        )
        level = [scores.loc[a] >= scores.loc[b] for a, b in pairs]
        claim = f"The same for {method}, by our recovery score to three decimals"
        yield _contest(claim, "generally better", level)


def _simulations(run: Reproduction) -> Iterator[Claim]:
    lead = artificial.astro_lead(run.figure_1)
    for n_times, outcome, holds in (
        (3, "ASTRO is better", lead.loc[3] > RAND_MARGIN),
        (5, "they are equal", lead.loc[5].abs() <= RAND_MARGIN),
        (7, "MiMeSR is better", lead.loc[7] < -RAND_MARGIN),
    ):
        low, high = lead.loc[n_times].min(axis=None), lead.loc[n_times].max(axis=None)
        detail = f"ASTRO leads by {low:.2f} to {high:.2f}, where within {RAND_MARGIN} is equal"
        yield by_guess(f"Figure 1: noise, with {n_times} times", outcome, holds, detail)
    found, named = artificial.clusters_by_seed(artificial.figure_4()), ["r1", "r3", "r4"]
    yield Claim(
        "Figure 4: any of r1, r3 and r4 gives the same cluster",
        listed(named),
        "; ".join(listed(found[seed]) for seed in named),
        "cannot be tested",
        "only r1 is the paper's; we made r3 and r4 parallel to it, so they must agree",
    )


def _cost(run: Reproduction) -> Iterator[Claim]:
    for method, order in (("ASTRO", "O(NM)"), ("MiMeSR", "O(NMK)")):
        within = artificial.growth(run.running_times)[method] < 4
        # The margin is wide, and no timing is quoted, so that a busy machine gives the same ledger.
        yield Claim(
            f"{method}'s running time",
            order,
            "our code keeps within it" if within else "our code goes beyond it",
            verdict(within),
            "exact if CPU time per unit of that work grows under 4-fold, over 16 times the genes and over M",
        )
    seeds = artificial.seeds_tried(run.table)
    power = np.polyfit(np.log(seeds.index), np.log(seeds * seeds.index), 1)[0]
    yield Claim(
        "MiMeSR takes linear time",
        "linear",
        f"K grows with N, so that on these genes NMK grows as N to the power {power:.1f}",
        verdict(power <= 1.1, power <= 1.25),
        "exact up to a power of 1.1; close up to 1.25",
    )


def _advice(run: Reproduction) -> Iterator[Claim]:
    clusters = run.survivors
    kept, lost = (clusters.loc[clusters["stable"] == stable, "enriched"] for stable in (True, False))
    yield Claim(
        "Clusters that survive nearby tolerances are the ones to keep",
        "advice, not tried",
        f"{how_many(kept)} survivors have a GO term of their own, and {how_many(lost)} others",
        verdict(kept.all() and not lost.any(), kept.mean() > lost.mean()),
        "exact if all survivors have one and no other does; close if a larger share of survivors do",
    )

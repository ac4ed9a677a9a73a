"""The 2009 paper's results on the starvation data, made again: Figures 2 and 3 and Tables 1 to 4."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...core.clustering import Clustering
from ...core.prepare import filter_flat
from ...core.progress import progress
from ...core.table import Floats
from ...evaluate.enrichment import SEPARATOR, enrich
from ...evaluate.recovery import recovery_score
from ...evaluate.stability import sensitivity
from ...io.gene_sets import GeneSets
from ...methods.astro import astro
from ...methods.fcv import fcv
from ...methods.kmeans import kmeans
from ...methods.mimesr import mimesr
from ...methods.stem import stem
from . import published as paper

EPSILON, MIN_SIZE, TOLERANCE = 2, 25, 1
THRESHOLDS = (2, 3, 5, 10, 20, 30, 40, 50)  # −log10 p; Figure 3's own are lost from our copy
OWN = ("ASTRO", "MiMeSR, 7 largest", "MiMeSR, all")
RIVALS = ("k-means", "STEM", "STEM with time 0", "FCV")
Contestants = dict[str, list[Clustering]]


def paper_astro(table: pd.DataFrame, ties: str = "first") -> Clustering:
    """ASTRO's clusters in order of their ranks, which turns out to be the order of the paper's letters."""
    result = astro(table, EPSILON, MIN_SIZE, ties)
    return _lettered(result.subset(result.summary.sort_values("ranks").index), 1)


def paper_mimesr(table: pd.DataFrame, tolerance: float = TOLERANCE) -> Clustering:
    return mimesr(table, EPSILON, MIN_SIZE, tolerance, seeds="input")


def seven_largest(result: Clustering) -> Clustering:
    """In order of discovery, under the paper's letters."""
    sizes = result.summary["size"]
    return _lettered(result.subset(sizes.index[sizes.rank(ascending=False, method="first") <= 7]), 2)


def _lettered(result: Clustering, number: int) -> Clustering:
    return result.renamed([f"{chr(ord('A') + n)}{number}" for n in range(len(result.summary))])


def rebuilt(published: pd.DataFrame, result: Clustering, sets: GeneSets) -> pd.DataFrame:
    """One of Tables 1 to 4 with our figures beside the paper's.

    `log10_p_corrected` multiplies p by the number of sets that the cluster touches (Bonferroni).
    `like_best` is the Jaccard index of the row's genes with those of the cluster's best set, `best`.
    """
    found = enrich(result, sets)
    rows = published.merge(found.drop(columns="name"), how="left", on=["cluster", "set"])
    rows = rows.fillna({"overlap": 0, "log10_p": 0, "genes": ""}).astype({"overlap": int})
    best = found.groupby("cluster").first().loc[rows["cluster"]]
    n_sets = rows["cluster"].map(found["cluster"].value_counts())
    return rows.assign(
        name=rows["set"].map(sets.names),
        paper_log10_p=np.log10(rows["paper_p"]),
        log10_p_corrected=(rows["log10_p"] + np.log10(n_sets)).clip(upper=0),
        best=best["name"].to_numpy(),
        like_best=[
            _jaccard({*a.split(SEPARATOR)}, {*b.split(SEPARATOR)})
            for a, b in zip(rows["genes"], best["genes"], strict=True)
        ],
    )


def slack(published: ArrayLike) -> Floats:
    """How far a count may lie from the published one and still be called near."""
    return np.maximum(2, 0.1 * np.asarray(published))


def tables(table: pd.DataFrame, go: GeneSets, factors: GeneSets) -> dict[int, pd.DataFrame]:
    first, second = paper_astro(table), seven_largest(paper_mimesr(table))
    return {
        1: rebuilt(paper.TABLE_1, first, go),
        2: rebuilt(paper.TABLE_2, second, go),
        3: rebuilt(paper.TABLE_3, first, factors),
        4: rebuilt(paper.TABLE_4, second, factors),
    }


def contestants(table: pd.DataFrame, n_seeds: int = 5) -> Contestants:
    """Every method at the paper's settings, in each form that the paper may have meant.

    The methods with random starts run once for each seed. STEM keeps the profiles that pass its own test.
    """
    everything = paper_mimesr(table)
    # The paper gave every method the same genes, so time 0 must not let more through the filter.
    with_zero = table.reindex(columns=table.columns.union([0.0]), fill_value=0.0)
    with_zero.loc[table.dropna().index.difference(filter_flat(table, EPSILON).index)] = 0
    stems = [stem(form, EPSILON, 4, 50, null="exchangeable") for form in (table, with_zero)]
    runs = [
        [paper_astro(table)],
        [seven_largest(everything)],
        [everything],
        [kmeans(table, EPSILON, 10, seed) for seed in range(n_seeds)],
        *([result.subset(result.summary.query("significant").index)] for result in stems),
        [fcv(table, EPSILON, 10, seed) for seed in range(n_seeds)],
    ]
    return dict(zip((*OWN, *RIVALS), runs, strict=True))


def best_sets(runs: Contestants, go: GeneSets, factors: GeneSets) -> pd.DataFrame:
    """Each cluster's best GO term and best factor, for clusters under half of unknown function."""
    rows = []
    for method, results in progress(runs.items(), "Enrichment"):
        for result in results:
            # A gene of unknown function is in GO's root term at most.
            unknown = go.matrix(result.members["gene"]).sum(axis=1) <= 1
            kept = pd.Series(unknown).groupby(result.members["cluster"]).mean().loc[lambda s: s < 0.5].index
            for kind, sets in (("GO", go), ("binding", factors)):
                best = enrich(result, sets).groupby("cluster").first().reindex(kept)
                figures = {
                    "evidence": -best["log10_p"],
                    "share": best["overlap"] / best["cluster_size"],
                    "significant": best["q"] <= 0.05,
                }
                rows.append(pd.DataFrame(figures).fillna(0).assign(method=method, sets=kind))
    return pd.concat(rows).reset_index()


def figure_3(best: pd.DataFrame) -> pd.DataFrame:
    """The percentage of a method's clusters whose best set passes each threshold."""
    passes = pd.DataFrame({threshold: best["evidence"] > threshold for threshold in THRESHOLDS})
    return 100 * passes.groupby([best["sets"], best["method"]], sort=False).mean()


def head_to_head(best: pd.DataFrame) -> pd.DataFrame:
    """For ASTRO and MiMeSR: the median evidence and share of the best set, and the share significant."""
    groups = best[best["method"].isin(OWN)].groupby(["sets", "method"])
    return groups.agg({"evidence": "median", "share": "median", "significant": "mean"})


def recovery_scores(runs: Contestants, go: GeneSets, factors: GeneSets) -> pd.DataFrame:
    def scores(sets: GeneSets) -> list[float]:
        return [float(np.mean([recovery_score(run, sets) for run in results])) for results in runs.values()]

    return pd.DataFrame({"GO": scores(go), "binding": scores(factors)}, index=list(runs))


def survivors(table: pd.DataFrame, go: GeneSets) -> pd.DataFrame:
    """MiMeSR's clusters at tolerances from 0.8 to 1.2, and whether each has a GO term of its own."""
    result = paper_mimesr(table)
    summary = sensitivity(result).summary
    terms = enrich(result, go, background="filtered").query("q <= 0.05")
    letters = seven_largest(result).summary.reset_index().set_index("seed")["cluster"]
    return summary.assign(
        enriched=summary.index.isin(terms["cluster"]), letter=result.summary["seed"].map(letters).fillna("")
    )


def _jaccard(a: set[str], b: set[str]) -> float:
    return len(a & b) / len(a | b)

"""How well each method's clusters match GO and TF binding: `python -m benchmarks.quality`.

Prints the Markdown tables of docs/quality.md. It needs the published data (`shorttime download`).
"""

import click
import numpy as np
import pandas as pd

import shorttime_lib as st
from shorttime_lib.core.progress import progress

TUNING = ("aa_starvation", "diamide", "dtt_2", "heat_shock_2", "nitrogen_depletion")
FEWEST_GENES = 200  # at ε = 2; with fewer, hardly a set qualifies
KS = (5, 10, 20)
KMEANS_SEEDS = range(5)
RESAMPLES = 10_000
DEFAULT = "MiMeSR, default"
STEM = "STEM, profiles of 25 genes or more"
SMALLEST = {STEM: 25}  # STEM lists every profile that got a gene, and the crumbs would count against it
RIVALS = [f"k-means, k = {k}" for k in KS]


def pooled_kmeans(table, epsilon, seed):
    """k-means at MiMeSR's two breadths at once: a control for what overlap alone is worth."""
    broad, narrow = (st.kmeans(table, epsilon, k, seed) for k in (8, 16))
    clusters = np.concatenate([broad.labels.iloc[broad.data.rows], narrow.labels.iloc[broad.data.rows] + 8])
    return st.Clustering.build(broad.data, clusters, np.tile(np.arange(len(broad.data.rows)), 2))


def residue_kmeans(table, epsilon, seed):
    """k-means with MiMeSR's own measure of nearness: a zero column in front, and each row less its mean."""
    genes = st.filter_flat(table, epsilon)
    genes.insert(0, table.columns[0] - 1, 0.0)
    return st.kmeans(genes.sub(genes.mean(axis=1), axis=0), 0, 10, seed, "euclidean")


def results(table, epsilon):
    """Each method's name with its results; several where a random start matters."""
    yield DEFAULT, [st.mimesr(table, epsilon)]
    for k, name in zip(KS, RIVALS, strict=True):
        yield name, [st.kmeans(table, epsilon, k, seed) for seed in KMEANS_SEEDS]
    yield STEM, [st.stem(table, epsilon)]
    yield "ASTRO", [st.astro(table, epsilon, null="exchangeable")]  # the test changes no cluster
    yield "MiMeSR, paper's rule", [st.mimesr(table, epsilon, tolerance=1, seeds="input")]
    yield "MiMeSR, densest seeds that do not compete", [st.mimesr(table, epsilon, compete=False)]
    yield "MiMeSR, narrow only", [st.mimesr(table, epsilon, breadth="narrow")]
    yield "MiMeSR, broad only", [st.mimesr(table, epsilon, breadth="broad")]
    yield "MiMeSR, no baseline", [st.mimesr(table, epsilon, baseline=False)]
    yield "k-means, 8 and 16 pooled", [pooled_kmeans(table, epsilon, seed) for seed in KMEANS_SEEDS]
    yield "k-means, Euclidean, k = 10", [st.kmeans(table, epsilon, 10, s, "euclidean") for s in KMEANS_SEEDS]
    yield "k-means on H with the baseline, k = 10", [residue_kmeans(table, epsilon, s) for s in KMEANS_SEEDS]


def scores(tables, epsilon):
    """A row a series, and a column for each kind of set and method."""
    kinds = {"GO": st.datasets.yeast_go(), "TF": st.datasets.harbison2004()}
    rows = {}
    for series in progress(tables, f"ε = {epsilon:g}"):
        rows[series] = {
            (kind, method): np.mean(
                [st.recovery_score(result, sets, min_size=SMALLEST.get(method, 1)) for result in runs]
            )
            for method, runs in results(tables[series], epsilon)
            for kind, sets in kinds.items()
        }
    return pd.DataFrame(rows).T


def ratio(table):
    """The default's mean score over that of k-means at its best k, with a 95% bootstrap interval."""
    draws = np.random.default_rng(0).integers(len(table), size=(RESAMPLES, len(table)))
    resampled = table[[DEFAULT, *RIVALS]].to_numpy()[draws].mean(axis=1)
    low, high = np.quantile(resampled[:, 0] / resampled[:, 1:].max(axis=1), [0.025, 0.975])
    return f"**{table[DEFAULT].mean() / table[RIVALS].mean().max():.2f}** ({low:.2f} to {high:.2f})"


def by_method(table, groups):
    columns = {}
    for group, series in groups.items():
        for kind in ("GO", "TF"):
            part = table.loc[series, kind]
            cells = {method: f"{own.mean():.1f} ± {own.sem():.1f}" for method, own in part.items()}
            columns[f"{kind}, {group}"] = {**cells, "Default / best k-means": ratio(part)}
    return pd.DataFrame(columns).rename_axis("Method")


def by_series(table, tables, epsilon):
    columns = {
        "Times": [tables[series].shape[1] for series in table.index],
        "Genes": [len(st.filter_flat(tables[series], epsilon)) for series in table.index],
        "Left out": [
            (st.mimesr(tables[s], epsilon).genes["status"] == "unassigned").sum() for s in table.index
        ],
    }
    for kind in ("GO", "TF"):
        columns[f"{kind}, MiMeSR"] = table[kind, DEFAULT].map(round).map(str)
        columns[f"{kind}, k = 5 / 10 / 20"] = table[kind][RIVALS].map(round).map(str).agg(" / ".join, axis=1)
    return pd.DataFrame(columns, table.index).rename_axis("Series")


def markdown(table):
    table = table.reset_index()
    lines = [table.columns, [":--"] + ["--:"] * (table.shape[1] - 1), *table.to_numpy()]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


@click.command(help=__doc__)
@click.option("--tuning-only", is_flag=True, help="Leave the held-out series unseen, as when trying an idea.")
def main(tuning_only):
    tables = {series: st.datasets.gasch2000(series) for series in TUNING}
    groups = {"tuning": list(TUNING)}
    if not tuning_only:
        others = {
            name: st.datasets.gasch2000(name) for name in st.datasets.GASCH_SERIES if name not in TUNING
        }
        others = {
            name: table for name, table in others.items() if len(st.filter_flat(table, 2)) >= FEWEST_GENES
        }
        tables |= others | {"sporulation": st.datasets.chu1998()}
        groups["held out"] = [*others, "sporulation"]
    for epsilon in (2, 1):
        table = 1000 * scores(tables, epsilon)
        print(f"\nε = {epsilon}: scores × 1000, mean ± standard error over series\n")
        print(markdown(by_method(table, groups)), markdown(by_series(table, tables, epsilon)), sep="\n\n")


if __name__ == "__main__":
    main()

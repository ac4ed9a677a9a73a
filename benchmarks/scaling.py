"""Every public function on small and large inputs, with its peak memory."""

from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import shorttime_lib as st
from shorttime_lib.methods import METHODS

from .measure import peak_megabytes, random_sets, responding_genes, seconds, write_counts

GENES = (2000, 20_000, 200_000)


def row(name, n_times, calls):
    """`calls` has one call for each of `GENES`."""
    calls[0]()  # imports and first-use caches are not the method's cost
    times = [seconds(call, budget=1) for call in calls]
    return {
        "call": name,
        "times": n_times,
        **{f"{n_genes:,} genes, ms": 1000 * time for n_genes, time in zip(GENES, times, strict=True)},
        "worst growth": max(times[1] / times[0], times[2] / times[1]),
        "MB at 20,000": peak_megabytes(calls[1]),
        "MB at 200,000": peak_megabytes(calls[2]),
    }


def method_rows():
    for name in METHODS:
        for n_times in (3, 8, 20):
            tables = [responding_genes(n_genes, n_times) for n_genes in GENES]
            yield row(name, n_times, [partial(METHODS[name].function, table) for table in tables])


def other_calls(n_genes, folder):
    folder.mkdir()
    table = responding_genes(n_genes, 8)
    result, other, sets = st.patterns(table), st.kmeans(table), random_sets(table.index)
    enrichment = st.enrich(result, sets)
    table.to_csv(folder / "table.csv")
    lines = ("\t".join([f"set{n}", "", *table.index[n::50]]) for n in range(50))
    (folder / "sets.gmt").write_text("\n".join(lines))
    counts, samples = write_counts(folder, n_genes)
    experiment = st.read_experiment(counts, samples)
    wild = st.kmeans(st.read_timecourse(counts, samples, condition="wild"))
    return {
        "filter_flat": partial(st.filter_flat, table),
        "log10_bound": partial(st.log10_bound, n_genes, 8, np.arange(n_genes // 100)),
        "fit_pulses": partial(st.fit_pulses, table),
        "Clustering.plot": lambda: result.plot().savefig(BytesIO()),
        "read_timecourse": partial(st.read_timecourse, folder / "table.csv"),
        "read_experiment, 48 samples": partial(st.read_experiment, counts, samples),
        "read_gene_sets": partial(st.read_gene_sets, folder / "sets.gmt"),
        "enrich, 500 sets": partial(st.enrich, result, sets),
        "collapse_terms": partial(st.collapse_terms, enrichment, q=1),
        "recovery_score": partial(st.recovery_score, result, sets),
        "rand": partial(st.rand, result, other),
        "adjusted_rand": partial(st.adjusted_rand, result, other),
        "silhouette": partial(st.silhouette, result),
        "sensitivity": partial(st.sensitivity, result),
        "suggest_epsilon": partial(st.suggest_epsilon, experiment),
        "confidence": partial(st.confidence, wild, experiment, "wild"),
        # A copy of the experiment has no fitted model to fall back on.
        "responders": lambda: st.responders(replace(experiment), "wild"),
        "compare_conditions": lambda: st.compare_conditions(replace(experiment)),
        "simulate.noise_table": partial(st.simulate.noise_table, "random walk", n_genes, 8),
        "simulate.planted_clusters": partial(st.simulate.planted_clusters, n_genes, 8),
    }


def function_rows():
    with TemporaryDirectory() as folder:
        calls = [other_calls(n_genes, Path(folder) / str(n_genes)) for n_genes in GENES]
        for name in calls[0]:
            yield row(name, 8, [each[name] for each in calls])

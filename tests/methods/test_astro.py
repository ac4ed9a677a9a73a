import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some

import shorttime_lib as st
from benchmarks.baselines.astro import plain_astro


def sizes_by_ranks(result):
    return {tuple(map(int, row.ranks.split())): row.size for row in result.summary.itertuples()}


@given(
    some.integers(3, 40), some.integers(2, 50), some.sampled_from(["shared", "first"]), some.integers(0, 99)
)
def test_it_equals_rankdata_and_unique(n_times, levels, ties, seed):
    """From 16 times on, the ranks no longer fit into one 64-bit key."""
    rng = np.random.default_rng(seed)
    values = rng.integers(levels, size=(12, n_times))[rng.integers(12, size=200)].astype(float)
    values[np.arange(100), rng.integers(n_times, size=100)] += 1
    result = st.astro(pd.DataFrame(values), min_size=2, ties=ties, null="exchangeable")
    assert sizes_by_ranks(result) == plain_astro(values, min_size=2, ties=ties)


def test_it_equals_them_over_several_blocks():
    table = st.simulate.noise_table(n_genes=20_000).round(1)
    assert sizes_by_ranks(st.astro(table)) == plain_astro(table.to_numpy())


def test_the_papers_table_1(published):
    table = published.gasch2000("aa_starvation")
    found = sizes_by_ranks(st.astro(table, epsilon=2, ties="first"))
    assert [found[ranks] for ranks in sorted(found)] == [70, 86, 25, 74, 33, 26]
    assert st.astro(table, epsilon=2).summary["size"].tolist() == [80, 73, 65, 31, 26]


@pytest.mark.parametrize("epsilon", [1, 2])
def test_starvation_keeps_its_two_ribosomal_clusters_significant(published, epsilon):
    summary = st.astro(published.gasch2000("aa_starvation"), epsilon).summary
    assert set(summary.query("significant")["ranks"]) == {"1 2 4 5 3", "1 2 5 4 3"}


def test_with_many_times_it_points_to_mimesr():
    advice = st.astro(st.simulate.noise_table(n_genes=500, n_times=8)).advice
    assert "40,320 orders" in advice
    assert "MiMeSR" in advice

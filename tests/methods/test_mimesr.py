import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some
from hypothesis.extra.numpy import arrays

import shorttime_lib as st
from benchmarks.baselines.mimesr import plain_mimesr
from shorttime_lib.methods.mimesr.parallel import mean_squared_residue, pairwise_ranges
from shorttime_lib.simulate import add_noise, planted_clusters

# Tenths make ties, duplicate rows and ranges that equal the tolerance but for rounding.
tenths = arrays(int, some.tuples(some.integers(1, 60), some.integers(3, 7)), elements=some.integers(-12, 12))
tolerances = some.sampled_from([1e-9, 0.1, 0.3, 0.7, 1, 2.5, 1e300])
rules = some.sampled_from(["densest", "input"])


def named(values):
    return pd.DataFrame(values, index=[f"g{n}" for n in range(len(values))])


def gene_sets(result):
    return [set(result.cluster(name).index) for name in result.summary.index]


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.summary, other.summary)
    assert gene_sets(one) == gene_sets(other)
    assert one.settings == other.settings


def best_matches(result, labels):
    found = gene_sets(result)
    planted = [set(genes.index) for _, genes in labels.groupby(labels)]
    return [max(len(genes & cluster) / len(genes | cluster) for cluster in found) for genes in planted]


@pytest.fixture(scope="module")
def starvation():
    return st.datasets.starvation_sample()


def test_the_papers_rule_gives_the_papers_clusters(published):
    result = st.mimesr(published.gasch2000("aa_starvation"), epsilon=2, tolerance=1, seeds="input")
    sizes = [246, 30, 66, 133, 28, 29, 80, 109, 26, 60, 27, 41, 36, 94, 34, 29]
    assert result.summary["size"].tolist() == sizes


@given(
    tenths, tolerances, some.integers(1, 4), some.sampled_from([0, 7.3, 1e13]), some.sampled_from([1, 1e6])
)
def test_the_papers_rule_equals_the_plain_loop(values, tolerance, min_size, level, outlier):
    table = named(values / 10 + level * (np.arange(len(values)) % 3)[:, None])
    table.iloc[0] *= outlier
    result = st.mimesr(table, 0, min_size, tolerance, "input")
    plain = plain_mimesr(table, 0, min_size, tolerance)
    assert result.summary["seed"].tolist() == list(plain)
    assert gene_sets(result) == [set(genes) for genes in plain.values()]


def test_the_papers_rule_equals_the_plain_loop_over_many_seeds(starvation):
    plain = plain_mimesr(starvation, 1, 10, 0.5)
    assert gene_sets(st.mimesr(starvation, 1, 10, 0.5, "input")) == [set(genes) for genes in plain.values()]


@given(tenths, tolerances, some.integers(1, 4))
def test_a_given_tolerance_means_the_plain_loop_from_the_densest_gene_down(values, tolerance, min_size):
    table = named(values / 10)
    result = st.mimesr(table, 0, min_size, tolerance)
    a = result.data.values
    counts = (np.ptp(a[:, None] - a, axis=2) < tolerance).sum(axis=1)
    plain = plain_mimesr(
        table.loc[result.data.genes[np.argsort(-counts, kind="stable")]], 0, min_size, tolerance
    )
    found = dict(zip(result.summary["seed"], gene_sets(result), strict=True))
    assert found == {seed: set(genes) for seed, genes in plain.items()}


@given(tenths)
def test_the_measures_equal_their_definitions(values):
    a = values / 10
    np.testing.assert_allclose(pairwise_ranges(a), np.ptp(a[:, None] - a, axis=2), atol=1e-12)
    residues = a - a.mean(axis=1, keepdims=True) - a.mean(axis=0) + a.mean()
    assert mean_squared_residue(a) == pytest.approx(np.mean(residues**2))


@given(tenths, some.none() | tolerances, some.integers(1, 6), rules)
def test_members_are_within_the_tolerance_of_their_seed(values, tolerance, min_size, rule):
    table = named(values / 10)
    result = st.mimesr(table, 0, min_size, tolerance, rule)
    tolerance = result.settings["tolerance"]
    for name, cluster in result.summary.iterrows():
        genes = result.cluster(name)
        assert cluster["seed"] in genes.index
        assert len(genes) >= min_size
        assert np.ptp((genes - table.loc[cluster["seed"]]).to_numpy(), axis=1).max() < tolerance
        assert cluster["H"] == pytest.approx(mean_squared_residue(genes))
        assert cluster["H"] ** 0.5 <= tolerance / 2
    assert_same(result, st.mimesr(table, **result.settings))


@given(tenths, some.none() | tolerances, some.integers(1, 6))
def test_row_order_does_not_matter_even_with_duplicates(values, tolerance, min_size):
    table = named(np.vstack([values, values[::2], values[::3] + 5]) / 10)
    shuffled = table.sample(frac=1, random_state=0)
    assert_same(*(st.mimesr(rows, 0, min_size, tolerance) for rows in (table, shuffled)))


@pytest.mark.parametrize("tolerance", [None, 1])
def test_row_order_does_not_matter_beyond_the_samples(tolerance):
    table = named(np.random.default_rng(0).integers(-3, 4, (5000, 4)) / 2)
    assert_same(*(st.mimesr(rows, tolerance=tolerance) for rows in (table, table[::-1])))


def test_row_order_matters_to_the_papers_rule(starvation):
    forward, backward = (st.mimesr(t, 2, tolerance=1, seeds="input") for t in (starvation, starvation[::-1]))
    assert sorted(forward.summary["size"]) != sorted(backward.summary["size"])


@pytest.mark.parametrize("n_times", [3, 5, 8, 20])
@pytest.mark.parametrize(("n_genes", "n_clusters", "least"), [(60, 2, 0.95), (150, 5, 0.95), (400, 5, 0.7)])
def test_planted_clusters_are_recovered(n_times, n_genes, n_clusters, least):
    table, labels = planted_clusters(n_genes, n_times, n_clusters, 30)
    assert min(best_matches(st.mimesr(add_noise(table, 0.01)), labels)) >= least


def test_distinct_clusters_are_not_merged_down_to_a_count():
    table, labels = planted_clusters(1200, 12, 30, 40)
    result = st.mimesr(add_noise(table, 0.02))
    assert best_matches(result, labels) == [1] * len(result.summary)


def test_a_tight_tolerance_leaves_the_background_out():
    table, labels = planted_clusters(20_000, 8, 5, 400)
    result = st.mimesr(add_noise(table, 0.01), tolerance=0.6)
    assert result.summary["size"].max() < 410
    assert min(best_matches(result, labels)) > 0.98


def test_a_loose_tolerance_gives_one_cluster(starvation):
    result = st.mimesr(starvation, tolerance=100)
    assert result.summary["size"].tolist() == [len(result.data.rows)]


@pytest.mark.parametrize("epsilon", [1, 2])
def test_the_automatic_tolerance_is_readable_and_only_a_number(starvation, epsilon):
    result = st.mimesr(starvation, epsilon)
    assert 3 <= len(result.summary) <= 20
    assert (result.labels >= 0).sum() > 0.7 * len(result.data.rows)
    assert_same(result, st.mimesr(starvation, epsilon, tolerance=result.settings["tolerance"]))


@pytest.mark.parametrize("seeds", ["densest", "input"])
def test_finding_nothing_comes_with_advice(starvation, seeds):
    assert "larger tolerance" in st.mimesr(starvation, tolerance=0.01, seeds=seeds).advice
    assert "the filter leaves only" in st.mimesr(starvation, min_size=5000, seeds=seeds).advice
    assert "smaller ε" in st.mimesr(starvation, epsilon=50, seeds=seeds).advice


@pytest.mark.parametrize(
    "setting",
    [
        {"tolerance": 0},
        {"tolerance": np.nan},
        {"min_size": 0},
        {"seeds": "x"},
    ],
)
def test_a_bad_setting_is_named(starvation, setting):
    with pytest.raises(st.InputError, match=next(iter(setting))):
        st.mimesr(starvation, **setting)

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import shorttime_lib as st
from shorttime_lib.core.prepare import prepare
from shorttime_lib.evaluate.agreement import silhouette_values


def clustering(clusters, values=None, rows=None):
    values = np.random.default_rng(0).normal(size=(len(clusters), 4)) if values is None else values
    table = pd.DataFrame(values).rename(index="g{}".format)
    return st.Clustering.build(prepare(table, 0), np.array(clusters), rows)


def by_gene(labels):
    return pd.Series(labels).rename(index="g{}".format)


def test_rand_counts_pairs_with_unassigned_genes_alone():
    ours, theirs = np.random.default_rng(1).integers(-1, 3, size=(2, 40))
    pairs = list(combinations(range(40), 2))
    agree = [(ours[i] == ours[j] >= 0) == (theirs[i] == theirs[j] >= 0) for i, j in pairs]
    assert st.rand(clustering(ours), clustering(theirs)) == pytest.approx(np.mean(agree))


def test_unlabelled_genes_are_left_out_and_unassigned_ones_on_request():
    result, labels = clustering([0, 0, 1, 1, -1, 0]), by_gene(["a", "a", "b", "b", "b", None])[::-1]
    assert st.rand(result, labels) == pytest.approx(8 / 10)
    assert st.rand(result, labels, unassigned="drop") == st.adjusted_rand(result, labels, "drop") == 1
    assert np.isnan(st.rand(clustering([-1] * 6), labels, unassigned="drop"))


def test_adjusted_rand_takes_away_chance():
    rng = np.random.default_rng(2)
    labels = rng.integers(4, size=60)
    result = clustering(np.where(rng.random(60) < 0.6, labels, 0))
    chance = np.mean([st.rand(result, by_gene(rng.permutation(labels))) for _ in range(200)])
    expected = (st.rand(result, by_gene(labels)) - chance) / (1 - chance)
    assert st.adjusted_rand(result, by_gene(labels)) == pytest.approx(expected, abs=0.01)


def test_a_gene_in_two_clusters_counts_in_the_nearer():
    values = [[0, 1, 2], [0, 1, 2.1], [2, 1, 0], [2.1, 1, 0]]
    result = clustering([0, 0, 0, 1, 1], values, rows=np.array([0, 1, 2, 2, 3]))
    assert st.rand(result, by_gene(list("aabb"))) == 1


@pytest.mark.parametrize("distance", ["euclidean", "correlation"])
def test_silhouettes_follow_the_definition(distance):
    clusters = np.arange(30) % 4 - 1
    result = clustering(clusters)
    apart = cdist(result.table, result.table, distance)
    expected = {}
    for gene in np.flatnonzero(clusters >= 0):
        own = apart[gene, (clusters == clusters[gene]) & (np.arange(30) != gene)].mean()
        other = min(apart[gene, clusters == cluster].mean() for cluster in {0, 1, 2} - {clusters[gene]})
        expected[f"g{gene}"] = (other - own) / max(own, other)
    assert silhouette_values(result, distance=distance).to_dict() == pytest.approx(expected)


def test_the_silhouette_sample_ignores_row_order():
    clusters = np.arange(300) % 3
    values = np.random.default_rng(3).normal(size=(300, 4)) + 3 * clusters[:, None]
    forwards, backwards = clustering(clusters, values), clustering(clusters[::-1], values[::-1])
    assert len(silhouette_values(forwards, max_genes=90)) == 90
    assert st.silhouette(forwards, max_genes=90) == st.silhouette(backwards, max_genes=90)
    assert st.silhouette(forwards, max_genes=90) == pytest.approx(st.silhouette(forwards), abs=0.05)


def test_silhouettes_in_other_coordinates_and_of_too_few_clusters():
    assert st.silhouette(clustering([0, 0, 1, 1]), by_gene([0, 0, 5, 5]).to_frame()) == 1
    assert np.isnan(st.silhouette(clustering([0, 0, 0, -1])))
    assert np.isnan(st.silhouette(clustering([-1, -1])))
    assert st.silhouette(clustering([0, 1, 2])) == 0


def test_bad_input_names_the_cause():
    result = clustering([0, 0, 1])
    with pytest.raises(st.InputError, match="Series by gene"):
        st.rand(result, [0, 0, 1])
    with pytest.raises(st.InputError, match=r"'g0'.*\[0, 1, 2\]"):
        st.rand(result, pd.Series([0, 0, 1]))
    with pytest.raises(st.InputError, match="several labels"):
        st.rand(result, pd.Series([0, 1], ["g0", "g0"]))
    with pytest.raises(st.InputError, match="no coordinates for gene 'g2'"):
        st.silhouette(result, by_gene([0, 1]).to_frame())


@pytest.mark.parametrize(
    "index", [lambda t: st.rand(t, t[0.5]), lambda t: st.adjusted_rand(t, t[0.5]), st.silhouette]
)
def test_a_table_in_place_of_a_result_gets_a_message(index):
    with pytest.raises(st.InputError, match="needs the result of a method, not a DataFrame"):
        index(st.datasets.starvation_sample())

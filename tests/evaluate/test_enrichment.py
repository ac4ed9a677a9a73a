import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy.stats import false_discovery_control, fisher_exact, hypergeom

import shorttime_lib as st
from benchmarks.baselines.enrichment import goatools_enrich, goatools_study

COLUMNS = ["cluster", "set", "name", "overlap", "cluster_size", "set_size", "log10_p", "q", "genes"]


def example(seed=0):
    """Overlapping clusters, flat and incomplete genes, and sets that reach outside the table."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(80, 3)), [f"g{n}" for n in range(80)], [0, 1, 2])
    table.iloc[:4, 1] = np.nan
    sets = {f"s{size}": {f"g{n}" for n in rng.choice(100, size, replace=False)} for size in (1, 2, 9, 30, 70)}
    return st.mimesr(table, 1, min_size=6, tolerance=1.5, seeds="input"), sets | {"elsewhere": {"x"}}


def one_test_at_a_time(result, sets, background):
    rows = {}
    for cluster in result.summary.index:
        drawn = {*result.cluster(cluster).index} & background
        for name, members in sets.items():
            if drawn and (marked := members & background):
                both, rest = drawn & marked, background - drawn
                counts = [[len(both), len(drawn - marked)], [len(rest & marked), len(rest - marked)]]
                p = fisher_exact(counts, alternative="greater").pvalue
                rows[cluster, name] = (len(both), len(drawn), len(marked), ", ".join(sorted(both)), p)
    table = pd.DataFrame(rows.values(), rows, ["overlap", "cluster_size", "set_size", "genes", "p"])
    return table.assign(q=false_discovery_control(table["p"])).query("overlap > 0")


@given(some.integers(0, 1000), some.sampled_from(["measured", "filtered", "listed"]))
def test_it_equals_scipy_one_test_at_a_time(seed, kind):
    result, sets = example(seed)
    genes = {
        "measured": result.table.dropna().index,
        "filtered": st.filter_flat(result.table, 1).index,
        "listed": [f"g{n}" for n in [*range(10, 95), 20]],
    }[kind]
    found = st.enrich(result, st.GeneSets.from_dict(sets), genes if kind == "listed" else kind)
    wanted = one_test_at_a_time(result, sets, {*genes})
    assert (list(found), len(found)) == (COLUMNS, len(wanted))
    assert found.groupby("cluster")["log10_p"].is_monotonic_increasing.all()
    found = found.assign(p=10 ** found["log10_p"]).set_index(["cluster", "set"]).loc[list(wanted.index)]
    assert found["genes"].tolist() == wanted.pop("genes").tolist()
    for column in wanted:
        assert found[column].tolist() == pytest.approx(wanted[column].tolist(), rel=1e-9, abs=0)


def test_it_agrees_with_goatools():
    table = st.datasets.starvation_sample()
    result = st.kmeans(table, 2, n_clusters=2)
    ours = st.enrich(result, st.datasets.yeast_go()).set_index(["cluster", "set"])
    by_cluster = goatools_enrich(goatools_study(table.dropna().index), result)
    theirs = {(name, row.GO): row for name, rows in by_cluster.items() for row in rows if row.study_count}
    assert {*theirs} == {*ours.index}
    assert ours.attrs["tests"] == sum(map(len, by_cluster.values()))
    same_p = 0
    for row in ours.itertuples():
        record = theirs[row.Index]
        assert record.ratio_in_study == (row.overlap, row.cluster_size)
        assert record.ratio_in_pop == (row.set_size, ours.attrs["background"])
        # goatools' test is two-sided. It is ours where no overlap below the mean is as unlikely.
        assert record.enrichment == "p" or 10**row.log10_p <= record.p_uncorrected * (1 + 1e-9)
        none_shared = hypergeom.pmf(0, record.pop_n, row.set_size, row.cluster_size) if row.q < 0.05 else 0
        if none_shared > 10**row.log10_p:
            assert 10**row.log10_p == pytest.approx(record.p_uncorrected, rel=1e-9, abs=0)
            same_p += 1
    assert same_p > 50


def test_p_is_exact_below_the_smallest_float():
    table = pd.DataFrame([[0, 1, 2]] * 1000 + [[0, 0, 0]] * 1000, columns=[0, 1, 2])
    found = st.enrich(st.kmeans(table, 1, n_clusters=1), st.GeneSets.from_dict({"all": range(1000)}))
    assert found["log10_p"].item() == pytest.approx(-math.log10(math.comb(2000, 1000)))


def test_row_order_changes_nothing():
    table, go = st.datasets.starvation_sample(), st.datasets.yeast_go()
    first, second = (st.enrich(st.kmeans(t, 2), go) for t in (table, table.sample(frac=1, random_state=0)))
    assert first.equals(second)


def test_the_share_matched_is_reported():
    result, _ = example()
    found = st.enrich(result, st.GeneSets.from_dict({"s": [f"G{n}" for n in range(4, 23)]}))
    assert found.attrs["matched"] == 19 / 76
    assert "76 measured genes, of which the gene sets name 25.0%" in found.attrs["summary"]


def test_no_cluster_gives_an_empty_table():
    result, sets = example()
    for background in ("measured", "filtered", ["g5"]):
        found = st.enrich(st.astro(result.table, epsilon=50), st.GeneSets.from_dict(sets), background)
        assert (list(found), len(found)) == (COLUMNS, 0)
        assert st.collapse_terms(found).empty


def test_identifiers_that_do_not_match_are_shown_from_both_sides():
    result, _ = example()
    with pytest.raises(st.InputError, match=r"Only 0 of the table's 80.*'g0'.*'ENSG1'"):
        st.enrich(result, st.GeneSets.from_dict({"s": ["ENSG1", "ENSG2"]}))
    with pytest.raises(st.InputError, match="first column"):
        st.enrich(result, st.GeneSets.from_dict({"g1": ["stress"], "g2": ["stress"]}))


@pytest.mark.parametrize(
    ("background", "message"),
    [("all", "'measured', 'annotated', 'filtered'"), (None, "not None"), (["G1"], "lacks"), ([], "lacks")],
)
def test_a_bad_background(background, message):
    result, sets = example()
    with pytest.raises(st.InputError, match=message):
        st.enrich(result, st.GeneSets.from_dict(sets), background)


def test_collapsing_folds_a_term_into_a_better_one_of_its_own_cluster():
    found = pd.DataFrame(
        [
            ("C1", "echo", -8, 1e-6, "a, b, c"),
            ("C1", "best", -9, 1e-7, "a, b, c, d"),
            ("C1", "narrow", -7, 1e-5, "a"),
            ("C1", "weak", -1, 0.5, "z"),
            ("C2", "echo", -8, 1e-6, "a, b, c"),
        ],
        columns=["cluster", "name", "log10_p", "q", "genes"],
    ).assign(set="any")
    kept = st.collapse_terms(found)[["name", "similar"]]
    assert kept.to_numpy().tolist() == [["best", 1], ["narrow", 0], ["echo", 0]]
    assert st.collapse_terms(found, top=1)["name"].tolist() == ["best", "echo"]
    assert len(st.collapse_terms(found, q=1, similarity=1)) == 5


def test_collapsing_leaves_out_the_root_of_go():
    rows = {
        "cluster": "C1",
        "set": ["GO:0008150", "GO:0006412"],
        "log10_p": [-9, -5],
        "q": 0.0,
        "genes": "a, b",
    }
    assert st.collapse_terms(pd.DataFrame(rows))["set"].tolist() == ["GO:0006412"]


def test_the_annotated_background_and_a_true_reason_for_a_poor_one():
    result = st.kmeans(st.datasets.starvation_sample(), epsilon=2, n_clusters=2)
    measured, clustered = result.table.dropna().index, result.members["gene"]
    sets = st.GeneSets.from_dict({"a": measured[:500], "b": measured[400:900]})
    annotated = st.enrich(result, sets, "annotated")
    assert annotated.attrs["background"] == 900
    assert annotated.groupby("cluster")["cluster_size"].first().sum() == clustered.isin(measured[:900]).sum()
    assert (
        "leaves out 10 clustered genes"
        in st.enrich(result, sets, measured.difference(clustered[:10])).attrs["summary"]
    )
    with pytest.raises(st.InputError, match="Its names are the table's"):
        st.enrich(result, sets, measured.difference(clustered))

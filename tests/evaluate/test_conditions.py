import pandas as pd
import pytest
from scipy import stats

import shorttime_lib as st
from shorttime_lib.methods import METHODS
from tests.experiments import EACH, MOVERS, saved, simulated_samples


def compared(tmp_path, conditions, n_replicates=3, method="kmeans", **options):
    samples = simulated_samples(conditions, n_replicates)
    options = {"n_clusters": 3, **options} if method == "kmeans" else options
    return st.compare_conditions(st.read_experiment(saved(samples, tmp_path)), method, **options)


@pytest.mark.parametrize("method", METHODS)
def test_planted_movers_are_found_among_three_conditions(tmp_path, method):
    comparison = compared(tmp_path, ("wt", "ko", "same"), method=method, q=0.001)
    moved = comparison.genes[comparison.genes["moved"]]
    assert moved["gene"].tolist() == MOVERS
    assert set(moved["condition"]) == {"ko"}
    assert "significant" not in comparison.joint.summary


def test_each_condition_has_its_share_of_the_same_clusters(tmp_path):
    comparison = compared(tmp_path, ("wt", "ko"), reference="ko")
    route = comparison.moves.iloc[0]
    assert (route["condition"], route["genes"], route["moved"], route["reverse"]) == ("wt", 15, 15, 0)
    assert comparison.sizes.loc[route["from"]].to_dict() == {"ko": EACH + 15, "wt": EACH}
    for name in comparison.conditions:
        result = comparison.result(name)
        assert result.summary["size"].tolist() == comparison.sizes[name].tolist()
        assert result.genes["cluster"].fillna("flat").tolist() == comparison.states[name].tolist()


def test_a_gene_that_shares_a_cluster_has_not_moved():
    table = st.datasets.starvation_sample()
    comparison = st.compare_conditions(
        {"a": table, "b": st.simulate.add_noise(table, 0.03)}, "mimesr", epsilon=2
    )
    shared = pd.merge(comparison.result("a").members, comparison.result("b").members)["gene"].unique()
    genes, nearest = comparison.genes.set_index("gene").loc[shared], comparison.states.loc[shared]
    assert (nearest["a"] != nearest["b"]).any()
    assert genes["from"].tolist() == genes["to"].tolist()


def test_without_replicates_routes_are_tested(tmp_path):
    comparison = compared(tmp_path, ("wt", "ko"), n_replicates=1)
    route = comparison.moves.iloc[0]
    assert route["p"] == pytest.approx(stats.binomtest(15, 15).pvalue)
    assert route["q"] < 0.05
    assert not comparison.genes["moved"].any()
    assert "no single gene can be tested" in repr(comparison)


def test_routes_raise_few_false_alarms_under_independent_noise():
    table = st.datasets.sporulation_sample()
    alarms = 0
    for seed in range(40):
        tables = {name: st.simulate.add_noise(table, 0.04, 2 * seed + n) for n, name in enumerate("ab")}
        alarms += (st.compare_conditions(tables, "astro", min_size=5).moves["q"] <= 0.05).any()
    assert alarms <= 2


def test_what_cannot_be_compared():
    table = st.datasets.sporulation_sample()
    with pytest.raises(st.InputError, match="at least 2 conditions"):
        st.compare_conditions({"a": table})
    with pytest.raises(st.InputError, match="share 2 times"):
        st.compare_conditions({"a": table.iloc[:, :4], "b": table.iloc[:, 2:]})


@pytest.mark.parametrize("method", METHODS)
def test_a_conditions_share_can_be_run_again(method):
    table = st.datasets.starvation_sample()
    tables = {"a": table, "b": st.simulate.add_noise(table, 0.03)}
    part = st.compare_conditions(tables, method, epsilon=2).result("b")
    assert (st.sensitivity(part, "epsilon", [2]).summary["worst_match"] == 1).all()
    assert st.compare_conditions(tables, **part.settings).result("b").members.equals(part.members)
    if method == "stem":
        assert "not tested" in st.plots.profile_grid(part).get_suptitle()

import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st
from shorttime_lib.methods import METHODS


@pytest.fixture(scope="module")
def table():
    return st.filter_flat(st.datasets.starvation_sample(), 1.5)


def gene_sets(result):
    return [set(result.cluster(name).index) for name in result.summary.index]


@pytest.mark.parametrize(("setting", "values"), [("tolerance", [0.8, 1.3]), ("epsilon", [1.7, 2.2])])
def test_it_equals_a_loop_over_sets(table, setting, values):
    result = st.mimesr(table, 2, tolerance=1, seeds="input")
    found = st.sensitivity(result, setting, values)
    runs = [gene_sets(st.mimesr(table, **result.settings | {setting: value})) for value in values]
    for name, old in zip(result.summary.index, gene_sets(result), strict=True):
        best = [max(run, key=lambda new: len(old & new) / len(old | new)) for run in runs]
        matches = [len(old & new) / len(old | new) for new in best]
        core, stable = old.intersection(*best), min(matches) >= 0.5
        assert found.matches.loc[name].tolist() == pytest.approx(matches)
        assert found.summary.loc[name].tolist() == [len(old), min(matches), stable, len(core)]
        members = found.members[found.members["cluster"] == name].set_index("gene")
        assert members["kept"].to_dict() == {gene: np.mean([gene in new for new in best]) for gene in old}
        assert set(members.index[members["core"]]) == (core if stable else set())
    assert 0 < found.summary["stable"].sum() < len(found.summary)


def test_planted_clusters_survive_whole():
    table, _ = st.simulate.planted_clusters(300, 6, 4, 40)
    found = st.sensitivity(st.mimesr(table, tolerance=0.2))
    assert found.matches.columns.tolist() == [0.16, 0.18, 0.22, 0.24]
    assert found.summary["core_size"].tolist() == [40] * 4
    assert "4 of 4" in repr(found)
    assert "160 of 160" in found._repr_html_()


@pytest.mark.parametrize("name", METHODS)
def test_every_method_matches_itself_and_takes_the_defaults(table, name):
    result = METHODS[name].function(table, 2)
    assert st.sensitivity(result, "epsilon", [2]).members["core"].all()
    assert st.sensitivity(result).matches.shape == (len(result.summary), 4)


def test_whole_numbers_move_by_whole_steps(table):
    assert list(st.sensitivity(st.kmeans(table, 2, 3), "n_clusters").matches) == [2, 4]
    assert list(st.sensitivity(st.mimesr(table, 2, 30), "min_size").matches) == [24, 27, 33, 36]


def test_clusters_that_vanish_and_results_with_none(table):
    gone = st.sensitivity(st.mimesr(table), values=[0.001])
    assert (gone.summary["worst_match"] == 0).all()
    assert not gone.members["core"].any()
    assert st.sensitivity(st.mimesr(table, tolerance=0.001)).summary.empty


def test_row_order_does_not_matter(table):
    one, other = (st.sensitivity(st.mimesr(rows)).summary for rows in (table, table[::-1]))
    pd.testing.assert_frame_equal(one, other)


def test_bad_arguments_are_named(table):
    result = st.mimesr(table, 0)
    for arguments, message in [
        ((table,), "result of a method"),
        ((result, "seeds"), "numeric settings are epsilon, min_size, tolerance"),
        ((result, "tolerance", 2), "list of values"),
        ((result, "epsilon"), "list of values"),
        ((result, "tolerance", [-1]), "above 0"),
        ((result, None, None, 2), "min_match"),
    ]:
        with pytest.raises(st.InputError, match=message):
            st.sensitivity(*arguments)

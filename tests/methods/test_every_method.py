"""What all methods promise."""

import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st
from shorttime_lib.methods import METHODS


@pytest.fixture(params=METHODS)
def method(request):
    return getattr(st, request.param)


def membership(result):
    return result.members.sort_values(["cluster", "gene"], ignore_index=True)


@pytest.mark.parametrize("decimals", [2, 0], ids=["as measured", "full of ties"])
def test_the_order_of_rows_and_columns_changes_nothing(method, decimals):
    table = st.datasets.starvation_sample().round(decimals)
    result = method(table)
    shuffled = method(table.sample(frac=1, random_state=1).iloc[:, [3, 0, 4, 2, 1]])
    assert len(result.summary) > 1
    pd.testing.assert_frame_equal(shuffled.summary, result.summary)
    pd.testing.assert_frame_equal(membership(shuffled), membership(result))
    pd.testing.assert_frame_equal(shuffled.genes.loc[table.index], result.genes)


def test_its_settings_repeat_the_run(method):
    table = st.datasets.sporulation_sample()
    result = method(table, epsilon=2)
    pd.testing.assert_frame_equal(method(table, **result.settings).members, result.members)


def test_flat_and_missing_genes_join_no_cluster(method):
    table = st.datasets.starvation_sample().iloc[:600]
    table.loc["constant"], table.loc["gap"] = 1.0, [0, 5, np.nan, 1, 0]
    if method is st.patterns:  # it counts the baseline, and bears gaps
        table.loc["constant"], table.loc["gap"] = 0.0, [5, *[np.nan] * 4]
    result = method(table, epsilon=0)
    assert result.genes.index.equals(table.index)
    assert result.genes.loc[["constant", "gap"], "status"].tolist() == ["flat", "missing"]
    assert set(result.members["gene"]) == set(result.genes.index[result.genes["status"] == "clustered"])
    assert result.members["cluster"].value_counts().to_dict() == result.summary["size"].to_dict()


def test_when_no_gene_passes_it_says_so(method):
    result = method(st.datasets.starvation_sample(), epsilon=50)
    assert result.summary.empty
    assert result.members.empty
    assert set(result.genes["status"]) == {"flat", "missing"}
    assert "Try a smaller ε" in repr(result)
    assert "Try a smaller ε" in result.plot().axes[0].texts[0].get_text().replace("\n", " ")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_genes", [1, 2, 60])
def test_a_few_genes_or_identical_ones_are_never_split(method, n_genes):
    result = method(pd.DataFrame([[0, 1, 3, 2]] * n_genes, columns=[0, 1, 2, 4]))
    assert result.summary["size"].tolist() == [n_genes] or (
        (n_genes < 60 or method is st.patterns) and result.advice
    )


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("astro", {"min_size": 0}),
        ("astro", {"min_size": 2.5}),
        ("astro", {"ties": "last"}),
        ("astro", {"null": None}),
        ("astro", {"alpha": 0}),
        ("stem", {"max_change": 0}),
        ("stem", {"n_profiles": 10**6}),
        ("stem", {"profiles": [[0, 1]]}),
        ("stem", {"profiles": [[0, 0, 0, 0, 0]]}),
        ("fcv", {"n_clusters": -1}),
        ("kmeans", {"n_clusters": "3"}),
        ("kmeans", {"seed": -1}),
        ("kmeans", {"distance": "cosine"}),
    ],
)
def test_a_bad_argument_is_named(name, bad):
    with pytest.raises(st.InputError, match=next(iter(bad))):
        getattr(st, name)(st.datasets.starvation_sample(), **bad)


@pytest.mark.parametrize("name", [name for name, method in METHODS.items() if "seed" in method.settings])
def test_a_generator_as_seed_becomes_a_number_that_repeats_the_run(name):
    table, method = st.datasets.starvation_sample(), getattr(st, name)
    result = method(table, epsilon=2, seed=np.random.default_rng(3))
    assert isinstance(result.settings["seed"], int)
    pd.testing.assert_frame_equal(method(table, **result.settings).summary, result.summary)

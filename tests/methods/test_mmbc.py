import json

import numpy as np
import pandas as pd
import pytest
from scipy.interpolate import make_smoothing_spline

import shorttime_lib as st
from shorttime_lib.methods.mmbc import smooth
from shorttime_lib.methods.pulse import COLUMNS, pulse

TIMES = np.array([0, 0.5, 2, 5, 7, 9, 11.5])
PAPER = {"scaling": "minmax", "direction": "up", "min_r2": None}


@pytest.fixture(scope="module")
def yeast():
    return st.datasets.sporulation_sample().iloc[::4]


def planted(*groups):
    """Groups of (size, sign, onset, cessation), at any height and baseline, and their labels."""
    rng = np.random.default_rng(0)
    labels = np.repeat(range(len(groups)), [group[0] for group in groups])
    _, sign, onset, cessation = np.array(groups)[labels].T[..., None]
    values = pulse(TIMES, sign * rng.uniform(1, 4, sign.shape), 0.5, onset, cessation)
    values += rng.normal(0, 0.02, values.shape) + rng.normal(0, 3, sign.shape)
    return pd.DataFrame(values, columns=TIMES), pd.Series(labels)


def test_clusters_go_to_the_direction_that_needs_them():
    table, labels = planted((10, 1, 0.2, 4), (10, 1, 3, 8), (10, 1, 6, 11), (200, -1, 0.2, 4))
    result = st.mmbc(table, n_clusters=4)
    assert st.adjusted_rand(result, labels) == 1
    assert result.summary["direction"].tolist() == ["down", "up", "up", "up"]
    assert result.summary.iloc[0][["onset", "cessation"]].tolist() == pytest.approx([0.2, 4], abs=0.1)


def test_features_decide_what_counts():
    table, labels = planted((9, 1, 0.2, 6), (9, 1, 0.2, 11), (9, 1, 3, 6), (9, 1, 3, 11))
    assert st.adjusted_rand(st.mmbc(table, n_clusters=2, features="onset"), labels // 2) == 1
    assert st.adjusted_rand(st.mmbc(table, n_clusters=2, features=["cessation"]), labels % 2) == 1


@pytest.mark.parametrize("n_clusters", [1, 2, 7, 30])
def test_directions_never_mix_and_poor_fits_stay_out(yeast, n_clusters):
    result = st.mmbc(yeast, n_clusters=n_clusters)
    genes = result.genes
    assert len(result.summary) == n_clusters
    assert (genes.groupby("cluster")["sign"].nunique() == 1).all()
    wanted = (genes["r2"] >= 0.7) & (
        n_clusters > 1 or genes["sign"] == genes["sign"][genes["r2"] >= 0.7].mode()[0]
    )
    assert (genes["status"] == "clustered").equals(wanted)
    assert (genes["r2"] < 0.7).any()


def test_genes_hold_the_fit_of_the_scaled_rows(yeast):
    from_lowest = yeast.sub(yeast.min(axis=1), axis=0)
    for options, scaled in (
        ({}, yeast.sub(yeast[0], axis=0)),
        ({"scaling": "none"}, yeast),
        (PAPER, from_lowest.div(from_lowest.max(axis=1), axis=0)),
    ):
        expected = st.fit_pulses(scaled, options.get("direction", "either"))
        pd.testing.assert_frame_equal(st.mmbc(yeast, 0, **options).genes[list(COLUMNS)], expected)


@pytest.mark.parametrize("options", [{}, PAPER, {"smoothing": 0.1, "features": "onset"}])
def test_row_order_and_the_unit_of_time_do_not_matter(yeast, options):
    other = yeast.sample(frac=1, random_state=0).rename(columns=lambda hours: 60 * hours - 20)
    expected = st.mmbc(yeast, **options).labels
    assert st.mmbc(other, **options).labels.loc[yeast.index].equals(expected)


def test_the_settings_repeat_the_run(yeast):
    result = st.mmbc(yeast, 2, 12, "cessation", np.random.default_rng(5), smoothing=0.05, **PAPER)
    again = st.mmbc(yeast, **json.loads(json.dumps(result.settings)))
    assert again.settings == result.settings
    pd.testing.assert_frame_equal(again.genes, result.genes)


def test_smoothing_is_scipys_spline_and_cannot_flatter_a_fit(yeast):
    values, steps = yeast.to_numpy()[:3], TIMES / np.diff(TIMES).mean()
    expected = [make_smoothing_spline(steps, row, lam=0.3)(steps) for row in values]
    np.testing.assert_allclose(smooth(values, TIMES, 0.3), expected, atol=1e-9)
    assert smooth(np.array([[0, 3, 0.0]]), np.arange(3.0), 1e6)[0] == pytest.approx([1, 1, 1], abs=1e-4)
    zigzag = pd.DataFrame([[0, 3, -2, 4, -1, 5, 1]], columns=range(7))
    assert st.mmbc(zigzag, smoothing=100).genes["status"].tolist() == ["unassigned"]


def test_every_gene_gets_a_status():
    rows = [[0, 1, 2, 3], [0, -2, -1, -0.5], [1, 1, 1, 1], [0, None, 2, 4], [0, 3, -3, 3]]
    table = pd.DataFrame(rows, columns=[1, 2, 4, 8])
    genes = st.mmbc(table, epsilon=0).genes
    assert genes["status"].tolist() == ["clustered", "clustered", "flat", "missing", "unassigned"]
    assert genes["onset"].isna().tolist() == [False, False, True, True, False]
    assert "Lower min_r2" in st.mmbc(table.tail(1)).headline
    assert "smaller ε" in st.mmbc(table, epsilon=9, smoothing=1, **PAPER).headline
    assert st.mmbc(table.iloc[[1]], direction="up", min_r2=None).summary.empty


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("features", ()),
        ("features", ("onset", "rate")),
        ("n_clusters", 0),
        ("scaling", "unit"),
        ("direction", "down"),
        ("smoothing", -1),
        ("min_r2", 2),
        ("seed", "one"),
    ],
)
def test_bad_settings_are_named(yeast, name, value):
    with pytest.raises(st.InputError, match=name):
        st.mmbc(yeast, epsilon=99, **{name: value})

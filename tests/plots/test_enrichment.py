from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st
from shorttime_lib.plots.enrichment import dot_plot, tf_heat_map


@pytest.fixture(scope="module")
def enrichment():
    noise = np.random.default_rng(0).normal(0, 0.1, (50, 3))
    table = pd.DataFrame(np.repeat([[0, 1, 2], [2, 1, 0]], [30, 20], axis=0) + noise, columns=[0, 1, 2])
    sets = st.GeneSets.from_dict({"$up_{$": range(2, 32), "twin": range(3, 32), "down": range(35, 50)})
    return st.enrich(st.kmeans(table, n_clusters=2), sets)


def row_labels(figure):
    figure.savefig(BytesIO())  # fails if a name is read as a formula
    return [label.get_text() for label in figure.axes[0].get_yticklabels()]


def test_the_dot_plot_marks_each_significant_distinct_set(enrichment):
    figure = dot_plot(enrichment)
    assert row_labels(figure) == [r"\$up_{\$", "down"]
    assert figure.axes[0].collections[0].get_offsets().tolist() == [[0, 0], [1, 1]]


def test_the_heat_map_counts_genes_and_keeps_sets_that_are_alike(enrichment):
    figure = tf_heat_map(enrichment)
    assert row_labels(figure) == [r"\$up_{\$", "twin", "down"]
    bold = {
        text.get_position(): text.get_text() for text in figure.axes[0].texts if text.get_weight() == "bold"
    }
    assert bold == {(0, 0): "28", (0, 1): "27", (1, 2): "15"}


@pytest.mark.parametrize("plot", [dot_plot, tf_heat_map])
def test_with_nothing_to_show_a_sentence_says_why(enrichment, plot):
    assert "The nearest is" in plot(enrichment, q=0).axes[0].texts[0].get_text()
    assert "nothing to show" in plot(enrichment.iloc[:0]).axes[0].texts[0].get_text()
    with pytest.raises(st.InputError, match="enrich returns"):
        plot(pd.DataFrame())


def test_long_cluster_names_do_not_run_into_each_other(enrichment):
    renamed = enrichment.assign(cluster=enrichment["cluster"] + ", recovers by 2 h, ends 1.5-fold down" * 2)
    figure = tf_heat_map(renamed)
    figure.savefig(BytesIO())
    left, right = (label.get_window_extent() for label in figure.axes[0].get_xticklabels())
    assert not left.overlaps(right)

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st
from shorttime_lib.core.prepare import prepare

TABLE = pd.DataFrame(
    [[0, 0, 0], [0, 1, 2], [0, 1, 3], [0, np.nan, 1], [4, 2, 0], [0, 5, 0], [0, 0.1, 0]],
    index=["still", "Up1", "Up2", "gap", "down", "odd", "<b>"],
    columns=[0, 1, 2],
)


@pytest.fixture
def overlapping():
    """Rows count among the passing genes: Up1, Up2, down, odd."""
    clusters, rows = np.array([0, 0, 2, 2, 2]), np.array([1, 0, 0, 2, 1])
    return st.Clustering.build(
        prepare(TABLE, 1), clusters, rows, chosen={"note": "<i>"}, figures={"x": [7, 8, 9]}
    )


def test_clusters_come_largest_first_with_their_own_figures(overlapping):
    assert overlapping.summary[["size", "x"]].to_numpy().tolist() == [[3, 9], [2, 7]]
    assert overlapping.profiles.iloc[1].tolist() == [0, 1, 2.5]
    assert overlapping.members["gene"].tolist() == ["Up1", "Up2", "down", "Up1", "Up2"]
    assert overlapping.cluster("C2").index.tolist() == ["Up1", "Up2"]


def test_every_gene_has_a_status_and_its_nearest_cluster(overlapping):
    genes, (first, second) = overlapping.genes, overlapping.summary.index
    assert genes["status"].tolist() == [
        "flat",
        "clustered",
        "clustered",
        "missing",
        "clustered",
        "unassigned",
        "flat",
    ]
    assert genes["cluster"].dropna().to_dict() == {"Up1": second, "Up2": second, "down": first}


def test_lookup_forgives_case_and_suggests_names(overlapping):
    assert overlapping.lookup("UP1")["clusters"] == list(overlapping.summary.index)
    with pytest.raises(st.InputError, match="Similar names: 'Up1', 'Up2'"):
        overlapping.lookup("up3")
    with pytest.raises(st.InputError, match="C1 to C2"):
        overlapping.cluster("C3")


def test_html_keeps_text_as_text(overlapping):
    assert "note = &lt;i&gt;" in overlapping._repr_html_()


def test_a_result_outlives_changes_to_its_table():
    table = TABLE.astype(float)
    result = st.astro(table, min_size=2)
    table.iloc[1] = 99
    assert result.cluster("C1").loc["Up1"].tolist() == [0, 1, 2]


def test_importing_and_clustering_load_nothing_heavy():
    program = (
        "import sys, shorttime_lib as st; st.mimesr(st.datasets.starvation_sample()); st.astro;"
        "print({'matplotlib', 'sklearn', 'scipy.stats', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_labels_and_membership_cover_every_input_gene(overlapping):
    assert overlapping.labels.to_dict() == dict(zip(TABLE.index, [-1, 1, 1, -1, 0, -1, -1], strict=True))
    assert overlapping.membership.toarray().tolist() == [[0, 1, 1, 0, 1, 0, 0], [0, 1, 1, 0, 0, 0, 0]]


def test_a_subset_keeps_the_clusters_names(overlapping):
    first, second = overlapping.summary.index
    assert overlapping.subset(["C2", "C1"]).summary.equals(overlapping.summary.iloc[::-1])
    assert overlapping.subset(["C2"]).genes.loc["down", "status"] == "unassigned"
    few = overlapping.subset(genes=["DOWN", "Up2", "gap"])
    assert few.summary["size"].to_dict() == {first: 2, second: 1}
    assert few.profiles.loc[second].tolist() == [0, 1, 3]
    assert "x" not in few.summary

import pytest

import shorttime_lib as st
from shorttime_lib.course.explorers.enrichment import explore_factors, explore_terms


@pytest.fixture(scope="module")
def result():
    return st.kmeans(st.datasets.starvation_sample(), 2, n_clusters=3)


@pytest.mark.parametrize("explore", [explore_terms, explore_factors])
def test_a_cluster_that_meets_no_set_gets_a_sentence(result, explore):
    sets = st.GeneSets.from_dict({"$first_{$": result.cluster("C1").index[:40]})
    explorer = explore(result, sets, q=0.02)
    assert "The best is $first_{$" in explorer.sentence
    explorer.set(cluster=result.summary.index[1])
    assert explorer.sentence.startswith("No gene of C2")


def test_the_sentence_counts_what_enrich_finds(result):
    go = st.datasets.yeast_go()
    explorer = explore_terms(result, go)
    explorer.set(q=0.001, background="filtered")
    found = st.enrich(result, go, "filtered").query("cluster.str.startswith('C1 ') and q <= 0.001")
    assert f": {len(found)}. The best is {found['name'].iloc[0]}:" in explorer.sentence

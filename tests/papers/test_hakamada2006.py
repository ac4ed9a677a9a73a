import numpy as np
import pandas as pd
import pytest
from scipy.stats import wilcoxon

import shorttime_lib as st
from shorttime_lib.course.run import course_notebooks, read_notebook
from shorttime_lib.papers.hakamada2006 import Reproduction
from shorttime_lib.papers.hakamada2006.artificial import CONTRAST, signed_rank
from shorttime_lib.papers.hakamada2006.contest import (
    BOTH,
    KMEANS,
    ONSET,
    Contest,
    leads,
    pair_scores,
    zero_to_one,
)
from shorttime_lib.papers.hakamada2006.yeast import has_one_valley
from shorttime_lib.papers.ledger import tally
from shorttime_lib.simulate.hill import hill_groups

# If one of these changes, so must what notebook 11 and the README say.
VERDICTS = {
    "Figures 2, 3: MMBC is ahead on artificial data at k = 5": "cannot be tested",
    "Figure 3: and at every k from 3 to 7": "cannot be tested",
    "Figure 4: most of MMBC's silhouettes pass 0.9, and more than k-means'": "differs",
    "Table 2: MMBC is ahead at every noise level": "cannot be tested",
    "Yeast genes usable": "exact",
    "Yeast genes selected": "exact",
    "Yeast genes labelled": "close",
    "Figure 5: Rand of MMBC(t1) at k = 7": "differs",
    "Figure 5: Rand of k-means at k = 7": "close",
    "Figure 5: MMBC(t1) leads k-means (by over 0.02) at k = 7": "differs",
    "Figure 5: MMBC(t1) is flat (within 0.02) from k = 7 to 20": "close",
    "Figure 5: k-means jumps (by over 0.02) from k = 7 to 8": "close",
    "MMBC(t1)'s eighth cluster is one gene": "differs",
    "MMBC, on any times, is more accurate than k-means, corrected for chance": "differs",
    "Table 3: genes with a silhouette above 0.9, MMBC(t1)": "differs",
    "Table 4: labelled genes with a silhouette above 0.9, MMBC(t1)": "differs",
    "Table 4: labelled genes with a silhouette above 0.9, k-means": "differs",
    "Table 3: the onset alone gives the most silhouettes above 0.9": "close",
    "Figure 6: MMBC(t1) has higher silhouettes than k-means": "exact",
    "The error is unimodal in S and in γ": "exact",
}


@pytest.fixture(scope="module")
def run(published):
    return Reproduction()


def test_no_verdict_changes(run):
    assert run.ledger()["verdict"].to_dict() == VERDICTS


def test_the_readme_has_the_tally(run, pytestconfig):
    readme = (pytestconfig.rootpath / "README.md").read_text(encoding="utf-8")
    [row] = [line for line in readme.splitlines() if line.startswith("| [Hakamada et al. 2006")]
    assert [int(cell) for cell in row.split("|")[2:-1]] == list(tally(run.ledger()).values())


def test_notebook_11_opens_with_the_computed_figures(run):
    [path] = [path for path in course_notebooks() if path.name.startswith("11")]
    opening = read_notebook(path).cells[0].source
    main, controls = run.yeast.rand.xs(run.yeast.main), run.yeast.silhouette_controls
    lead = leads(run.artificial.rand, BOTH).xs(("labelled", 5), level=["genes", "k"])
    for phrase in (
        f"{main.Rand[KMEANS]:.3f} for k-means (paper: 0.702; chance: {main.chance[KMEANS]:.3f})",
        f"{main.Rand[ONSET]:.3f} (paper: 0.768; chance: {main.chance[ONSET]:.3f})",
        f"clusters score {run.yeast.baselines().Rand.iloc[0]:.3f}",
        f"{main.adjusted[KMEANS]:.2f} against {main.adjusted[ONSET]:.2f}",
        f"{(controls['real genes'] > 0.9).mean():.0%} pass 0.9",
        f"{(controls['shuffled times'] > 0.9).mean():.0%} do with",
        f"leads in {(lead > 0).sum()} of our {len(lead)}",
        f"trails in {(lead < 0).sum()}",
    ):
        assert phrase in opening


def test_the_remarks_of_notebook_11_hold(run):
    artificial, yeast = run.artificial, run.yeast
    lead = leads(artificial.rand, BOTH).xs(5, level="k")
    assert (lead["labelled"].filter(like="slow, loud") > 0).all()
    assert (lead["labelled"].filter(like="quiet") <= 0).all()
    assert (lead["all"] < lead["labelled"]).mean() > 0.5
    noisy = leads(artificial.noise, BOTH)
    assert (noisy[CONTRAST[0]] <= 0).all() and (noisy[CONTRAST[1]] >= 0).all()
    assert yeast.rand["Rand"].max() < 0.768 < yeast.baselines().loc["every gene alone", "Rand"]
    assert (leads(yeast.rand, BOTH) > 0).all()
    controls = yeast.silhouette_controls
    assert controls["shuffled times"].mean() == pytest.approx(controls["real genes"].mean(), abs=0.05)
    assert 0.9 < has_one_valley(yeast.error_slices["γ, with S refitted"]).mean() < 1


def test_a_contest_runs_the_public_methods():
    table, labels = hill_groups(group_size=8, n_random=20)
    contest = Contest(zero_to_one(table), labels, seed=3)
    for method, result in (
        (ONSET, st.mmbc(table, 0, 4, "onset", 3, scaling="minmax", direction="up", min_r2=None)),
        (KMEANS, st.kmeans(zero_to_one(table), 0, 4, 3, distance="euclidean")),
    ):
        scores = contest.scores(method, 4)
        assert scores["Rand"] == pytest.approx(st.rand(result, labels))
        assert scores["adjusted"] == pytest.approx(st.adjusted_rand(result, labels))
    fresh = Contest(zero_to_one(table), labels, seed=4)
    assert contest.reseeded(4).clusters(KMEANS, 4).tolist() == fresh.clusters(KMEANS, 4).tolist()
    assert contest.silhouettes(KMEANS, 4).mean() == pytest.approx(st.silhouette(result))


def test_chance_is_the_mean_over_shuffles():
    rng = np.random.default_rng(0)
    clusters, classes = np.repeat([0, 1, 2], [30, 6, 4]), np.repeat([0, 1, 2, 3], 10)
    shuffled = [pair_scores(rng.permutation(clusters), classes)["Rand"] for _ in range(200)]
    assert pair_scores(clusters, classes)["chance"] == pytest.approx(np.mean(shuffled), abs=0.003)


@pytest.mark.parametrize("seed", range(4))
def test_the_signed_rank_test_is_scipys(seed):
    rng = np.random.default_rng(seed)
    differences = pd.Series(rng.integers(-2, 5, 10) if seed else rng.normal(size=10))  # with ties and zeros
    assert signed_rank(differences) == pytest.approx(wilcoxon(differences, alternative="greater").pvalue)
    assert signed_rank(0 * differences) == 1


def test_valleys_are_counted():
    errors = pd.DataFrame([[3, 1, 1, 2], [1, 2, 3, 4], [2, 1, 2, 1], [1, 2, 2, 1]])
    assert has_one_valley(errors).tolist() == [True, True, False, False]

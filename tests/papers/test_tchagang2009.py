import pandas as pd
import pytest

import shorttime_lib as st
from shorttime_lib.papers.ledger import tally
from shorttime_lib.papers.tchagang2009 import Reproduction, artificial, yeast
from shorttime_lib.papers.tchagang2009 import published as paper

# If one of these changes, so must what notebook 10 and the README say.
VERDICTS = {
    "Genes that pass the filter": "exact",
    "Figure 2A: ASTRO's sizes, with ties in order of time": "exact",
    "Figure 2A: ASTRO's sizes, with ties sharing a rank, as the text says": "differs",
    "Figure 2B: MiMeSR's sizes": "exact",
    "Table 1: top GO terms": "close",
    "Table 1: genes in each term": "close",
    "Table 1: p-values": "differs",
    "Table 2: top GO terms": "differs",
    "Table 2: genes in each term": "differs",
    "Table 2: p-values": "differs",
    "Table 3: targets of each factor": "close",
    "Table 4: targets of each factor": "close",
    "Tables 3 and 4: p-values": "cannot be tested",
    "MiMeSR's clusters are tighter in GO": "close",
    "ASTRO's clusters are richer in factors' targets": "close",
    "Figure 3: ASTRO matches or beats k-means, STEM and FCV": "close",
    "The same for ASTRO, by our recovery score to three decimals": "differs",
    "Figure 3: MiMeSR matches or beats k-means, STEM and FCV": "close",
    "The same for MiMeSR, by our recovery score to three decimals": "exact",
    "Figure 1: noise, with 3 times": "cannot be tested",
    "Figure 1: noise, with 5 times": "differs",
    "Figure 1: noise, with 7 times": "differs",
    "Figure 4: any of r1, r3 and r4 gives the same cluster": "cannot be tested",
    "ASTRO's running time": "exact",
    "MiMeSR's running time": "exact",
    "MiMeSR takes linear time": "differs",
    "Clusters that survive nearby tolerances are the ones to keep": "close",
}


@pytest.fixture(scope="module")
def run(published):
    return Reproduction()


def test_no_verdict_changes(run):
    assert run.ledger()["verdict"].to_dict() == VERDICTS


def test_the_readme_has_the_tally(run, pytestconfig):
    readme = (pytestconfig.rootpath / "README.md").read_text(encoding="utf-8")
    [row] = [line for line in readme.splitlines() if line.startswith("| [Tchagang et al. 2009")]
    assert [int(cell) for cell in row.split("|")[2:-1]] == list(tally(run.ledger()).values())


def test_the_verdicts_answer_to_the_evidence(run):
    other = Reproduction(run.table.iloc[::-1], run.go, run.factors)
    # A millisecond to start, and as much again at 16,000 genes from a step that is quadratic in them.
    slow = run.running_times.assign(seconds=1e-3 * (1 + (run.running_times["genes"] / 16_000) ** 2))
    vars(other).update(running_times=slow, figure_1=run.figure_1, tables=run.tables)
    verdicts = other.ledger()["verdict"]
    assert verdicts["Figure 2B: MiMeSR's sizes"] == verdicts["ASTRO's running time"] == "differs"
    assert verdicts["Figure 2A: ASTRO's sizes, with ties in order of time"] == "exact"


def test_figure_4_is_as_the_text_describes():
    found = artificial.clusters_by_seed(artificial.figure_4())
    assert found["r1"] == found["r3"] == found["r4"] == ["r1", "r3", "r4"]
    assert found["r2"] == ["r2"]


def test_the_lettered_clusters_are_the_methods_own(run):
    lettered = yeast.seven_largest(yeast.paper_mimesr(run.table))
    assert lettered.summary["size"].to_dict() == paper.MIMESR_SIZES
    assert lettered.cluster("D2").equals(st.mimesr(run.table, 2, tolerance=1, seeds="input").cluster("C7"))
    assert yeast.paper_astro(run.table).summary["size"].to_dict() == paper.ASTRO_SIZES


def test_every_method_gets_the_same_genes(run):
    genes = {frozenset(result.data.genes) for results in run.contestants.values() for result in results}
    assert [len(each) for each in genes] == [paper.N_GENES]


def test_the_remarks_of_notebook_10_hold(run):
    assert run.tables[1].groupby("cluster")["overlap"].first().tolist() == [42, 55, 13, 42, 6, 4]
    far = run.tables[2].query("abs(overlap - paper_overlap) > 0.1 * paper_overlap")
    assert {*far["cluster"]} == {"A2", "E2", "F2"}
    assert {*far["set"]} == {paper.RIBOSOME, paper.RIBONUCLEOPROTEIN}
    assert not {*run.go.genes_in(paper.AMINO_ACID_TRANSPORT)} <= {*run.go.genes_in(paper.AMINE_TRANSPORT)}

    binding = pd.concat([run.tables[3], run.tables[4]])
    assert (len(binding), (binding["paper_overlap"] <= 5).sum()) == (37, 22)
    largest = binding.query("set == 'FHL1' and paper_overlap > 5")
    assert (largest["overlap"] > largest["paper_overlap"]).all()
    assert run.survivors.query("stable")["letter"].tolist() == ["A2", "C2"]

    lead = yeast.head_to_head(run.best_sets).loc["binding"]
    assert lead["significant"].tolist() == pytest.approx([4 / 6, 4 / 7, 6 / 16])
    assert lead["share"].idxmax() == "MiMeSR, 7 largest"

    noisiest = run.figure_1.xs(5, level="noise").loc["planted genes"]
    assert noisiest["ASTRO"].is_monotonic_decreasing
    assert noisiest.loc[7].idxmax() == "MiMeSR, tolerance 2"
    assert (artificial.astro_lead(run.figure_1).loc[3, "all genes"] < 0).all()

"""The linear model: against plain least squares, and on simulated genes that do nothing."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy import stats

import shorttime_lib as st
from shorttime_lib.experiment.model import Model
from shorttime_lib.experiment.squares import least_squares


@given(some.integers(0, 1000), some.integers(0, 5), some.sampled_from([0, 0.4]))
def test_the_fit_is_that_of_lstsq_gene_by_gene(seed, n_blocks, gaps):
    rng = np.random.default_rng(seed)
    groups, blocks = np.arange(12) % 4, np.eye(6)[rng.integers(max(n_blocks, 1), size=12)][:, :n_blocks]
    values, weights = rng.normal(size=(5, 12)), rng.uniform(0.2, 5, (5, 12)) * (rng.random((5, 12)) >= gaps)
    fit = least_squares(values, weights, groups, blocks)
    for gene, root in enumerate(np.sqrt(weights)):
        design = np.c_[np.eye(4)[groups], blocks] * root[:, None]
        hat = design @ np.linalg.pinv(design)
        assert fit.squares[gene] == pytest.approx(
            np.sum(((np.eye(12) - hat) @ (values[gene] * root)) ** 2), abs=1e-6
        )
        assert fit.rank[gene] == np.linalg.matrix_rank(design)
        assert fit.leverage[gene] == pytest.approx(np.diag(hat), abs=1e-4)


def test_for_one_gene_it_is_the_analysis_of_variance():
    values, cells = np.random.default_rng(0).normal(size=(1, 12)), np.arange(12) // 3
    model = Model(values, cells, np.zeros((12, 0)), None, 0 * cells)
    assert model.p(model.squares(0 * cells, model.blocks)) == pytest.approx(
        [stats.f_oneway(*values.reshape(4, 3)).pvalue]
    )


def null_experiment(kind, rng, courses, n_genes=3000, n_times=6):
    """Two conditions that differ by a constant for each gene. With `courses`, the genes do change in time."""
    means = rng.normal(6, 2, (n_genes, 1)) + courses * rng.normal(0, 1, (n_genes, n_times))
    spread, columns = np.exp(rng.normal(-1.5, 0.4, (n_genes, 1))), {}
    for second, name in enumerate(("wt", "ko")):
        shape = (n_genes, {"two": 2, "unequal": 2 + 2 * second}.get(kind, 3))
        for time, mean in enumerate(means.T[:, :, None]):
            if kind == "counts":
                block = np.log2(1 + rng.negative_binomial(spread**-2, 1 / (1 + spread**2 * 2**mean), shape))
            else:
                errors = rng.standard_t(4, shape) if kind == "heavy tails" else rng.normal(size=shape)
                louder = (kind == "noisy time" and time == 2) or (kind == "unequal" and not second)
                block = mean + second + spread * errors * (1 + louder)
            block = np.where((rng.random(shape) < 0.1) & (kind == "gaps"), np.nan, block)
            columns |= {f"{name}_{time}h_r{n + 1}": column for n, column in enumerate(block.T)}
    return st.read_experiment(pd.DataFrame(columns), scale="log2")


KINDS = ["normal", "two", "counts", "heavy tails", "noisy time", "unequal", "gaps"]


@pytest.mark.parametrize("kind", KINDS)
def test_null_p_values_of_the_comparison_are_about_uniform(kind):
    rng = np.random.default_rng(0)
    experiments = [null_experiment(kind, rng, courses=True) for _ in range(5)]
    p = np.concatenate(
        [st.compare_conditions(one, "astro", epsilon=50).genes["p"].dropna() for one in experiments]
    )
    assert 0.025 < (p < 0.05).mean() < 0.06
    assert (p < 0.001).mean() < 0.002


@pytest.mark.parametrize("kind", KINDS)
def test_null_p_values_of_the_responders_are_about_uniform(kind):
    rng = np.random.default_rng(0)
    p = np.concatenate(
        [st.responders(null_experiment(kind, rng, courses=False), "wt")["p"] for _ in range(5)]
    )
    assert 0.025 < (p < 0.05).mean() < 0.065
    assert (p < 0.001).mean() < 0.003


def test_the_false_discovery_rate_is_kept():
    rates = []
    for seed, n_replicates in enumerate((2, 3, 3, 6)):
        counts, truth = st.simulate.planted_counts(n_genes=8000, n_replicates=n_replicates, seed=seed)
        called = st.responders(st.read_experiment(counts)).query("q <= 0.05").index
        assert len(called) > 700
        rates.append((truth[called] == 0).mean())
    assert 0.02 < np.mean(rates) < 0.06


def test_a_gene_that_is_eightfold_up_at_every_time_responds():
    rng = np.random.default_rng(0)
    ratios = pd.DataFrame(
        rng.normal(0, 0.2, (200, 6)), columns=[f"{t}h_r{n}" for t in (1, 2, 4) for n in (1, 2)]
    )
    ratios.iloc[:20] += 3
    genes = st.responders(st.read_experiment(ratios))
    assert genes["change"][:20].to_numpy() == pytest.approx(3, abs=0.5)
    assert (genes["q"][:20] < 1e-6).all()
    assert (genes["q"][20:] < 0.05).sum() <= 2
    assert (st.responders(st.read_experiment(ratios, baseline=False))["q"] > 0.05).all()


def test_the_change_and_its_time_without_replicates():
    table = pd.DataFrame([[5, 6, 2, 5], [np.nan, 1, 3, 2], [7, 7, 7, 7]], columns=[0, 1, 2, 4])
    genes = st.responders(table)
    np.testing.assert_array_equal(genes[["change", "peak_time"]], [[-3, 2], [2, 2], [0, np.nan]])
    assert genes[["p", "q"]].isna().all(axis=None)

"""Donors and bad samples, in simulations. The tests use these generators too."""

import numpy as np
import pandas as pd
from scipy import stats

import shorttime_lib as st

SEEDS = range(3000, 3200)  # unseen while the rules were made
TIMES = (0, 2, 6, 24)
FAULTS = ("sound", "failed", "outlier", "shifted", "swapped")
KINDS = ("counts", "intensities", "ratios")


def sheet_for(arms=("control", "treated"), n_donors=3):
    rows = [(arm, time, f"D{donor}") for arm in arms for time in TIMES for donor in range(1, n_donors + 1)]
    sheet = pd.DataFrame(rows, columns=["condition", "time", "donor"])
    return sheet.set_axis([f"s{n:02}" for n in range(len(sheet))]).rename_axis("sample")


def with_donors(sheet, donor_sd, seed, n_genes=4000, n_differing=300, column="donor"):
    """log2 intensities with noise of 0.25. In the treated arm, the first genes are 1.2 off at two times."""
    rng = np.random.default_rng(seed)
    levels, names = pd.factorize(sheet[column])
    values = rng.normal(8, 2, (n_genes, 1)) + rng.normal(0, donor_sd, (n_genes, len(names)))[:, levels]
    values += rng.normal(0, 0.25, values.shape)
    hit = ((sheet["condition"] == "treated") & (sheet["time"] > 2)).to_numpy()
    values[:n_differing] += 1.2 * np.outer(rng.choice([-1, 1], n_differing), hit)
    return pd.DataFrame(values, [f"g{n}" for n in range(n_genes)], sheet.index)


def blocked_anova(values, sheet):
    """Each gene's plain F test of condition × time, with the donors as blocks."""
    donors = pd.get_dummies(sheet["donor"], dtype=float)
    additive = pd.get_dummies(sheet[["condition", "time"]].astype(str), dtype=float)
    cells = pd.get_dummies(sheet["condition"] + sheet["time"].astype(str), dtype=float)
    squares, ranks = [], []
    for design in (np.hstack([additive, donors]), np.hstack([cells, donors])):
        squares.append(np.sum((values - values.to_numpy() @ design @ np.linalg.pinv(design)) ** 2, axis=1))
        ranks.append(np.linalg.matrix_rank(design))
    extra, left = ranks[1] - ranks[0], len(sheet) - ranks[1]
    return stats.f.sf((squares[0] - squares[1]) / extra / (squares[1] / left), extra, left)


def donor_rows():
    sheet = sheet_for()
    for donor_sd in (0, 0.1, 0.25, 0.5, 1):
        found = []
        for seed in SEEDS[:5]:
            values = with_donors(sheet, donor_sd, seed)
            calls = [stats.false_discovery_control(blocked_anova(values, sheet)) <= 0.05]
            for samples in (sheet, sheet.rename(columns={"donor": "replicate"})):
                calls.append(
                    st.analyse(values, samples, scale="log2").comparison.genes["q"].to_numpy() <= 0.05
                )
            found.append([*(call[:300].sum() for call in calls), calls[1][300:].sum()])
        names = ("blocked ANOVA", "ours", "ours, donors called replicates", "our false calls")
        yield {"donor SD": f"{donor_sd:g}", **dict(zip(names, np.mean(found, axis=0), strict=True))}


def faulty(kind, fault, seed, n_replicates=3, n_genes=4000):
    """An experiment of four planted patterns, the names of its bad samples, and the genes' truth."""
    counts, truth = st.simulate.planted_counts(4, n_genes, n_replicates=n_replicates, smallest=15, seed=seed)
    rng = np.random.default_rng([seed, 1])
    first, second = rng.choice(5, 2, replace=False) * n_replicates + rng.integers(n_replicates, size=2)
    bad = counts.columns[[first, second] if fault == "swapped" else [first] if fault != "sound" else []]
    values = counts.astype(float)
    if fault == "failed":
        values[bad] = rng.binomial(counts[bad], 0.003)
    elif fault == "outlier":
        values[bad] = (values[bad] * 2 ** rng.normal(0, 1.2, (n_genes, 1))).round()
    if kind != "counts":
        values = np.log2(values + 1) - np.log2(counts.median() / 100)
        values = values.mask((values == values.min()) & (fault == "failed"))  # what is too faint is missing
        values += rng.normal(0, 0.1, values.shape[1])
        if kind == "ratios":
            values = values.sub(np.log2(counts + 1).median(axis=1), axis=0)
        if fault == "shifted":
            values[bad] += rng.choice([-1.2, 1.2])
    if fault == "swapped":
        values[bad] = values[bad[::-1]].to_numpy()
    return st.read_experiment(values, scale="counts" if kind == "counts" else "log2"), set(bad), truth


def named(experiment):
    return set(experiment.samples.query("problem != ''").index)


def fault_rows():
    """Percent of experiments in which just the bad samples are named; for sound ones, in which any is."""
    for kind in KINDS:
        for n_replicates in (3, 2):
            row = {"values": kind, "replicates": n_replicates}
            for fault in FAULTS:
                if (kind, fault) == ("counts", "shifted"):  # that is only a library's depth
                    row[fault] = ""
                    continue
                cases = [faulty(kind, fault, seed, n_replicates) for seed in SEEDS]
                right = np.mean([named(experiment) == bad for experiment, bad, _ in cases])
                row[fault] = f"{100 * (1 - right if fault == 'sound' else right):.0f}"
            row["swapped, or their partners"] = (
                f"{100 * np.mean([_either_pair(*case[:2]) for case in cases]):.0f}"
            )
            yield row


def _either_pair(experiment, bad):
    """With two replicates, swapping the other two gives the same groups of samples."""
    samples = experiment.samples
    partners = set(samples.index[samples["time"].isin(samples.loc[list(bad), "time"])]) - bad
    return named(experiment) in (bad, partners)

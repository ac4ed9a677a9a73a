import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

import shorttime_lib as st
from benchmarks.baselines.pulse import curve, scipy_sse
from shorttime_lib.methods.mmbc import fit as module
from shorttime_lib.methods.pulse import pulse

GRIDS = {
    "three": [0, 1, 3],
    "late start": [0.5, 1, 2, 4, 6],
    "sporulation": [0, 0.5, 2, 5, 7, 9, 11.5],
    "lopsided": [-10, -9.99, 0, 5, 60, 1440],
    "twenty": list(range(20)),
}
each_grid = pytest.mark.parametrize("times", GRIDS.values(), ids=GRIDS)
MOMENTS = ["onset", "cessation", "onset_low", "onset_high"]


def noisy_pulses(times, count, noise=0.15):
    """Pulses of height 1 in either direction, and their onsets."""
    rng = np.random.default_rng(len(times))
    onset, cessation = np.sort(rng.uniform(times[0], times[-1], (2, count, 1)), axis=0)
    values = pulse(times, 1, np.exp(rng.uniform(-2, 4, (count, 1))) / np.ptp(times), onset, cessation)
    values *= rng.choice([-1, 1], (count, 1)) / values.max(axis=1, keepdims=True)
    return pd.DataFrame(values + rng.normal(0, noise, values.shape), columns=times), onset[:, 0]


def sse_at_onset(times, values, onset):
    """The least error with the onset held, by brute force over decays and cessations."""
    decays = np.geomspace(0.115, 115, 1500)[:, None, None] / np.ptp(times)
    ends = pulse(times, 1, decays, onset, times[times > onset, None])
    # A cessation between two samples gives a mixture of the pulses that cease at each.
    pairs = np.stack([ends[:, :-1], ends[:, 1:]], axis=-1)
    weights = np.linalg.solve(pairs.mT @ pairs, pairs.mT @ values[:, None])
    mixtures = (pairs @ weights)[weights.prod(axis=(2, 3)) > 0][..., 0]
    curves = np.concatenate([ends.reshape(-1, len(times)), mixtures])
    return values @ values - ((curves @ values) ** 2 / (curves**2).sum(axis=1)).max()


def test_the_curve_solves_its_differential_equation():
    times = np.linspace(0, 8, 9)
    solved = solve_ivp(lambda t, a: 3 * (1.5 <= t <= 4.2) - 0.7 * a, (0, 8), [0], t_eval=times, max_step=0.01)
    assert pulse(times, 3, 0.7, 1.5, 4.2) == pytest.approx(solved.y[0], abs=0.02)


@each_grid
@pytest.mark.parametrize("direction", ["either", "up"])
def test_scipy_never_does_better(times, direction):
    table, _ = noisy_pulses(times, 5)
    ours, theirs = st.fit_pulses(table, direction)["sse"], scipy_sse(table, direction, starts=4)
    assert (ours <= 1.001 * theirs + 1e-9).all()
    assert np.isclose(ours, theirs, rtol=1e-3).any()


def test_scipy_never_does_better_on_real_genes():
    table = st.datasets.sporulation_sample().dropna().iloc[::50]
    assert (st.fit_pulses(table)["sse"] <= 1.001 * scipy_sse(table, starts=4)).all()


@each_grid
@pytest.mark.parametrize("direction", ["either", "up"])
def test_the_parameters_are_in_bounds_and_give_the_error(times, direction):
    table, _ = noisy_pulses(times, 200, noise=0.4)
    fits = st.fit_pulses(table, direction)
    sign, *parameters = fits.to_numpy().T[:5, :, None]
    sse = ((table - sign * curve(np.array(times), *parameters)) ** 2).sum(axis=1)
    np.testing.assert_allclose(fits["sse"], sse, atol=1e-10)
    np.testing.assert_allclose(fits["r2"], 1 - sse / table.var(axis=1) / (len(times) - 1), atol=1e-7)
    assert fits.eval("onset_low <= onset <= onset_high and onset < cessation and rate >= 0").all()
    assert times[0] <= fits[MOMENTS].min(axis=None) and fits[MOMENTS].max(axis=None) <= times[-1]
    assert (fits["decay"] * np.ptp(times)).between(0.115 - 1e-9, 115 + 1e-9).all()
    assert set(fits["sign"]) == ({1} if direction == "up" else {1, -1})


@each_grid
def test_a_clean_pulse_is_matched_and_its_onset_is_in_the_range(times):
    table, onsets = noisy_pulses(times, 200, noise=0)
    fits = st.fit_pulses(table)
    slack = 2e-3 * np.ptp(times)
    assert fits["sse"].max() < 1e-9
    assert ((fits["onset_low"] - slack <= onsets) & (onsets <= fits["onset_high"] + slack)).all()


@pytest.mark.parametrize("grid", ["late start", "sporulation"])
def test_the_onset_range_ends_where_the_fit_worsens(grid):
    times = np.array(GRIDS[grid])
    table, _ = noisy_pulses(times, 25)
    step = 0.005 * np.ptp(times)
    for values, fit in zip(table.to_numpy(), st.fit_pulses(table).itertuples(), strict=True):
        for onset in (fit.onset_low, max(fit.onset_high - 1e-6, fit.onset_low)):
            assert sse_at_onset(times, values, onset) < 1.002 * fit.sse + 1e-6
        for onset in (fit.onset_low - step, fit.onset_high + step):
            assert not times[0] <= onset < times[-1] or sse_at_onset(times, values, onset) > 1.001 * fit.sse


def test_ties_go_to_the_gentlest_pulse():
    times = GRIDS["sporulation"]
    brief, last = st.fit_pulses(
        pd.DataFrame([pulse(times, 9, 0.4, 4, 4.5), [0, 0, 0, 0, 0, 0, 2]], columns=times)
    ).to_dict("records")
    assert [brief[name] for name in MOMENTS] == pytest.approx([2, 5, 2, 5], abs=1e-3)
    assert [last[name] for name in ["decay", *MOMENTS]] == pytest.approx([0.01, 9, 11.5, 9, 11.5], abs=1e-4)


@each_grid
def test_units_origin_and_neighbours_do_not_matter(times, monkeypatch):
    table = noisy_pulses(times, 60)[0].round(1)  # rounding makes ties
    hours = st.fit_pulses(table)
    monkeypatch.setattr(module, "BLOCK_GENES", 37)
    minutes = st.fit_pulses(1024 * table[::-1].rename(columns=lambda time: 60 * time + 45))[::-1]
    minutes[MOMENTS] = (minutes[MOMENTS] - 45) / 60
    minutes[["rate", "decay", "sse"]] *= [60 / 1024, 60, 1024**-2]
    pd.testing.assert_frame_equal(minutes, hours, rtol=1e-6, atol=1e-8)


def test_flat_missing_and_hopeless_rows():
    rows = {"zero": [0, 0, 0, 0], "constant": [2, 2, 2, 2], "gap": [0, None, 1, 2], "falls": [0, -1, 0.1, -2]}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=[1, 2, 3, 5])
    fits = st.fit_pulses(table, "up")
    assert fits.loc["gap"].isna().all()
    assert fits.loc[["zero", "constant"], "r2"].isna().all()
    assert fits.loc["constant", "sse"] == pytest.approx(4)
    assert fits.loc["zero", ["rate", "onset_low", "onset_high", "sse"]].tolist() == [0, 1, 5, 0]
    assert fits.loc["falls", "r2"] < 0
    for name in rows:
        pd.testing.assert_frame_equal(st.fit_pulses(table.loc[[name]], "up"), fits.loc[[name]])


def test_memory_is_a_few_copies_plus_fixed_blocks(monkeypatch):
    monkeypatch.setattr(module, "BLOCK_GENES", 500)

    def peak(count):
        table, _ = noisy_pulses(GRIDS["late start"], count)
        tracemalloc.start()
        st.fit_pulses(table)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(11_000) - peak(1000) < 6 * 10_000 * 5 * 8


def test_a_bad_direction_is_named():
    with pytest.raises(st.InputError, match="direction"):
        st.fit_pulses(noisy_pulses([0, 1, 2], 3)[0], "down")

"""Mathematical model-based clustering (Hakamada et al. 2006): fit a pulse, then cluster its timing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ...core.checks import check_choice
from ...core.clustering import Clustering
from ...core.courses import Source
from ...core.prepare import prepare
from ...core.table import Floats, Ints
from ...core.words import joined
from ..kmeans import kmeans_labels
from ..pulse import COLUMNS, errors, fitted_curves
from ..record import Setting, method
from .fit import DIRECTIONS, fit_pulses

FEATURES = ("onset", "cessation")
MIN_R2 = 0.7
SAMPLE_FOR_SHARES = 500


def _sentence(settings: dict[str, Any], tested: bool) -> str:
    fitted = {
        "change": "change from the first time",
        "minmax": "course, scaled from 0 to 1",
        "none": "course",
    }[settings["scaling"]]
    pulse = "a rising pulse" if settings["direction"] == "up" else "a rising or falling pulse"
    smoothed = (
        f", after a smoothing spline with penalty {settings['smoothing']:g}" if settings["smoothing"] else ""
    )
    good = "" if settings["min_r2"] is None else f" of the fits with an R² of at least {settings['min_r2']:g}"
    return (
        f"a reconstruction of MMBC (Hakamada et al. 2006): {pulse} was fitted to each gene's "
        f"{fitted}{smoothed}, and k-means made up to {settings['n_clusters']} clusters from the "
        f"{joined(settings['features'])}{good}"
    )


@method(
    "MMBC",
    _sentence,
    features=Setting("the fitted times to cluster", None),
    scaling=Setting("of each gene before the fit", ("change", "minmax", "none")),
    direction=Setting("of the pulses", DIRECTIONS),
    smoothing=Setting("the penalty of a smoothing spline", float, zero=True),
    min_r2=Setting("the poorest fit that is clustered", float, zero=True, most=1, optional=True),
)
def mmbc(
    table: Source,
    epsilon: float = 1,
    n_clusters: int = 7,
    features: str | Sequence[str] = FEATURES,
    seed: int | np.random.Generator = 0,
    *,
    scaling: str = "change",
    direction: str = "either",
    smoothing: float = 0,
    min_r2: float | None = MIN_R2,
) -> Clustering:
    """Fit a pulse to each gene that passes the filter, and run k-means on the fitted times.

    Rising and falling genes never share a cluster. The paper's way is
    `scaling="minmax", direction="up", min_r2=None`. `result.genes` holds the columns of `fit_pulses`.

    Args:
        n_clusters: for both directions together. If it is 1, the rarer direction stays unassigned.
        features: "onset", "cessation" or both.
        scaling: "change" subtracts each gene's first value; "minmax" maps it onto 0 to 1; "none" keeps it.
        direction: "either", or "up" for rising pulses only.
        smoothing: the penalty of a smoothing spline that is applied first (see `smooth`); 0 for none.
        min_r2: genes whose pulse explains a smaller share of their variance stay unassigned.
    """
    features = _checked_features(features)
    data = prepare(table, epsilon).by_content()
    fits = scaled_fits(data.values, data.times, scaling, direction, smoothing)
    labels = cluster_fits(fits, n_clusters, features, seed, min_r2)
    medians = fits[["sign", *FEATURES, "r2"]].groupby(labels).median().drop(-1, errors="ignore")
    return Clustering.build(
        data,
        labels,
        chosen={"features": features},
        figures={"direction": np.where(medians.pop("sign") > 0, "up", "down"), **medians},
        gene_figures={name: column.to_numpy() for name, column in fits.items()},
        advice="No gene looks enough like a pulse. Lower min_r2, or try MiMeSR, which takes any shape.",
    )


def _checked_features(features: str | Sequence[str]) -> tuple[str, ...]:
    names = tuple(features) if isinstance(features, list | tuple) and features else (features,)
    for name in names:
        check_choice("features", name, FEATURES)
    return tuple(name for name in FEATURES if name in names)


def scaled_fits(
    values: Floats, times: Floats, scaling: str, direction: str = "either", smoothing: float = 0
) -> pd.DataFrame:
    """MMBC's first step. The error is that of the unsmoothed values, so smoothing cannot flatter it."""
    smoothed = smooth(values, times, smoothing) if smoothing else values
    zero, unit = _zero_and_unit(smoothed, scaling)
    scaled = pd.DataFrame((smoothed - zero) / unit, columns=times, copy=False)
    fits = fit_pulses(scaled, direction) if len(values) else pd.DataFrame(columns=COLUMNS, dtype=float)
    if smoothing:
        fits["sse"], fits["r2"] = errors((values - zero) / unit, fitted_curves(fits, times))
    return fits


def _zero_and_unit(values: Floats, scaling: str) -> tuple[Floats | float, Floats | float]:
    if scaling == "minmax":
        ranges = np.ptp(values, axis=1, keepdims=True)
        return values.min(axis=1, keepdims=True), np.where(ranges > 0, ranges, 1)
    return values[:, :1] if scaling == "change" else 0, 1


def smooth(values: Floats, times: Floats, penalty: float) -> Floats:
    """For each row y, the cubic spline f of least Σ (y − f)² + penalty · ∫ f″², at the sampling times.

    Time is counted in mean sampling intervals, so that the penalty has no unit. 0.01 is light, 1 is heavy.
    """
    # SciPy's own smoothing spline needs five times. The natural spline's roughness is the sum of each
    # value times the jump in f‴ there, which gives the same smoother for three times or more.
    identity, steps = np.eye(len(times)), (times - times[0]) / np.diff(times).mean()
    third = 6 * scipy.interpolate.CubicSpline(steps, identity, bc_type="natural").c[0]
    roughness = np.diff(third, axis=0, prepend=0, append=0)
    return values @ np.linalg.inv(identity + penalty * roughness)


def cluster_fits(
    fits: pd.DataFrame,
    n_clusters: int,
    features: Sequence[str] = FEATURES,
    seed: int | np.random.Generator = 0,
    min_r2: float | None = MIN_R2,
) -> Ints:
    """MMBC's second step: a cluster number for each row of `fits`, or −1. Give them in `by_content` order."""
    usable = (fits["rate"] > 0) & (True if min_r2 is None else fits["r2"] >= min_r2)
    groups = [np.flatnonzero(usable & (fits["sign"] == sign)) for sign in (1, -1)]
    groups = sorted(filter(len, groups), key=len, reverse=True)[:n_clusters]
    labels = np.full(len(fits), -1)
    if not groups:
        return labels
    points = fits[list(features)].to_numpy()
    # Free of the unit of time, and of the last bits, which could tip a gene from one cluster to another.
    points = ((points - points.min()) / (np.ptp(points) or 1)).round(7)
    for rows, share in zip(groups, _shares([points[rows] for rows in groups], n_clusters), strict=True):
        labels[rows] = labels.max() + 1 + kmeans_labels(points[rows], share, seed)
    return labels


def _shares(groups: list[Floats], n_clusters: int) -> list[int]:
    """A cluster for each direction; each further one goes where a split removes most scatter (Ward)."""
    if len(groups) == 1:
        return [n_clusters]
    gains = []
    for points in groups:
        sample = points[: max(SAMPLE_FOR_SHARES, n_clusters)]
        gains.append(
            scipy.cluster.hierarchy.ward(sample)[:, 2] ** 2 * len(points) / len(sample)
            if len(sample) > 1
            else np.empty(0)
        )
    owners = np.repeat([0, 1], list(map(len, gains)))
    largest = np.argsort(-np.concatenate(gains), kind="stable")[: n_clusters - 2]
    return (1 + np.bincount(owners[largest], minlength=2)).tolist()

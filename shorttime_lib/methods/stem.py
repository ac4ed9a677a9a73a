"""STEM (Ernst, Nau and Bar-Joseph 2005), written from its description: genes join fixed model profiles."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import InputError, random_generator
from ..core.clustering import Clustering
from ..core.courses import Source
from ..core.prepare import prepare
from ..core.table import Bools, Floats, Ints, unit_rows
from ..core.tails import log10_binomial_tail
from .record import Setting, method
from .significance import null_in_words, robust_log10_p

MAX_CANDIDATES = 1_000_000
GROUP_CORRELATION = 0.7
SIMULATED_GENES = 60_000
MIN_PERMUTATIONS = 10
BLOCK = 2048


def _sentence(settings: dict[str, Any], tested: bool) -> str:
    profiles = (
        f"up to {settings['n_profiles']} model profiles, with steps of at most {settings['max_change']}"
    )
    if settings["profiles"] is not None:
        profiles = f"{len(settings['profiles'])} given profiles"
    return (
        "a reimplementation of STEM (Ernst et al. 2005), which assigned each gene to one of "
        f"{profiles}{null_in_words(settings) if tested else ''}"
    )


@method(
    "STEM",
    _sentence,
    max_change=Setting("a model profile's largest step", int),
    n_profiles=Setting("the number of model profiles", int, most=1000, slider=("model profiles", 10, 80, 10)),
    profiles=Setting("model profiles of your own", None),
)
def stem(
    table: Source,
    epsilon: float = 1,
    max_change: int = 2,
    n_profiles: int = 50,
    seed: int | np.random.Generator = 0,
    null: str = "robust",
    alpha: float = 0.05,
    profiles: ArrayLike | None = None,
) -> Clustering:
    """Assign each gene that passes the filter to the model profile it correlates with best.

    The profiles are `model_profiles(n_times, max_change, n_profiles)` unless you give your own. The summary
    lists each `profile` that received a gene; its `count`, which is its size except that tied genes are
    split; the count `expected` when each gene's times are permuted; the corrected `log10_p`; whether it is
    `significant` at `alpha`; and its `group` of similar significant profiles. `null="exchangeable"` is the
    original's test; the default also tries other kinds of noise.
    """
    rng = random_generator(seed)
    data = prepare(table, epsilon).by_content()
    n_genes, n_times = data.values.shape
    if profiles is None:
        models = model_profiles(n_times, max_change, n_profiles)
    else:
        models = _checked_profiles(profiles, n_times)
    shapes = unit_rows(models)

    def count(values: Floats) -> Ints:
        return np.bincount(best_profiles(values, shapes), minlength=len(models))

    best = best_profiles(data.values, shapes)
    sizes = np.bincount(best, minlength=len(models))
    permuted = sum((count(values) for values in _permuted(data.values, rng)), np.zeros(len(models)))
    share = permuted / max(permuted.sum(), 1)
    # Half a gene either way keeps a profile that no permutation reached from being impossible.
    log_chance = np.log((permuted + 0.5) / (permuted.sum() + 1))
    log10_p = np.minimum(log10_binomial_tail(sizes, n_genes, log_chance) + math.log10(len(models)), 0)
    if null == "robust":
        log10_p = robust_log10_p(data, sizes, count, log10_p, SIMULATED_GENES, rng)
    significant = log10_p < math.log10(alpha)
    return Clustering.build(
        data,
        best,
        chosen={} if profiles is None else {"profiles": models.tolist()},
        figures={
            "profile": [profile_label(model) for model in models],
            "count": _shared_counts(data.values, shapes),
            "expected": n_genes * share,
            "log10_p": log10_p,
            "significant": significant,
            "group": _groups(shapes, sizes, significant),
        },
        gene_figures={"correlation": np.einsum("ij,ij->i", unit_rows(data.values), shapes[best])},
    )


def profile_label(profile: Floats) -> str:
    return " ".join(f"{level:g}" for level in profile)


@lru_cache(maxsize=32)
def model_profiles(n_times: int, max_change: int = 2, n_profiles: int = 50) -> Floats:
    """Paths from 0 in whole steps of at most `max_change`, each chosen to be least like those before it.

    There are fewer than `n_profiles` if the shapes run out.

    >>> model_profiles(3, 1, 2).tolist()
    [[0.0, -1.0, -2.0], [0.0, 1.0, 2.0]]
    """
    choices = 2 * max_change + 1
    dtype = np.min_scalar_type(-choices)
    if choices ** (n_times - 1) <= MAX_CANDIDATES:
        steps = np.indices((choices,) * (n_times - 1), dtype=dtype).reshape(n_times - 1, -1) - max_change
    else:  # a fixed seed: the profiles are a part of the method, not of a run
        size = (n_times - 1, min(MAX_CANDIDATES, 20 * MAX_CANDIDATES // n_times))
        steps = np.random.default_rng(0).integers(-max_change, max_change + 1, size, dtype=dtype)
    shapes = np.zeros((n_times, steps.shape[1]), dtype=np.float32)  # a column a candidate
    for time, step in enumerate(steps):
        shapes[time + 1] = shapes[time] + step
    shapes -= shapes.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", shapes, shapes))
    shapes /= np.maximum(lengths, 0.1)

    chosen = [-np.arange(n_times, dtype=float) + 0.0]
    likeness = np.where(lengths > 0, -1, 1).astype(np.float32)  # the flat path is never chosen
    slack = 1e-5  # within it correlations tie, whatever the rounding, and the first candidate wins
    while len(chosen) < n_profiles:
        np.maximum(likeness, unit_rows(chosen[-1][None]).astype(np.float32)[0] @ shapes, out=likeness)
        if (least := likeness.min()) > 1 - slack:
            break
        chosen.append(np.cumsum([0.0, *steps[:, np.argmax(likeness < least + slack)]]))
    profiles = np.array(chosen)
    profiles.flags.writeable = False
    return profiles


def best_profiles(values: Floats, shapes: Floats) -> Ints:
    """For each row, the unit shape that it correlates with best.

    The shapes are centred, so a gene's level and scale cannot change the winner, and there is no need to
    subtract its first value. A slight handicap gives ties to the earlier profile.
    """
    weights = shapes.T * (1 - 1e-11 * np.arange(len(shapes)))
    best = np.empty(len(values), dtype=np.intp)
    for start in range(0, len(values), BLOCK):
        best[start : start + BLOCK] = (values[start : start + BLOCK] @ weights).argmax(axis=1)
    return best


def _shared_counts(values: Floats, shapes: Floats) -> Floats:
    """The original's counts, in which a gene that ties between profiles is split among them."""
    counts = np.zeros(len(shapes))
    for start in range(0, len(values), BLOCK):
        scores = shapes @ values[start : start + BLOCK].T
        tied = scores >= scores.max(axis=0) - 1e-10
        counts += tied @ (1 / tied.sum(axis=0))
    return counts


def _permuted(values: Floats, rng: np.random.Generator) -> Iterator[Floats]:
    """The genes in every order of their times if that is cheap, and otherwise in random orders."""
    n_genes, n_times = values.shape
    repeats = max(MIN_PERMUTATIONS, SIMULATED_GENES // max(n_genes, 1))
    if math.factorial(n_times) <= 2 * repeats:
        for order in permutations(range(n_times)):
            yield values[:, order]
    else:
        batch = np.tile(np.ascontiguousarray(values), (repeats // MIN_PERMUTATIONS, 1))
        for _ in range(MIN_PERMUTATIONS):
            yield rng.permuted(batch, axis=1, out=batch)


def _groups(shapes: Floats, sizes: Ints, significant: Bools) -> list[str]:
    """Grow a group of mutually similar profiles around each one, keep the one with most genes, and repeat."""
    correlations = shapes @ shapes.T
    names = [""] * len(shapes)
    left = np.flatnonzero(significant)

    def grown_from(first: int) -> list[int]:
        group: list[int] = []
        for other in left[np.argsort(-correlations[first, left], kind="stable")]:
            if correlations[first, other] <= GROUP_CORRELATION:
                break
            if (correlations[other, group] > GROUP_CORRELATION).all():
                group.append(other)
        return group

    number = 0
    while len(left):
        group = max(map(grown_from, left.tolist()), key=lambda group: sizes[group].sum())
        number += 1
        for member in group:
            names[member] = f"G{number}"
        left = np.setdiff1d(left, group)
    return names


def _checked_profiles(profiles: ArrayLike, n_times: int) -> Floats:
    problem = f"profiles must be rows of {n_times} finite numbers, one for each time, and none may be flat."
    try:
        models = np.array(profiles, dtype=float)
    except (TypeError, ValueError):
        raise InputError(problem) from None
    fits = models.shape[1:] == (n_times,) and models.size and np.isfinite(models).all()
    if not (fits and np.ptp(models, axis=1).all()):
        raise InputError(problem)
    return models

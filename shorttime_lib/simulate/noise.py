"""Tables of pure noise, in which no two genes have anything to do with each other."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..core.checks import check_choice, check_integer, check_number, random_generator
from ..core.table import MIN_TIMES, Floats

SIGMA = 0.7


def _noisy_array(errors: Floats, factor: float = 1.5) -> Floats:
    return errors * np.where(np.arange(errors.shape[1]) == 1, factor, 1)


def _zero_column(errors: Floats) -> Floats:
    return errors * (np.arange(errors.shape[1]) > 0)


def _fading_memory(errors: Floats) -> Floats:
    lags = np.arange(errors.shape[1])
    return errors @ np.linalg.cholesky(0.6 ** np.abs(lags[:, None] - lags)).T


def _gene_scales(errors: Floats, rng: np.random.Generator) -> Floats:
    return errors * rng.lognormal(-0.15, 0.5, (len(errors), 1))


def _levels(errors: Floats, rng: np.random.Generator) -> Floats:
    return rng.normal(12, 4, (len(errors), 1))


def _counted(errors: Floats, rng: np.random.Generator, depth: float) -> Floats:
    """Log counts whose noise grows as the level falls, most of all in the second library, of this `depth`."""
    depths = np.where(np.arange(errors.shape[1]) == 1, depth, 1)
    means = 2 ** (rng.normal(6, 2, (len(errors), 1)) + 0.3 * errors).clip(max=40)
    return np.log2(rng.poisson(means * depths) / depths + 1) / SIGMA  # log2 counts at the default sigma


# Each turns independent normal errors of standard deviation 1 into its kind of noise.
NOISE_KINDS: dict[str, Callable[[Floats, np.random.Generator], Floats]] = {
    "independent": lambda errors, rng: errors,
    "zero first column": lambda errors, rng: _zero_column(errors),
    "random walk": lambda errors, rng: errors.cumsum(axis=1),
    "one noisy array": lambda errors, rng: _noisy_array(errors),
    "one biased array": lambda errors, rng: errors + 0.5 * (np.arange(errors.shape[1]) == 1),
    "ratios to the first time": lambda errors, rng: _noisy_array(errors) - errors[:, :1],
    "fading memory": lambda errors, rng: _fading_memory(errors),
    "walk plus error": lambda errors, rng: 0.7 * (errors.cumsum(axis=1) + rng.normal(size=errors.shape)),
    "heavy tails": lambda errors, rng: _zero_column(errors / np.sqrt(rng.chisquare(3, errors.shape) / 3)),
    "skewed": lambda errors, rng: _noisy_array(np.expm1(0.7 * errors)),
    "genes of unequal noise": lambda errors, rng: _zero_column(_gene_scales(errors, rng)),
    "genes of unequal level": lambda errors, rng: _noisy_array(errors) + _levels(errors, rng),
    "coarse rounding": lambda errors, rng: errors.round(),
    "one very noisy array": lambda errors, rng: _noisy_array(errors, 3),
    "unequal levels alone": lambda errors, rng: errors + _levels(errors, rng),
    "counts": lambda errors, rng: _counted(errors, rng, 1),
    "counts, one shallow library": lambda errors, rng: _counted(errors, rng, 0.25),
}


def simulated_table(values: Floats, times: Floats | None = None) -> pd.DataFrame:
    """Name the rows g1, g2, … and the columns 0, 1, … unless `times` are given."""
    genes = pd.Index([f"g{number}" for number in range(1, len(values) + 1)], name="gene")
    columns = pd.Index(np.arange(values.shape[1]) if times is None else times, dtype=float, name="time")
    return pd.DataFrame(values, index=genes, columns=columns)


def noise_table(
    kind: str | Sequence[str] = "independent",
    n_genes: int = 6000,
    n_times: int = 5,
    sigma: float = SIGMA,
    seed: int | np.random.Generator = 0,
) -> pd.DataFrame:
    """Noise of one of the `NOISE_KINDS`, made from errors with standard deviation `sigma`.

    A list of kinds combines them: each is applied to what the one before it made.
    """
    kinds = list(kind) if isinstance(kind, list | tuple) and kind else [kind]
    for name in kinds:
        check_choice("kind", name, NOISE_KINDS)
    check_integer("n_genes", n_genes)
    check_integer("n_times", n_times, MIN_TIMES)
    check_number("sigma", sigma)
    rng = random_generator(seed)
    noise = rng.normal(size=(n_genes, n_times))
    for name in kinds:
        noise = NOISE_KINDS[str(name)](noise, rng)
    return simulated_table(sigma * noise)

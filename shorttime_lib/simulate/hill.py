"""Artificial data and noise in the manner of Hakamada et al. 2006, sections 2.5.1 and 2.6.

Our copy of the paper lacks its equations and its Table 1. The forms follow its text; the values are ours.
"""

import numpy as np
import pandas as pd

from ..core.checks import check_choice, check_integer, check_number, random_generator
from ..core.table import MIN_TIMES, Floats, checked_table
from .noise import simulated_table

SPAN = 19.0
CENTRES = ((2, 6), (2, 14), (6, 10), (8, 16), (12, 17))  # each group's mean onset and cessation
FINE_STEPS = 400


def _hill(x: Floats, half: Floats, steepness: float) -> Floats:
    """xⁿ / (halfⁿ + xⁿ), in a form that cannot overflow."""
    with np.errstate(divide="ignore"):
        return (1 + np.tanh(steepness / 2 * (np.log(x) - np.log(half)))) / 2


def hill_curves(times: Floats, onset: Floats, cessation: Floats, steepness: float, decay: float) -> Floats:
    """Genes × times: dA/dt = S · tⁿ / (t1ⁿ + tⁿ) · t2ⁿ / (t2ⁿ + tⁿ) − γA, with n = `steepness`.

    A starts at 0, and S = γ = `decay`, so a gene that stays on levels off at 1.
    """
    levels = np.zeros((len(onset), len(times)))
    level, previous = np.zeros(len(onset)), 0.0
    for place, time in enumerate(times):
        edges = np.linspace(previous, time, 2 + int(FINE_STEPS * (time - previous) / SPAN))
        step = edges[1] - edges[0]
        for middle in edges[:-1] + step / 2:
            on = _hill(middle, onset, steepness) * _hill(cessation, middle, steepness)
            level += (on - level) * -np.expm1(-decay * step)
        levels[:, place], previous = level, time
    return levels


def hill_groups(
    group_size: int = 20,
    n_random: int = 100,
    n_times: int = 20,
    decay: float = 0.5,
    separation: float = 1,
    steepness: float = 30,
    spread: float = 0.25,
    random_height: float = 1,
    seed: int | np.random.Generator = 0,
) -> tuple[pd.DataFrame, pd.Series]:
    """A table of five groups of `hill_curves` followed by random genes, and each grouped gene's label.

    `separation` scales the distances between the groups' `CENTRES`. Within a group, onset and cessation
    vary with standard deviation `spread`. A random gene's values are independent and uniform from 0 to
    `random_height`.
    """
    check_integer("group_size", group_size)
    check_integer("n_random", n_random, 0)
    check_integer("n_times", n_times, MIN_TIMES)
    check_number("steepness", steepness, positive=True)
    check_number("decay", decay, positive=True)
    check_number("separation", separation, maximum=1)
    check_number("spread", spread)
    check_number("random_height", random_height)
    rng = random_generator(seed)
    labels = np.repeat(np.arange(len(CENTRES)), group_size)
    centres = separation * np.array(CENTRES) + (1 - separation) * np.mean(CENTRES, axis=0)
    onset, cessation = np.abs(rng.normal(centres[labels], spread)).T
    times = np.linspace(0, SPAN, n_times)
    randoms = rng.uniform(0, random_height, (n_random, n_times))
    table = simulated_table(
        np.vstack([hill_curves(times, onset, cessation, steepness, decay), randoms]), times
    )
    return table, pd.Series(labels + 1, table.index[: len(labels)], name="group")


def add_proportional_noise(
    table: pd.DataFrame, level: float, grows: str = "deviation", seed: int | np.random.Generator = 0
) -> pd.DataFrame:
    """Add normal errors whose standard `"deviation"`, or whose `"variance"`, is `level` · |value|."""
    check_number("level", level)
    check_choice("grows", grows, ("deviation", "variance"))
    table = checked_table(table)
    sigma = (level * table.abs()) ** (1 if grows == "deviation" else 0.5)
    return table + sigma * random_generator(seed).normal(size=table.shape)

"""Checks for lesson 01, the ε filter."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.prepare import filter_flat
from .feedback import call, choose, exercise, number, numbers, require


@exercise
def more_times(answer: Any) -> str:
    choose(
        answer,
        "more",
        {
            "fewer": "A new time cannot lower a gene's maximum or raise its minimum, so no range shrinks.",
            "same": "Each new time is another chance for noise to set a new maximum or minimum.",
        },
    )
    return "Right. A range can only grow with more time points, so a longer series needs a larger ε."


@exercise
def threefold(answer: Any) -> str:
    slips = {
        3: "ε is on the log2 scale: ε = 3 asks for 2³, an eightfold change.",
        1.5: "Close, but 2 to the power 1.5 is 2.83. Let np.log2 do it.",
        np.log(3): "That is the natural logarithm; the table holds base-2 logarithms.",
        np.log10(3): "That is the base-10 logarithm; the table holds base-2 logarithms.",
        9: "That is 3². You want the power of 2 that gives 3.",
        8: "That is 2³. Go the other way, from a fold change to its logarithm.",
    }
    number(answer, np.log2(3), slips, within=0.02)
    return "Right: log2(3) ≈ 1.58."


@exercise
def ever_far_from_zero(function: Any) -> str:
    values = np.array([[-3, -3, -3], [0, 1, 0], [0, 2, 0], [-1.5, 0, 1.5], [0, 0, -3]])
    advice = "Give one True or False for each row: axis=1 works along a row."
    kept = numbers(call(function, values, 2), (len(values),), advice)
    require(np.isin(kept, [0, 1]).all(), "Those are distances. Compare them with epsilon.")
    require(
        not kept[3], "The gene −1.5, 0, 1.5 was kept, yet it is never 2 from zero. Did you use the range?"
    )
    require(kept[0], "The gene −3, −3, −3 was dropped. A fall counts as well: take absolute values.")
    require(kept[4], "The gene 0, 0, −3 was dropped. Take absolute values first, and then their largest.")
    require(kept[2], "The gene 0, 2, 0 was dropped. Exactly ε is enough: use >=.")
    require(not kept[1], "The gene 0, 1, 0 was kept, yet it is never 2 from zero.")
    return "Right. This filter keeps the gene that had already switched, and drops the one that crosses zero."


@exercise
def top_hundred(answer: Any, table: pd.DataFrame) -> str:
    epsilon = float(numbers(answer, ()))
    require(0 <= epsilon < np.inf, "ε is a range, so it is a number of at least 0.")
    kept = len(filter_flat(table, epsilon))
    require(kept <= 110, f"ε = {epsilon:g} keeps {kept:,} genes. Raise it.")
    require(kept >= 90, f"ε = {epsilon:g} keeps {kept} genes. Lower it.")
    return f"Right: ε = {epsilon:.2f} keeps {kept} genes."

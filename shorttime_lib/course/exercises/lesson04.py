"""Checks for lesson 04, MiMeSR."""

from typing import Any

import numpy as np

from ...methods.mimesr.parallel import mean_squared_residue
from .feedback import call, choose, exercise, number, numbers


@exercise
def shifted_or_doubled(answer: Any) -> str:
    doubled = "Doubling leaves the seed itself in Z2, and the seed's range is at least 2."
    choose(
        answer,
        "shifted",
        {
            "doubled": doubled,
            "both": f"ASTRO would take both, since the ranks stay. {doubled}",
            "neither": "Subtract the seed from the shifted gene: 3 is left at every time. What is its range?",
        },
    )
    return "Right. MiMeSR forgives any shift, but a response twice as strong is another response."


@exercise
def range_of_z2(answer: Any) -> str:
    slips: dict[float, str] = {
        3: "That is the largest value in Z2. The range is the largest minus the smallest.",
        5: "That is the range of the gene itself. Subtract the seed first.",
        1: "Did you compare only the ends, or the two ranges? Subtract at every time, then take the range.",
    }
    number(answer, 1.5, slips, advice="Z2 starts with 4 − 2 = 2. Find the other three, then their range.")
    return "Right. Z2 is 2, 1.5, 3, 3, so the gene joins at any tolerance above 1.5."


@exercise
def farthest_members(answer: Any) -> str:
    slips = {
        1: "Each is within 1 of the seed, but they may stray from it in opposite directions.",
        0.25: "That is the bound on H. The question is about the range of one member minus the other.",
    }
    number(answer, 2, slips, within=0.05)
    return "Right: just under 2. Members are all like the seed, and may be less like each other."


@exercise
def residue(function: Any) -> str:
    values = np.array([[1, 4, 2, 0], [3, 5, 5, 1], [9, 9, 7, 8.0]])
    answer = call(function, values, advice="The row means must be a column: see keepdims in the hint.")
    given = float(numbers(answer, (), "H is one number, the mean over the whole table."))
    right = mean_squared_residue(values)
    slips = {
        0: "You got 0: residues cancel out unless you square them before taking the mean.",
        right * values.size: "That is the sum of the squared residues. H is their mean.",
        right + values.mean() ** 2: "The rows and the columns each took away the mean of all. Add it back.",
        right + 4 * values.mean() ** 2: "The mean of all is added back, not subtracted.",
        values.var(axis=0).mean(): "Each gene's own level is still there. Subtract the row means too.",
        values.var(axis=1).mean(): "The shared shape is still there. Subtract the column means too.",
    }
    number(
        given, right, slips, advice=f"On the test table H is {right:.3f}. Square each residue, then average."
    )
    return "Right. Try it on a cluster, and compare it with the H in the summary."

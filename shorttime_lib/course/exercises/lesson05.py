"""Checks for lesson 05, MMBC."""

from typing import Any

import numpy as np
import pandas as pd

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def doubled_gene(answer: Any) -> str:
    choose(
        answer,
        "rate",
        {
            "onset": "The doubled gene leaves zero at the same moment, so its onset stays.",
            "cessation": "The doubled gene turns at the same moment, so its cessation stays.",
            "decay": "Halving the decay doubles the ceiling, but also slows the curve. The shape must stay.",
        },
    )
    return "Right. Only the rate carries the height, which is why MMBC groups loud genes with faint ones."


@exercise
def level_at_five(answer: Any) -> str:
    slips = {
        8: "8 is the ceiling. The gene only approaches it, and is off after 4 h.",
        7: "That is the level at 4 h, the peak. An hour of decay follows.",
        7.5: "That would be right had the gene stayed on, but it is off after 4 h.",
        4: "You halved the ceiling, but the gene had not reached it when it switched off.",
        3: "The gene is on for three hours, from 1 to 4, not for two.",
        1.75: "That is the level at 6 h. Only one hour of decay has passed.",
        3.75: "The gene is on for three hours, from 1 to 4, not for four.",
    }
    number(answer, 3.5, slips, within=0.01)
    return "Right: 0, 0, 4, 6, 7 and then 3.5."


@exercise
def r_squared(function: Any) -> str:
    values, curve = np.array([0, 2, 4, 2.0]), np.array([0, 1, 3, 2.0])
    slips = {
        0.25: "That is the share left unexplained. Take it from 1.",
        2: "That is the squared error. Divide it by the gene's own variation, and take that from 1.",
        1 - 2 / 24: "Measure the gene's variation around its mean, not around zero.",
        0: "The error is a sum over the times, so the variation must be a sum too, not a mean.",
        0.6: "Divide by the variation of the values, not by that of the curve.",
    }
    answer = call(function, values, curve, advice="In Python, a square is ** 2.")
    given = float(numbers(answer, (), "Add up each error over the time points before you divide."))
    number(given, 0.75, slips, advice="The test gene has R² = 0.75. Square each miss before you add them up.")
    worse = float(numbers(call(function, values, 4 - values), ()))
    require(worse < 0, "A curve that is worse than the mean should get a negative R². Do not clip it.")
    require(np.isclose(worse, -3), "Square each miss before you add them up.")
    return "Right. Nothing stops R² from going below 0: a curve can be worse than a flat line."


@exercise
def surely_late(answer: Any, fits: pd.DataFrame, moment: float) -> str:
    slips = {
        (fits["onset"] > moment).sum(): "That trusts the one reported onset. Others fit equally well.",
        (fits["onset_high"] > moment).sum(): "Those genes may start later. Which end of the band is sure?",
        (fits["onset_low"] <= moment).sum(): "Those are the other genes. Turn the comparison round.",
    }
    count = (fits["onset_low"] > moment).sum()
    number(answer, count, slips)
    undecided = (fits["onset_high"] > moment).sum() - count
    return f"Right: {count:,} genes. For another {undecided:,}, equally good fits fall on both sides."

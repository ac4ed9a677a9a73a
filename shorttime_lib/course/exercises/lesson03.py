"""Checks for lesson 03, the binomial bound."""

from typing import Any

import numpy as np

from ...methods.significance import log10_bound
from .feedback import call, choose, exercise, number, numbers, require


@exercise
def more_genes(answer: Any) -> str:
    choose(
        answer,
        "more",
        {
            "fewer": "More data repair bad luck, not a wrong assumption. The favoured orders stay favoured.",
            "same": "The favoured orders keep their share, but with more genes it looks less like luck.",
        },
    )
    return "Right. With a wrong assumption, more data only make the wrong answer surer."


@exercise
def smallest_significant(answer: Any) -> str:
    sizes = np.arange(1, 100)
    bound = np.asarray(log10_bound(960, 5, sizes))
    uncorrected = sizes[bound - np.log10(120) < np.log10(0.05)][0]
    slips = {
        uncorrected: "That suffices for one order named beforehand, not for all 120.",
        sizes[bound < 0.05][0]: "log10_bound gives a logarithm: compare it with np.log10(0.05).",
        16: "That was for 700 genes. With more genes, luck fills each order further.",
        8: "That is the expected size, which about half of all orders reach by luck.",
    }
    smallest = sizes[bound < np.log10(0.05)][0]
    number(answer, smallest, slips)
    return f"Right: {smallest} genes, where 8 are expected."


@exercise
def always_rising(function: Any) -> str:
    values = np.array([[0, 1, 2, 3], [0, 2, 1, 3], [3, 2, 1, 0], [-5, -4, 0, 9], [0, 1, 2, 1.5]], dtype=float)
    share = float(numbers(call(function, values), (), "The mean of True and False values is their share."))
    require(not np.isclose(share, 40), "That is a percentage. Give a share, from 0 to 1.")
    require(not np.isclose(share, 2), "That is a count. Divide by the number of genes.")
    require(not np.isclose(share, 0.8), "That counts genes that also fall on the way. Every step must rise.")
    require(not np.isclose(share, 10 / 15), "That is the share of steps that rise. First use .all(axis=1).")
    require(np.isclose(share, 0.4), f"Two of the five test genes rise at every step; you gave {share:.2f}.")
    return "Right. Try it on a random walk: about 1 gene in 16, where the bound assumes 1 in 120."

"""Checks for lesson 09, six methods side by side."""

from typing import Any

import numpy as np

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def tells_sizes_apart(answer: Any) -> str:
    choose(
        answer,
        "mimesr",
        {
            "astro": "Both genes have the same ranks, so ASTRO cannot tell them apart.",
            "stem": "Their correlation with any profile is the same, so STEM puts them together.",
            "kmeans": "By default k-means standardises each gene first, which removes its size.",
        },
    )
    return "Right. The two are far from parallel, and of these methods only MiMeSR heeds size."


@exercise
def candidates(answer: Any) -> str:
    slips: dict[float, str] = {
        5**5: "Six time points have five steps, but this question has five time points.",
        5**5 - 1: "Five time points have only four steps between them.",
        5**4: "Nearly: one of those paths is flat, and has no shape to correlate with.",
        5 * 4: "Each choice combines with every other, so multiply: 5 × 5 × …",
        5 * 4 - 1: "Each choice combines with every other, so multiply: 5 × 5 × …",
        4**5 - 1: "It is choices to the power of steps, not the reverse.",
        4**4: "A step can also be 0, which makes five choices.",
        4**5: "It is choices to the power of steps, not the reverse.",
    }
    number(answer, 5**4 - 1, slips)
    return "Right: 624, from which STEM picks 50 that are as unlike as possible."


@exercise
def jaccard(function: Any) -> str:
    value = float(numbers(call(function, set("abcd"), set("cde"), advice="len() counts a set's genes."), ()))
    require(not np.isclose(value, 3 / 4), "For sets, Python needs & and |, not the words and, or.")
    require(not np.isclose(value, 5 / 2), "That is upside down: the genes in both go on top.")
    require(not np.isclose(value, 2 / 7), "Genes in both sets were counted twice below the line. Use a | b.")
    require(not np.isclose(value, [2 / 4, 2 / 3]).any(), "Divide by the genes in either set, not by one set.")
    require(np.isclose(value, 2 / 5), f"For a b c d and c d e it is 2 of 5; you gave {value:.2f}.")
    require(call(function, set("ab"), set("ab")) == 1, "Two equal sets should give 1.")
    return "Right. It is high only when each set covers most of the other."

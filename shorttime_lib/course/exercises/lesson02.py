"""Checks for lesson 02, ASTRO."""

from typing import Any

import numpy as np

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def ranks_by_hand(answer: Any) -> str:
    ranks = numbers(answer, (5,), "Write five ranks in square brackets, with commas.").tolist()
    require(min(ranks) >= 0, "Those are values. Replace each by its place, from 1 to 5.")
    require(ranks != [2, 0, 4, 1, 3], "That is the right order, but our ranks start at 1.")
    require(ranks != [3, 5, 1, 4, 2], "That is upside down: the smallest value gets rank 1.")
    require(ranks != [2, 4, 1, 5, 3], "Those are the times in order of value. Give each time its own rank.")
    require(ranks[1] == 1, "The smallest value is −1.2, at the second time. A minus sign counts.")
    require(ranks == [3, 1, 5, 2, 4], "Not yet. For each value, count the smaller ones and add 1.")
    return "Right. Every gene with these five ranks joins this gene's cluster."


@exercise
def what_changes_ranks(answer: Any) -> str:
    choose(
        answer,
        "negate",
        {
            "double": "Doubling keeps every larger value larger, so the ranks stay.",
            "add": "Adding the same amount at every time keeps the order.",
            "unlog": "2 to the power x grows with x, so even undoing the logarithm keeps the order.",
        },
    )
    return (
        "Right. Only negating reverses the order, so a gene and its mirror image land in different clusters."
    )


@exercise
def genes_needed(answer: Any) -> str:
    slips: dict[float, str] = {
        5040: "That is the number of orders, which gives one gene each. You want 25 each.",
        25 * 7: "Seven time points can be ordered in 7! ways, not 7.",
        25 * 120: "120 is 5!. There are seven time points.",
        25 * 720: "720 is 6!. There are seven time points.",
        25 * 7**7: "No rank is used twice, so there are 7!, not 7⁷, orders.",
    }
    number(answer, 25 * 5040, slips)
    return "Right: 126,000, several times what any genome has. So only very popular orders are reported."


@exercise
def step_signs(function: Any) -> str:
    values = np.array([[0, 2, 1, 3], [5, 4, 3, 3.5], [-3, -2, -1, -4]], dtype=float)
    signs = numbers(
        call(function, values), (3, 3), "The steps lie along each row (axis=1), one fewer than the values."
    )
    wanted = np.sign(np.diff(values))
    require(
        not np.array_equal(signs, -wanted), "The signs are reversed: take the later value minus the earlier."
    )
    require(
        not np.array_equal(signs, np.diff(values)), "Those are the steps themselves. Keep only their signs."
    )
    require(np.array_equal(signs, wanted), f"For 0, 2, 1, 3 the signs are 1, −1, 1; yours are {signs[0]}.")
    return "Right. Five time points allow 16 such patterns, not 120. A method in lesson 09 starts so."

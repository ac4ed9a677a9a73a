"""Checks for lesson 06, robustness to noise."""

from typing import Any

import numpy as np

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def rand_by_hand(answer: Any) -> str:
    slips = {
        3: "That is the number of pairs that agree. Divide by the number of pairs.",
        1 / 6: "Pairs that both sides keep apart count as agreement too.",
        3 / 4: "That is the share of genes in the right place. The Rand index counts pairs.",
        50: "That is a percentage. The index runs from 0 to 1.",
        2 / 6: "Pairs that both sides put together count as well.",
    }
    number(answer, 3 / 6, slips, within=0.01, advice="List all six pairs, and mark each as agree or differ.")
    return "Right: 1 pair together in both, 2 apart in both, out of 6."


@exercise
def all_alone(answer: Any) -> str:
    choose(
        answer,
        "high",
        {
            "zero": "That is the adjusted index. The plain one credits each pair rightly kept apart.",
            "half": "Count the pairs: with ten equal groups, nine pairs in ten belong apart.",
        },
    )
    return "Right: about 0.9, for finding nothing. Never read a Rand index without its chance level."


@exercise
def purity(function: Any) -> str:
    def score(truth: list[int], found: list[int]) -> float:
        return float(numbers(call(function, np.array(truth), np.array(found)), ()))

    truth = [0, 0, 0, 1, 1, 1]
    require(score(truth, truth) != 6, "That is a count. Divide by the number of genes.")
    require(
        score(truth, [1, 1, 1, 0, 0, 0]) == 1, "Perfect clusters should score 1, whatever numbers they bear."
    )
    lumped = score(truth, [0] * 6)
    require(
        lumped != 1, "One cluster of everything scored 1. Loop over the found clusters, not the true ones."
    )
    require(
        np.isclose(lumped, 0.5), f"One cluster that is half one group should score 0.5, not {lumped:.2f}."
    )
    require(
        np.isclose(score(truth, [0, 0, 1, 1, 1, 1]), 5 / 6), "Add up genes, rather than averaging clusters."
    )
    return (
        "Right. Now give every gene its own cluster: purity is a perfect 1, so it too needs a chance level."
    )

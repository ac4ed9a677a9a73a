"""Checks for lesson 07, enrichment in GO terms."""

from typing import Any

import numpy as np
import pandas as pd

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def padded_background(answer: Any) -> str:
    choose(
        answer,
        "smaller",
        {
            "larger": "The added genes are not in the set, so a random draw now hits the set less often.",
            "same": "The overlap is the same, but p also depends on N, the size of the background.",
        },
    )
    return (
        "Right. Genes that could never have been in the cluster make the same overlap look more surprising."
    )


@exercise
def small_experiment(answer: Any) -> str:
    slips = {
        36 / 120: "That is the chance of exactly 2. A p-value counts every overlap at least as large.",
        4 / 120: "That is the chance of all 3. Add the draws with an overlap of 2.",
        80 / 120: "That is the chance of fewer than 2. You want the other tail.",
        2 / 3: "That is the share of the cluster in the set, not the chance of drawing it.",
        np.log10(1 / 3): "That is log10 p. Raise 10 to that power to get p.",
        4 / 10: "That is the chance that one gene is in the set. The cluster has three.",
        40: "That is the number of draws. Divide it by the number of all draws.",
    }
    number(answer, 40 / 120, slips, within=0.005)
    return "Right: (36 + 4) / 120 = 1/3. Two genes out of three sounds like a lot, and is no evidence at all."


@exercise
def fold_enrichment(function: Any) -> str:
    rows = pd.DataFrame({"overlap": [10, 3], "cluster_size": [20, 60], "set_size": [50, 100]})
    folds = numbers(
        call(function, rows, 1000, advice="The columns are overlap, cluster_size and set_size."), (2,)
    )
    require(
        not np.allclose(folds, [0.5, 0.05]), "That is the set's share of the cluster. Compare it with K / N."
    )
    require(not np.allclose(folds, [1, 6]), "That is the expected overlap. Divide the observed one by it.")
    require(not np.allclose(folds, [0.1, 2]), "That is upside down: put the observed overlap on top.")
    require(
        np.allclose(folds, [10, 0.5]),
        f"For k = 10, n = 20, K = 50 and N = 1000 chance gives 1 gene, so the fold is 10, not {folds[0]:g}.",
    )
    return "Right. Try it on `distinct`: the largest folds belong to small sets, and not to the smallest p."


@exercise
def discoveries(function: Any) -> str:
    def count(p: list[float]) -> float:
        answer = call(function, np.array(p), 0.05, advice="If no p-value passes, the answer is 0.")
        return float(numbers(answer, (), "Return how many are accepted."))

    require(
        count([0.04, 0.5, 0.7, 0.9]) == 0, "For p = 0.04, 0.5, 0.7, 0.9 none passes: rank 1 needs 0.0125."
    )
    require(
        count([0.001, 0.02, 0.7, 0.9]) == 2, "For p = 0.001, 0.02, 0.7, 0.9 two pass: rank 2 needs 0.025."
    )
    require(count([0.9, 0.02, 0.7, 0.001]) == 2, "The order of the p-values changed your answer. Sort them.")
    require(
        count([0.02, 0.021, 0.022, 0.9]) == 3,
        "For p = 0.02, 0.021, 0.022, 0.9 three pass. Find the last rank that is under its mark.",
    )
    return "Right. That is the whole Benjamini-Hochberg rule."

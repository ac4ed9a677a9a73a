"""Checks for lesson 08, enrichment in the targets of transcription factors."""

from typing import Any

import numpy as np

from .feedback import call, choose, exercise, number, numbers, require


@exercise
def what_follows(answer: Any) -> str:
    choose(
        answer,
        "binds",
        {
            "activates": "Binding has no sign. A repressor that lets go would give the same rising cluster.",
            "needed": "Only removing the factor can show that. It may be a passenger on those promoters.",
        },
    )
    return "Right. Enrichment names a suspect. Deleting the factor and measuring again is the trial."


@exercise
def expected_targets(answer: Any) -> str:
    slips = {
        200 / 6000: "That is the chance for one gene. The cluster has 90 of them.",
        90 / 6000: "That is the cluster's share of all genes. Multiply by the number of targets.",
        4: "That is the fold enrichment, observed over expected. The question asks for the expected number.",
        12 / 90: "That is the share observed in the cluster. Chance needs only 200, 6,000 and 90.",
        12: "That is what was observed. How many would a random 90 genes include?",
    }
    number(answer, 3, slips, within=0.005)
    return "Right: 90 × 200 / 6000 = 3, so 12 is four times what chance gives."


@exercise
def shared_targets(function: Any) -> str:
    bound = np.array([[1, 1, 0], [1, 1, 0], [1, 0, 1], [0, 0, 1], [1, 0, 0]])
    answer = call(function, bound, advice="Use the matrix product @, and transpose one side with .T.")
    require(np.shape(answer) != (5, 5), "That counts factors shared by two genes. Transpose the other one.")
    shared = numbers(answer, (3, 3), "The test has three factors. Use @, since * goes entry by entry.")
    require(np.array_equal(shared.diagonal(), [4, 2, 2]), "The diagonal should count each factor's targets.")
    require(np.array_equal(shared, bound.T @ bound), "Entry (i, j) should count the genes with a 1 for both.")
    return "Right. It is the product that counted the overlaps, with the factors' targets as the clusters."

"""Families: a few unions of whole patterns, for the overview."""

import numpy as np

from ...core.table import Floats, Ints

MOST_FAMILIES = 6
KIN = 0.8  # groups of patterns whose changes have this cosine are one family even if there are few


def family_numbers(shapes: Floats, sizes: Ints) -> Ints:
    """Join the most alike groups, and number the families from 0, largest first.

    Groups are compared by their change from the start, so that a family's patterns go the same way.
    """
    shapes = _unit(shapes - shapes[:, :1])
    groups, sums = [[place] for place in range(len(shapes))], list(shapes * sizes[:, None])
    while len(groups) > 1:
        likeness = _unit(np.array(sums)) @ _unit(np.array(sums)).T - 2 * np.eye(len(sums))
        if likeness.max() < (KIN if len(groups) <= MOST_FAMILIES else 0):
            break
        first, second = sorted(divmod(int(likeness.argmax()), len(sums)))
        groups[first] += groups.pop(second)
        sums[first] = sums[first] + sums.pop(second)
    numbers = np.zeros(len(shapes), dtype=np.intp)
    for number, group in enumerate(sorted(groups, key=lambda group: -sizes[group].sum())):
        numbers[group] = number
    return numbers


def _unit(rows: Floats) -> Floats:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)

"""Families: a few unions of whole patterns, for the overview."""

import numpy as np

from ...core.table import Floats, Ints, unit_rows

MOST_FAMILIES = 6
KIN = 0.75  # groups of patterns whose shapes correlate so well are one family even if there are few


def family_numbers(shapes: Floats, sizes: Ints) -> Ints:
    """Join the most alike groups, by their mean shapes. Families are numbered from 0, largest first."""
    groups, sums = [[place] for place in range(len(shapes))], list(shapes * sizes[:, None])
    while len(groups) > 1:
        likeness = unit_rows(np.array(sums)) @ unit_rows(np.array(sums)).T - 2 * np.eye(len(sums))
        if likeness.max() < (KIN if len(groups) <= MOST_FAMILIES else 0):
            break
        first, second = sorted(divmod(int(likeness.argmax()), len(sums)))
        groups[first] += groups.pop(second)
        sums[first] = sums[first] + sums.pop(second)
    numbers = np.zeros(len(shapes), dtype=np.intp)
    for number, group in enumerate(sorted(groups, key=lambda group: -sizes[group].sum())):
        numbers[group] = number
    return numbers

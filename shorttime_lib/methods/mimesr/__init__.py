"""MiMeSR (Tchagang et al. 2009): clusters of genes that run parallel to a seed."""

from typing import Any

import numpy as np

from ...core.clustering import Clustering
from ...core.courses import Source
from ...core.prepare import prepare
from ...core.progress import progress
from ...core.table import Floats, Ints, take_rows
from ...core.words import counted
from ..record import Setting, method
from .parallel import Neighbours, mean_squared_residue
from .tolerance import READABLE, first_tolerance

COUNTING_SAMPLE = 1000
MOST_CLUSTERS = 20
_SEEDS_PER_STEP = 256


def _sentence(settings: dict[str, Any], tested: bool) -> str:
    seeds = "densest first" if settings["seeds"] == "densest" else "in the order of the table"
    return (
        "MiMeSR (Tchagang et al. 2009), which joins genes that run parallel to a seed gene, with a "
        f"tolerance of {settings['tolerance']:g} log2 units, seeds taken {seeds} and at least "
        f"{counted(settings['min_size'], 'gene')} a cluster"
    )


@method(
    "MiMeSR",
    _sentence,
    tolerance=Setting(
        "how far from parallel a gene may run", float, optional=True, slider=("tolerance", 0.25, 5, 0.25)
    ),
    seeds=Setting("the order of seed genes", ("densest", "input")),
)
def mimesr(
    table: Source,
    epsilon: float = 1,
    min_size: int = 25,
    tolerance: float | None = None,
    seeds: str = "densest",
) -> Clustering:
    """Cluster the genes that run parallel to a seed gene (Tchagang et al. 2009, BMC Bioinformatics).

    Z2 is the table less the seed's row. The cluster is every gene whose row of Z2 has max − min <
    `tolerance`, so its mean squared residue H is below tolerance²/4. Each gene not yet in a cluster is a seed
    in turn.

    Args:
        tolerance: in the table's log2 units. None picks one, which `result.settings` reports.
        seeds: the order in which genes become seeds. "input" is the paper's, and makes the result depend
            on the order of the rows; "densest" starts from the gene with the most neighbours.

    >>> import pandas as pd
    >>> table = pd.DataFrame([[2, 4, 6, 3], [5, 1, 2, 7], [3, 5, 7, 4]], index=list("abc"))
    >>> mimesr(table, min_size=2, tolerance=0.5).members["gene"].tolist()
    ['a', 'c']
    """
    data = prepare(table, epsilon)
    by_content = data.by_content() if seeds == "densest" or tolerance is None else data
    if tolerance is None:
        tolerance, found = _readable(by_content.values, min_size)
    elif seeds == "densest":
        found = _around_densest(by_content.values, tolerance, min_size)
    if seeds == "densest":
        data = by_content
    else:
        found = _seed_by_seed(Neighbours(data.values, tolerance), np.arange(len(data.rows)), min_size)
    return Clustering.build(
        data,
        np.repeat(np.arange(len(found)), [len(rows) for rows in found.values()]),
        np.concatenate([np.empty(0, dtype=np.intp), *found.values()]),
        chosen={"tolerance": float(tolerance)},
        figures={
            "H": np.array([mean_squared_residue(take_rows(data.values, rows)) for rows in found.values()]),
            "seed": data.table.index[data.rows[list(found)]],
        },
        largest_first=seeds == "densest",
        advice=_advice(len(data.rows), min_size, tolerance),
    )


def _readable(values: Floats, min_size: int) -> tuple[float, dict[int, Ints]]:
    """A tolerance and its clusters: the one that suits a sample, widened until all genes make few enough."""
    tolerance, clean = first_tolerance(values, min_size)
    while len(found := _around_densest(values, tolerance, min_size)) > MOST_CLUSTERS and not clean:
        tolerance = float(f"{tolerance * np.clip(np.sqrt(len(found) / READABLE), 1.1, 1.6):.3g}")
    return tolerance, found


def _around_densest(values: Floats, tolerance: float, min_size: int) -> dict[int, Ints]:
    """Seeds are the rows that have neighbours among the first thousand, those with the most first."""
    neighbours, counts = Neighbours(values, tolerance), np.zeros(len(values), dtype=np.intp)
    for row in progress(range(min(len(counts), COUNTING_SAMPLE)), "counting neighbours"):
        counts[neighbours.of(row)] += 1
    return _seed_by_seed(neighbours, np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)], min_size)


def _seed_by_seed(neighbours: Neighbours, order: Ints, min_size: int) -> dict[int, Ints]:
    used, found = np.zeros(len(neighbours.values), dtype=bool), {}
    for start in progress(range(0, len(order), _SEEDS_PER_STEP), "MiMeSR"):
        waiting = order[start : start + _SEEDS_PER_STEP]
        for seed in waiting[~used[waiting]].tolist():
            if not used[seed]:
                rows = neighbours.of(seed)
                used[rows] = True  # even if they are too few to report
                if len(rows) >= min_size:
                    found[seed] = rows
    return found


def _advice(n_genes: int, min_size: int, tolerance: float) -> str:
    if n_genes < min_size:
        return (
            f"A cluster needs {counted(min_size, 'gene')}, and the filter leaves only {n_genes:,}. "
            "Try a smaller minimum size or a smaller ε."
        )
    return (
        f"No seed has {counted(min_size, 'gene')} within a tolerance of {tolerance:g}. "
        "Try a larger tolerance, a smaller minimum size or a smaller ε."
    )

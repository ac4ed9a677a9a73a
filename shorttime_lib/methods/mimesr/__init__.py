"""MiMeSR (Tchagang et al. 2009): clusters of genes that run parallel to a seed."""

from typing import Any

import numpy as np
import pandas as pd

from ...core.checks import InputError
from ...core.clustering import Clustering
from ...core.prepare import Ints, Prepared, prepare, take_rows
from ...core.progress import progress
from ...core.words import counted
from ..record import Setting, method
from .competing import MERGE_DOWN_TO, Sample, competing_clusters, without_copies
from .parallel import Found, Neighbours, mean_squared_residue

COUNTING_SAMPLE = 1000
_SEEDS_PER_STEP = 256


@method(
    "MiMeSR",
    "MiMeSR (after Tchagang et al. 2009), which groups genes whose profiles run parallel",
    tolerance=Setting(
        "how far from parallel a gene may run", float, optional=True, slider=("tolerance", 0.25, 5, 0.25)
    ),
    seeds=Setting("the order of seed genes", ("densest", "input")),
    compete=Setting("whether seeds compete", None),
    breadth=Setting("of competing seeds' clusters", ("both", *MERGE_DOWN_TO)),
    baseline=Setting("whether the reference sample counts", None),
)
def mimesr(
    table: pd.DataFrame,
    epsilon: float = 1,
    min_size: int = 25,
    tolerance: float | None = None,
    seeds: str = "densest",
    compete: bool | None = None,
    breadth: str = "both",
    baseline: bool | None = None,
) -> Clustering:
    """Cluster the genes that run parallel to a seed gene (Tchagang et al. 2009, BMC Bioinformatics).

    Z2 is the table less the seed's row. Every member's row of Z2 has max − min < `tolerance`, so a
    cluster's mean squared residue H is below tolerance²/4.

    Args:
        tolerance: in the table's log2 units. None picks one, which `result.settings` reports.
        seeds: the order in which genes become seeds. "input" is the paper's, and makes the result depend
            on the order of the rows; "densest" starts from the gene with the most neighbours.
        compete: if false, each gene not yet in a cluster is a seed in turn, and takes every gene within the
            tolerance. If true, seeds move to their clusters' centres and merge, and a gene joins only the
            nearest seed within the tolerance. None means true, unless all you give is a tolerance or
            seeds="input".
        breadth: for competing seeds: up to about 16 "narrow" clusters, 8 "broad" ones, or "both". Clusters
            of one breadth share no gene.
        baseline: for competing seeds: whether the reference sample, a log ratio of 0, counts as one more
            time in judging which is nearest. None says yes if genes of one shape lie at about one level.

    The summary has `H`, the `seed` gene and, for competing seeds, the `breadth`.

    >>> table = pd.DataFrame([[2, 4, 6, 3], [5, 1, 2, 7], [3, 5, 7, 4]], index=list("abc"))
    >>> mimesr(table, min_size=2, tolerance=0.5).members["gene"].tolist()
    ['a', 'c']
    """
    for name, switch in (("compete", compete), ("baseline", baseline)):
        if not isinstance(switch, bool | np.bool_ | None):
            raise InputError(f"{name} must be True, False or None, not {switch!r}.")
    refined = breadth != "both" or baseline is not None
    if compete is None:
        compete = seeds == "densest" and (tolerance is None or refined)
    if (compete or refined) and not (compete and seeds == "densest"):
        raise InputError("breadth and baseline belong to competing seeds, and only the densest can compete.")
    data = prepare(table, epsilon)
    if seeds == "densest":
        data = data.by_content()

    if not compete:
        # Seeds that keep all they reach need less room.
        tolerance = float(tolerance or Sample(data.by_content().values).tolerance() / 2)
        neighbours = Neighbours(data.values, tolerance)
        order = _densest_first(neighbours) if seeds == "densest" else np.arange(len(data.rows))
        found = _seed_by_seed(neighbours, order, min_size)
        return _result(data, found, min_size=min_size, tolerance=tolerance, seeds=seeds, compete=False)

    sample = Sample(data.values)
    tolerance = float(tolerance or sample.tolerance())
    baseline = sample.levels_agree(tolerance) if baseline is None else bool(baseline)
    found = competing_clusters(data.values, sample, tolerance, min_size, baseline)
    if breadth == "both":
        found = without_copies(found, len(data.values))
    else:
        found = [cluster for cluster in found if cluster.breadth == breadth]
    own = {"compete": True, "breadth": breadth, "baseline": baseline}
    return _result(data, found, min_size=min_size, tolerance=tolerance, seeds=seeds, **own)


def _densest_first(neighbours: Neighbours) -> Ints:
    """The rows that have neighbours among the first thousand, those with the most first."""
    counts = np.zeros(len(neighbours.values), dtype=np.intp)
    for row in progress(range(min(len(counts), COUNTING_SAMPLE)), "counting neighbours"):
        counts[neighbours.of(row)] += 1
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]


def _seed_by_seed(neighbours: Neighbours, order: Ints, min_size: int) -> list[Found]:
    used, found = np.zeros(len(neighbours.values), dtype=bool), []
    for start in progress(range(0, len(order), _SEEDS_PER_STEP), "MiMeSR"):
        waiting = order[start : start + _SEEDS_PER_STEP]
        for seed in waiting[~used[waiting]].tolist():
            if not used[seed]:
                rows = neighbours.of(seed)
                used[rows] = True  # even if they are too few to report
                if len(rows) >= min_size:
                    found.append(Found(seed, rows))
    return found


def _result(data: Prepared, found: list[Found], **settings: Any) -> Clustering:
    figures: dict[str, Any] = {
        "H": np.array([mean_squared_residue(take_rows(data.values, cluster.rows)) for cluster in found]),
        "seed": data.table.index[data.rows[[cluster.seed for cluster in found]]],
    }
    if settings["compete"]:
        figures["breadth"] = np.array([cluster.breadth for cluster in found], dtype=str)
    return Clustering.build(
        data,
        np.repeat(np.arange(len(found)), [len(cluster.rows) for cluster in found]),
        np.concatenate([np.empty(0, dtype=np.intp), *(cluster.rows for cluster in found)]),
        chosen=settings,
        figures=figures,
        detail=[cluster.breadth == "narrow" for cluster in found],
        largest_first=settings["seeds"] == "densest",
        advice=_advice(len(data.rows), settings["min_size"], settings["tolerance"]),
    )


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

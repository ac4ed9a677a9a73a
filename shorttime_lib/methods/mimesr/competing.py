"""MiMeSR's default rule: seeds start where genes are densest, compete for them, move and merge.

The constants were chosen on five series and then fixed; docs/quality.md tells how.
"""

from dataclasses import dataclass

import numpy as np

from ...core.prepare import Floats, Ints, take_rows
from .parallel import Found, Neighbours, pairwise_ranges

# Seeds are chosen among the first genes and moved among a few more, which keeps the cost linear.
SEED_SAMPLE = 600
MOVING_SAMPLE = 2000
FIRST_MOVES, MOVES = 3, 15
MERGE_DOWN_TO = {"narrow": 16, "broad": 8}
DEAREST_MERGE = 0.1  # as a share of the residue of all clusters together
SAME_CLUSTER = 0.9  # a Jaccard index


class Sample:
    """The first genes in `by_content` order, with the range of Z2 for each pair of them."""

    def __init__(self, values: Floats) -> None:
        self.values = values[:SEED_SAMPLE]
        self.ranges = pairwise_ranges(self.values)

    def tolerance(self) -> float:
        """1.5 times the median gene's range, or down to a quarter of that for very tight groups.

        A gene's reach is the range that takes in a fortieth of the genes. The tolerance is at most eight
        times the reach of the densest tenth.
        """
        size = len(self.values)
        if size == 0:
            return 1.0
        loosest = 1.5 * np.median(np.ptp(self.values, axis=1))
        rank = min(max(size // 40, 3), size - 1)
        reach = np.quantile(np.partition(self.ranges, rank, axis=1)[:, rank], 0.1)
        return float(f"{np.clip(8 * reach, loosest / 4, loosest):.3g}")

    def levels_agree(self, tolerance: float) -> bool:
        """Whether most parallel genes also lie at about one level, as ratios do and abundances do not."""
        levels = self.values.mean(axis=1)
        parallel = self.ranges < tolerance / 2
        np.fill_diagonal(parallel, False)
        gaps = np.subtract.outer(levels, levels)
        close = np.abs(gaps, out=gaps) < tolerance / 3
        return bool(2 * np.count_nonzero(parallel & close) > np.count_nonzero(parallel))

    def seeds(self, tolerance: float, fewest: float) -> list[int]:
        """Densest first and half the tolerance apart, of the genes with `fewest` within the tolerance."""
        near = self.ranges < tolerance / 2
        free = np.count_nonzero(self.ranges < tolerance, axis=1) >= fewest
        seeds = []
        for gene in np.argsort(-np.count_nonzero(near, axis=1), kind="stable").tolist():
            if free[gene]:
                seeds.append(gene)
                free[near[gene]] = False
        return seeds


def competing_clusters(
    values: Floats, sample: Sample, tolerance: float, min_size: int, baseline: bool
) -> list[Found]:
    """The narrow clusters, then the broad ones. Give the rows in `by_content` order."""
    if len(values) < min_size:
        return []
    points = _centred(values, baseline)
    moving, neighbours = points[:MOVING_SAMPLE], Neighbours(values, tolerance)
    share = min_size / len(values)
    contest = _Contest(moving, values.shape[1], tolerance, share * len(moving))
    # Half a cluster will do for a start: a seed gains genes as it moves to their centre.
    starts = sample.seeds(tolerance, share * len(sample.values) / 2)
    centres, sizes = contest.move(points[starts], FIRST_MOVES, fewest=0)
    found = []
    for breadth, count in MERGE_DOWN_TO.items():
        centres, sizes = contest.move(contest.merge(centres, sizes, count), MOVES, contest.fewest)
        if len(centres):
            clusters = _share_out(points, contest.central_genes(centres), neighbours, min_size)
            found += [Found(seed, rows, breadth) for seed, rows in clusters.items()]
    return found


def without_copies(found: list[Found], n_genes: int) -> list[Found]:
    """Leave out each broad cluster that is all but the same as a narrow one."""
    narrow = [cluster for cluster in found if cluster.breadth == "narrow"]
    labels = np.full(n_genes, len(narrow))
    for label, cluster in enumerate(narrow):
        labels[cluster.rows] = label
    sizes = np.array([len(cluster.rows) for cluster in narrow])

    def is_new(rows: Ints) -> bool:
        shared = np.bincount(labels[rows], minlength=len(narrow) + 1)[:-1]
        return bool((shared < SAME_CLUSTER * (sizes + len(rows) - shared)).all())

    return narrow + [cluster for cluster in found if cluster.breadth == "broad" and is_new(cluster.rows)]


def _centred(values: Floats, baseline: bool) -> Floats:
    """Rows less their means, so that the squared distance between two is proportional to their H."""
    points = np.zeros((len(values), values.shape[1] + baseline), order="F")
    points[:, : values.shape[1]] = values
    points -= points.mean(axis=1, keepdims=True)
    return points


def _squared_distances(points: Floats, centres: Floats) -> Floats:
    distances = points @ (-2 * centres.T)
    distances += np.einsum("ij,ij->i", centres, centres)
    distances += np.einsum("ij,ij->i", points, points)[:, None]
    return distances


def _means(points: Floats, labels: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """The weighted mean and the weight of each label that has any."""
    sizes = np.bincount(labels, weights).astype(float)
    sums = np.column_stack([np.bincount(labels, column * weights) for column in points.T])
    return sums[sizes > 0] / sizes[sizes > 0, None], sizes[sizes > 0]


@dataclass(frozen=True)
class _Contest:
    """Seed profiles, or centres, competing for a sample of the genes."""

    points: Floats
    n_times: int  # the columns of `points` that the tolerance applies to; the baseline is not one
    tolerance: float
    fewest: float  # `min_size`, scaled to the sample

    def _within(self, points: Floats, centres: Floats, labels: Ints) -> Floats:
        z2 = (points - take_rows(centres, labels))[:, : self.n_times]
        return (np.ptp(z2, axis=1) < self.tolerance).astype(float)

    def move(self, centres: Floats, moves: int, fewest: float) -> tuple[Floats, Floats]:
        """Give each gene to its nearest centre and move each centre to its genes' mean, until they rest."""
        sizes = np.zeros(0)
        for _ in range(moves):
            if len(centres) == 0:
                break
            previous = centres
            centres, sizes = _means(self.points, *self._assign(centres, fewest))
            if np.array_equal(centres, previous):
                break
        return centres, sizes

    def _assign(self, centres: Floats, fewest: float) -> tuple[Ints, Floats]:
        """Each gene's centre and whether it is within tolerance, once the weak centres have dropped out."""
        distances = _squared_distances(self.points, centres)
        labels = distances.argmin(axis=1)
        within = self._within(self.points, centres, labels)
        dropped = np.zeros(len(centres), dtype=bool)
        # The weakest goes first and alone, because its genes may save a neighbour.
        for _ in range(len(centres) - 1):
            sizes = np.where(dropped, np.inf, np.bincount(labels, within, len(centres)))
            weakest = sizes.argmin()
            if sizes[weakest] >= fewest:
                break
            dropped[weakest], distances[:, weakest] = True, np.inf
            orphans = np.flatnonzero(labels == weakest)
            labels[orphans] = distances[orphans].argmin(axis=1)
            within[orphans] = self._within(self.points[orphans], centres, labels[orphans])
        return labels, within

    def merge(self, centres: Floats, sizes: Floats, count: int) -> Floats:
        """Merge the pairs that add least residue (Ward's rule), down to `count` if so many are alike."""
        total = np.sum(self.points**2)
        while len(centres) > count:
            costs = _squared_distances(centres, centres) / np.add.outer(1 / sizes, 1 / sizes)
            residue = total - sizes @ np.sum(centres**2, axis=1)
            distinct = (costs > DEAREST_MERGE * residue) & (np.minimum.outer(sizes, sizes) >= self.fewest)
            costs[distinct | (pairwise_ranges(centres[:, : self.n_times]) >= self.tolerance)] = np.inf
            np.fill_diagonal(costs, np.inf)
            labels, partners, cost = np.arange(len(centres)), costs.argmin(axis=1), costs.min(axis=1)
            mutual = np.flatnonzero((partners[partners] == labels) & (labels < partners) & (cost < np.inf))
            if len(mutual) == 0:
                break
            # Several pairs at a time while the goal is far.
            chosen = mutual[np.argsort(cost[mutual], kind="stable")[: (len(centres) - count + 3) // 4]]
            labels[partners[chosen]] = chosen
            centres, sizes = _means(centres, labels, sizes)
        return centres

    def central_genes(self, centres: Floats) -> dict[int, Floats]:
        """Each centre under the row of the nearest of its own genes."""
        distances = _squared_distances(self.points, centres)
        labels = distances.argmin(axis=1)
        order = np.argsort(distances.min(axis=1), kind="stable")
        present, first = np.unique(labels[order], return_index=True)
        return dict(zip(order[first].tolist(), centres[present], strict=True))


def _share_out(
    points: Floats, centres: dict[int, Floats], neighbours: Neighbours, min_size: int
) -> dict[int, Ints]:
    """Each seed gene claims every gene within the tolerance; of several claims the nearest centre's wins."""
    owners, best = np.full(len(points), -1), np.full(len(points), np.inf)
    for seed, centre in centres.items():
        rows = neighbours.of(seed)
        distances = centre @ centre - 2 * (points @ centre)[rows]  # less a gene's own square
        nearer = np.flatnonzero(distances < best[rows])
        owners[rows[nearer]], best[rows[nearer]] = seed, distances[nearer]
    clusters = {seed: np.flatnonzero(owners == seed) for seed in centres}
    large = {seed: centres[seed] for seed, rows in clusters.items() if len(rows) >= min_size}
    if len(large) == len(centres):
        return clusters
    return _share_out(points, large, neighbours, min_size)

"""MiMeSR's subtraction for a chosen seed, and its clusters as the tolerance moves."""

from collections.abc import Hashable

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...core.checks import InputError
from ...core.prepare import prepare
from ...explorers.base import Explorer
from ...explorers.clusters import explore_clusters, setting_slider
from ...explorers.controls import slider, stepper
from ...methods.mimesr import mimesr
from ...methods.mimesr.parallel import mean_squared_residue
from ...methods.record import SHARED
from ...plots.style import LOG_LABEL, time_axis
from ..figures.subtraction import Z_TITLES, draw_subtraction, subtract_seed

OFFERED_SEEDS = 20


def _tolerance_slider(tolerance: float) -> widgets.Widget:
    return slider("tolerance", tolerance, 0.2, 4, 0.2)


def explore_seed(
    table: pd.DataFrame, epsilon: float = 2, tolerance: float = 1, seed: Hashable | None = None
) -> Explorer:
    """A, Z1 and Z2 for any of twenty seeds, from crowded to lonely, and for `seed` if it is given."""
    data = prepare(table, epsilon).by_content()
    if len(data.rows) == 0:
        raise InputError(f"No gene passes ε = {epsilon:g}. Try a smaller ε.")
    genes = pd.DataFrame(data.values, data.genes, data.table.columns)
    if seed is not None and seed not in genes.index:
        raise InputError(f"Gene {seed!r} is not among those that pass ε = {epsilon:g}.")
    offered = dict.fromkeys([*genes.index[:OFFERED_SEEDS], *([] if seed is None else [seed])])
    seeds = sorted(offered, key=lambda gene: -subtract_seed(genes, gene, tolerance)[1].sum())

    def layout(figure: Figure) -> list[Axes]:
        axes = list(figure.subplots(1, 3))
        low, high = np.quantile(data.values, [0.001, 0.999])
        for ax, title in zip(axes, Z_TITLES, strict=True):
            time_axis(ax, genes.columns)
            ax.set(title=title, ylim=(low - 0.3, high + 0.3))
        axes[0].set_ylabel(LOG_LABEL)
        axes[2].set(ylabel="gene − seed (log2)", ylim=(0.6 * (low - high), 0.6 * (high - low)))
        return axes

    def draw(axes: list[Axes], seed: Hashable, tolerance: float) -> str:
        matrices, members = subtract_seed(genes, seed, tolerance)
        draw_subtraction(axes, genes.columns, matrices, members)
        if members.sum() == 1:
            return f"No other gene runs parallel to {seed} (black) to within {tolerance:g}."
        return (
            f"{members.sum():,} of {len(genes):,} genes run parallel to {seed} (black) to within "
            f"{tolerance:g}, itself included; H = {mean_squared_residue(data.values[members]):.3f}. "
            "Up to 40 of them are blue, and up to 40 others grey."
        )

    return Explorer(
        layout,
        draw,
        3.2,
        seed=stepper("seed gene", seeds[0] if seed is None else seed, {str(gene): gene for gene in seeds}),
        tolerance=_tolerance_slider(tolerance),
    )


def explore_tolerance(table: pd.DataFrame, epsilon: float = 2, tolerance: float = 1) -> Explorer:
    """The largest clusters around the densest seeds."""
    return explore_clusters(
        table,
        lambda table, tolerance, min_size: mimesr(table, epsilon, min_size, tolerance),
        tolerance=_tolerance_slider(tolerance),
        min_size=setting_slider(SHARED["min_size"], 25),
    )

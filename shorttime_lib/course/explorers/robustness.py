"""How well methods find planted clusters as noise grows."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...evaluate.agreement import adjusted_rand
from ...explorers.base import Explorer
from ...explorers.controls import slider
from ...methods.astro import astro
from ...methods.mimesr import mimesr
from ...plots.style import BLUE, GREY, ORANGE, gene_lines
from ...simulate.planted import add_noise, planted_clusters

N_CLUSTERS = 5
SHOWN_GENES = 20


def explore_planted(percent: int = 5, n_times: int = 5) -> Explorer:
    """Each planted cluster, with the genes that ASTRO and MiMeSR kept together in colour."""
    planted = cache(lambda n_times: planted_clusters(n_times=n_times, n_clusters=N_CLUSTERS))

    def layout(figure: Figure) -> np.ndarray:
        axes = figure.subplots(2, N_CLUSTERS, sharex=True, sharey=True)
        for ax in axes.flat:
            ax.set(ylim=(-4.5, 4.5), title=" ")
        for row, name in zip(axes, ("ASTRO", "MiMeSR"), strict=True):
            row[0].set_ylabel(f"{name}\nlog2, less mean")
        axes[0, 0].set_xlim(-0.05, 1.05)
        figure.supxlabel("time, as a share of the simulated experiment")
        return axes

    def draw(axes: list[list[Axes]], percent: int, n_times: int) -> str:
        clean, truth = planted(n_times)
        table = add_noise(clean, percent / 100)
        values = table.to_numpy() - table.to_numpy().mean(axis=1, keepdims=True)
        rows, times = table.index.get_indexer(truth.index).reshape(N_CLUSTERS, -1), np.linspace(0, 1, n_times)
        results = astro(table, null="exchangeable"), mimesr(table)
        for panels, result, color in zip(axes, results, (BLUE, ORANGE), strict=True):
            found = result.labels.to_numpy()
            for ax, members in zip(panels, rows, strict=True):
                favourite = np.bincount(found[members][found[members] >= 0], minlength=1).argmax()
                together = found[members] == favourite
                colors = np.where(together[:SHOWN_GENES], color, GREY)
                gene_lines(ax, times, values[members[:SHOWN_GENES]], colors, alpha=0.6)
                ax.title.set_text(f"{together.mean():.0%} together")
        scores = " and ".join(f"{adjusted_rand(result, truth):.2f} for {result.method}" for result in results)
        return (
            f"The adjusted Rand index is {scores}. A column is one planted cluster, "
            "and the genes that strayed from it are grey."
        )

    return Explorer(
        layout,
        draw,
        3.9,
        percent=slider("noise (%)", percent, 0, 15),
        n_times=slider("time points", n_times, 3, 9),
    )

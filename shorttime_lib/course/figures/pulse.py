"""Pictures of pulses and of the genes that they are fitted to."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...core.shapes import time_unit
from ...core.table import Floats
from ...methods.pulse import fitted_curves
from ...plots.style import BLUE, INK, new_figure, plain, styled, time_axis

CHANGE_LABEL = "change from the first time (log2)"


def with_unit(word: str, times: pd.Index) -> str:
    return plain(f"{word} ({time_unit(times)})" if time_unit(times) else word)


def draw_pulse(
    ax: Axes, times: pd.Index, fit: pd.Series, color: str = BLUE, shade: bool = True, linestyle: str = "-"
) -> None:
    """The curve of one row of `fit_pulses`, shaded while the gene is on."""
    fine = np.union1d(np.linspace(times[0], times[-1], 200), [fit["onset"], fit["cessation"]])
    ax.plot(fine, fitted_curves(fit.to_frame().T, fine)[0], color=color, linewidth=1.8, linestyle=linestyle)
    if shade:
        ax.axvspan(fit["onset"], fit["cessation"], color=color, alpha=0.13, linewidth=0)


def draw_samples(ax: Axes, times: pd.Index, values: Floats | pd.Series) -> None:
    ax.plot(times, values, "o", color=INK, markersize=5, zorder=3)


@styled
def fit_panels(table: pd.DataFrame, fits: pd.DataFrame, title: str, ylabel: str = CHANGE_LABEL) -> Figure:
    """A panel for each row of `table`: its values and, from `fits`, its pulse."""
    figure = new_figure(3.1)
    axes = figure.subplots(1, len(table), sharey=True, squeeze=False)[0]
    for ax, (gene, values) in zip(axes, table.iterrows(), strict=True):
        fit = fits.loc[gene]
        draw_pulse(ax, table.columns, fit)
        draw_samples(ax, table.columns, values)
        time_axis(ax, table.columns)
        ax.set_title(plain(gene) + (f"\nR² = {fit['r2']:z.2f}".replace("-", "−") if "r2" in fit else ""))
    axes[0].set_ylabel(ylabel)
    figure.suptitle(title)
    return figure

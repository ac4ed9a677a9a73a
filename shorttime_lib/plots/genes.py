"""Chosen genes, with every replicate, in each condition."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..core.checks import InputError, check_type
from ..experiment.experiment import Experiment
from .style import LOG_LABEL, colour, entitle, new_figure, plain, styled, time_axis

MARKERS = "os^Dv<>"


@styled
def gene_panels(
    experiment: Experiment,
    genes: str | Iterable[str] | Mapping[str, str],
    conditions: Sequence[str] | None = None,
    title: str = "A dot is a sample, and a line joins the means",
    ax: Axes | None = None,
) -> Figure:
    """A panel a gene, named in any way that `experiment.find` knows. A mapping adds a note to each."""
    check_type("gene_panels", experiment, Experiment, "what read_experiment returns")
    notes = (
        genes
        if isinstance(genes, Mapping)
        else dict.fromkeys([genes] if isinstance(genes, str) else genes, "")
    )
    if not notes or (ax is not None and len(notes) > 1):
        raise InputError("Give at least one gene, and exactly one with `ax`.")
    conditions, columns = conditions or experiment.conditions, min(len(notes), 3)
    rows = math.ceil(len(notes) / columns)
    if ax is None:
        figure = new_figure(1.3 + 1.9 * rows)
        axes = [figure.add_subplot(rows, columns, place + 1) for place in range(len(notes))]
        entitle(axes[0], title)
    else:
        axes = [ax]
    times = pd.Index(sorted(set(experiment.samples["time"])), name=experiment.time_name)
    for ax, (gene, note) in zip(axes, notes.items(), strict=True):
        for place, name in enumerate(conditions):
            moments = experiment.samples_of(name)["time"]
            values = experiment.values.loc[experiment.find(gene), moments.index]
            ax.plot(moments, values, MARKERS[place % len(MARKERS)], color=colour(place), ms=3.5, alpha=0.6)
            ax.plot(values.groupby(moments).mean(), color=colour(place))
        time_axis(ax, times, label=ax in axes[-columns:])
        ax.set_title(plain(f"{gene[:40]}\n{note}".strip()), size=9)
    for ax in axes[::columns]:
        ax.set_ylabel(LOG_LABEL)
    if len(conditions) > 1:
        axes[0].legend(
            list(zip(axes[0].lines[::2], axes[0].lines[1::2], strict=True)), map(plain, conditions)
        )
    return cast(Figure, axes[0].figure)

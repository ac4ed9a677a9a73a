"""The figures of an analysis."""

from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from ..evaluate.conditions import Comparison
from ..experiment.experiment import Experiment
from ..plots.clusters import cluster_panels, family_panels, heat_map
from ..plots.conditions import moves_grid, shared_panels, side_by_side
from ..plots.enrichment import dot_plot
from ..plots.genes import gene_panels
from ..plots.samples import sample_map
from ..plots.style import styled
from .run import Analysis

# Text stays editable, and no date or random identifier makes two runs' files differ.
_FOR_FILES: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "shorttime", "pdf.fonttype": 42}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _differing(comparison: Comparison, experiment: Experiment, condition: str) -> Figure:
    """The six genes with the best evidence for a difference."""
    genes = comparison.differing(condition).head(6)
    titles = {
        gene.gene: f"shape q = {gene.q:.2g}, level q = {gene.level_q:.2g}" for gene in genes.itertuples()
    }
    heading = f"The genes with the best evidence for a difference in {condition} (a dot is a sample)"
    return gene_panels(experiment, titles, [comparison.conditions[0], condition], heading)


@styled
def named_figures(analysis: Analysis) -> dict[str, Figure]:
    """Conditions are numbered, in the order of the summary, so that users' text stays out of file names."""
    comparison, result = analysis.comparison, analysis.clustering
    figures = {
        "clusters": shared_panels(comparison) if comparison else cluster_panels(result),
        "heat_map": side_by_side(comparison) if comparison else heat_map(result),
    }
    figures["samples"] = sample_map(analysis.experiment)
    if result.has_families:
        figures["families"] = family_panels(result)
    for number, name in enumerate(analysis.results, 1):
        if analysis.enrichment:
            key = f"enrichment_{number}" if comparison else "enrichment"
            figures[key] = dot_plot(analysis.enrichment[name], analysis.settings.q)
        if comparison and number > 1:
            figures[f"moves_{number}"] = moves_grid(comparison, name)
            if not comparison.differing(name).empty:
                figures[f"differing_genes_{number}"] = _differing(comparison, analysis.experiment, name)
    return figures


@styled
def save_figures(analysis: Analysis, folder: Path, kind: str) -> None:
    with mpl.rc_context(_FOR_FILES):
        for name, figure in named_figures(analysis).items():
            figure.savefig(folder / f"{name}.{kind}", dpi=200, metadata=_UNDATED.get(kind))

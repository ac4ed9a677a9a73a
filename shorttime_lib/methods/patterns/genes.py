"""Genes as the mixture sees them: directions and strengths, with gaps allowed for."""

import numpy as np

from ...core.table import Floats, mean_of_known
from .mixture import Genes

SAMPLE = 2500
MOST_STRENGTH = 1.5  # standard deviations; a gene stronger than that fits as well as one just so strong
DOUBT = 20  # times q gives the odds of a false alarm: about even for a gene that only just passes at 0.05


def as_genes(values: Floats, variances: Floats, q: Floats) -> Genes:
    centred = np.nan_to_num(values - mean_of_known(values)[:, None])
    lengths = np.linalg.norm(centred, axis=1)
    logs = np.log(lengths)
    strengths = ((logs - logs.mean()) / max(logs.std(), 0.1)).clip(-3, MOST_STRENGTH)
    parts = (
        centred / lengths[:, None],
        strengths,
        variances / lengths**2,
        DOUBT * q,
        np.ones(len(q)),
    )
    return Genes._make(part.astype(np.float32) for part in parts)  # single precision halves the time


def correlations(values: Floats, genes: Genes, shapes: Floats) -> Floats:
    """Shapes × genes: their correlations, over the times at which the gene has a value."""
    cosines, gappy = shapes @ genes.directions.T, np.flatnonzero(np.isnan(values).any(axis=1))
    known = ~np.isnan(values[gappy].T)
    cosines[:, gappy] /= np.sqrt(
        (shapes**2 @ known - (shapes @ known) ** 2 / known.sum(axis=0)).clip(min=0.01)
    )
    return cosines


def filled_from(values: Floats, shapes: Floats) -> Floats:
    """Each gap filled from the gene's row of `shapes`, stretched to fit its other values."""
    gappy, filled = np.flatnonzero(np.isnan(values).any(axis=1)), values.copy(order="F")
    own, known = values[gappy], ~np.isnan(values[gappy])
    shapes = shapes[gappy] - mean_of_known(np.where(known, shapes[gappy], np.nan))[:, None]
    stretch = np.nansum(own * shapes, axis=1) / np.sum(known * shapes**2, axis=1).clip(min=0.05)
    filled[gappy] = np.where(known, own, mean_of_known(own)[:, None] + stretch[:, None] * shapes)
    return filled


def fair_sample(genes: Genes, cosines: Floats) -> Genes:
    """About `SAMPLE` genes, weighted to stand for all. Rare shapes are favoured, or they would be missed."""
    count, nearest = len(genes.noise), cosines.argmax(axis=0)
    if count <= SAMPLE:
        return genes
    misfit = (1.001 - cosines.max(axis=0)) / (0.03 + genes.noise)
    need = misfit / misfit.sum() + 1 / len(cosines) / np.bincount(nearest)[nearest] + 2 / count
    chance = (SAMPLE * need / need.sum()).clip(max=1)
    rows = np.flatnonzero(np.random.default_rng(0).random(count) < chance)
    return genes._replace(weights=(1 / chance).astype(np.float32)).take(rows)

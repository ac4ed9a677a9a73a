"""Replicates that turn out to be blocks."""

from dataclasses import replace

import numpy as np

from ..core.table import Floats, mean_of_known
from .design import Design, residual_maker
from .model import unbiased_logs

BLOCK_GAIN = 0.22  # blocks must lower the typical gene's log variance by this, which is by a fifth


def with_replicate_blocks(design: Design, genes: Floats) -> Design:
    """Replicate labels that recur across times are blocks if the samples that share one are alike.

    A label may mean one donor in all conditions, or one series of samples in each. It is a donor if the
    series that share it are more alike than others.
    """
    used = design.samples["used"].to_numpy()
    samples = design.samples.assign(series=design.samples["condition"] + " " + design.samples["replicate"])
    if len(genes) < 10:
        return design
    without, donors, series = (
        _squares(genes[:, used], residual_maker(samples[used], design.blocks + more))
        for more in ([], ["replicate"], ["series"])
    )
    if not (_exceeds(without, donors) or _exceeds(without, series)):
        return design
    alike = (
        (donors[1] == series[1]).all() or not series[1].any() or _exceeds(without - donors, donors - series)
    )
    name = "replicate" if alike else "series"
    return replace(design.with_columns(**{name: samples[name]}), blocks=[*design.blocks, name])


def _squares(genes: Floats, maker: Floats) -> Floats:
    """Each gene's sum of squared residuals, above its degrees of freedom."""
    gaps, filled = np.isnan(genes), np.where(np.isnan(genes), mean_of_known(genes)[:, None], genes)
    for _ in range(10 if gaps.any() else 0):  # filled with their fitted values, gaps add nothing
        filled -= gaps * (filled @ maker)
    freedom = round(np.trace(maker)) - gaps @ (np.diag(maker) > 0.05).astype(float)
    return np.array([np.sum((filled @ maker) ** 2, axis=1), freedom.clip(min=0)])


def _exceeds(larger: Floats, smaller: Floats) -> bool:
    """Whether the typical gene's first mean square is clearly the larger."""
    usable = (larger > 1e-9).all(axis=0) & (smaller > 1e-9).all(axis=0)
    if usable.sum() < 10:
        return False
    gains = unbiased_logs(*larger[:, usable]) - unbiased_logs(*smaller[:, usable])
    return bool(gains.mean() > max(BLOCK_GAIN, 4 * gains.std() / np.sqrt(len(gains))))

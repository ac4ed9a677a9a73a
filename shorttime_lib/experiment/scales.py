"""Bring values of any scale to log2."""

import numpy as np
import pandas as pd

from ..core.checks import InputError, spell
from ..core.table import Bools, Floats, Ints, mean_of_known
from ..core.words import counted

SCALES = {
    "log2": "log2 ratios or intensities",
    "log10": "base-10 logarithms",
    "ln": "natural logarithms",
    "ratio": "ratios or intensities, not logged",
    "tpm": "TPM, FPKM or other normalised abundances",
    "counts": "raw RNA-seq counts",
}
LOG2_OF_BASE = {"log2": 1.0, "log10": np.log2(10), "ln": np.log2(np.e)}
PLUS_ONE = ("counts", "tpm")
LARGEST_LOG = 64  # no measurement spans 2⁶⁴
LARGE_COUNT = 100


def infer_scale(values: Floats) -> tuple[str, str]:
    """The scale and the reason, but only where the values leave no doubt."""
    known = values[~np.isnan(values)]
    low, high = known.min(), known.max()
    if low < 0 and max(-low, high) <= LARGEST_LOG:
        return "log2", "some are negative, so they are logarithms; base 2 is assumed"
    if low >= 0 and high >= LARGE_COUNT and (known == np.rint(known)).all():
        return "counts", "they are large whole numbers"
    choices = ", ".join(f"{name!r} ({meaning})" for name, meaning in SCALES.items())
    raise InputError(
        f"The values run from {low:.4g} to {high:.4g}, which does not tell their scale. "
        f"Set {spell('scale')} to one of {choices}."
    )


def check_thousands(counts: Floats) -> None:
    """Estimated counts may have decimals, but not just three of them, and only between 1 and 1000."""
    known = counts[~np.isnan(counts)]
    odd = known[known != np.rint(known)]
    if len(odd) and known.max() < 1000 and odd.min() > 1 and np.array_equal(odd, odd.round(3)):
        raise InputError(
            f"The count {odd[0]:.3f} seems to have a point between its thousands. Save the numbers without "
            "it."
        )


def size_factors(counts: Floats) -> Floats:
    """Each sample's median ratio to the genes' geometric means (Anders and Huber 2010).

    >>> size_factors(np.array([[10.0, 40], [5, 20], [900, 9]])).round(3).tolist()
    [0.5, 2.0]
    """
    logs = np.log(counts[(counts > 0).all(axis=1)])
    if len(logs) == 0:
        raise InputError(
            "No gene has a count above 0 in every sample, so the samples cannot be scaled. "
            f"Leave out the failed samples by choosing {spell('columns')}."
        )
    return np.exp(np.median(logs - logs.mean(axis=1, keepdims=True), axis=0))


def median_offsets(logs: Floats, used: Bools) -> Floats:
    """The same on the log2 scale and with gaps: how far each sample lies above the typical one.

    Genes with gaps are faint ones, which a dim sample would lose first, so complete genes count if there are
    enough.
    """
    complete = ~np.isnan(logs[:, used]).any(axis=1)
    logs = logs[complete] if complete.sum() >= min(50, len(logs) / 2) else logs
    offsets = pd.DataFrame(logs - mean_of_known(logs[:, used])[:, None]).median().fillna(0).to_numpy()
    return offsets - np.median(offsets[used])


def offsets_within_blocks(logs: Floats, blocks: Ints) -> Floats:
    """What is left of the offsets when each sample is compared with its own block alone.

    Differences between donors widen a gene's ratios, and so let the genes that respond pull the median.
    """
    offsets = np.zeros(len(blocks))
    for block in np.unique(blocks):
        own = blocks == block
        offsets[own] = median_offsets(logs[:, own], own[own])
    return offsets


def lowered(logs: Floats, offsets: Floats, scale: str) -> Floats:
    """Divide each sample by 2 ** offset. Where 1 was added before the logarithm, a zero stays a zero."""
    if scale in PLUS_ONE and offsets.any():
        return np.log2((2**logs - 1) / 2**offsets + 1)
    return logs - offsets


def measured(logs: Floats, scale: str) -> Floats:
    """Plain logarithms to scale by: the zeros of counts and TPM are no measurements."""
    return np.log2(np.where(logs > 0, 2**logs - 1, np.nan)) if scale in PLUS_ONE else logs


def to_log2(values: Floats, scale: str) -> tuple[Floats, str]:
    """The log2 values and what was done. Counts must be divided by their `size_factors` first."""
    if scale in LOG2_OF_BASE:
        return values * LOG2_OF_BASE[scale], "" if scale == "log2" else "Converted them to base 2."
    if scale != "ratio":
        return np.log2(values + 1), "Took log2(value + 1)."
    zeros = np.count_nonzero(values == 0)
    said = f", and {counted(zeros, 'zero')} as missing" if zeros else ""
    return np.log2(np.where(values > 0, values, np.nan)), f"Took log2{said}."

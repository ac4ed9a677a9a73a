"""The two shipped expression tables."""

import pandas as pd

from ..core import shipped


def starvation_sample() -> pd.DataFrame:
    """2992 yeast genes at 0.5, 1, 2, 4 and 6 h of amino acid starvation, as log2 ratios to unstarved cells.

    From Gasch et al. 2000, as subset by Prelić et al. 2006. That subset wrote missing values as 0,
    so every exact zero is missing here.
    """
    return _read("starvation_sample.tsv")


def sporulation_sample() -> pd.DataFrame:
    """1006 yeast genes at seven times from 0 to 11.5 h of sporulation, as log2 ratios to growing cells.

    From Chu et al. 1998, as subset by Jaskowiak et al. 2013, who kept only genes that change.
    """
    return _read("sporulation_sample.tsv")


def _read(name: str) -> pd.DataFrame:
    table = pd.read_csv(shipped.DATA / name, sep="\t", index_col="gene")
    return table.set_axis(table.columns.str.removesuffix(" h").astype(float).rename("time (h)"), axis=1)

"""Find a gene by what a user typed."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from .checks import InputError
from .words import listed


def find_gene(name: Hashable, genes: pd.Index, *other_names: pd.Series) -> Any:
    """The gene with this name, else with it in another case, else with it among its `other_names`."""
    if name in genes:
        return name
    wanted = str(name).strip().casefold()
    for names in (genes, *other_names):
        found = genes[np.asarray(names.astype(str).str.casefold() == wanted)]
        if len(found) > 1:
            raise InputError(f"{name!r} fits several genes: {listed(found)}.")
        if len(found):
            return found[0]
    similar = genes[genes.astype(str).str.contains(wanted[:-1] or wanted, case=False, regex=False)]
    hint = f" Similar names: {listed(similar, 5)}." if len(similar) else ""
    raise InputError(f"The table has no gene {name!r}.{hint}")

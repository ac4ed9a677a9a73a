"""Scores for results whose truth is known."""

import numpy as np
import pandas as pd


def match(members, truth):
    """The harmonic mean of the true patterns' mean best Jaccard index, and that of the reported clusters."""
    shared = pd.crosstab(members["cluster"].to_numpy(), truth[members["gene"]].to_numpy())
    sizes = truth[truth > 0].value_counts()
    if shared.empty:
        return 0.0
    both = shared.reindex(columns=sizes.index, fill_value=0).to_numpy()
    jaccard = both / (np.add.outer(shared.sum(axis=1).to_numpy(), sizes.to_numpy()) - both)
    found, reported = jaccard.max(axis=0).mean(), jaccard.max(axis=1).mean()
    return 2 * found * reported / (found + reported) if found else 0.0


def strongest_left_out(result, count=20):
    """How many of the genes with the widest range, among those with enough values, are in no cluster."""
    table = result.table[result.data.complete]
    return int((result.labels[(table.max(axis=1) - table.min(axis=1)).nlargest(count).index] < 0).sum())

"""The 2006 paper's experiments on the sporulation data, under each reading of its open settings."""

from functools import cached_property

import numpy as np
import pandas as pd

from ... import datasets
from ...core.table import Floats
from ...methods.pulse import pulse
from .contest import FEATURES, KMEANS, ONSET, Contest, pair_scores, rand_table, silhouette_table, zero_to_one

CHU_THRESHOLD = 1.13  # on the root mean square of a gene's log2 ratios
KS = range(2, 21)


class Yeast:
    """Figures 5 and 6 and Tables 3 and 4, on the sporulation data. The first reading is the main one."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        table, about = datasets.chu1998(), datasets.chu1998_genes()
        self.labels = about["temporal_class"].dropna()
        unflagged = about["n_flagged"] == 0
        responding = unflagged & (np.sqrt((table**2).mean(axis=1)) > CHU_THRESHOLD)
        steps = {
            "no flagged spot": unflagged,
            f"and root mean square > {CHU_THRESHOLD}": responding,
            "and no failed PCR": responding & ~about["failed_pcr"],
        }
        self.selection = pd.DataFrame(
            [(kept.sum(), kept[self.labels.index].sum()) for kept in steps.values()],
            steps,
            ["genes", "labelled"],
        )
        self.table = table[steps["and no failed PCR"]]
        self.contests = {
            f"{len(chosen)} genes, {kind}": Contest(zero_to_one(values), self.labels, seed)
            for chosen in (self.table, table[responding])
            for kind, values in (("log ratios", chosen), ("ratios", 2**chosen))
        }
        self.main = next(iter(self.contests))
        self.rand_by_k = rand_table(self.contests, (ONSET, KMEANS), KS).xs("labelled")
        self.rand = rand_table(self.contests, (*FEATURES, KMEANS), [7]).xs("labelled").xs(7, level="k")
        self.silhouettes = silhouette_table(self.contests, (*FEATURES, KMEANS), 7)

    def baselines(self) -> pd.DataFrame:
        """What knowing nothing scores."""
        classes = self.contests[self.main].classes
        classes = classes[classes >= 0]
        rng = np.random.default_rng(self.seed)
        randoms = pd.DataFrame([pair_scores(rng.integers(7, size=len(classes)), classes) for _ in range(100)])
        alone = pair_scores(np.arange(len(classes)), classes)
        return pd.DataFrame([randoms.mean(), pd.Series(alone)], ["seven random clusters", "every gene alone"])

    def other_seeds(self, count: int = 10) -> pd.DataFrame:
        """The main reading's scores at k = 7 and 8 from further starts of k-means."""
        seeds = range(self.seed + 1, self.seed + 1 + count)
        contests = {str(seed): self.contests[self.main].reseeded(seed) for seed in seeds}
        return rand_table(contests, (ONSET, KMEANS), (7, 8)).xs("labelled")

    @cached_property
    def silhouette_controls(self) -> dict[str, Floats]:
        """MMBC(t1)'s silhouettes as the paper takes them, with the biology destroyed, and on equal terms."""
        real = self.contests[self.main]
        shuffled = np.random.default_rng(self.seed).permuted(real.table.to_numpy(), axis=1)
        control = Contest(
            pd.DataFrame(shuffled, real.table.index, real.table.columns), self.labels, self.seed
        )
        return {
            "real genes": real.silhouettes(ONSET, 7),
            "shuffled times": control.silhouettes(ONSET, 7),
            "judged on the profiles": real.silhouettes(ONSET, 7, judged_as=KMEANS),
        }

    @cached_property
    def error_slices(self) -> dict[str, pd.DataFrame]:
        """Genes × values from 0.01 to 10: the error as one parameter moves and the fitted times stay."""
        contest, grid = self.contests[self.main], np.geomspace(0.01, 10, 150)[:, None]
        times, values = contest.table.columns, contest.table.to_numpy()[:, None]
        rate, decay, *moments = (
            contest.fits[["rate", "decay", "onset", "cessation"]].to_numpy().T[..., None, None]
        )
        shapes = pulse(times, 1, grid, *moments)
        best_rates = (shapes * values).sum(axis=-1, keepdims=True) / (shapes**2).sum(axis=-1, keepdims=True)
        curves = {
            "S": pulse(times, grid, decay, *moments),
            "γ": rate * shapes,
            "γ, with S refitted": best_rates * shapes,
        }
        return {
            name: pd.DataFrame(((curve - values) ** 2).sum(axis=-1), contest.table.index, grid[:, 0])
            for name, curve in curves.items()
        }


def has_one_valley(errors: pd.DataFrame) -> pd.Series:
    """Whether each row never falls again, beyond rounding, once it has risen."""
    steps = errors.diff(axis=1)
    return ~((steps > 1e-9).cummax(axis=1) & (steps < -1e-9)).any(axis=1)

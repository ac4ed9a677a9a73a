"""The claims of Hakamada et al. 2006, each with our result and a verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..ledger import Claim, by_count, by_guess, by_reading, ledger, verdict
from . import published
from .artificial import Artificial
from .contest import BOTH, CESSATION, KMEANS, ONSET, leads, share_above
from .yeast import Yeast, has_one_valley

RAND_MARGIN, SHARE_MARGIN = 0.02, 5


@dataclass(frozen=True)
class Reproduction:
    """The paper's two studies, each run once, when first asked for."""

    seed: int = 0  # for the artificial data, the noise and k-means

    @cached_property
    def artificial(self) -> Artificial:
        return Artificial(self.seed)

    @cached_property
    def yeast(self) -> Yeast:
        return Yeast(self.seed)

    def ledger(self) -> pd.DataFrame:
        on_yeast = (claim for part in (_selection, _accuracy, _coherence) for claim in part(self.yeast))
        return ledger([*_artificial(self.artificial), *on_yeast, _valleys(self.yeast)])


def _span(values: pd.Series, digits: int = 3, unit: str = "") -> str:
    low, high = (f"{value:.{digits}f}{unit}" for value in (values.min(), values.max()))
    return low if low == high else f"{low} to {high}"


def _rand_span(scores: pd.DataFrame) -> str:
    return f"{_span(scores['Rand'])} (chance {_span(scores['chance'])})"


def _by_value(claim: str, paper: float, ours: pd.Series, text: str, unit: str = "") -> Claim:
    """A Rand index, or with `unit` a percentage. The main reading comes first in `ours`."""
    digits, margin = (1, SHARE_MARGIN) if unit else (3, RAND_MARGIN)
    outcome = verdict(round(ours.iloc[0], digits) == paper, ((ours - paper).abs() <= margin).any())
    rule = f"exact if the main reading rounds to it; close if any is within {margin}{unit and ' points'}"
    return Claim(claim, f"{paper}{unit}", text, outcome, rule)


def _artificial(study: Artificial) -> Iterator[Claim]:
    rand = study.rand.xs("labelled")
    at_five, lead = rand.xs(5, level="k"), leads(rand, BOTH)
    yield by_guess(
        "Figures 2, 3: MMBC is ahead on artificial data at k = 5",
        f"Rand {published.ARTIFICIAL_RAND[BOTH]} against {published.ARTIFICIAL_RAND[KMEANS]}",
        lead.xs(5, level="k") > 0,
        " against ".join(_rand_span(at_five.xs(method, level="method")) for method in (BOTH, KMEANS)),
    )
    yield by_guess(
        "Figure 3: and at every k from 3 to 7",
        "always",
        (lead > 0).groupby("reading").all(),
        f"ahead in {(lead > 0).sum()} of {len(lead)} cases, behind in {(lead < 0).sum()}",
    )
    above = share_above(study.silhouettes)
    yield by_guess(
        "Figure 4: most of MMBC's silhouettes pass 0.9, and more than k-means'",
        f"{published.ARTIFICIAL_ABOVE[BOTH]}% against {published.ARTIFICIAL_ABOVE[KMEANS]}%",
        above[BOTH] > np.maximum(above[KMEANS], 50),
        f"{_span(above[BOTH], 1, '%')} against {_span(above[KMEANS], 1, '%')}",
    )
    lead, p = leads(study.noise, BOTH), study.noise["p"].xs(BOTH, level="method")
    yield by_guess(
        "Table 2: MMBC is ahead at every noise level",
        "always; P = 0.005 in all but one case",
        (lead > 0).groupby(["reading", "law"]).all(),
        f"ahead in {(lead > 0).sum()} of {len(lead)} cases, {(p <= 0.005).sum()} with P ≤ 0.005",
    )


def _selection(study: Yeast) -> Iterator[Claim]:
    genes, labelled = study.selection["genes"], study.selection["labelled"]
    yield by_count("Yeast genes usable", [published.N_USABLE], genes.iloc[:1])
    yield by_count("Yeast genes selected", [published.N_SELECTED], genes.iloc[-1:])
    remark = f" ({labelled.iloc[1]} if failed PCRs stay in)"
    yield by_count("Yeast genes labelled", [published.N_LABELLED], labelled.iloc[-1:], remark)


def _accuracy(study: Yeast) -> Iterator[Claim]:
    for method, paper in published.YEAST_RAND.items():
        ours = study.rand.xs(method, level="method")
        text = f"{_rand_span(ours.head(1))}; all readings {_rand_span(ours)}"
        yield _by_value(f"Figure 5: Rand of {method} at k = 7", paper, ours["Rand"], text)
    lead = leads(study.rand, ONSET)
    yield by_reading(
        f"Figure 5: MMBC(t1) leads k-means (by over {RAND_MARGIN}) at k = 7",
        f"by {published.YEAST_RAND[ONSET] - published.YEAST_RAND[KMEANS]:.3f}",
        lead > RAND_MARGIN,
        f"by {lead[study.main]:.3f} in the main one",
    )

    by_k = study.rand_by_k["Rand"].unstack("k").loc[list(study.contests)]
    drift = by_k.xs(ONSET, level="method").loc[:, 7:].apply(np.ptp, axis=1)
    yield by_reading(
        f"Figure 5: MMBC(t1) is flat (within {RAND_MARGIN}) from k = 7 to 20",
        "flat",
        drift <= RAND_MARGIN,
        f"it moves by {_span(drift)}",
    )
    jump = (by_k[8] - by_k[7]).xs(KMEANS, level="method")
    yield by_reading(
        f"Figure 5: k-means jumps (by over {RAND_MARGIN}) from k = 7 to 8",
        "a marked increase",
        jump > RAND_MARGIN,
        f"by {jump[study.main]:.3f} in the main one",
    )
    smallest = pd.Series([np.bincount(run.clusters(ONSET, 8)).min() for run in study.contests.values()])
    yield by_reading(
        "MMBC(t1)'s eighth cluster is one gene", "1", smallest == 1, f"the smallest has {_span(smallest, 0)}"
    )
    adjusted = study.rand["adjusted"].unstack("method").loc[list(study.contests)]
    ours, rival = adjusted.drop(columns=KMEANS), adjusted[KMEANS]
    yield by_reading(
        "MMBC, on any times, is more accurate than k-means, corrected for chance",
        "more accurate",
        ours.max(axis=1) > rival,
        f"adjusted Rand {_span(ours.stack(), 2)} against {_span(rival, 2)}",
    )


def _coherence(study: Yeast) -> Iterator[Claim]:
    above, labelled = share_above(study.silhouettes), share_above(study.silhouettes, labelled_only=True)
    for source, genes, theirs, shares in (
        ("Table 3", "genes", published.YEAST_ABOVE, above),
        ("Table 4", "labelled genes", published.LABELLED_ABOVE, labelled),
    ):
        for method, paper in theirs.items():
            ours = shares[method]
            text = f"{ours.iloc[0]:.1f}%; all readings {_span(ours, 1, '%')}"
            claim = f"{source}: {genes} with a silhouette above 0.9, {method}"
            yield _by_value(claim, paper, ours, text, "%")
    yield by_reading(
        "Table 3: the onset alone gives the most silhouettes above 0.9",
        "t1 is best",
        above[ONSET] > above[[CESSATION, BOTH]].max(axis=1),
        f"t2 gives {_span(above[CESSATION], 1, '%')}",
    )
    means = study.silhouettes.groupby("reading", sort=False).mean()
    shuffled = study.silhouette_controls["shuffled times"].mean()
    yield by_reading(
        "Figure 6: MMBC(t1) has higher silhouettes than k-means",
        "peaks at 1.0 and 0.6",
        means[ONSET] > means[KMEANS],
        f"means {_span(means[ONSET], 2)} against {_span(means[KMEANS], 2)}, "
        f"but shuffled times give {shuffled:.2f}",
    )


def _valleys(study: Yeast) -> Claim:
    shares = pd.Series({name: has_one_valley(errors).mean() for name, errors in study.error_slices.items()})
    return Claim(
        "The error is unimodal in S and in γ",
        "for every gene",
        "; ".join(f"{name}: {share:.1%}" for name, share in shares.items()),
        verdict(shares["γ"] == 1, shares["γ"] >= 0.95),
        "exact if so in γ for every gene; close for 95%. In S it is a parabola",
    )

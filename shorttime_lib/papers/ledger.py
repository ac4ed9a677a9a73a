"""A paper's claims beside our results, and the rules for a verdict that both papers share."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..course.prose import say

Verdict = Literal["exact", "close", "differs", "cannot be tested"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

KEY = """Both papers are judged alike. A claim that misses the rule in its row **differs**.

- **Readings** are the plausible ways to settle what a paper leaves open, on its real data. A claim in words
  is **exact** if it is true in every reading, and **close** if in some.
- **Guesses** stand in for artificial data that we lack. A claim is **close** if it is true in every guess,
  **differs** if in none, and otherwise **cannot be tested**, since the lost settings decide it.

"Differs" says that *our* reconstruction does not give the result. It does not show that the authors' did not.
"""


class Claim(NamedTuple):
    claim: str
    paper: str
    ours: str
    verdict: Verdict
    rule: str  # or, for a claim that cannot be tested, the reason


def verdict(exact: object, close: object = False) -> Verdict:
    return "exact" if exact else "close" if close else "differs"


def how_many(holds: ArrayLike) -> str:
    return f"{np.count_nonzero(holds)} of {np.size(holds)}"


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def by_count(claim: str, paper: Iterable[int], ours: Iterable[int], remark: str = "") -> Claim:
    a, b = list(paper), list(ours)
    outcome = verdict(a == b, len(a) == len(b) and np.allclose(b, a, rtol=0.02))
    return Claim(claim, listed(a), listed(b) + remark, outcome, "exact if equal; close within 2%")


def by_reading(claim: str, paper: str, holds: ArrayLike, detail: str) -> Claim:
    ours, outcome = f"true in {how_many(holds)} readings; {detail}", verdict(np.all(holds), np.any(holds))
    return Claim(claim, paper, ours, outcome, "exact if true in every reading; close in some")


def by_guess(claim: str, paper: str, holds: ArrayLike, detail: str) -> Claim:
    """For artificial data of our own making, which can never give the paper's result exactly."""
    ours = f"true in {how_many(holds)} guesses; {detail}"
    if np.any(holds) and not np.all(holds):
        return Claim(claim, paper, ours, "cannot be tested", "the lost settings decide it")
    return Claim(claim, paper, ours, verdict(False, np.all(holds)), "close if true in every guess")


def ledger(claims: Iterable[Claim]) -> pd.DataFrame:
    return pd.DataFrame(claims, columns=Claim._fields).set_index("claim")


def tally(ledger: pd.DataFrame) -> dict[str, int]:
    return {name: int((ledger["verdict"] == name).sum()) for name in VERDICTS}


def tally_sentence(ledger: pd.DataFrame) -> str:
    template = "Of {} claims, **{} are exact, {} are close, {} differ and {} cannot be tested**."
    return template.format(len(ledger), *tally(ledger).values())


def show_ledger(ledger: pd.DataFrame) -> None:
    """A ledger as a Markdown table, whose long cells wrap instead of being cut short."""
    rows = ledger.assign(verdict="**" + ledger["verdict"] + "**").reset_index()
    lines = [list(rows.columns), [":--"] * rows.shape[1], *rows.to_numpy().tolist()]
    say("\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines))

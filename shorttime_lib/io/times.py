"""Read a time, a replicate and a condition from a label such as "wt_30min_rep2"."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.checks import InputError

SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86_400, "weeks": 604_800, "months": 2_629_800}
_SPELLINGS = {
    "s": "seconds?|secs?|s",
    "min": "minutes?|mins?|mn|m|['′]",
    "h": "hours?|hrs?|hp[aift]|h",
    "d": "days?|dp[aift]|d",
    "weeks": "weeks?|wks?|w",
    "months": "months?",
}
_UNIT = "|".join(_SPELLINGS.values())
# A hyphen after a letter or digit only joins words; "0p5" is how file names write 0.5.
_NUMBER = r"(?P<number>(?:(?<![^\s_(=])[-−])?(?:\d+(?:[.,p]\d+)?|(?<!\w)\.\d+))"
_REPLICATE = re.compile(
    r"(?<![a-z])(?:(?:bio)?rep(?:licate|eat)?[\s_.-]?(\d+|[a-z]\b)|b?r(\d+))(?![a-z\d])[.-]?", re.I
)
_WITH_UNIT = re.compile(
    rf"(?:(?<![a-z])(?:time|t)[\s_=]*)?(?<!\d){_NUMBER}[\s_.]?(?P<unit>{_UNIT})"
    r"(?:(?:\s(?=\d\d\s?m))?(?P<minutes>[0-5]\d)(?:\s?min|m)?)?(?![a-z\d])",
    re.I,
)
_UNIT_FIRST = re.compile(
    r"(?<![a-z\d])(?:(?P<unit>minutes?|min|hours?|hr|days?|d|weeks?|wk|months?|zt|ct)|time(?:\s?point)?|tp?)"
    rf"[\s_=]*{_NUMBER}(?![a-z\d])",
    re.I,
)
_ALONE = re.compile(rf"^x?{_NUMBER}$", re.I)  # R puts an X before a number
_YEAST_ORF = re.compile(r"Y[A-P][LR]\d{3}W(-[A-Z])?", re.I)  # YAL003W is not three weeks
_AMONG_WORDS = re.compile(rf"(?<![^\s_-]){_NUMBER}(?![^\s_-])")


class Label(NamedTuple):
    time: float
    unit: str = ""
    replicate: str = ""
    rest: str = ""
    blocks: tuple[tuple[str, str], ...] = ()  # each column's name, and the sample's value in it


def unit_named(word: str) -> str:
    """The standard form of a unit, or ""."""
    if word.lower() in ("zt", "ct"):  # hours of the circadian day
        return "h"
    return next((unit for unit, ways in _SPELLINGS.items() if re.fullmatch(ways, word, re.I)), "")


def parse_label(text: str) -> Label | None:
    """None if the label does not hold exactly one time.

    >>> parse_label("wt_30min_rep2")[:4]
    (30.0, 'min', '2', 'wt')
    >>> parse_label("Day4")[:2], parse_label("GSM1328826")
    ((4.0, 'd'), None)
    """
    if _YEAST_ORF.fullmatch(text):
        return None
    tag = _REPLICATE.search(text)
    replicate = (tag[1] or tag[2]) if tag else ""
    text = _REPLICATE.sub(" ", text, count=1).strip(" _").rstrip(" _.-")
    patterns = [_WITH_UNIT, _UNIT_FIRST, _ALONE] + ([_AMONG_WORDS] if tag else [])
    matches = next((found for pattern in patterns if (found := list(pattern.finditer(text)))), [])
    if len(matches) != 1:
        return None
    [match] = matches
    parts = match.groupdict()
    time = float(re.sub("[,pP]", ".", parts["number"]).replace("−", "-"))
    unit = unit_named(parts.get("unit") or "")
    if parts.get("minutes"):
        if unit != "h":
            return None
        time += int(parts["minutes"]) / 60
    before, after = text[: match.start()], text[match.end() :]
    if not tag and (numbered := re.search(r"[\s_.-]+(\d{1,2})$", after)):
        replicate, after = numbered[1], after[: numbered.start()]
    rest = " ".join(filter(None, (part.strip(" _.,-()[]") for part in (before, after))))
    return Label(time + 0.0, unit, replicate, rest)


def replicate_in(header: str) -> str:
    """The replicate of a header whose time is given apart.

    >>> [replicate_in(header) for header in ("E15_2", "late rep3", "GSM12")]
    ['2', '3', '']
    """
    tag = _REPLICATE.search(header) or re.search(r"[\s_.-](\d\d?)()$", header)
    return (tag[1] or tag[2]) if tag else ""


def parse_time(value: object, where: str) -> Label:
    """A time that was given as one, such as 30 or "30 min"."""
    text = str(value)
    label = Label(float(text)) if re.fullmatch(r"-?\d+(\.\d*)?e[-+]?\d\d?", text, re.I) else parse_label(text)
    if label is None:
        raise InputError(f"{where}: {value!r} is not a time. Write times as 30, 30min or 0.5h.")
    return label


def in_one_unit(labels: Sequence[Label]) -> tuple[list[float], str]:
    """The times in their commonest unit, and that unit.

    >>> in_one_unit([Label(0), Label(30, "min"), Label(1, "h"), Label(2, "h")])
    ([0.0, 0.5, 1.0, 2.0], 'h')
    """
    counts = Counter(unit for _, unit in {label[:2] for label in labels} if unit)
    if not counts:
        return [label.time for label in labels], ""
    unit = max(counts, key=lambda unit: (counts[unit], SECONDS[unit]))
    for label in labels:
        if label.time and not label.unit:
            raise InputError(f"Time {label.time:g} has no unit, while others have one. Give it one too.")
    return [round(label.time * SECONDS[label.unit or unit] / SECONDS[unit], 9) for label in labels], unit

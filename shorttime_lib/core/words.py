"""Numbers and names in sentences."""

from collections.abc import Sequence
from typing import SupportsFloat


def counted(number: SupportsFloat, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "gene"), counted(1200, "gene"), counted(2, "gene passes", "genes pass")
    ('1 gene', '1,200 genes', '2 genes pass')
    """
    return f"{float(number):,.0f} {noun if number == 1 else plural or noun + 's'}"


def joined(words: Sequence[str]) -> str:
    """
    >>> joined(["0", "1", "2"]), joined(["wt"])
    ('0, 1 and 2', 'wt')
    """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def a_fold(log2: float) -> str:
    """
    >>> a_fold(1), a_fold(3), a_fold(3.5)
    ('a 2-fold', 'an 8-fold', 'an 11.3-fold')
    """
    fold = f"{round(2 ** min(log2, 64), 1):g}"
    return f"{'an' if fold[0] == '8' or fold.split('.')[0] in ('11', '18') else 'a'} {fold}-fold"


def listed(names: Sequence[object], most: int = 8) -> str:
    """Names for a message.

    >>> listed(["a", "b", "c"], most=2)
    "'a', 'b' and 1 more"
    """
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(repr(str(name)) for name in names[:most]) + more


def worded(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {worded(one)}" for name, one in value.items() if one is not None)
    if isinstance(value, list | tuple):
        return " and ".join(map(str, value))
    return f"{value:.3g}" if isinstance(value, float) else str(value)

"""How a check answers back: the decorator, and the tests that many checks share."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import wraps
from html import escape
from numbers import Real
from typing import Any, Literal

import numpy as np

_LOOKS = {"right": ("✓", "#009E73"), "wrong": ("✗", "#D55E00"), "unanswered": ("…", "#808080")}


@dataclass(frozen=True, repr=False)
class Feedback:
    status: Literal["right", "wrong", "unanswered"]
    message: str

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {_LOOKS[self.status][1]};padding:.3em .8em"
        return f'<div style="{style}">{escape(repr(self))}</div>'


class WrongAnswer(Exception):
    """Its message says what is wrong."""


class Unanswered(Exception):
    """The `...` is still there."""


def exercise(check: Callable[..., str]) -> Callable[..., Feedback]:
    """Make a check of a function that takes the answer first, and returns why it is right or raises."""

    @wraps(check)
    def respond(answer: Any, *context: Any, **named: Any) -> Feedback:
        try:
            return Feedback("right", check(_answered(answer), *context, **named))
        except WrongAnswer as wrong:
            return Feedback("wrong", str(wrong))
        except Unanswered:
            return Feedback("unanswered", "No answer yet. Replace the ... above, then run both cells.")

    return respond


def _answered(answer: Any) -> Any:
    if answer is ... or (isinstance(answer, list | tuple) and any(part is ... for part in answer)):
        raise Unanswered
    return answer


def require(condition: object, message: str) -> None:
    if not condition:
        raise WrongAnswer(message)


def choose(answer: Any, right: str, wrong: Mapping[str, str]) -> None:
    """A multiple choice; `wrong` says what is amiss with each other option."""
    given = str(answer).strip().casefold().replace("-", "")
    for option, reason in wrong.items():
        require(given != option.casefold(), reason)
    options = ", ".join(f'"{option}"' for option in sorted([right, *wrong]))
    require(given == right.casefold(), f"Answer with one of {options}, in quotes.")


def number(
    answer: Any,
    right: float,
    slips: Mapping[float, str] | None = None,
    within: float = 1e-6,
    advice: str = "The hint below may help.",
) -> None:
    """A number, right to `within`; `slips` names the mistake behind each likely wrong value."""
    require(not isinstance(answer, str), f"The answer should be a single number, not text: {answer!r:.60}.")
    is_number = isinstance(answer, Real) and not isinstance(answer, bool) and not math.isnan(answer)
    shown = f"{len(answer):,} values" if isinstance(answer, Collection) else f"{answer!r:.60}"
    require(is_number, f"The answer should be a single number, not {shown}.")
    if abs(answer - right) <= within:
        return
    for value, reason in (slips or {}).items():
        require(abs(answer - value) > within, reason)
    raise WrongAnswer(f"{float(answer):g} is too {'large' if answer > right else 'small'}. {advice}")


def call(function: Any, *arguments: Any, advice: str = "") -> Any:
    """Run the student's function on copies; its errors become feedback."""
    require(callable(function), "The check needs the function itself: its name, without brackets.")
    try:
        result = function(*(item.copy() if hasattr(item, "copy") else item for item in arguments))
    except Exception as error:
        reason = f"{type(error).__name__}: {str(error).strip().rstrip('.')}"
        raise WrongAnswer(f"Your function stopped with {reason}. {advice}".strip()) from None
    require(result is not None, "Your function returned nothing. Is its return missing?")
    return _answered(result)


def _in_words(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"a {' × '.join(map(str, shape))} table"
    return f"a list of {shape[0]}" if shape else "a single value"


def numbers(answer: Any, shape: tuple[int, ...], advice: str = "") -> Any:
    """The answer as a float array, which must have the given shape."""
    try:
        array = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise WrongAnswer(f"The answer should consist of numbers, not {answer!r:.60}.") from None
    wanted = f"{_in_words(shape)}, of shape {shape}," if shape else _in_words(shape)
    mismatch = f"The check expected {wanted} but got {_in_words(array.shape)}."
    require(array.shape == shape, f"{mismatch} {advice}".strip())
    return array

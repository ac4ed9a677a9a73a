"""Words for the shape of a profile, from which clusters take their names."""

import re

import numpy as np
import pandas as pd

from .prepare import Floats

# A move against the trend counts as a turn once it is this share of the profile's range.
TURN = 0.25
_WHEN = ("early", "mid", "late")


def time_unit(times: pd.Index) -> str:
    """The unit in a table's `columns.name`, as in "time (h)", or "" if there is none."""
    match = re.search(r"\((.+)\)$", str(times.name))
    return match[1] if match else ""


def describe_shapes(profiles: Floats, times: pd.Index) -> tuple[list[str], list[str]]:
    """A short name and a fuller description for each row.

    >>> describe_shapes(np.array([[0, 3, 2, 1, 0.0]]), pd.Index([0, 1, 2, 4, 8], name="time (h)"))
    (['early peak'], ['rises to 1 h, then falls'])
    """
    unit = time_unit(times)
    labels = [f"{time:g} {unit}" if unit else f"time {time:g}" for time in times]
    # How far through the series each time is: between its rank and its clock time, because samples are
    # often crowded at the start on purpose.
    clock = times.to_numpy(dtype=float)
    stages = (np.linspace(0, 1, len(clock)) + (clock - clock[0]) / np.ptp(clock)) / 2
    turns, trend = _turns(profiles)
    halfway = _halfway(profiles)
    moment = np.where(turns.any(axis=1), np.abs(turns).argmax(axis=1), halfway)
    third = np.minimum(3 * np.interp(moment, np.arange(len(clock)), stages), 2)
    # Thousands of clusters share a few shapes, so each is put into words once.
    traits = np.column_stack([trend, third, np.ceil(moment), turns]).astype(np.int16)
    kinds = traits.view(f"V{traits.shape[1] * 2}").ravel().tolist()
    words = {kind: _words(np.frombuffer(kind, np.int16).tolist(), labels) for kind in set(kinds)}
    return [words[kind][0] for kind in kinds], [words[kind][1] for kind in kinds]


def _halfway(profiles: Floats) -> Floats:
    """The column, with a fraction, at which each row has gone half as far from its start as it ever will."""
    travelled = np.abs(profiles - profiles[:, :1])
    half = travelled.max(axis=1) / 2
    rows, past = np.arange(len(profiles)), (travelled > half[:, None]).argmax(axis=1)
    last_step = travelled[rows, past] - travelled[rows, past - 1]
    return past - (travelled[rows, past] - half) / np.maximum(last_step, 1e-12)


def _turns(profiles: Floats) -> tuple[Floats, Floats]:
    """Mark each row's peaks (1) and dips (−1), and give the direction of its last move."""
    enough = TURN * np.ptp(profiles, axis=1)
    turns = np.zeros(profiles.shape)
    trend = np.zeros(len(profiles))
    extreme, extreme_at = profiles[:, 0], np.zeros(len(profiles), dtype=int)
    for time, value in enumerate(profiles.T):
        move = value - extreme
        turning = (np.abs(move) > enough) & (move * trend <= 0)
        turns[turning, extreme_at[turning]] = trend[turning]
        trend = np.where(turning, np.sign(move), trend)
        further = move * trend > 0
        extreme, extreme_at = np.where(further, value, extreme), np.where(further, time, extreme_at)
    return turns, trend


def _words(traits: list[int], labels: list[str]) -> tuple[str, str]:
    trend, third, halfway, *turns = traits
    if trend == 0:
        return "level", "stays level"
    verb = {1: "rises", -1: "falls"}
    places = [place for place, turn in enumerate(turns) if turn]
    if not places:
        return f"{_WHEN[third]} {verb[trend][:-1]}", f"{verb[trend]}, past halfway by {labels[halfway]}"
    legs = ", ".join(f"{verb[turns[place]]} to {labels[place]}" for place in places)
    description = f"{legs}, then {verb[trend]}"
    nouns = ["peak" if turns[place] > 0 else "dip" for place in places]
    if len(places) == 1:
        return f"{_WHEN[third]} {nouns[0]}", description
    return " then ".join(nouns) if len(places) == 2 else "zigzag", description

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy import stats

from shorttime_lib.core.tails import log10_binomial_tail, log10_hypergeometric_tail, q_values


def log10(fraction):
    return math.log10(fraction.numerator) - math.log10(fraction.denominator) if fraction else -math.inf


@given(some.integers(0, 300), some.integers(0, 310), some.integers(1, 99))
def test_binomial_tail_equals_exact_arithmetic(trials, count, percent):
    ways = sum(
        math.comb(trials, x) * percent**x * (100 - percent) ** (trials - x) for x in range(count, trials + 1)
    )
    exact = log10(Fraction(ways, 100**trials))
    assert log10_binomial_tail(count, trials, math.log(percent / 100)) == pytest.approx(exact, abs=1e-9)


@given(some.integers(0, 900), some.integers(0, 900), some.integers(0, 900))
def test_every_hypergeometric_tail_equals_exact_arithmetic(marked, unmarked, drawn):
    total = marked + unmarked
    drawn = min(drawn, total)
    ways = [math.comb(marked, x) * math.comb(unmarked, drawn - x) for x in range(drawn + 1)]
    exact = [log10(Fraction(sum(ways[x:]), sum(ways))) for x in range(0, drawn + 2, 7)]
    ours = log10_hypergeometric_tail(range(0, drawn + 2, 7), total, marked, drawn)
    assert ours.tolist() == pytest.approx(exact, abs=1e-9)


def test_q_values_are_scipys():
    p = np.random.default_rng(0).random(200).round(2) ** 3
    assert q_values(np.append(p, np.nan))[:-1] == pytest.approx(stats.false_discovery_control(p))
    assert q_values(p, 300) == pytest.approx(stats.false_discovery_control(np.append(p, np.ones(100)))[:200])

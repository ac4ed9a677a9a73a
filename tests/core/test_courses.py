import numpy as np
import pytest

import shorttime_lib as st
from shorttime_lib.core.courses import Courses

RATIOS = st.datasets.starvation_sample()
LEVELS = np.random.default_rng(0).normal(size=len(RATIOS))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (RATIOS, True),
        (st.filter_flat(RATIOS, 2), True),
        (RATIOS[RATIOS.mean(axis=1).abs() > 1.5], True),
        (RATIOS.rename(columns={0.5: 0}), False),
        (RATIOS.sub(RATIOS.mean(axis=1), axis=0), False),
        (RATIOS.sub(RATIOS.median(axis=1), axis=0), False),
        (RATIOS.sub(RATIOS[0.5], axis=0), False),
        (RATIOS.add(8 + 2 * LEVELS, axis=0), False),
        (RATIOS.add(2 + 3 * LEVELS, axis=0), False),
    ],
)
def test_only_ratios_that_start_late_have_a_baseline(table, expected):
    assert Courses.of(table).baseline == expected

import numpy as np
import pandas as pd
import pytest

from shorttime_lib.core.shapes import describe_shapes


@pytest.mark.parametrize(
    ("profile", "name", "description"),
    [
        ([0, 3, 4, 4, 4], "early rise", "rises, past halfway by 10 min"),
        ([0, 1, 2.1, 3, 4], "mid rise", "rises, past halfway by 20 min"),
        ([0, 0.2, 0, 0, -4], "late fall", "falls, past halfway by 40 min"),
        ([0, 4, 3.5, 4, 3.5], "early rise", "rises, past halfway by 10 min"),
        ([0, 0, 0, -3, 0], "late dip", "falls to 30 min, then rises"),
        ([0, 2, 0, -2, 0], "peak then dip", "rises to 10 min, falls to 30 min, then rises"),
        ([0, 1, 0, 1, 0], "zigzag", "rises to 10 min, falls to 20 min, rises to 30 min, then falls"),
        ([1, 1, 1, 1, 1], "level", "stays level"),
    ],
)
def test_shapes_in_words(profile, name, description):
    times = pd.Index([0, 10, 20, 30, 40], name="time (min)")
    assert describe_shapes(np.array([profile], dtype=float), times) == ([name], [description])

import numpy as np
import pandas as pd
import pytest

import shorttime_lib as st


def table(rows, columns=(0, 1, 2), index=None):
    return pd.DataFrame(rows, columns=list(columns), index=index)


def test_the_filter_keeps_complete_rows_whose_range_reaches_epsilon():
    rows = [[0, 2, 1], [0, 1.99, 0], [0, np.nan, 9], [-1, 0, 1]]
    assert st.filter_flat(table(rows), 2).index.tolist() == [0, 3]


def test_times_written_as_text_or_out_of_order_come_out_ascending():
    kept = st.filter_flat(table([[3, 1, 2]], ["10", "0.5", "2"]), 1)
    assert kept.columns.tolist() == [0.5, 2, 10]
    assert kept.iloc[0].tolist() == [1, 2, 3]


def test_nullable_columns_count_as_missing():
    assert st.filter_flat(table([[0, None, 5], [0, 1, 5]]).astype("Float64")).index.tolist() == [1]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (np.zeros((2, 3)), "needs a DataFrame"),
        (table([]), "no genes"),
        (table([[0, 1]], (0, 1)), "at least 3 times"),
        (table([[0, 1, 2]], (0, "name", 2)), "'name' is not a time"),
        (table([[0, 1, 2]], (0, 1, 1)), "Time 1 has several columns"),
        (table([[0, "high", 2]]), "Column '1' must hold numbers"),
        (table([[0, -np.inf, 2]], index=["a"]), "'a' is infinite at time 1"),
        (table([[0, 1, 2]] * 2, index=["a", "a"]), "'a' has several rows"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_cause(bad, message):
    with pytest.raises(st.InputError, match=message):
        st.filter_flat(bad)


@pytest.mark.parametrize("epsilon", [-1, np.nan, np.inf, "2", None, True])
def test_a_bad_epsilon_is_refused(epsilon):
    with pytest.raises(st.InputError, match="`epsilon` must be"):
        st.filter_flat(table([[0, 1, 2]]), epsilon)


def test_the_papers_698_genes(published):
    starvation = published.gasch2000("aa_starvation")
    assert (len(starvation), len(st.filter_flat(starvation, 0))) == (6152, 5942)
    assert len(st.filter_flat(starvation, 2)) == 698

import pytest

from shorttime_lib.core.checks import InputError
from shorttime_lib.io.times import Label, in_one_unit, parse_label, parse_time


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("0h", (0, "h", "", "")),
        ("30 min", (30, "min", "", "")),
        ("t0.5", (0.5, "", "", "")),
        ("Day4", (4, "d", "", "")),
        ("aa starv 2 h", (2, "h", "", "aa starv")),
        ("T10_rep2", (10, "", "2", "")),
        ("E15MIN", (15, "min", "", "E")),
        ("X0.5", (0.5, "", "", "")),
        ("0,5 h", (0.5, "h", "", "")),
        ("0p5h", (0.5, "h", "", "")),
        (".5h", (0.5, "h", "", "")),
        ("1h30", (1.5, "h", "", "")),
        ("1h30min", (1.5, "h", "", "")),
        ("-1h", (-1, "h", "", "")),
        ("WT-1h", (1, "h", "", "WT")),
        ("wt_15_r3", (15, "", "3", "wt")),
        ("rep1_ko_24hpi", (24, "h", "1", "ko")),
        ("rep1-2h", (2, "h", "1", "")),
        ("rep1.2h", (2, "h", "1", "")),
        ("12hr_2", (12, "h", "2", "")),
        ("12h.1", (12, "h", "1", "")),
        ("12h 10", (12, "h", "10", "")),
        ("atf21_2h", (2, "h", "", "atf21")),
        ("5mM_2h", (2, "h", "", "5mM")),
        ("ZT4", (4, "h", "", "")),
    ],
)
def test_labels(text, label):
    assert parse_label(text)[:4] == label


@pytest.mark.parametrize(
    "text", ["gene", "GSM1328826", "R1.Ratio", "E1HRC", "Sample 3", "S1", "rep2", "2h vs 0h", "log2FC", ""]
)
def test_what_is_no_clear_time(text):
    assert parse_label(text) is None


def test_a_given_time_may_be_any_number():
    assert [parse_time(value, "here").time for value in (1e-5, "5E-01", -2, "90min")] == [1e-5, 0.5, -2, 90]
    with pytest.raises(InputError, match="here: 'soon' is not a time"):
        parse_time("soon", "here")


def test_a_bare_number_among_units_is_not_guessed():
    with pytest.raises(InputError, match="Time 30 has no unit"):
        in_one_unit([Label(0), Label(30), Label(1, "h")])

import pytest

from shorttime_lib.papers.ledger import by_count, by_guess, by_reading, ledger, tally, tally_sentence


@pytest.mark.parametrize(
    ("holds", "on_real_data", "on_guesses"),
    [
        ([True, True], "exact", "close"),
        ([False, True], "close", "cannot be tested"),
        ([False, False], "differs", "differs"),
    ],
)
def test_a_claim_in_words_can_pass_or_fail(holds, on_real_data, on_guesses):
    assert by_reading("claim", "yes", holds, "").verdict == on_real_data
    assert by_guess("claim", "yes", holds, "").verdict == on_guesses


def test_counts_are_judged_and_tallied():
    rows = ledger(by_count(str(ours), [100, 50], ours) for ours in ([100, 50], [98, 51], [97, 50], [100]))
    assert rows["verdict"].tolist() == ["exact", "close", "differs", "differs"]
    assert tally(rows) == {"exact": 1, "close": 1, "differs": 2, "cannot be tested": 0}
    assert "2 differ and 0 cannot be tested" in tally_sentence(rows)

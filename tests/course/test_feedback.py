import numpy as np
import pytest

from shorttime_lib.course.exercises import lesson01


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (..., "unanswered", "No answer yet"),
        (1.585, "right", "log2(3)"),
        (3, "wrong", "eightfold"),
        (0.2, "wrong", "too small"),
        ("<b>", "wrong", "&lt;b&gt;"),
        (np.nan, "wrong", "single number"),
    ],
)
def test_a_number_gets_feedback_that_fits_it(answer, status, words):
    feedback = lesson01.threefold(answer)
    assert feedback.status == status
    assert words in feedback._repr_html_()


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda values, epsilon: 1 / 0, "ZeroDivisionError"),
        (lambda values, epsilon: None, "return missing"),
        (lambda values, epsilon: values.max(axis=0) > epsilon, "shape (5,)"),
        (True, "the function itself"),
    ],
)
def test_a_broken_function_gets_feedback_and_no_traceback(function, words):
    assert words in lesson01.ever_far_from_zero(function).message

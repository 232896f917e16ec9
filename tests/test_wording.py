import pickle
from fractions import Fraction

import numpy as np
import pytest

from solitaire_lab._common import checks, numerals
from solitaire_lab._common.messages import Argument, Message, arguments_of, message_of, worded


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (numerals.percent(1 / 8), "13%"),
        (numerals.percent(Fraction(5, 8)), "63%"),
        (numerals.percent(np.float32(0.145)), "15%"),
        (numerals.percent(0.00125, 2), "0.13%"),
        (numerals.percent(float("nan")), "nan%"),
        (numerals.fixed(-2.5), "-3"),
        (numerals.fixed(1e21), "1,000,000,000,000,000,000,000"),
        (numerals.significant(170.3, 2), "170"),
        (numerals.significant(99.96), "100"),
        (numerals.significant(0), "0"),
        (numerals.significant_percent(1.25e-7, 2), "0.000013%"),
    ],
)
def test_numbers_read_as_pupils_expect(text, expected):
    assert text == expected


def test_an_error_keeps_its_arguments_through_wrapping_and_pickling():
    with pytest.raises(ValueError, match=r"^first_game must be") as caught:
        checks.whole("first_game", "first_game", 0)
    wrapped = ValueError(Message("a.txt: ", message_of(caught.value), "; ", Argument("by", "suit")))
    error = pickle.loads(pickle.dumps(wrapped))
    assert str(error).endswith('; by="suit"')
    assert arguments_of(error) == [Argument("first_game"), Argument("by", "suit")]
    # The user's own text is left alone, even where it looks like an argument.
    assert worded(error, lambda argument: argument.name.upper()) == (
        "a.txt: FIRST_GAME must be a whole number of at least 0, not 'first_game'; BY"
    )

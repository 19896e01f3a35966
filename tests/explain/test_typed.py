import pytest

from playground.explain.typed import typed_number


@pytest.mark.parametrize(
    ("text", "value"),
    [("1/3", 1 / 3), ("−2 / 13", -2 / 13), ("0,5", 0.5), ("0,125", 0.125), ("１，５", 1.5)],
)
def test_a_number_may_be_a_fraction_or_have_a_decimal_comma(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize(
    "text", ["1/0", "1/2/3", "/2", "1,000", "1,000/3", "1,2,3", "1,000.5", "1½", "nan"]
)
def test_what_is_no_number_or_could_be_two_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        typed_number(text)

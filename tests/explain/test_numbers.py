import numpy as np
import pytest

from playground.explain.expressions import Num, quantity
from playground.explain.numbers import as_read, number, percent, vector
from playground.explain.working import dot, line
from tests.explain.pencil import check, evaluate, plain


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (3.0, "3"),
        (-0.0, "0"),
        (-2 / 3, "−0.6667"),
        (0.1 + 0.2, "0.3"),
        (1e-9, "1e−9"),
        (1e12, "1e12"),
        (1e12 + 1, "1000000000001"),
        (123456.7, "123457"),
        (9999.9, "10000"),
        (-np.inf, "−∞"),
        (np.nan, "—"),
    ],
)
def test_number(value, written):
    assert number(value) == written


def test_a_number_reads_back_as_written():
    rng = np.random.default_rng(0)
    for value in rng.normal(size=300) * 10.0 ** rng.integers(-20, 20, 300):
        assert evaluate(number(value)) == as_read(value) == pytest.approx(value, rel=5e-4, abs=0)


def test_a_long_vector_keeps_its_ends():
    assert vector([1, -2.5]) == "(1, −2.5)"
    assert vector(np.arange(1, 10), most=4) == "(1, 2, …, 9)"


def test_only_all_is_a_hundred_per_cent():
    shares = [0, 1e-5, 5 / 6, 0.99999, 1]
    assert list(map(percent, shares)) == ["0%", "0.1%", "83.3%", "99.9%", "100%"]


def test_rounding_is_marked():
    assert plain(line("a", Num(1) / 4, 0.25).html) == "a = 1 / 4 = 0.25"
    assert plain(line("a", Num(1) / 3, 1 / 3).html) == "a = 1 / 3 ≈ 0.3333"
    assert plain(line("a", Num(1 / 3) * 3, 1.0).html) == "a = 0.3333×3 ≈ 1"


def test_cancellation_gets_more_digits():
    working = line("a", Num(1.000123456) - 1, 0.000123456)
    assert plain(working.html) == "a = 1.0001235 − 1 ≈ 0.0001235"


def test_rounding_error_is_shown_as_zero():
    assert plain(line("a", Num(0.1) * 3 - 0.3, 0.1 * 3 - 0.3).html).endswith(" 0")


def test_working_that_cannot_come_out_is_left_off():
    assert plain(line("a ←", Num(1) + 1, 3.0).html) == "a = 3"


def test_long_sums_and_vectors_are_shortened_and_still_come_out():
    x = np.arange(1.0, 21)
    blocks = [line("a", dot(x, x), 2870.0), line("v", Num(2) * quantity(x), 2 * x)]
    assert [plain(block.html) for block in blocks] == [
        "a = 1×1 + 2×2 + 3×3 + [2856] = 2870",
        "v = 2×(1, 2, …, 20) = (2, 4, …, 40)",
    ]
    check(blocks)

from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F

from hypothesis import given, settings
from hypothesis import strategies as st

from lsqsite import DataError
from lsqsite.exact.column import read_column
from lsqsite.exact.numbers import read_number
from lsqsite.exact.spelling import exact_text, integer_text, rounded

sizes = st.builds(
    lambda value, power: value * F(10) ** power, st.fractions(-999, 999, max_denominator=999), st.integers(-40, 40)
)


@settings(max_examples=600)
@given(st.text("0123456789.-+e/ ", max_size=7) | st.text(max_size=5))
def test_a_text_is_read_rightly_or_refused(text):
    with suppress(DataError):
        value = read_number(text)
        top, _, bottom = text.replace("−", "-").replace("⁄", "/").partition("/")
        assert value == F(Decimal(top)) / F(Decimal(bottom or 1))


@given(st.lists(st.from_regex(r"-?[0-9]{1,4}(\.[0-9]{1,4})?", fullmatch=True), min_size=1))
def test_the_bulk_reader_agrees_with_fraction(texts):
    assert list(read_column(texts, "x")) == list(map(F, texts))


@given(sizes)
def test_exact_text_reads_back(value):
    assert F(exact_text(value)) == read_number(exact_text(value)) == value


@given(sizes, st.integers(1, 20))
def test_rounding_agrees_with_decimal(value, digits):
    text, exact = rounded(value, digits)
    assert Decimal(text) == Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator)
    assert exact == (F(text) == value)


def test_the_limits_themselves_are_allowed():
    assert read_number("9" * 50) == 10**50 - 1
    assert read_number("1e-300") * read_number("1" + "0" * 300) == 1


def test_integers_past_pythons_printing_limit():
    assert integer_text(-(10**9000 + 7)) == "-1" + "0" * 8999 + "7"

"""Read one number exactly."""

from __future__ import annotations

import re
from fractions import Fraction
from numbers import Number, Rational
from typing import SupportsFloat

from lsqsite.exact.errors import MAX_DIGITS, MAX_EXPONENT, DataError, quoted

Value = str | SupportsFloat

_DECIMAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]+))?")
_RATIO = re.compile(r"([-+]?[0-9]+) ?[/⁄] ?([-+]?[0-9]+)")
_LONGEST = 2 * (MAX_DIGITS + MAX_EXPONENT)


def read_number(value: object) -> Fraction:
    """The exact value of a number or its text. A float counts as its shortest decimal spelling.

    >>> read_number(0.1), read_number("−7/10"), read_number("2.5e2")
    (Fraction(1, 10), Fraction(-7, 10), Fraction(250, 1))
    """
    if isinstance(value, Rational):
        # int() because NumPy's integers overflow.
        return Fraction(int(value.numerator), int(value.denominator))
    if type(value).__name__ == "MaskedConstant":
        raise DataError("the value is masked. Leave its row out of every column")
    if not isinstance(value, (str, Number)):
        raise DataError(f"{quoted(repr(value))} is not a number")
    return Fraction(*read_ratio(str(value)))


def read_ratio(text: str) -> tuple[int, int]:
    """The numerator and positive denominator that a text spells. Limits are checked before any arithmetic."""
    plain = text.strip().replace("−", "-")
    if len(plain) > _LONGEST:
        raise DataError(f"{quoted(text)} is too long: a number has at most {MAX_DIGITS} significant digits")
    if decimal := _DECIMAL.fullmatch(plain):
        sign, whole, places, exponent = decimal.groups("")
        return _from_digits(text, sign, whole + places, int(exponent or 0) - len(places))
    if ratio := _RATIO.fullmatch(plain):
        top, bottom = map(int, ratio.groups())
        if max(abs(top), abs(bottom)) >= 10**MAX_DIGITS:
            raise DataError(f"{quoted(text)} has more than {MAX_DIGITS} digits above or below the bar")
        if bottom == 0:
            raise DataError(f"{quoted(text)} divides by zero")
        return (top, bottom) if bottom > 0 else (-top, -bottom)
    raise DataError(f"{quoted(text)} is not a finite number")


def _from_digits(text: str, sign: str, digits: str, exponent: int) -> tuple[int, int]:
    digits = digits.lstrip("0")
    significant = digits.rstrip("0")
    if not significant:
        return 0, 1
    if len(significant) > MAX_DIGITS:
        raise DataError(f"{quoted(text)} has more than {MAX_DIGITS} significant digits")
    if abs(exponent + len(digits) - 1) > MAX_EXPONENT:
        raise DataError(f"{quoted(text)} has a decimal exponent beyond the limit of ±{MAX_EXPONENT}")
    exponent += len(digits) - len(significant)
    top = int(sign + significant)
    return (top * 10**exponent, 1) if exponent >= 0 else (top, 10**-exponent)


def first_year(text: str) -> int | None:
    """The year in which a school or tax year starts.

    >>> first_year("2018/2019"), first_year("1999–00"), first_year("2018/12")
    (2018, 1999, None)
    """
    span = re.fullmatch(r"([12][0-9]{3}) ?[-–/] ?([0-9]{2}|[0-9]{4})", text.strip())
    return int(span[1]) if span and str(int(span[1]) + 1).endswith(span[2]) else None


def looks_like_number(text: str) -> bool:
    """Whether a text has the form of a number, even one past the limits."""
    return bool(_DECIMAL.fullmatch(text) or _RATIO.fullmatch(text))

"""What one cell of a table says: a number in some notation, nothing, a date or other text."""

from __future__ import annotations

import re
from fractions import Fraction

from lsqsite.exact.errors import DataError, quoted
from lsqsite.exact.numbers import looks_like_number, read_ratio

MARK_NAMES = {".": "point", ",": "comma"}

_MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "n.a.", "nan", "null", "none"})
_TYPOGRAPHY = {
    **str.maketrans("−–‐‑\xa0\u202f\u2009", "----   ", "\u200b\u200e\u200f\ufeff"),
    **str.maketrans("０１２３４５６７８９．－", "0123456789.-"),
}
# Thousands come in threes, or in India's twos and a three.
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([ ,.'’])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)+)[0-9]{3}(?![0-9])")
_MIXED = re.compile(r"([-+]?)([0-9]{1,25}) ([0-9]{1,25})/([0-9]{1,25})")
_DATE = (
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{2,4}|\d{1,2}/\d{1,2}/\d|\d{4}-\d\d$|\d{1,2}:\d\d|"
    r"(\d{1,2}[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?(2)\b|[-. ]+\d)"
)


def tidy(cell: str) -> str:
    return (cell if cell.isascii() else cell.translate(_TYPOGRAPHY)).strip()


def is_missing(cell: str) -> bool:
    return tidy(cell).lower() in _MISSING


def is_date(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and not is_number(cell) and bool(re.match(_DATE, cell.strip()))


def is_number(cell: str) -> bool:
    return any(standard(cell, mark) for mark in MARK_NAMES)


def standard(cell: str, mark: str) -> str | None:
    """The cell with a decimal point and no grouping, or None if it is no number when `mark` is the decimal mark.

    >>> standard("1.234,5", ","), standard("1.234,5", ".")
    ('1234.5', None)
    """
    text = tidy(cell)
    if mark == "." and looks_like_number(text):
        return text
    if mixed := _MIXED.fullmatch(text):
        sign, whole, top, bottom = mixed.groups()
        return f"{sign}{int(whole) * int(bottom) + int(top)}/{bottom}" if int(top) < int(bottom) else None
    if (grouped := _GROUPED.match(text)) and grouped[1] != mark:
        text = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
    if mark == ",":
        if "." in text:
            return None
        text = text.replace(",", ".")
    return text if looks_like_number(text) else None


def marks_that_fit(cell: str) -> list[str]:
    return [mark for mark in MARK_NAMES if standard(cell, mark)]


def read_cell(cell: str, mark: str) -> tuple[int, int]:
    """The numerator and denominator of a cell, given the table's decimal mark."""
    if text := standard(cell, mark):
        return read_ratio(text)
    if is_number(cell):
        raise DataError(f"{quoted(cell)} does not go with the decimal {MARK_NAMES[mark]} of the other numbers")
    if is_date(cell):
        raise DataError(
            f"{quoted(cell)} is a date or a time. Convert the column to numbers, such as days since the first row"
        )
    raise DataError(f"{quoted(cell)} is not a finite number")


def two_readings(cell: str) -> str:
    return f"{quoted(cell)} is ambiguous: it could be {standard(cell, '.')} or {standard(cell, ',')}"


def read_typed(text: str) -> Fraction:
    """A number typed into one box. A decimal comma is fine wherever it can mean only one thing."""
    if not text.strip():
        raise DataError("type a number, such as 2.5 or 7/10")
    marks = marks_that_fit(text)
    if len(marks) == 2 and "," in text:
        raise DataError(f"{two_readings(text)}. Type the one you mean")
    if not marks:
        raise DataError(f"{quoted(text)} is not a number. Type one such as 2.5 or 7/10")
    return Fraction(*read_cell(text, marks[0]))

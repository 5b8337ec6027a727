"""Numbers such as -9999, which often stand for a missing value."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from lsqsite.exact.column import Column
from lsqsite.exact.data import Variable
from lsqsite.exact.errors import quoted
from lsqsite.exact.line import LineFit
from lsqsite.exact.spelling import exact_text
from lsqsite.tables.dialect import Answer, Unsettled
from lsqsite.tables.rows import Rows

_NINES = r"-?9{2,}(\.9+)?|-9\.99+|-999\d*(\.\d+)?"
# How many times the size of all the others a value must be, if its digits do not give it away.
_FAR_BELOW, _FAR_ABOVE = 30, 10_000
_SPANS_BELOW = 3  # How far a −1 or a 0 must lie below the others, in lengths of their range.
_GLANCE = 1000


def check_markers(variables: Sequence[Variable], rows: Sequence[int], keep: Rows) -> None:
    for variable in variables:
        if variable.groups or variable.calendar:
            continue
        column = variable.values
        others = [each.values for each in variables if each is not variable and not each.groups]
        for extreme in column.ends():
            gap = _gap_to_marker(column, extreme)
            found = [index for index, top in enumerate(column.numerators) if top == extreme] if gap else []
            marked = Rows.of(rows[index] for index in found) - keep
            if marked and not any(_foretells(other, column, found, gap) for other in others):
                text = exact_text(column[found[0]])
                raise Unsettled(
                    f"{quoted(variable.name)} has {text} in {marked.in_words(10)}, far from its other values. "
                    "That could be a value, or a marker for a missing one",
                    Answer(f"take {text} as missing", "missing", text),
                    Answer("fit it as a value", "keep", str(marked)),
                    rows=marked,
                )


def _gap_to_marker(column: Column, extreme: int) -> Fraction:
    """How far an extreme numerator lies from the other values, or 0 if it does not look like a marker."""
    text = exact_text(Fraction(extreme, column.denominator))
    nines = re.fullmatch(_NINES, text)
    factor = _FAR_BELOW if extreme < 0 else _FAR_ABOVE

    # Among whole numbers, which may be counts or marks, 0 is an ordinary value.
    round_low = text == "-1" or (text == "0" and column.denominator > 1)

    def stands_apart(tops: Sequence[int]) -> bool:
        others = [top for top in tops if top != extreme]
        if all(abs(extreme) > factor * abs(top) for top in others):
            return True
        least = min(others)
        return round_low and least > 0 and least - extreme > _SPANS_BELOW * (max(others) - least)

    if not (nines or stands_apart(column.numerators[:_GLANCE])):
        return Fraction(0)
    rest = [top for top in column.numerators if top != extreme]
    if len(rest) < 2:
        return Fraction(0)
    low, high = min(rest), max(rest)
    gap = max(low - extreme, extreme - high)
    if nines:
        apart = gap > (high - low) * (1 if len(text) > 2 else 5) and abs(extreme) > 2 * max(-low, high)
        is_marker = apart or extreme < 0 <= low
    else:
        is_marker = stands_apart(rest) and len(set(rest)) > 2
    return Fraction(gap if is_marker else 0, column.denominator)


def _foretells(other: Column, column: Column, found: list[int], gap: Fraction) -> bool:
    """Whether the line through the remaining rows leads to the value. The same marker twice in a row proves nothing."""
    if not any(column[at] or other[at] for at in found):
        return True  # The origin is a blank sample, or a start from rest.
    rest = sorted(set(range(len(column))).difference(found))
    line = LineFit(other.taking(rest), column.taking(rest))
    slope, intercept, value = line.slope, line.intercept, column[found[0]]
    if slope is None or intercept is None:
        return False
    return all(other[at] != value and 10 * abs(intercept + slope * other[at] - value) < gap for at in found)

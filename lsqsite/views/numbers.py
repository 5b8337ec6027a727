"""Show a number to a reader. Whatever is rounded says so."""

from __future__ import annotations

from fractions import Fraction

from lsqsite.exact.roots import Root
from lsqsite.exact.spelling import exact_text, fraction_text, readable
from lsqsite.views.markup import Html

OPEN = "not determined"
DIGITS = 4
_LONGEST_FRACTION = 13
_SHORT_DECIMAL = 7


def typeset(text: str) -> str:
    return text.replace("-", "−")


def decimal(value: Fraction | Root, digits: int = DIGITS) -> str:
    """A short decimal in full, and any other rounded, after ≈.

    >>> decimal(Fraction(-1, 8)), decimal(Fraction(2, 3)), decimal(Fraction(1, 3 * 10**9))
    ('−0.125', '≈\xa00.6667', '≈\xa03.333e−10')
    """
    if isinstance(value, Root):
        rational = value.rational()
        if rational is None:
            return "≈\xa0" + typeset(readable(value.nearly(), digits).text)
        value = rational
    longer, exact = readable(value, max(digits, _SHORT_DECIMAL))
    return typeset(longer) if exact else "≈\xa0" + typeset(readable(value, digits).text)


def brief(value: Fraction | Root | None) -> str:
    """Plain text for a sentence: a short fraction, or else a decimal."""
    if value is None:
        return OPEN
    if isinstance(value, Fraction) and len(text := fraction_text(value)) <= _LONGEST_FRACTION:
        return typeset(text)
    return decimal(value)


def datum(value: Fraction) -> str:
    """An observation, as it was given."""
    return typeset(exact_text(value))


def equals(name: str, shown: str) -> str:
    """`b = 7/10`, `b ≈ 0.6667` or `b is not determined`."""
    return (
        f"{name} {shown}" if shown.startswith("≈") else f"{name} is {shown}" if shown == OPEN else f"{name} = {shown}"
    )


def number(value: Fraction | Root, decimals: bool = False) -> Html:
    """A result in the reader's chosen form. A fraction too long to read opens from its decimal."""
    if isinstance(value, Root):
        rational = value.rational()
        return Html(decimal(value)) if rational is None else number(rational, decimals)
    if decimals:
        return Html(decimal(value))
    exact = typeset(fraction_text(value))
    if len(exact) <= _LONGEST_FRACTION:
        return Html(exact.replace("/", "/<wbr>"))
    return Html(f'<details class="exact"><summary>{decimal(value)}</summary><span>{exact}</span></details>')


def equation(intercept: Fraction, slope: Fraction) -> str:
    """
    >>> equation(Fraction(146, 15), Fraction(-17, 15))
    'ŷ = 146/15 − (17/15)x'
    """
    a, b = brief(intercept), brief(abs(slope))
    relation = "≈" if "≈" in a + b else "="
    a, b = a.removeprefix("≈\xa0"), b.removeprefix("≈\xa0")
    return f"ŷ {relation} {a} {'−' if slope < 0 else '+'} {f'({b})' if '/' in b or 'e' in b else b}x"

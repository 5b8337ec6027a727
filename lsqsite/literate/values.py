"""Python values as TeX and as prose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from lsqsite.exact.numbers import read_number
from lsqsite.exact.roots import Root
from lsqsite.exact.spelling import integer_text, rounded
from lsqsite.literate.source import Refusal
from lsqsite.views.markup import Html, escape
from lsqsite.views.numbers import DIGITS, OPEN, typeset


class Tex(str):
    """Text that is TeX, in prose as well as in a formula."""

    __slots__ = ()


def decimal_tex(text: str) -> str:
    digits, _, power = text.lower().partition("e")
    return rf"{digits}\times 10^{{{int(power)}}}" if power else digits


def approximately(value: object, digits: int = DIGITS) -> Tex:
    near = (
        value.nearly()
        if isinstance(value, Root)
        else Fraction(value)
        if isinstance(value, float)
        else read_number(value)
    )
    text, exact = rounded(near, digits)
    return Tex(("" if exact else r"\approx ") + decimal_tex(text))


def is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, Root)) and getattr(value, "ndim", 1) > 0


def entries(value: object) -> list[object]:
    if not isinstance(value, Iterable) or isinstance(value, (Mapping, Set)):
        raise Refusal(f"a {type(value).__name__} cannot be shown as a vector; give a list")
    return list(value)


def as_tex(value: object) -> str:
    if getattr(value, "ndim", None) == 0 and not isinstance(value, Real):
        value = value.item()  # type: ignore[attr-defined]
    match value:
        case str():
            return value
        case None:
            return rf"\text{{{OPEN}}}"
        case bool():
            return rf"\text{{{value}}}"
        case Root():
            return approximately(value) if value.rational() is None else as_tex(value.rational())
        case Rational():
            top, bottom = integer_text(abs(int(value.numerator))), integer_text(int(value.denominator))
            return "-" * (int(value.numerator) < 0) + (top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}")
        case Real() | Decimal():
            if not re.search(r"\d", str(value)):
                raise Refusal(f"the value is {value}, which is not a finite number")
            return decimal_tex(str(value))
    if not is_sequence(value):
        raise Refusal(
            f"a value of type {type(value).__name__} cannot be shown; give a number, a text or a list of them"
        )
    items = entries(value)
    if items and all(map(is_sequence, items)):
        rows = (" & ".join(map(as_tex, entries(row))) for row in items)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    return rf"\left({', '.join(map(as_tex, items))}\right)"


def within(tex: str, before: str, after: str) -> str:
    """A value's TeX for its place in a formula, bracketed where −3 squared or 2 times 3 would be misread."""
    before, after = before.rstrip(), after.lstrip()
    if tex.startswith(r"\approx") or not re.match(r"-?(\d|\\frac)", tex):
        return (
            f"{{{tex}}}"
            if before.endswith(("^", "_")) or re.search(r"(\\(sqrt|[dt]?frac)|\})$", before)
            else f" {tex} "
        )
    squared = after.startswith("^") and not re.fullmatch(r"[\d.]+", tex)
    signed = tex.startswith("-") and re.search(
        r"([-+a-zA-Z)]|\\cdot|\\times)$", re.sub(r"\\(?!cdot$|times$)[a-zA-Z]+$", "=", before)
    )
    return rf"{{\left({tex}\right)}}" if squared or signed or before[-1:].isdigit() else f"{{{tex}}}"


def as_text(value: object) -> str | None:
    """HTML for a value that needs no math, or else None."""
    if isinstance(value, Html):
        return value
    if isinstance(value, str) and not isinstance(value, Tex):
        return escape(value)
    tex = as_tex(value)
    if words := re.fullmatch(r"\\text\{([\w ]*)\}", tex):
        return words[1]
    if plain := re.fullmatch(r"(\\approx )?(-?[\d.]+)", tex):
        return "≈\xa0" * bool(plain[1]) + typeset(plain[2])
    return None

"""Python values as TeX and as prose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from numbers import Rational, Real

from lsqsite.exact.numbers import read_number
from lsqsite.exact.roots import Root
from lsqsite.exact.spelling import integer_text, rounded
from lsqsite.literate.source import Refusal
from lsqsite.views.markup import Html, escape
from lsqsite.views.numbers import DIGITS, OPEN, typeset

# After these a minus sign cannot be taken for a subtraction.
_OPENS_TERM = re.compile(
    r"(^|[=<>≈(\[{,;:&|]|\\\\|\\(approx|[lgn]eq?|to|in|sim|q?quad|lvert)|\\(begin|text)\{[^{}]*\})(\\[,;: ])*$"
)


class Tex(str):
    """Text that is TeX, in prose as well as in a formula."""

    __slots__ = ()

    def __str__(self) -> str:
        """Printed or formatted, it is plain text."""
        plain = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", self.replace(r"\approx", "≈"))
        return re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", plain)

    def __format__(self, style: str) -> str:
        return format(str(self), style)


def decimal_tex(text: str) -> str:
    digits, _, power = text.lower().partition("e")
    return rf"{digits}\times 10^{{{int(power)}}}" if power else digits


def approximately(value: object, digits: int = DIGITS) -> Tex:
    near = value.nearly() if isinstance(value, Root) else read_number(value)
    text, exact = rounded(near, digits)
    return Tex(("" if exact else r"\approx ") + decimal_tex(text))


def is_sequence(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, Root)) and getattr(value, "ndim", 1) > 0


def entries(value: object) -> list[object]:
    if not isinstance(value, Iterable) or isinstance(value, (Mapping, Set)):
        raise Refusal(f"a {type(value).__name__} cannot be shown as a vector; give a list")
    return list(getattr(value, "A", value))  # The rows of a numpy.matrix are matrices without end.


def as_tex(value: object) -> str:
    if type(value).__name__ == "MaskedConstant":
        raise Refusal("the value is masked")
    if getattr(value, "ndim", None) == 0 and not isinstance(value, Real):
        value = value.item()  # type: ignore[attr-defined]
    match value:
        case str():
            return value[:]
        case None:
            return rf"\text{{{OPEN}}}"
        case bool():
            return rf"\text{{{value}}}"
        case Root():
            return as_tex(approximately(value) if value.rational() is None else value.rational())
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
    if re.search(r"\\text\w*\{[^{}]*$", before):
        return rf"}}{{{tex}}}\text{{"
    before, after = before.rstrip(), after.lstrip()
    is_argument = re.search(r"([_^]|\\sqrt|\\[dt]?frac(\{[^{}]*\})?)$", before)
    if not re.match(r"-?(\d|\\frac)", tex):
        return f"{{{tex}}}" if is_argument else f" {tex} "
    squared = after.startswith("^") and not re.fullmatch(r"[\d.]+", tex)
    beside_number = not is_argument and (
        (re.search(r"[\d}]$", before) and not _OPENS_TERM.search(before)) or after[:1].isdigit()
    )
    signed = tex.startswith("-") and not is_argument and not _OPENS_TERM.search(before)
    return rf"{{\left({tex}\right)}}" if squared or beside_number or signed else f"{{{tex}}}"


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

"""Markup as plain text, for the terminal and the search index. Fractions keep their bar, and powers their ^."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, fromstring

_ACCENTS = {"¯": "\u0304", "‾": "\u0304", "\u0332": "\u0304", "ˆ": "\u0302", "^": "\u0302"}
_RAISED = {"2": "²", "T": "ᵀ"}
_SPACED = frozenset("=+−·⋅×÷≈<>≤≥≠")


def plain_text(element: Element) -> str:
    """The text of one element of MathML or simple HTML."""
    return unicodedata.normalize("NFC", re.sub(r"\s+", " ", _flatten(element))).strip()


@lru_cache(maxsize=4096)
def plain_math(markup: str) -> str:
    """
    >>> plain_math("<math><mi>b</mi><mo>=</mo><mfrac><mn>7</mn><mn>10</mn></mfrac></math>")
    'b = 7/10'
    """
    # XML knows few of HTML's named characters.
    return plain_text(fromstring(re.sub(r"&\w+;", lambda name: escape(unescape(name[0])), markup)))


def _flatten(element: Element) -> str:
    parts = [_flatten(child) for child in element]
    match element.tag:
        case "mfrac":
            return "/".join(map(_grouped, parts))
        case "msup":
            return parts[0] + _RAISED.get(parts[1], "^" + _grouped(parts[1]))
        case "mover":
            return parts[0] + _ACCENTS.get(parts[1], parts[1])
        case "msqrt":
            return "√" + _grouped("".join(parts))
        case "mtr" | "mtable":
            return (", " if element.tag == "mtr" else "; ").join(filter(None, parts))
        case "mo" if element.text in _SPACED:
            return f" {element.text} "
        case "mi" | "mn" | "mo" | "mtext":
            # This turns mathematical italics into letters. It would also split an accent or an ellipsis.
            return "".join(c if c < "\uffff" else unicodedata.normalize("NFKC", c) for c in "".join(element.itertext()))
    for index in range(len(parts) - 1):
        if re.search(r"/\w+$", parts[index]) and parts[index + 1].isalpha():
            parts[index] = f"({parts[index]})"
    for index, part in enumerate(parts):
        if part == " − " and (index == 0 or parts[index - 1].strip() in ("(", ",", *_SPACED)):
            parts[index] = "−"
    return (element.text or "") + "".join(part + (child.tail or "") for part, child in zip(parts, element))


def _grouped(text: str) -> str:
    return f"({text.strip()})" if re.search(r"[ /]", text.strip()) else text


def without_markup(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", with_plain_math(html)))


def with_plain_math(html: str) -> str:
    return re.sub(r"(?s)<math\b.*?</math>", lambda math: escape(plain_math(math[0])), html)

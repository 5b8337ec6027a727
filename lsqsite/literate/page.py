"""One page while it is being converted: its names, its numbering, and the pieces set aside from Markdown.

A formula or a value is worked out where it stands, and a token takes its place. Only once Markdown has finished is
it known whether that place is code. So a piece keeps its original text, and holds any error back until then.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from html import escape

from lsqsite.literate.source import PageError, Refusal, Source
from lsqsite.views.markup import Html
from lsqsite.views.notebook import standing_alone
from lsqsite.views.plain import without_markup

TOKEN = re.compile("\ue000([0-9]+)\ue001")
_PLACES = re.compile(
    r"(?=[<(\ue000])(?:"  # One quick look spares most letters all that follows.
    r"(?P<code><(?P<element>pre|code|script|style|textarea)\b.*?</(?P=element)>|<!--.*?-->)"
    r"|(?P<alone><p>\s*\ue000[0-9]+\ue001\s*</p>)"
    r"|(?P<tag><[^<>\ue000]*+\ue000[^<>]*+>)"
    r"|(?P<punctuated>\(?\ue000[0-9]+\ue001[,.;:?!)]+)|\ue000[0-9]+\ue001)",
    re.DOTALL,
)


def token_for(number: int) -> str:
    return f"\ue000{number}\ue001"


@dataclass
class Piece:
    original: str
    html: Callable[[], str]
    block: bool = False
    in_code: PageError | None = None


@dataclass
class Page:
    source: Source
    time_limit: float
    chapter: str = ""
    line: int = 1
    """The line being worked on."""
    names: dict[str, object] = field(default_factory=dict)
    definitions: dict[str, ast.AST] = field(default_factory=dict)
    """The expression or the function that each name was last given."""
    labels: dict[str, str] = field(default_factory=dict)
    """What a reference to each anchor says."""
    labs: list[str] = field(default_factory=list)
    exercises: list[str] = field(default_factory=list)
    unshown: dict[Shown, int] = field(default_factory=dict)
    """What has been made and not yet shown, with the line of its block."""
    _pieces: list[Piece] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)

    def keep(self, piece: Piece) -> str:
        self._pieces.append(piece)
        return token_for(len(self._pieces) - 1)

    def keep_block(self, html: str) -> str:
        return self.keep(Piece("", lambda: html, block=True))

    def as_typed(self, text: str) -> str:
        return TOKEN.sub(lambda token: self._pieces[int(token[1])].original, text)

    def number(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{self.chapter}.{self._counts[kind]}".lstrip(".")

    def numbering(self) -> tuple[Counter[str], dict[str, str]]:
        return self._counts.copy(), dict(self.labels)

    def renumber(self, numbering: tuple[Counter[str], dict[str, str]]) -> None:
        """Go back to an earlier numbering, so that each version of an exercise gives a figure the same number."""
        self._counts, self.labels = numbering[0].copy(), dict(numbering[1])

    def label(self, anchor: str, text: str) -> None:
        if not re.fullmatch(r"[\w:.-]+", anchor):
            raise Refusal(f"the label {anchor!r} may hold only letters, digits, hyphens, dots and colons")
        if anchor in self.labels:
            raise Refusal(f"the label {anchor!r} is used twice on this page")
        self.labels[anchor] = text

    def resolve(self, html: str) -> str:
        """Put each piece in place of its token."""
        return _PLACES.sub(self._resolve_one, html) if "\ue000" in html else html

    def _resolve_one(self, match: re.Match[str]) -> str:
        if match["code"]:
            return TOKEN.sub(self._in_code, match[0])
        if match["tag"]:
            return TOKEN.sub(lambda token: escape(without_markup(self._html(token))), match[0])
        if match["alone"] and (token := TOKEN.search(match[0])) and self._pieces[int(token[1])].block:
            return self._html(token)
        html = TOKEN.sub(self._html, match[0])
        # Browsers may break a line between a formula and its comma.
        return (
            f'<span class="unbroken">{html}</span>'
            if match["punctuated"] and html.lstrip("(").startswith("<math")
            else html
        )

    def _html(self, token: re.Match[str]) -> str:
        return self.resolve(self._pieces[int(token[1])].html())

    def _in_code(self, token: re.Match[str]) -> str:
        piece = self._pieces[int(token[1])]
        if piece.in_code:
            raise piece.in_code
        return escape(piece.original, quote=False)


PAGE: ContextVar[Page] = ContextVar("page")


def current_page() -> Page:
    """Outside a build, as in a notebook, each call stands on a page of its own."""
    return PAGE.get(None) or Page(Source("<notebook>", []), time_limit=30)


class Shown:
    """A figure, a table or worked steps. It appears where it is printed, or where it stands alone as a statement."""

    def __init__(self, html: str, page: Page | None = None) -> None:
        self._html = html
        self._page = page or current_page()
        self._page.unshown[self] = self._page.line

    def show(self) -> str:
        self._page.unshown.pop(self, None)
        return self._html

    def __str__(self) -> str:
        if PAGE.get(None) is None:
            return without_markup(self._page.resolve(self._html))
        return f"\n{self._page.keep_block(self.show())}\n"

    def _repr_html_(self) -> str:
        return standing_alone(Html(self._page.resolve(self._html)))

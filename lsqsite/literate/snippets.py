"""Convert a short piece of Markdown whose math and values have been set aside."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import count

from markdown import Markdown

from lsqsite.literate.page import TOKEN, token_for

# An extension costs time whether or not the text has anything for it.
_SIGNS = {"smarty": re.compile(r"""['"]|--|\.\.\."""), "tables": re.compile(r"\|")}


def snippet_html(text: str, *extensions: str) -> str:
    """The versions of an exercise differ only in their tokens. Numbered from 0, they need one conversion in all."""
    numbers, fresh = TOKEN.findall(text), count()
    html = _converted(TOKEN.sub(lambda _: token_for(next(fresh)), text), extensions)
    return TOKEN.sub(lambda token: token_for(int(numbers[int(token[1])])), html)


@lru_cache
def _converted(text: str, extensions: tuple[str, ...]) -> str:
    needed = tuple(name for name in extensions if _SIGNS[name].search(text))
    return _markdown(needed).reset().convert(text)


@cache
def _markdown(extensions: tuple[str, ...]) -> Markdown:
    return Markdown(extensions=extensions)

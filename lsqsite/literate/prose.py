"""Find the math, values and commands in a stretch of prose, and set each aside."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial

from markdown import Markdown

from lsqsite.literate.commands import COMMANDS
from lsqsite.literate.formulas import closing_brace, formula
from lsqsite.literate.page import Page, Piece
from lsqsite.literate.source import PageError, Refusal
from lsqsite.views.markup import Html

_SAME_PARAGRAPH = r"(?:(?!\n[ >]*\n).)"
_START = re.compile(
    rf"(?P<code>(?<!`)(?P<ticks>`+)(?!`){_SAME_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)|<!--.*?-->|\\\\|\\`|https?://[^\s)>\\]+"
    r"|<(?P<element>code|pre|script|style)\b.*?</(?P=element)>)"
    r"|(?P<dollar>\\\$)"
    r"|(?P<math>\$\$|\\\[|\\\(|\$(?=[^\s)\],;]))"
    r"|(?<![\w\]\\])\[[^\[\]\n]+\](?=\[(?P<reference>[^\[\]^\n]+)\])"
    r"|\\(?P<command>[A-Za-z]+)(?=\{)"
    r"|(?P<stray>(?<![\w:.])\\[A-Za-z]{2,})"
    r"|(?P<picture>!\[\s*\](?=[(\[])|<img\b(?![^>]*\balt=[\"']?\s*[^\"'\s>])|"
    r"<svg\b(?![^>]*\baria-(?:label|hidden))(?![^>]*>\s*<title))",
    re.DOTALL,
)
_CLOSERS = {"$$": "$$", r"\[": r"\]", r"\(": r"\)", "$": "$"}
_IN_MATH = re.compile(r"\\py\{|\\.|\$\$?|\n[ >]*\n|`", re.DOTALL)


def set_aside(page: Page, text: str, first_line: int, counts_lines: bool = True) -> str:
    """The text with tokens in it. Text that code made has no lines of its own, so it does not count them."""
    if not counts_lines:
        _refuse_lost_backslash(page, text, first_line)
    parts: list[str] = []
    position, line = 0, first_line
    while found := _START.search(text, position):
        start = found.start()
        line += text.count("\n", position, start) * counts_lines
        page.line = line
        end, replacement = _take(page, text, found, counts_lines)
        parts += [text[position:start], replacement]
        line += text.count("\n", start, end) * counts_lines
        position = end
    page.line = first_line
    return "".join(parts) + text[position:]


def _refuse_lost_backslash(page: Page, text: str, line: int) -> None:
    if re.search(r"[\a\x08\f\v]|\$[^$\n]*[\t\r][a-z][^$\n]*\$|\ref\{", text):
        raise page.source.error(line, 'bad TeX: Python took a backslash for an escape. Use a raw string, r"…"')


def _take(page: Page, text: str, found: re.Match[str], counts_lines: bool) -> tuple[int, str]:
    """Where what starts here ends, and what stands in for it."""
    start, end = found.span()
    if found["code"]:
        return end, found[0]
    if found["reference"] and f"[{found['reference']}]:".lower() in "\n".join(page.source.lines).lower():
        return start + 1, "["
    line = page.line
    make: Callable[[], str]
    block = False
    try:
        if found["dollar"]:
            make = partial(str, "$")
        elif opener := found["math"]:
            close = _end_of_math(text, end, opener)
            if close is None:
                return end, opener
            quoted = re.match(r"[ >]*", text[text.rfind("\n", 0, start) + 1 :])
            tex = text[end:close].replace("\n" + quoted[0] if quoted else "\n", "\n")
            end = close + len(_CLOSERS[opener])
            make = partial(str, formula(page, tex, opener in ("$$", r"\["), counts_lines))
        elif found["command"] in COMMANDS:
            command, arguments = COMMANDS[found["command"]], []
            for _ in range(command.arguments):
                if text[end : end + 1] != "{":
                    raise Refusal(f"\\{found['command']} takes {command.arguments} arguments in braces")
                close = closing_brace(text, end, code=found["command"] == "py")
                arguments.append(re.sub(r"\n[ >]*", " ", text[end + 1 : close]))
                end = close + 1
            make, block = command.expand(page, *arguments)
        elif found["reference"]:
            raise Refusal(f"this link is broken: no line defines [{found['reference']}]")
        elif found["picture"]:
            raise Refusal("this picture has no text alternative. Describe it for readers who cannot see it")
        else:
            known = ", ".join(f"\\{name}{{…}}" for name in COMMANDS)
            raise Refusal(f"{found[0]} is not a command here. Is a $ missing? Outside math there are {known}")
    except (Refusal, PageError) as error:
        make = _raiser(error if isinstance(error, PageError) else page.source.error(page.line, str(error)))
    except Exception as error:  # An author's object can fail while it is being shown, in any way.
        make = _raiser(page.source.error(page.line, f"{type(error).__name__}: {error}"))

    def html() -> str:
        try:
            return make()
        except Refusal as error:
            raise page.source.error(line, str(error)) from None

    return end, page.keep(Piece(text[start:end], html, block))


def _raiser(error: PageError) -> Callable[[], str]:
    def fail() -> str:
        raise error

    return fail


def _closes_dollar(text: str, start: int, at: int) -> bool:
    """Whether the text between two dollar signs is math, and not the words between two prices."""
    inside, after = text[start:at], text[at + 1 :]
    price_follows = after[:1].isdigit() or after.startswith(r"\py{")
    words = re.match(r"\d[^\\]* [a-z]{2,} ", inside) or re.search(r"\n[ >]*([-*+]|\d+\.) ", inside)
    return text[at] == "$" and not (inside[-1:].isspace() or inside.endswith("(") or price_follows or words)


def _end_of_math(text: str, position: int, opener: str) -> int | None:
    """Where the closing mark stands. None for a dollar sign that is only money."""
    closer, start = _CLOSERS[opener], position
    while found := _IN_MATH.search(text, position):
        position = found.end()
        if found[0] == r"\py{":
            position = closing_brace(text, position - 1) + 1
        elif opener == "$" and found[0][0] in "$`":
            return found.start() if _closes_dollar(text, start, found.start()) else None
        elif found[0] == closer:
            return found.start()
        elif found[0][0] == "\n" and opener in ("$", r"\("):
            break
    if opener == "$":
        return None
    raise Refusal(f"this {opener} is never closed by {closer}")


@cache
def _plain_markdown() -> Markdown:
    return Markdown(extensions=["smarty"])


def inline(page: Page, text: str, line: int) -> Html:
    """A caption or a choice: one paragraph of Markdown, with math and values."""
    _refuse_lost_backslash(page, text, line)
    html = _plain_markdown().reset().convert(set_aside(page, " ".join(text.split()), line, counts_lines=False))
    return Html(html.removeprefix("<p>").removesuffix("</p>"))

"""Find the math, values and commands in a stretch of prose, and set each aside."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from lsqsite.literate.commands import COMMANDS
from lsqsite.literate.delimiters import CLOSERS, end_of_math
from lsqsite.literate.formulas import closing_brace, formula
from lsqsite.literate.page import Page, Piece
from lsqsite.literate.pitfalls import CODE_SPAN, has_words_beside, opened_by_stray_backtick, overfull_rows
from lsqsite.literate.snippets import snippet_html
from lsqsite.literate.source import PageError, Refusal
from lsqsite.views.markup import Html

_START = re.compile(
    r"(?=[`<\\$\[!]|http)(?:"  # One quick look spares most letters all that follows.
    rf"(?P<code>{CODE_SPAN}|<!--.*?-->|\\\\|\\`|https?://[^\s)>\\]+"
    r"|<(?P<element>code|pre|script|style)\b.*?</(?P=element)>)"
    r"|(?P<dollar>\\\$)"
    r"|(?P<math>\$\$|\\\[|\\\(|\$(?=[^)\],;]))"
    r"|(?<![\w\]\\])\[[^\[\]\n]+\](?=\[(?P<reference>[^\[\]^\n]+)\])"
    r"|\\(?P<command>[A-Za-z]+)(?=\{)"
    r"|(?P<stray>(?<![\w:.])\\[A-Za-z]{2,})"
    r"|(?P<picture>!\[\s*\](?=[(\[])|<img\b(?![^>]*\balt=[\"']?\s*[^\"'\s>])|"
    r"<svg\b(?![^>]*\baria-(?:label|hidden))(?![^>]*>\s*<title)))",
    re.DOTALL,
)
_STRAY_BACKTICK = r"a stray backtick makes this value code, so its source would be shown. Close it, or write \`"
_INDENTED = "Markdown takes this for indented code, and would show its source. Indent it less, or put it in a fence"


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
    return _with_rows_checked(page, "".join(parts) + text[position:], first_line, counts_lines)


def _failure(page: Page, original: str, line: int, problem: str) -> str:
    """A token that stops the build unless it turns out to stand in code."""
    return page.keep(Piece(original, _raiser(page.source.error(line, problem))))


def _with_rows_checked(page: Page, text: str, first_line: int, counts_lines: bool) -> str:
    if "|" not in text:
        return text
    lines = text.split("\n")
    for index, cells, columns in list(overfull_rows(lines)):
        line = first_line + sum(page.as_typed(each).count("\n") + 1 for each in lines[:index] if counts_lines)
        problem = f"this row has {cells} cells and its header has {columns}, so the rest would be dropped"
        # In the first cell, which Markdown keeps.
        lines[index] = re.sub(r"^[ >]*\|?", rf"\g<0>{_failure(page, '', line, problem)}", lines[index])
    return "\n".join(lines)


def _code_span(page: Page, text: str, found: re.Match[str], counts_lines: bool) -> str:
    before, value, after = found[0].partition(r"\py{")
    line = page.line + before.count("\n") if counts_lines else page.line
    if value and opened_by_stray_backtick(text, *found.span()):
        error = page.source.error(line, _STRAY_BACKTICK)
        return before + page.keep(Piece(value, _raiser(error), in_code=error)) + after
    # Markdown ends a span with its list item or its row, so this one may prove not to be code.
    if value and "\n" in found[0]:
        return before + _failure(page, value, line, _STRAY_BACKTICK) + after
    return found[0]


def _refuse_lost_backslash(page: Page, text: str, line: int) -> None:
    if re.search(r"[\a\x08\f\v]|\$[^$\n]*[\t\r][a-z][^$\n]*\$|\ref\{", text):
        raise page.source.error(line, 'bad TeX: Python took a backslash for an escape. Use a raw string, r"…"')


def _take(page: Page, text: str, found: re.Match[str], counts_lines: bool) -> tuple[int, str]:
    """Where what starts here ends, and what stands in for it."""
    start, end = found.span()
    if found["code"]:
        return end, _code_span(page, text, found, counts_lines) if found["ticks"] else found[0]
    if found["reference"] and f"[{found['reference']}]:".lower() in "\n".join(page.source.lines).lower():
        return start + 1, "["
    line = page.line
    make: Callable[[], str]
    block = failed = False
    try:
        if found["dollar"]:
            make = partial(str, "$")
        elif opener := found["math"]:
            close = end_of_math(text, end, opener)
            if close is None:
                return end, opener
            quoted = re.match(r"[ >]*", text[text.rfind("\n", 0, start) + 1 :])
            tex = text[end:close].replace("\n" + quoted[0] if quoted else "\n", "\n")
            end = close + len(CLOSERS[opener])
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
        failed = True
        make = _raiser(error if isinstance(error, PageError) else page.source.error(page.line, str(error)))
    except Exception as error:  # An author's object can fail while it is being shown, in any way.
        failed = True
        make = _raiser(page.source.error(page.line, f"{type(error).__name__}: {error}"))

    def html() -> str:
        try:
            return make()
        except Refusal as error:
            raise page.source.error(line, str(error)) from None

    # A value that works, or stands in a sentence, was meant to be shown. Any other may be an example of the syntax.
    meant = (block or r"\py{" in text[start:end]) and (not failed or has_words_beside(text, start, end))
    return end, page.keep(Piece(text[start:end], html, block, page.source.error(line, _INDENTED) if meant else None))


def _raiser(error: PageError) -> Callable[[], str]:
    def fail() -> str:
        raise error

    return fail


def inline(page: Page, text: str, line: int) -> Html:
    """A caption or a choice: one paragraph of Markdown, with math and values."""
    _refuse_lost_backslash(page, text, line)
    html = snippet_html(set_aside(page, " ".join(text.split()), line, counts_lines=False), "smarty")
    return Html(html.removeprefix("<p>").removesuffix("</p>"))

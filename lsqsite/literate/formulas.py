"""TeX to MathML, with values filled in and equations numbered."""

from __future__ import annotations

import re

from math_core import LatexError, LatexToMathML

from lsqsite.literate.guard import evaluate
from lsqsite.literate.page import Page
from lsqsite.literate.source import Refusal
from lsqsite.literate.values import as_tex, as_text, entries, is_sequence, within
from lsqsite.views.markup import Html, join, tag

_CONVERTER = LatexToMathML(
    fancy_error=False,
    macros={"RSS": r"\mathrm{RSS}", "TSS": r"\mathrm{TSS}", "ESS": r"\mathrm{ESS}", "T": r"^{\mathrm{T}}"},
)
_STRING_OR_BRACE = re.compile(r"""(["'])(?:\\.|(?!\1).)*\1|[{}]""")


def mathml(tex: str, display: bool = False) -> Html:
    try:
        return Html(_CONVERTER.convert_with_local_state(tex, displaystyle=display))
    except LatexError as error:
        raise Refusal(
            f"bad TeX: {re.sub(r'^[0-9:]+ ', '', str(error))}\n    in {' '.join(tex.split())[:200]}"
        ) from None


def closing_brace(text: str, opening: int, code: bool = True) -> int:
    """The index of the brace that closes the one at `opening`. In code, those in strings do not count."""
    depth = 0
    for found in (_STRING_OR_BRACE if code else re.compile("[{}]")).finditer(text, opening):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if depth == 0 and "\n\n" not in text[opening : found.start()]:
            return found.start()
    raise Refusal("this { is never closed")


def value_html(value: object) -> Html:
    """A value in prose or a table. A vector is set an entry at a time, so that a long one can break across lines."""
    if is_sequence(value):
        value = entries(value)
        if not any(map(is_sequence, value)):
            vector = join(["(", join(map(value_html, value), ", "), ")"])
            return (
                tag("span", vector, class_="unbroken")
                if len(value) <= 5 and len(re.sub("<.*?>", "", vector)) < 30
                else vector
            )
    text = as_text(value)
    return mathml(as_tex(value)) if text is None else Html(text)


def _with_values(page: Page, tex: str, counts_lines: bool) -> str:
    done, first_line = "", page.line
    while (start := tex.find(r"\py{")) >= 0:
        end = closing_brace(tex, start + 3)
        done += tex[:start]
        page.line = first_line + done.count("\n") * counts_lines
        value = as_tex(evaluate(page, tex[start + 4 : end].replace("\n", " ")))
        if value.startswith(r"\approx"):
            # The nearest equals sign becomes ≈. With none, the value keeps its own.
            left, equals, right = done.rpartition("=")
            if r"\approx" in right or equals:
                done = done if r"\approx" in right else rf"{left}\approx {right}"
                value = value.removeprefix(r"\approx ")
        tex = tex[end + 1 :]
        done += within(value, done, tex)
    page.line = first_line
    return done + tex


def formula(page: Page, tex: str, display: bool, counts_lines: bool) -> Html:
    tex = _with_values(page, tex, counts_lines)
    if re.search(r"(?<![\\\s])%" if display else r"(?<!\\)%", tex):
        raise Refusal(r"bad TeX: % would hide the rest of the line. Write \% for a percent sign")
    if not display:
        return mathml(tex)
    if tex.count(r"\label{") > 1:
        raise Refusal(r"a displayed formula takes one \label. Split it to number its lines")
    # These would number themselves, from 1 each time.
    tex = re.sub(r"\\(begin|end)\{(align|equation|gather|multline)\}", r"\\\1{\2*}", tex)
    label = re.search(r"\\label\{([^}]*)\}", tex)
    math = tag("span", mathml(tex.replace(label[0], "", 1) if label else tex, display=True), class_="scrolls")
    if not label:
        return tag("span", math, class_="equation")
    number = f"({page.number('equation')})"
    page.label(label[1], number)
    return tag("span", math, tag("span", number, class_="equation-number"), class_="equation", id=label[1])

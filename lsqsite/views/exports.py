"""A fit as files to keep: a table, a picture and a program. Labels are the user's text, and stay text in each."""

from __future__ import annotations

import csv
import io
import pkgutil
import re
from fractions import Fraction

from lsqsite.exact.line import LineFit
from lsqsite.exact.spelling import exact_text, fraction_text, rounded
from lsqsite.views import canvas
from lsqsite.views.markup import Html, tag
from lsqsite.views.numbers import equation
from lsqsite.views.scatter import Plot
from lsqsite.views.verdicts import no_single_line


def _beside(name: str) -> str:
    return (pkgutil.get_data("lsqsite.views", name) or b"").decode()


def as_csv(fit: LineFit, x_label: str, y_label: str) -> str:
    def heading(label: str) -> str:
        return "'" + label if label.lstrip()[:1] in tuple("=+-@") else label

    def exact(value: Fraction) -> str:
        # The space stops a spreadsheet from turning 1/3 into a date.
        text = exact_text(value)
        return " " + text if "/" in text else text

    out = io.StringIO()
    # Where semicolons separate cells, an unquoted heading could be split and start a formula.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerow(
        [heading(x_label), heading(y_label), "fitted", "residual", "fitted (rounded)", "residual (rounded)"]
    )
    for row in zip(fit.x, fit.y, fit.fitted_column, fit.residual_column):
        csv.writer(out).writerow([*map(exact, row), *(rounded(value, 15).text for value in row[2:])])
    return "\ufeff" + out.getvalue()  # The mark tells Excel that this is UTF-8.


def describe(fit: LineFit) -> str:
    line = f"The least-squares line is {equation(*fit.line)}." if fit.line else no_single_line(fit)
    return f"Scatter plot of {fit.n:,} point{'s' * (fit.n != 1)}. {line}"


def as_svg(drawn: Plot, alt: str) -> str:
    """A picture that needs no page around it. Colors are written out, since few editors know CSS variables."""
    style = re.sub(r"/\*.*?\*/", "", _beside("figure.css"), flags=re.DOTALL)
    colors = dict(re.findall(r"(--[\w-]+): ([^;]+);", style))
    style = re.sub(r"var\((--[\w-]+)\)", lambda use: colors[use[1]], style.partition("}")[2])
    keys = [
        tag(
            "g",
            canvas.key_mark(kind),
            tag("text", meaning, x=30, y=10),
            transform=f"translate({64 + 280 * (index % 2)} {506 + 20 * (index // 2)})",
        )
        for index, (kind, meaning) in enumerate(drawn.keys)
    ]
    height = 512 + 20 * ((len(keys) + 1) // 2)
    return tag(
        "svg",
        tag("title", alt),
        tag("style", Html(" ".join(style.split()))),
        tag("rect", width="100%", height="100%", fill="white"),
        tag("svg", *drawn.layers(), x=64, y=36, width=560, height=420, overflow="visible"),
        *keys,
        xmlns="http://www.w3.org/2000/svg",
        class_="plot",
        role="img",
        viewBox=f"0 0 648 {height}",
        width=648,
        height=height,
    )


def as_program(fit: LineFit, x_label: str, y_label: str) -> str:
    """A program that repeats the calculation with nothing but Python, and asserts the results shown."""
    points = "".join(f'    ("{exact_text(x)}", "{exact_text(y)}"),\n' for x, y in zip(fit.x, fit.y))
    results = {"b": fit.slope, "a": fit.intercept, "rss": fit.rss}
    checks = "".join(
        f"assert {name} is None\n" if value is None else f'assert {name} == Fraction("{fraction_text(value)}")\n'
        for name, value in results.items()
    )
    return _beside("program.txt").format(labels=ascii((x_label, y_label)), points=points, checks=checks)

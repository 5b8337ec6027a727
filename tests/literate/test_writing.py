import re

import pytest

from lsqsite.literate.source import PageError
from lsqsite.views.plain import without_markup
from tests.support import block, mkdocs_build, small_book

NAMES = block(
    "from fractions import Fraction as F\nimport numpy as np\nfrom lsqsite import *\nfrom lsqsite.book import *"
)


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        (r"\py{F(-7, 10)}", "−7/10"),
        (r"\py{[F(1, 2), -3]}", "(1/2, −3)"),
        (r"\py{np.array([[1, 2], [3, 4]])}", "[1, 2; 3, 4]"),
        (r"\py{np.float64(0.25)} \py{np.int64(3)} \py{np.True_} \py{None}", "0.25 3 True not determined"),
        (r"\py{approx(F(2, 3))} \py{approx(F(1, 4))} \py{decimal(F(1, 8))}", "≈\xa00.667 0.25 0.125"),
        (r"$b = \py{approx(F(2, 3))}$", "b ≈ 0.667"),
        (r"$\py{-3}^2 - \py{-1} = \py{-2}$", "(−3)² − (−1) = −2"),
        (r"$2\py{3}$ $\py{2}\py{2}$ $\py{2}\py{F(1, 2)}$ $a\py{-3}$", "2(3) 2(2) 2(1/2) a(−3)"),
        (r"$\frac{\py{1}}{\py{2}} \le \py{-3}$ $\text{is \py{-3}}$", "1/2 ≤ −3 is −3"),
        (r"$y = \py{approx(F(1, 3))} + \py{approx(F(2, 3))}x$", "y ≈ 0.333 + 0.667x"),
        (r"\py{approx(2.675)} \py{f'{approx(F(1, 6))}'}", "≈\xa02.68 ≈ 0.167"),
        (r"Price ($) or cost ($), $5 or US$ 7, $\py{2}-$\py{3}", "Price ($) or cost ($), $5 or US$ 7, $2-$3"),
        ("[a][b] [c](https://example.org/?a=$x&b=$y)\n\n[b]: https://example.org", "a c"),
        (r"$$\begin{equation}x \label{e}\end{equation}$$", "x(1)"),
        (r"\(\py{F(1, 2)}\) and \[y\]", "1/2 and y"),
        (r"\py{ {'}': '<b>*a*'}['}'] }", "<b>*a*"),
        ("| a |\n|---|\n| \\py{1 | 2} $|x|$ |", "a 3 |x|"),
        (r"It costs $5 or $6, or \$x\$.", "It costs $5 or $6, or $x$."),
        (r"`\py{nope}` and ``$`\bad$``", r"\py{nope} and $`\bad$"),
        ("Text\n\n    \\py{nope} $\\bad$", r"Text \py{nope} $\bad$"),
        ("```text\n\\py{nope}\n```", r"\py{nope}"),
        ("````markdown\n" + block("1 / 0") + "````", '```python exec="on" 1 / 0 ```'),
        ("<!--\n" + block("1 / 0") + "-->\n\nText", "Text"),
        ('```python exec="off"\n1 / 0\n```', "1 / 0"),
        ('- ```python exec="on"\n  print(6 * 7)\n  ```', "42"),
        ('~~~{.python exec="yes"}\nprint(6 * 7)\n~~~', "42"),
        (block("n = 1") + "\\py{n}\n" + block("n = 2") + "\\py{n}", "1 2"),
        (block("v = [1]") + "\\py{v}\n" + block("v.append(2)"), "(1)"),
        (block("print(np.ones(1) / 0)", 'warns="RuntimeWarning"'), "[inf]"),
        (block("print('$a$', 2, sep='-')", 'source="above" result="text"'), "print('$a$', 2, sep='-') $a$-2"),
        (block("import os, pprint, sys\npprint.pprint(1)\nsys.stdout.write('2 ')\nos.system('echo 3')"), "1 2 3"),
    ],
)
def test_what_a_reader_sees(convert, text, reads):
    html = re.sub(r"(?s)<!--.*?-->", "", convert(f"{NAMES}\n{text}\n"))
    assert re.sub(r"[ \n]+", " ", without_markup(html)).strip() == reads


def test_fractions_and_matrices_are_typeset(convert):
    html = convert(NAMES + r"\py{F(7, 10)} $\py{column([1, 2])}$")
    assert "<mfrac><mn>7</mn><mn>10</mn></mfrac>" in html
    assert html.count("<mtr>") == 2


def test_a_value_in_an_attribute_is_plain_text(convert):
    assert 'alt="slope 7/10"' in convert(NAMES + r"![slope \py{F(7, 10)}](a.png)")


def test_figures_and_equations_are_numbered_and_can_be_referred_to_ahead(convert):
    figures = block("fit = fit_line([1, 2], [1, 3])\nfor k in 'ab':\n    figure(fit, caption='*c*', alt='d', label=k)")
    html = convert(f"# 4. T\n\nSee \\ref{{b}} and \\ref{{e}}.\n\n{NAMES}{figures}\n$$x \\label{{e}}$$")
    assert '<a href="#b">Figure 4.2</a> and <a href="#e">(4.1)</a>' in html
    assert "<strong>Figure 4.1.</strong> <em>c</em>" in html
    assert "<p><figure" not in html


def test_a_printed_heading_and_markdown(convert):
    html = convert(block("print('## Two\\n\\n**$x$**')", 'idprefix=""'))
    assert '<h2 id="two">' in html and "<strong><math>" in html


def test_pages_share_nothing(convert, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/helper.py").write_text("seen = []\n")
    page = block(
        "import helper, numpy as np\nhelper.seen.append(1)\nprint(helper.seen)\nnp.seterr(all='ignore')", 'session="s"'
    )
    assert convert(page) == convert(page) == "<p>[1]</p>"
    with pytest.raises(PageError, match="not defined"):
        convert(block("helper", 'session="s"'))
    with pytest.raises(PageError, match="RuntimeWarning"):
        convert(block("import numpy as np\nnp.ones(1) / 0"))


def test_a_link_in_a_caption_or_in_output_leads_to_the_page(tmp_path):
    small_book(tmp_path, page=block("print('[there](other.md#title)')"), other="# Title")
    assert mkdocs_build(tmp_path).returncode == 0
    assert '<a href="../other/#title">there' in (tmp_path / "site/page/index.html").read_text()


def test_a_fraction_in_a_heading_keeps_its_bar_in_the_contents(convert):
    assert ">Slope 1/2</a>" in convert(NAMES + "[TOC]\n\n## Slope \\py{F(1, 2)}")


def test_a_mistyped_nav_entry_stops_the_build(tmp_path):
    settings = small_book(tmp_path, page="Text") / "mkdocs.yml"
    settings.write_text("nav:\n  - paeg.md\n" + settings.read_text())
    assert "mkdocs.yml:2: nav lists paeg.md" in mkdocs_build(tmp_path).stderr

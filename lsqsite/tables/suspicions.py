"""Things that would read as numbers, and give a wrong fit. Each check raises an error that says what to do."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsqsite.exact.errors import DataError, quoted
from lsqsite.tables.cells import marks_that_fit
from lsqsite.tables.layout import Layout
from lsqsite.tables.sheet import Row

_SUMMARY = r"(?i) *(\w+ )?(totals?|sum|mean|average|avg\.?)( \(.*\))?:? *"
_MONTH = r" *(0?[1-9]|1[0-2])/(19|20)\d\d *"


def check_columns(layout: Layout, chosen: Sequence[int], separator: str) -> None:
    for column in chosen:
        cells = [row[column] for row in layout.sample if row[column].strip()]
        # 1/2000 is also a shutter speed, but a column of those holds other fractions or none but ones.
        if all(re.fullmatch(_MONTH, cell) for cell in cells) and any(cell.split("/")[0] != "1" for cell in cells):
            raise DataError(
                f"{layout.mention(column)} holds dates, such as {quoted(cells[0])}. Convert them to numbers"
            )
    split_numbers = all(re.fullmatch(r"-?\d+,\d*", ",".join(row)) for row in layout.sample)
    if separator == "," and split_numbers and re.fullmatch(r"\w+( ?[(\[].*)?", layout.lone_heading):
        raise DataError(
            f"under the one heading {quoted(layout.lone_heading)}, {quoted(','.join(layout.sample[0]))} could be one "
            "number with a decimal comma, or two numbers. Give each of two columns a heading"
        )


def check_row(layout: Layout, chosen: Sequence[int], separator: str, number: int, row: Row) -> None:
    width = len(layout.header)
    extra = next((cell for cell in row[width:] if cell.strip()), None)
    # Past the last column, a note is harmless, but a number means that the cells have slipped.
    if extra and (marks_that_fit(extra) or separator == " "):
        advice = " If commas are decimal marks here, separate the cells with semicolons."
        raise DataError(
            f"row {number} has more than the table's {width} columns: {quoted(extra)} is left over."
            + advice * (separator == ",")
        )
    if separator == " " and len(row) < width > 2:
        raise DataError(f"row {number} has {len(row)} of {width} cells, and spaces do not show which is missing")
    if any(re.search(rf"\n.*{re.escape(separator or '|')}-?[0-9]", cell) for cell in row if "\n" in cell):
        raise DataError(f"row {number} runs over several lines. Is a quotation mark left open?")
    if 0 not in chosen and row[0].startswith("#") and not all(other[0].startswith("#") for other in layout.sample):
        raise DataError(
            f"row {number} starts {quoted(row[0])}. If it is a comment, put a space after #; if not, remove #"
        )


def check_closing_rows(layout: Layout, closing: Sequence[tuple[int, Row]]) -> None:
    """A label such as "average" marks a summary only near the end, and only if earlier rows do not use it too."""
    for number, row in closing:
        for cell in row:
            if re.fullmatch(_SUMMARY, cell) and sum(cell in other for other in layout.sample) < 2:
                raise DataError(f"row {number} is labelled {quoted(cell)}, so it is not an observation. Remove it")

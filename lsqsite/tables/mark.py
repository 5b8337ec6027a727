"""Decide whether a table has decimal points or decimal commas."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from lsqsite.exact.errors import DataError
from lsqsite.tables.cells import marks_that_fit, two_readings
from lsqsite.tables.layout import Layout
from lsqsite.tables.sheet import Row, is_blank


class WhichMark(DataError):
    """The table can be read once someone says whether it has decimal points or decimal commas."""


def decimal_mark(
    blocks: Callable[[], Iterator[tuple[int, list[Row]]]], layout: Layout, chosen: Sequence[int], separator: str
) -> str:
    """The mark that the first telling cell uses. Other columns are consulted only if the chosen ones leave a doubt."""
    doubt = None
    for columns in (chosen, [column for column in layout.numeric if column not in chosen]):
        for first, rows in blocks():
            cells = [
                (number, column, row[column].strip())
                for column in columns
                for number, row in enumerate(rows, first)
                if column < len(row) and ("," in row[column] or "." in row[column]) and not is_blank(row)
            ]
            for number, column, cell in sorted(cells):
                marks = marks_that_fit(cell)
                if len(marks) == 1:
                    return marks[0]
                if marks and not doubt and _is_doubtful(cell, layout, column, separator):
                    doubt = f"row {number}, {layout.mention(column)}: {two_readings(cell)}"
        if not doubt:
            return "."
    raise WhichMark(f"{doubt}, and no other cell shows which is the decimal mark")


def _is_doubtful(cell: str, layout: Layout, column: int, separator: str) -> bool:
    """`1,234` always is. `1.234` is among semicolons, or in a column that also has a bare `950`."""
    if "," in cell or separator == ";":
        return True
    return any(re.fullmatch(r"-?[0-9]{3}", row[column].strip()) for row in layout.sample)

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
    dots_in_doubt = {column for column in range(len(layout.header)) if _dots_in_doubt(layout, column, separator)}
    for columns in (chosen, [column for column in layout.numeric if column not in chosen]):
        for first, rows in blocks():
            cells = [
                (number, column, row[column].strip())
                for column in columns
                if (column in dots_in_doubt and not doubt) or not _tells_nothing(rows, column)
                for number, row in enumerate(rows, first)
                if column < len(row) and ("," in row[column] or "." in row[column]) and not is_blank(row)
            ]
            for number, column, cell in sorted(cells):
                marks = marks_that_fit(cell)
                if len(marks) == 1:
                    return marks[0]
                if marks and not doubt and ("," in cell or column in dots_in_doubt):
                    doubt = f"row {number}, {layout.mention(column)}: {two_readings(cell)}"
        if not doubt:
            return "."
    raise WhichMark(f"{doubt}, and no other cell shows which is the decimal mark")


def _dots_in_doubt(layout: Layout, column: int, separator: str) -> bool:
    """`1,234` is always in doubt. `1.234` is among semicolons, or in a column that also has a bare `950`."""
    return separator == ";" or any(re.fullmatch(r"-?[0-9]{3}", row[column].strip()) for row in layout.sample)


def _tells_nothing(rows: list[Row], column: int) -> bool:
    """Whether these cells are all like `12` and `12.345`. A whole file can be, so they are looked at in bulk."""
    cells = "\n".join([row[column] for row in rows if column < len(row)])
    return bool(re.fullmatch(r"(?:-?+(?:[1-9][0-9]{0,2}\.[0-9]{3}|[0-9]*+)\n)++", cells + "\n"))

"""Decide which columns of a table are x and y."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lsqsite.exact.errors import DataError, printable, quoted
from lsqsite.tables.cells import is_missing, read_cell
from lsqsite.tables.layout import Layout, names_axis


class WhichColumns(DataError):
    """The table can be read once someone says which columns to use."""


def find_column(layout: Layout, name: str) -> int:
    """The column with this heading, in any letter case, or else with this number, counting from 1."""
    header = layout.header
    wanted = " ".join(name.split())
    for spelled in (str, str.casefold):
        found = [column for column, heading in enumerate(header) if spelled(heading) == spelled(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise WhichColumns(f"{len(found)} columns are called {quoted(name)}. They are {listed(layout, found)}")
    if re.fullmatch(r"[0-9]{1,9}", wanted) and 1 <= int(wanted) <= len(header):
        return int(wanted) - 1
    raise DataError(f"there is no column {quoted(name)}. The columns are {listed(layout, range(len(header)))}")


def choose_columns(layout: Layout, x: Sequence[int] = (), y: int | None = None) -> list[int]:
    """The x columns and then y. What is not given is filled in, if there is only one sensible way."""
    filled = [column for column, heading in enumerate(layout.header) if heading or _is_filled(layout, column)]
    for axis in "xy":
        named = [column for column in filled if names_axis(layout.header[column], axis) and column not in (*x, y)]
        if len(named) == 1 and (not x if axis == "x" else y is None):
            x, y = (named, y) if axis == "x" else (x, named[0])
    wanted = (not x) + (y is None)
    others = [column for column in filled if column not in (*x, y)]
    counter = next((column for column in others if column in layout.numeric), None)
    if counter is not None and len(others) > wanted and layout.counts_rows(counter):
        others.remove(counter)
    free = [column for column in others if column in layout.numeric]
    if len(free) < wanted:
        if len(others) != wanted:
            raise DataError(_too_few(layout, others))
        free = others  # Reading a column of dates or bad cells names the cause.
    if len(free) > wanted > 0:
        raise WhichColumns(f"which columns should be fitted? The numbers are in {listed(layout, layout.numeric)}")
    return [*(x or free[:1]), free[-1] if y is None else y]


def _is_filled(layout: Layout, column: int) -> bool:
    return any(row[column].strip() for row in layout.sample)


def _too_few(layout: Layout, free: Sequence[int]) -> str:
    message = "a fit needs two columns of numbers"
    for column in free:
        try:
            read_cell(next((row[column] for row in layout.sample if not is_missing(row[column])), ""), ".")
        except DataError as error:
            message += f". In {layout.mention(column)}, {error}"
    return message


def listed(layout: Layout, columns: Sequence[int]) -> str:
    header = layout.header
    names = [f"{at + 1} ({printable(header[at], 40)})" if header[at] else str(at + 1) for at in columns[:40]]
    return "columns " + ", ".join(names) + ", …" * (len(columns) > 40)

"""Find the header, the first row of data and the columns that hold numbers."""

from __future__ import annotations

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from lsqsite.exact.errors import DataError, printable, quoted
from lsqsite.tables.cells import is_date, is_missing, is_number, tidy
from lsqsite.tables.sheet import MAX_COLUMNS, SAMPLE_ROWS, Row, Sheet, is_blank

_UNIT = (
    r"(?i)|[(\[].*[)\]]|[kcmµμn]?(s|m|g|l|v|a|n|j|w|hz|pa|mol|ω)(/\w+\S*)?|h|°[cf]?|deg ?[cf]?|k|%|-|ft|in|mph|ppm|"
    r"(sec|second|min|minute|hr|hour|day|yr|year|meter|metre|gram|lb|volt|amp|ohm|degree|dollar)s?|feet|inches"
)
_COUNTER = r"(?i)|#|i|n|id|idx|index|row|rownames|row ?(no|number)\.?|no\.?|nr\.?|obs|trial|unnamed: 0"
_LEADING_ROWS = 10_000


class Layout(NamedTuple):
    header: list[str]
    """One heading for each column, empty where there is none."""
    header_row: int | None
    first_row: int
    """Rows count from 1, as in a spreadsheet."""
    titles: int
    """The number of rows of text above the data, other than the header."""
    numeric: list[int]
    sample: list[Row]
    lone_heading: str
    """The one cell of the row just above the data, if nothing else stands there."""

    def name(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def mention(self, column: int) -> str:
        return f"column {quoted(self.header[column]) if self.header[column] else column + 1}"

    def counts_rows(self, column: int) -> bool:
        """Whether a column is headed like row numbers and rises like them."""
        cells = [row[column].strip() for row in self.sample]
        if self.header_row is None or not re.fullmatch(_COUNTER, self.header[column]):
            return False
        return any(cells == [str(first + step) for step in range(len(cells))] for first in (0, 1))


def find_layout(sheet: Sheet) -> Layout:
    top = list(islice(sheet.rows(), SAMPLE_ROWS))
    numbered = enumerate(islice(sheet.rows(), _LEADING_ROWS), 1)
    rows = dict(islice(((number, _trimmed(row)) for number, row in numbered if not is_blank(row)), SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows.values() if len(row) > 1 and any(map(is_number, row)))
    if not widths:
        raise DataError(_why_no_table(list(rows.values())))
    width = max(widths, key=lambda each: (widths[each], each))
    if max(widths) > MAX_COLUMNS:
        raise DataError(f"there are more columns than the limit of {MAX_COLUMNS:,}")
    full = [row for row in rows.values() if len(row) == width and any(map(is_number, row))]
    values = [column for column in range(width) if 2 * sum(_is_value(row[column]) for row in full) >= len(full)]
    header_row = _find_header(rows, values, width)
    first_row = _find_first_row(rows, header_row, width)
    header = rows[header_row] if header_row else _commented_header(top[: first_row - 1], width)
    if sheet.separator == " " and header:
        header = _spaced_header(header, width)
    if len(header) == width - 1 and sheet.separator in ("\t", " ") and (sheet.has_quotes or 0 not in values):
        header = ["", *header]  # R writes no heading over its row names.
    elif header and len(header) < width and sheet.separator in (",", " "):
        width = len(header)  # So that the longer rows are reported: the separator may have split a number.
    width = max(width, len(header))
    body = [row + [""] * (width - len(row)) for number, row in rows.items() if number >= first_row]
    return Layout(
        header=[printable(" ".join(tidy(cell).split()), 200) for cell in header] + [""] * (width - len(header)),
        header_row=header_row,
        first_row=first_row,
        titles=sum(number < first_row and number != header_row for number in rows),
        numeric=[column for column in range(width) if any(is_number(row[column]) for row in body)],
        sample=body,
        lone_heading=rows[1][0] if first_row == 2 and len(rows.get(1, ())) == 1 else "",
    )


def _trimmed(row: Row) -> Row:
    return row[: max(index for index, cell in enumerate(row) if cell.strip()) + 1]


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _why_no_table(rows: list[Row]) -> str:
    if not rows:
        return "there are no data"
    if any(is_number(cell) for row in rows for cell in row):
        return "there is only one column of numbers, and a fit needs x and y side by side"
    return f"found no rows of numbers; the last row looked at starts {quoted(rows[-1][0])}"


def _find_header(rows: dict[int, Row], values: list[int], width: int) -> int | None:
    """The row of words over the first full row of numbers. Titles and notes may stand above it."""

    def is_data(row: Row) -> bool:
        return len(row) >= width and all(_is_value(row[column]) for column in values)

    def is_words(row: Row) -> bool:
        named = sum(not is_missing(cell) for cell in row)
        return named >= max(1, min(2, len(values))) and len(row) > 1 and not is_number(row[0])

    start = next((number for number, row in rows.items() if is_data(row)), max(rows) + 1)
    above = {number: row for number, row in rows.items() if number < start and is_words(row)}
    # In a header that spaces split, a heading such as "mass 2" leaves a number behind.
    above = {number: row for number, row in above.items() if len(row) > width or not any(map(is_number, row))}
    for number, row in above.items():
        if all(any(names_axis(tidy(cell), axis) for cell in row) for axis in "xy"):
            return number
    if above:
        *earlier, last = above
        under_header = earlier and len(rows[earlier[-1]]) == len(rows[last])
        return earlier[-1] if under_header and (_is_units(rows[last]) or _is_spoiled(rows[last], values)) else last
    first, *rest = rows.values()
    return min(rows) if rest and _heads_with_numbers(first, rest) else None


def _heads_with_numbers(first: Row, rest: list[Row]) -> bool:
    """Whether the first row is pandas's `,0,1`, or years over a table of names."""
    if first == ["", *map(str, range(len(first) - 1))] and len(first) > 2:
        return True

    def years(row: Row) -> list[bool]:
        return [bool(re.fullmatch(r"(19|20)\d\d", cell.strip())) for cell in row[1:]]

    mostly_years = 2 * sum(all(years(row)) for row in rest) > len(rest)
    return len(first) > 2 and not _is_value(first[0]) and all(years(first)) and not mostly_years


def _is_spoiled(row: Row, values: list[int]) -> bool:
    """Whether a row of words is more like bad data, as `absent, absent` and `5 h, 80%` are."""
    cells = [row[column].strip() for column in values if column < len(row)]
    return len(set(cells)) < len(cells) or all(re.match(r"[<>~≈?$€£]|-?\d", cell) for cell in cells)


def names_axis(heading: str, axis: str) -> bool:
    """`x`, `X` and `x (s)` all name x."""
    return bool(re.fullmatch(rf"(?i){axis}( ?[(\[/].*)?", heading))


def _is_units(row: Row) -> bool:
    if any(map(is_number, row)) or all(map(is_missing, row)):
        return False
    return all(re.fullmatch(_UNIT, cell.strip()) for cell in row)


def _find_first_row(rows: dict[int, Row], header_row: int | None, width: int) -> int:
    if header_row is None:
        # Without a header, only a row that could not be data is passed over as a title.
        return next(
            number
            for number, row in rows.items()
            if is_number(row[0]) or all(map(is_missing, row)) or (len(row) == width and any(map(is_number, row)))
        )
    below = rows.get(header_row + 1)
    decoration = below and (_is_units(below) or all(re.fullmatch(r"[-=:\s]*", cell) for cell in below))
    return header_row + (2 if decoration else 1)


def _commented_header(above: list[Row], width: int) -> Row:
    """NumPy's `savetxt` writes its header as a comment."""
    last = next((row for row in reversed(above) if any(row)), [""])
    cells = list(filter(None, [last[0].lstrip("# "), *last[1:]]))
    return cells if last[0].startswith("#") and len(cells) == width and not any(map(is_number, cells)) else []


def _spaced_header(words: Row, width: int) -> Row:
    """Put `time (s)` together again. If the words still outnumber the columns, they cannot be assigned."""
    joined = re.split(r"\n(?![(\[])", "\n".join(words))
    for header in (words, [heading.replace("\n", " ") for heading in joined]):
        if len(header) == width:
            return header
    return words if len(words) == width - 1 or {"x", "y"} <= set(words) else []

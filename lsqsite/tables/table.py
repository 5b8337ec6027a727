"""Open a table and read some of its columns."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from lsqsite.exact.column import Column, common_denominator, from_plain_decimals, from_ratios
from lsqsite.exact.errors import DataError
from lsqsite.tables.cells import MARK_NAMES, is_missing, read_cell
from lsqsite.tables.choice import listed
from lsqsite.tables.delimited import from_text
from lsqsite.tables.layout import find_layout
from lsqsite.tables.limits import Limits
from lsqsite.tables.mark import decimal_mark
from lsqsite.tables.sheet import Row, is_blank
from lsqsite.tables.suspicions import check_closing_rows, check_columns, check_row

_BLOCK = 500
_CLOSING_ROWS = 3


class Reading(NamedTuple):
    """The chosen columns, in the order asked for, and the rows left out for an empty or NA value."""

    columns: list[Column]
    skipped: list[int]
    mark: str


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


class Table:
    """The bytes of a file, or pasted text."""

    def __init__(self, source: bytes | str, limits: Limits) -> None:
        limits.check_size(len(source))
        if isinstance(source, bytes) and is_workbook(source):
            from lsqsite.tables.workbook import from_workbook

            self.sheet = from_workbook(source, limits)
        elif isinstance(source, bytes):
            from lsqsite.tables.decoding import encoding_of

            self.sheet = from_text(source, encoding_of(source))
        else:
            self.sheet = from_text(source.encode(errors="replace"), "utf_8")
        self.limits = limits
        self.layout = find_layout(self.sheet)

    def read(
        self, chosen: Sequence[int], mark: str | None = None, progress: Callable[[int], None] | None = None
    ) -> Reading:
        check_columns(self.layout, chosen, self.sheet.separator)
        closing: list[tuple[int, Row]] = []
        mark = mark or decimal_mark(self._blocks, self.layout, chosen, self.sheet.separator)
        parts: list[list[Column]] = [[] for _ in chosen]
        skipped: list[int] = []
        count = 0
        for first, rows in self._blocks():
            block = self._read_plain(rows, chosen, mark) or self._read_each(first, rows, chosen, mark, skipped)
            count += len(block[0])
            self.limits.check_rows(max(count, len(skipped)))
            for part, column in zip(parts, block):
                part.append(_packed(column))
            filled = (
                each for each in zip(range(first + len(rows) - 1, 0, -1), reversed(rows)) if not is_blank(each[1])
            )
            closing = [*islice(filled, _CLOSING_ROWS), *closing][:_CLOSING_ROWS]
            if progress:
                progress(count)
        check_closing_rows(self.layout, [each for each in closing if each[0] not in skipped[-_CLOSING_ROWS:]])
        if not count:
            raise DataError("no row has a number in each of " + listed(self.layout, chosen))
        return Reading([_joined(parts.pop(0), count) for _ in chosen], skipped, mark)

    def describe(self, reading: Reading) -> list[str]:
        """What was understood, in sentences."""
        layout, count = self.layout, len(reading.columns[0])
        header = f"the header in row {layout.header_row}" if layout.header_row else "no header row"
        commas = f" and a decimal {MARK_NAMES[reading.mark]}" if reading.mark == "," else ""
        said = [f"Read {_rows(count)}, {self.sheet.origin}, with {header}{commas}."]
        if layout.titles:
            said.append(f"Passed over {_rows(layout.titles)} of text above row {layout.first_row}.")
        if skipped := reading.skipped:
            named = ", ".join(map(str, skipped[:20])) + ", …" * (len(skipped) > 20)
            said.append(f"Left out {_rows(len(skipped))} with an empty or NA value: row {named}.")
        return said

    def _blocks(self) -> Iterator[tuple[int, list[Row]]]:
        first = self.layout.first_row
        rows = islice(self.sheet.rows(), first - 1, None)
        while block := list(islice(rows, _BLOCK)):
            yield first, block
            first += len(block)
            # Blank rows are free, up to a spreadsheet's height.
            self.limits.check_rows((first - 2**20) // 2)

    def _read_plain(self, rows: list[Row], chosen: Sequence[int], mark: str) -> list[Column] | None:
        """A block of full rows of plain decimals, read in bulk. None if any row needs a closer look."""
        width = len(self.layout.header)
        lengths = set(map(len, rows))
        if len(lengths) > 1 or min(lengths) < width:
            return None
        cells = list(zip(*rows))
        if any(map(any, cells[width:])) or any("\n" in "".join(cells[at]) for at in range(width) if at not in chosen):
            return None
        if 0 not in chosen and "#" in "".join(cells[0]):
            return None
        columns = []
        for column in chosen:
            lines = "\n".join(cells[column])
            if mark == ",":
                lines = lines.replace(".", "?").replace(",", ".")
            if not (plain := from_plain_decimals(lines, len(rows))):
                return None
            columns.append(plain)
        return columns

    def _read_each(
        self, first: int, rows: list[Row], chosen: Sequence[int], mark: str, skipped: list[int]
    ) -> list[Column]:
        kept = []
        for number, row in enumerate(rows, first):
            if is_blank(row):
                continue
            check_row(self.layout, chosen, self.sheet.separator, number, row)
            ratios = []
            for column in chosen:
                if column < len(row) and not is_missing(row[column]):
                    try:
                        ratios.append(read_cell(row[column], mark))
                    except DataError as error:
                        raise DataError(f"row {number}, {self.layout.mention(column)}: {error}") from None
            if len(ratios) == len(chosen):
                kept.append(ratios)
            else:
                skipped.append(number)
        return [from_ratios([ratios[index] for ratios in kept]) for index in range(len(chosen))]


def _rows(count: int) -> str:
    return f"{count:,} row" + "s" * (count != 1)


def _packed(column: Column) -> Column:
    """The same column in a fifth of the memory, if its numerators fit a machine word."""
    with suppress(OverflowError):
        return Column(array("q", column.numerators), column.denominator)
    return column


def _joined(parts: list[Column], rows: int) -> Column:
    denominator = common_denominator((part.denominator for part in parts), rows)
    scaled = [_packed(Column(part.over(denominator))).numerators for part in parts]
    if all(isinstance(part, array) for part in scaled):
        return Column(array("q", b"".join(map(bytes, scaled))), denominator)
    return Column(tuple(chain.from_iterable(scaled)), denominator)

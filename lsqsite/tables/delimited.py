"""Text with separators between its cells."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from lsqsite.exact.errors import DataError
from lsqsite.tables.cells import is_date, is_number
from lsqsite.tables.lists import as_rows
from lsqsite.tables.sheet import SAMPLE_ROWS, Row, Sheet

SEPARATOR_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_LONGEST_LINE = 50_000
_LONGEST_TYPED = 200_000


def from_text(data: bytes, encoding: str) -> Sheet:
    """The text is decoded as it is read: whole, it could take four times the memory of the file."""
    data, encoding = data.rstrip(b"\x1a"), "utf_8_sig" if encoding == "utf_8" else encoding
    if len(data) < _LONGEST_TYPED:
        data, encoding = as_rows(data.decode(encoding, "replace")).encode(), "utf_8"

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), encoding, "replace")

    sample = list(islice((line for line in lines() if line.strip() and not line.startswith("# ")), SAMPLE_ROWS))
    if any(len(line) > _LONGEST_LINE for line in sample):
        raise DataError(f"a row is longer than the limit of {_LONGEST_LINE:,} characters")
    declared = re.match(r'"?sep=(.)', sample[0], re.IGNORECASE) if sample else None
    separator = declared[1] if declared else max(SEPARATOR_NAMES, key=lambda each: _evidence(sample, each))
    if separator == '"':
        raise DataError("a quotation mark cannot separate cells")
    origin = f"separated by {SEPARATOR_NAMES.get(separator, repr(separator))}"
    return Sheet(lambda: _split(lines(), separator), separator, origin, any('"' in line for line in sample))


def _split(lines: Iterator[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (re.sub("^# +", "##", line.replace("\t", " ").strip()) + "\n" for line in lines)
    # A quotation mark in a comment must not open a cell.
    lines = (line.replace('"', "") if line[0] == "#" and line[1:2] != separator.strip() else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise DataError(f"line {reader.line_num} cannot be read ({error}). Is a quotation mark left open?") from None


def _evidence(sample: list[str], separator: str) -> int:
    """How much of the sample this separator turns into numbers. Spaces and commas also occur inside numbers."""
    if not any(separator in line or (separator == " " and "\t" in line) for line in sample):
        return -1
    rows = [row for line in sample for row in _split(iter([line]), separator) if len(row) > 1]
    data = [row for row in rows if any(map(is_number, row))]
    if separator == "\t" and len(set(map(len, data))) > 1 == len({sum(map(bool, row)) for row in data}):
        return -1  # Runs of tabs that only line the columns up are spaces.
    if separator == " " and _evidence(sample, "\t") > 0 and not any(map(_has_only_spaces, sample[-5:])):
        return -1
    cells = [cell for row in rows for cell in row if is_number(cell) or (separator != " " and is_date(cell))]
    return sum(character.isdigit() for cell in cells for character in cell) + len(rows)


def _has_only_spaces(line: str) -> bool:
    return "\t" not in line.strip() and sum(map(is_number, line.split())) > 1

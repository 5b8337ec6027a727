"""A file or a paste as rows of text cells."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lsqsite.exact.errors import DataError
from lsqsite.tables.cells import is_date, is_number

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

Row = list[str]

SAMPLE_ROWS = 60
MAX_COLUMNS = 1_000
SEPARATOR_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250", "cp1251", "cp1252"]
_LONGEST_LINE = 50_000


class Sheet(NamedTuple):
    """`rows()` starts again from the top. Blank rows are kept, so that row numbers match a spreadsheet's."""

    rows: Callable[[], Iterator[Row]]
    separator: str
    origin: str


def is_blank(row: Row) -> bool:
    """Whether a row is empty or a comment. `#` may also head a column, or start an error such as `#DIV/0!`."""
    if not any(map(str.strip, row)):
        return True
    first = row[0].strip()
    if first.startswith("```"):  # A table copied from a chat or a README keeps its fence.
        return True
    heading = first == "#" and len(row) > 2 and not any(map(is_number, row))
    return first.startswith("#") and not heading and not re.fullmatch(r"#N/A|#[A-Z/0]+[!?]|#{3,}|#\d+", first)


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    if not readings:
        raise DataError("this file is neither text nor an .xlsx workbook. Save it as CSV or .xlsx")
    return str(min(readings, key=_unlikeliness))


def _unlikeliness(reading: CharsetMatch) -> tuple[object, ...]:
    """A table has few words to go by, so ties go to the commoner encoding."""
    names = reading.could_be_from_charset
    return (
        "utf_8" not in names,
        names[0].startswith("utf_16_"),
        reading.chaos,
        -reading.coherence,
        "cp1252" not in names,
    )


def from_text(text: str) -> Sheet:
    # UTF-8 takes a quarter of the memory that StringIO would.
    data = text.lstrip("\ufeff").rstrip("\x1a").encode(errors="replace")

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")

    sample = list(islice(filter(str.strip, lines()), SAMPLE_ROWS))
    if any(len(line) > _LONGEST_LINE for line in sample):
        raise DataError(f"a row is longer than the limit of {_LONGEST_LINE:,} characters")
    declared = re.match(r'"?sep=(.)', sample[0], re.IGNORECASE) if sample else None
    separator = declared[1] if declared else max(SEPARATOR_NAMES, key=lambda each: _evidence(sample, each))
    if separator == '"':
        raise DataError("a quotation mark cannot separate cells")
    origin = f"separated by {SEPARATOR_NAMES.get(separator, repr(separator))}"
    return Sheet(lambda: _split(lines(), separator), separator, origin)


def _split(lines: Iterator[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (re.sub("^# +", "#", line.replace("\t", " ").strip()) + "\n" for line in lines)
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

"""An .xlsx workbook as rows of text cells."""

from __future__ import annotations

import io
import warnings
import zipfile
from itertools import islice
from typing import TYPE_CHECKING

import openpyxl

from lsqsite.exact.errors import DataError, quoted
from lsqsite.tables.cells import is_number
from lsqsite.tables.limits import Limits
from lsqsite.tables.sheet import MAX_COLUMNS, SAMPLE_ROWS, Row, Sheet

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_EXCEL_ROWS = 2**20


def from_workbook(data: bytes, limits: Limits) -> Sheet:
    """The first visible sheet that has two numbers in a row."""
    fallback = None
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles, which are not read.
            limits.check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some writers state a wrong size.
                rows = _texts(sheet.iter_rows(values_only=True), limits)
                most = max((sum(map(is_number, row)) for row in islice(filter(None, rows), SAMPLE_ROWS)), default=0)
                found = Sheet(rows.__iter__, "", f"from the sheet {quoted(sheet.title)}")
                if most > 1:
                    return found
                fallback = found if most else fallback  # Reading it will say what is wrong.
    except DataError:
        raise
    except Exception as error:  # A damaged workbook can fail in the zip, XML or spreadsheet layer, each its own way.
        raise DataError("this is not a readable .xlsx workbook. Save it again as .xlsx or CSV") from error
    if fallback is None:
        raise DataError("no sheet of this workbook holds numbers")
    return fallback


def _texts(values: Iterable[tuple[object, ...]], limits: Limits) -> list[Row]:
    rows = []
    filled = 0
    for cells in islice(values, _EXCEL_ROWS):
        row = list(_spelled(cells[: MAX_COLUMNS + 1]))
        rows.append(row if any(row) else [])
        filled += any(row)
        limits.check_rows(filled - SAMPLE_ROWS)
    return rows


def _spelled(cells: tuple[object, ...]) -> Iterator[str]:
    for cell in cells:
        text = "" if cell is None else str(cell)
        # A stored number has no notation. The extra zero keeps 1.234 from being taken for a thousand and more.
        yield text + "0" if isinstance(cell, float) and text[-4:-3] == "." and "e" not in text else text

"""A file or a paste as rows of text cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lsqsite.tables.cells import is_number

Row = list[str]

SAMPLE_ROWS = 60
MAX_COLUMNS = 1_000


class Sheet(NamedTuple):
    """`rows()` starts again from the top. Blank rows are kept, so that row numbers match a spreadsheet's."""

    rows: Callable[[], Iterator[Row]]
    separator: str
    origin: str
    has_quotes: bool = False


def is_blank(row: Row) -> bool:
    """Whether a row is empty or a comment. `#` may also head a column, or start a label or an error like `#DIV/0!`."""
    if not any(map(str.strip, row)):
        return True
    first = row[0].strip()
    if not first.startswith("#"):
        return first.startswith("```")  # A table copied from a chat or a README keeps its fence.
    if first.startswith(("# ", "##")) and first.strip("#"):
        return not (first.startswith("# of ") and len(row) > 1)
    error = len(row) > 1 and re.fullmatch(r"#\S+[!?]|#N/?[ADV]\b.*|#{3,}", first)
    return not (error or any(map(is_number, row)) or (first == "#" and len(row) > 2) or first == "#N/A")

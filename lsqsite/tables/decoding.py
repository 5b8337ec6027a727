"""Which encoding a file is in."""

from __future__ import annotations

from charset_normalizer import CharsetMatch, from_bytes

from lsqsite.exact.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250", "cp1251", "cp1252"]


def encoding_of(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    if not readings:
        raise DataError("this file is neither text nor an .xlsx workbook. Save it as CSV or .xlsx")
    return min(readings, key=_unlikeliness).encoding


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

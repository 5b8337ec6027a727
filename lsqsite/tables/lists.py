"""Data typed as in a textbook, and not as a table."""

import re

from lsqsite.exact.errors import DataError

_ONLY_POINTS = re.compile(r"[\s\[]*+(?:[(\[]?+[^()\[\]\n]++[)\]][\s,;\]]*+)++")
_LIST = r"[ =:,;\t(\[]++([-−+.\d][^\r\n)\]]*?)[ )\]]*+"
_ACROSS = re.compile(rf"(?i)\s*+x{_LIST}[\r\n]++ *y{_LIST}\s*+")


def as_rows(text: str) -> str:
    """Points written as (1, 2), or a line of x over a line of y, put as one point to a row."""
    if re.match(r"\s*[(\[]+\s*[-−+.\d]", text[:100]):
        return "\n".join(re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)) if _ONLY_POINTS.fullmatch(text) else text
    if across := _ACROSS.fullmatch(text):
        lists = [
            re.split(r"\s*[;\t]\s*|,\s+|\s+" if re.search(r"[;\s]", each) else ",", each) for each in across.groups()
        ]
        if len(lists[0]) != len(lists[1]):
            raise DataError(f"there are {len(lists[0])} values of x and {len(lists[1])} of y")
        return "x\ty\n" + "".join(f"{x}\t{y}\n" for x, y in zip(*lists))
    return text

"""Add libraries to a Python that started from the trimmed one."""

from __future__ import annotations

import os
import sys
from importlib import invalidate_caches

from lsqsite.browser import standins

_EXTRAS = "/lib/extras"


def add(name: str, archive: str) -> None:
    """`archive` is the whole standard library if `name` is `stdlib`, and otherwise a wheel."""
    if name == "stdlib":
        for stand_in in standins.NAMES:
            del sys.modules[stand_in]
        # A package that is imported already looks for its other modules where it came from.
        for module in list(sys.modules.values()):
            folders = getattr(module, "__dict__", {}).get("__path__")
            if isinstance(folders, list) and not module.__name__.startswith("lsqsite"):
                folders.insert(0, f"{archive}/{module.__name__.replace('.', '/')}")
        sys.path.insert(0, archive)
    else:
        from zipfile import ZipFile

        with ZipFile(archive) as wheel:
            wheel.extractall(_EXTRAS)
        os.remove(archive)
        if _EXTRAS not in sys.path:
            sys.path.append(_EXTRAS)
    invalidate_caches()

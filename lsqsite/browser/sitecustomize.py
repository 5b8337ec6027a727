"""Quicken the lab's imports. In the browser this stands at the top of the library, so Python runs it first."""

import gc
import zipimport

gc.set_threshold(50_000)  # Imports make many objects and no garbage.

_read = vars(zipimport)["_get_module_code"]
_just_read: dict[tuple[object, str], object] = {}


def _read_once(importer: object, module: str) -> object:
    """`zipimport` reads and unmarshals each module twice: once to learn its file's name, and once to run it."""
    if (importer, module) in _just_read:
        return _just_read.pop((importer, module))
    _just_read.clear()
    found = _just_read[importer, module] = _read(importer, module)
    return found


vars(zipimport)["_get_module_code"] = _read_once

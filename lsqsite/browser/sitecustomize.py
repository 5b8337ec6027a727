"""Quicken the lab's imports. In the browser this stands at the top of the library, so Python runs it first."""

import gc
import zipimport
from functools import lru_cache

gc.set_threshold(50_000)  # Imports make many objects and no garbage.

# It reads and unmarshals each module twice in a row: once to learn its file's name, and once to run it.
vars(zipimport)["_get_module_code"] = lru_cache(maxsize=1)(vars(zipimport)["_get_module_code"])

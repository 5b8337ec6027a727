"""Keep pages apart, and note what each one reads."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from lsqsite.literate.page import PAGE, Page

_INSTALLED = (sys.prefix, sys.base_prefix, str(Path(__file__).parent.parent))


class _FreshLoader(SourceFileLoader):
    """Compiles from source every time, with its asserts, whatever PYTHONOPTIMIZE says."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True, optimize=0)


class _OwnModules:
    """Finds the modules that stand beside the book's pages, and remembers them so that they can be forgotten."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = list(map(str, folders))
        self.found: set[str] = set()

    def _is_installed(self, name: str) -> bool:
        return bool(
            PathFinder.find_spec(name, [path for path in sys.path if os.path.abspath(path) not in self.folders])
        )

    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None, /) -> ModuleSpec | None:
        # What is installed comes first, or a folder called `numpy/` would hide NumPy.
        if name.partition(".")[0] not in self.found and (path or self._is_installed(name)):
            return None
        places = list(path or self.folders)
        for place in places:
            sys.path_importer_cache.pop(place, None)
        if spec := PathFinder.find_spec(name, places):
            self.found.add(name)
            if isinstance(spec.loader, SourceFileLoader):
                spec.loader = _FreshLoader(name, spec.loader.path)
        return spec


@contextmanager
def isolated(page: Page) -> Iterator[None]:
    """A page's code gets a module of its own, and the modules that it imports from the book are its own too."""
    module = sys.modules["__page__"] = ModuleType("__page__")
    page.names = vars(module)
    finder = _OwnModules(page.source.folders)
    paths, before = sys.path[:], set(sys.modules)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        with chdir(page.source.folders[-1] if page.source.folders else "."):
            yield
    finally:
        sys.meta_path.remove(finder)
        added = tuple(os.path.abspath(path) for path in sys.path if path not in paths)
        sys.path[:] = paths
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if name in finder.found or (added and file.startswith(added) and not file.startswith(_INSTALLED)):
                page.source.inputs.add(file)
                del sys.modules[name]


def _note_input(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("open", "os.listdir", "os.scandir"):
        page, path = PAGE.get(None), arguments[0]
        if page and isinstance(path, (str, os.PathLike)):
            page.source.inputs.add(os.path.abspath(path))
    elif event in ("subprocess.Popen", "os.system", "socket.connect", "sqlite3.connect") and (page := PAGE.get(None)):
        page.source.repeatable = False


def watch_inputs() -> None:
    """From now on, record in each page's source what its code reads."""
    sys.addaudithook(_note_input)

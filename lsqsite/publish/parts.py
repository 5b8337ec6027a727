"""Python for the browser, compiled and cut into a library to start from and parts that are fetched on first import.

The library holds what starting the lab imports. What is left of each subpackage is a part, and so is each wheel. A part
carries the modules of the standard library that it needs. Nothing lists them: a trial start finds them.
"""

from __future__ import annotations

import ast
import io
import json
import logging
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from lsqsite.publish import packages
from lsqsite.publish.cache import cached, fingerprint, run_tool
from lsqsite.publish.packages import from_npm, from_pypi

log = logging.getLogger("mkdocs.plugins.lsqsite")

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_RECIPE = [_HERE / "precompile.mjs", _HERE / "precompile.py"]
_NOT_IN_THE_BROWSER = ("cli", "publish", "literate", "book.py", "web", "template")
# NumPy has compiled code, and is only for programs, which ask for it by name.
_WHEELS = {name: package for name, package in packages.WHEELS.items() if package.platform == "any"}
_INDEX = "lsqsite/browser/index.json"


def compiled() -> dict[str, Path]:
    """Each part's file, by its name. The one to start from is `library`."""
    sources = {
        file.relative_to(_PACKAGE.parent).as_posix(): file.read_text("utf-8")
        for file in sorted(_PACKAGE.rglob("[!.]*"))
        if file.suffix in (".py", ".css", ".txt") and file.relative_to(_PACKAGE).parts[0] not in _NOT_IN_THE_BROWSER
    }
    sources["sitecustomize.py"] = sources.pop("lsqsite/browser/sitecustomize.py")

    def fill(folder: Path) -> None:
        libraries = _libraries()
        log.info("Compiling the lab for the browser")
        _run("lab", {"libraries": str(libraries), "sources": sources, "imports": _imports(sources)}, folder)
        with ZipFile(folder / "draft.zip") as draft, ZipFile(libraries) as whole:
            contents = _contents(json.loads((folder / "used.json").read_bytes()), sources, draft.namelist())
            index = {_INDEX: json.dumps(_index(contents, whole.namelist())).encode()}
            for part, names in contents.items():
                files = {name: draft.read(name) for name in names}
                (folder / f"{part}.bin").write_bytes(_packed(files | index if part == "library" else files))
        (folder / "draft.zip").unlink()
        (folder / "used.json").unlink()

    name = fingerprint([*_ingredients(), json.dumps(sources), Path(__file__).read_bytes()])
    return {file.stem: file for file in sorted(cached(f"lab-{name}", fill).glob("[!.]*.bin"))}


def _ingredients() -> list[bytes | str]:
    return [package.digest for package in (packages.PYODIDE, *_WHEELS.values())] + [*map(Path.read_bytes, _RECIPE)]


def _libraries() -> Path:
    def fill(folder: Path) -> None:
        archives = [from_npm(packages.PYODIDE) / "python_stdlib.zip", *map(from_pypi, _WHEELS.values())]
        log.info("Compiling Python's libraries for the browser")
        _run("libraries", list(map(str, archives)), folder)

    return cached(f"libraries-{fingerprint(_ingredients())}", fill) / "libraries.zip"


def _run(step: str, job: object, folder: Path) -> None:
    (folder / "job.json").write_text(json.dumps(job))
    command = ["node", *map(str, _RECIPE), str(from_npm(packages.PYODIDE)), step]
    run_tool(command, folder, "compile the lab for the browser")
    (folder / "job.json").unlink()


def _top(name: str) -> str:
    """The first word of a module's name or of its file's."""
    return name.replace("/", ".").partition(".")[0]


def _imported(node: ast.AST, *, in_functions: bool) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif in_functions and not isinstance(child, ast.expr):
            yield from _imported(child, in_functions=True)


def _part_of(file: str, source: str) -> str:
    """A module that cannot be imported without a wheel travels with it. One of `browser` goes by its own name."""
    if any(wheel in source for wheel in _WHEELS):
        for name in _imported(ast.parse(source), in_functions=False):
            if _top(name) in _WHEELS:
                return _top(name)
    return _top(file.removeprefix("lsqsite/").removeprefix("browser/"))


def _imports(sources: dict[str, str]) -> dict[str, list[str]]:
    """What each part takes from the standard library, and what is taken from each wheel."""
    wanted = defaultdict(set, {wheel: {wheel} for wheel in _WHEELS})
    for file, source in sources.items():
        if file.endswith(".py"):
            part = _part_of(file, source)
            for name in _imported(ast.parse(source), in_functions=True):
                if _top(name) in _WHEELS:
                    wanted[_top(name)].add(name)
                elif _top(name) in sys.stdlib_module_names:
                    wanted[part].add(name)
    return {part: sorted(names) for part, names in wanted.items()}


def _contents(used: dict[str, list[str]], sources: dict[str, str], everything: list[str]) -> dict[str, set[str]]:
    """The files of each part."""
    library = set(used["library"])
    own: dict[str, set[str]] = defaultdict(set)
    for file, source in sources.items():
        if file.endswith(".py") and f"{file}c" not in library:
            own[_part_of(file, source)].add(f"{file}c")
    for file in everything:
        if _top(file) in (*_WHEELS, "encodings") and file not in library:
            own[_top(file)].add(file)
    contents = {"library": library}
    for part, files in own.items():
        contents[part] = files | {file for file in used.get(part, []) if _top(file) not in _WHEELS}
    for file in sources:
        if not file.endswith(".py"):  # A package looks for its data beside its `__init__`.
            beside = f"{file.rpartition('/')[0]}/__init__.pyc"
            next(files for files in contents.values() if beside in files).add(file)
    return contents


def _modules(files: Iterable[str]) -> list[str]:
    names = (file.removesuffix(".pyc").removesuffix("/__init__") for file in files if file.endswith(".pyc"))
    # A wheel finds its own modules.
    return sorted(name.replace("/", ".") for name in names if _top(name) not in _WHEELS or name in _WHEELS)


def _index(contents: dict[str, set[str]], libraries: list[str]) -> dict[str, list[str]]:
    """Where to look for a module, with the smaller parts first and the whole standard library last."""
    parts = sorted(contents.keys() - {"library"}, key=lambda part: (part in _WHEELS, len(contents[part]), part))
    index = {part: _modules(contents[part]) for part in parts}
    return index | {"stdlib": _modules(set(libraries).difference(*contents.values()))}


def _packed(files: dict[str, bytes]) -> bytes:
    """A zip that is compressed as a whole: it is smaller than one compressed file by file, and quicker to read."""
    with ZipFile(archive := io.BytesIO(), "w") as stored:
        for name in sorted(files):
            stored.writestr(ZipInfo(name), files[name])
    return zlib.compress(archive.getvalue(), 9)

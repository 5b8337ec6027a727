"""Runs inside Pyodide at build time, because bytecode must come from the Python that will load it.

Nothing is imported up here: the trial must see only what Pyodide and the lab import.
"""

import sys

START = ("lsqsite.browser.libraries", "lsqsite.browser.service")
# Programs get the whole standard library, so their part needs none of it.
PROGRAMS = "program"
# What the standard library and the wheels import only when they are called, so that a trial import misses it.
UNSEEN = {
    "library": ("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig", "warnings", "traceback"),
    "chardet": ("importlib.resources._adapters", "importlib.readers"),
    "openpyxl": ("encodings.cp437",),
}


def bytecode(source: bytes | str, name: str) -> bytes:
    import marshal
    from importlib.util import MAGIC_NUMBER

    code = compile(source, name, "exec", optimize=2, dont_inherit=True)
    # The flag 1 marks a .pyc that is never checked against a source file.
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def _compiled(name: str, content: bytes | str) -> tuple[str, bytes | str]:
    return (f"{name}c", bytecode(content, name)) if name.endswith(".py") else (name, content)


def compile_libraries(archives: list[str]) -> None:
    """The standard library and the wheels, in one zip. That is slow, and changes only with their versions."""
    from zipfile import ZipFile

    with ZipFile("libraries.zip", "w") as libraries:
        for archive in archives:
            with ZipFile(archive) as sources:
                for name in sources.namelist():
                    if not name.endswith("/") and ".dist-info/" not in name and "/tests/" not in name:
                        libraries.writestr(*_compiled(name, sources.read(name)))


def write_draft(sources: dict[str, str]) -> None:
    """All that the browser could import, compiled, with the stand-ins in their places."""
    from zipfile import ZipFile

    stand_in = sources["lsqsite/browser/standins.py"]
    names: dict[str, list[str]] = {}
    exec(stand_in, names)
    replaced = tuple(name.replace(".", "/") for name in names["NAMES"])
    with ZipFile("libraries.zip") as libraries, ZipFile("draft.zip", "w") as draft:
        for name in libraries.namelist():
            if not name.startswith(replaced):
                draft.writestr(name, libraries.read(name))
        for name, text in (sources | {f"{name}.py": stand_in for name in replaced}).items():
            draft.writestr(*_compiled(name, text))


def _files_imported() -> set[str]:
    specs = (getattr(module, "__dict__", {}).get("__spec__") for module in list(sys.modules.values()))
    return {spec.origin.partition(".zip/")[2] for spec in specs if spec and ".zip/" in (spec.origin or "")}


def files_used(imports: dict[str, list[str]]) -> dict[str, list[str]]:
    """In a Python started from the draft: the files that starting the lab takes, and what each part adds to them."""
    for module in (*START, *UNSEEN["library"]):
        __import__(module)
    at_start, modules = _files_imported(), set(sys.modules)
    used = {"library": sorted(at_start)}
    for part, wanted in imports.items():
        for name in (*wanted, *UNSEEN.get(part, ())) if part != PROGRAMS else ():
            # `from a import b` is listed as a.b, which may be a module or any other name.
            module, _, member = name.rpartition(".")
            __import__(module or member, fromlist=[member])
        used[part] = sorted(_files_imported() - at_start)
        for module in set(sys.modules) - modules:
            _forget(module)
    return used


def _forget(module: str) -> None:
    del sys.modules[module]
    parent, _, child = module.rpartition(".")
    if parent in sys.modules:  # Or `from parent import child` would not import it again.
        vars(sys.modules[parent]).pop(child, None)

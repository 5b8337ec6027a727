"""Runs inside Pyodide at build time, because bytecode must come from the Python that will load it."""

import sys

# What Pyodide needed in order to start, before this script's own imports are added.
AT_START = set(sys.modules)
# Imported inside functions, by the standard library or by the lab.
ON_DEMAND = ("encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig", "warnings", "traceback")
# These wait for the whole standard library, and for a wheel.
LATER = ("lsqsite.floating", "lsqsite.tables.workbook", "lsqsite.views.plain")


def modules_needed(sources: dict[str, str]) -> set[str]:
    from importlib import import_module

    sys.path.insert(0, "sources")
    for name in sources:
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        if name.endswith(".py") and module not in LATER:
            import_module(module)
    for module in ON_DEMAND:
        import_module(module)
    return AT_START | set(sys.modules)


def bytecode(source: bytes, name: str) -> bytes:
    import marshal
    from importlib.util import MAGIC_NUMBER

    # The flag 1 marks a .pyc that is never checked against a source file.
    return (
        MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(compile(source, name, "exec", optimize=2))
    )


def main() -> None:
    import json
    import os

    with open("sources.json", encoding="utf-8") as file:
        sources: dict[str, str] = json.load(file)
    for name, text in sources.items():
        os.makedirs(os.path.dirname(f"sources/{name}"), exist_ok=True)
        with open(f"sources/{name}", "w", encoding="utf-8") as file:
            file.write(text)
    needed = modules_needed(sources)

    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    paths = (getattr(sys.modules.get(name), "__file__", None) or "" for name in needed)
    names = {path.removeprefix(f"{stdlib}/") for path in paths if path.startswith(stdlib)}
    with ZipFile(stdlib) as whole, ZipFile("library.zip", "w") as library:
        contents = {name: whole.read(name) for name in names} | {name: text.encode() for name, text in sources.items()}
        for name, content in sorted(contents.items()):
            compiled = name.endswith(".py")
            library.writestr(
                ZipInfo(name + "c" * compiled), bytecode(content, name) if compiled else content, ZIP_DEFLATED, 9
            )


if __name__ == "__main__":
    main()

"""The user's cache of downloads and of what is made from them. An entry is there whole, or not at all."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from mkdocs.exceptions import PluginError
from platformdirs import user_cache_path


def cache_folder() -> Path:
    folder = Path(os.environ.get("LSQSITE_CACHE") or user_cache_path("lsqsite")).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(parts: Iterable[bytes | str]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The entry with this name. If it is missing, `fill` writes it in a scratch folder, which is then moved in."""
    entry = cache_folder() / name
    if not entry.is_dir():
        with tempfile.TemporaryDirectory(dir=entry.parent, prefix="unfinished-") as scratch:
            made = Path(scratch, "entry")
            made.mkdir()
            fill(made)
            try:
                made.rename(entry)
            except OSError:
                if not entry.is_dir():  # Otherwise another build got there first.
                    raise
    return entry


def run_tool(command: Sequence[str], folder: Path, purpose: str) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise PluginError(f"{command[0]} is needed to {purpose}, and is not on PATH. Install Node.js with npm.")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(line[:200] for line in (done.stderr or done.stdout).strip().splitlines()[-8:])
        raise PluginError(f"Could not {purpose}. Nothing was kept, so it is safe to try again.\n{said}")

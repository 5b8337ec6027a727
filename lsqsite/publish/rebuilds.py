"""Under `mkdocs serve`, convert a page again only if something that it depends on has changed.

That is its text, the configuration, the list of the site's files, and each file that its code read. A change to
`lsqsite` imports this module afresh, which forgets everything.
"""

from __future__ import annotations

import os
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents

from lsqsite.literate.isolation import watch_inputs
from lsqsite.literate.source import Source

Stamp = tuple[int, int] | None


class Rendered(NamedTuple):
    key: tuple[object, ...]
    stamps: dict[str, Stamp]
    content: str | None
    toc: TableOfContents
    title: str | None
    anchors: set[str] | None


_rendered: dict[str, Rendered] = {}
_watch_once = cache(watch_inputs)


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def render_if_changed(page: Page, source: Source, config: MkDocsConfig, files: Files) -> None:
    _watch_once()
    own_files = sorted(file.src_uri for file in files if not file.generated_by)
    key = (source.lines, page.markdown, Path(config.config_file_path).read_bytes(), own_files)
    before = _rendered.pop(source.path, None)
    if before and before.key == key and all(_stamp(path) == stamp for path, stamp in before.stamps.items()):
        page.content, page.toc, page.title = before.content, before.toc, before.title
        page.present_anchor_ids = before.anchors
        source.inputs.update(before.stamps)
    else:
        started = time.time_ns()
        Page.render(page, config, files)
        stamps = {path: _stamp(path) for path in source.inputs if path != tempfile.gettempdir()}
        # A file saved while the page ran may have been read before the change.
        if not source.repeatable or any(stamp and stamp[0] >= started for stamp in stamps.values()):
            return
        before = Rendered(key, stamps, page.content, page.toc, page.title, page.present_anchor_ids)
    _rendered[source.path] = before

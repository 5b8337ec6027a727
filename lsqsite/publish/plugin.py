"""MkDocs's events, passed on to a `Site`.

Under `mkdocs serve` this one object outlives every rebuild. It holds no logic, so that the rest of the package can be
imported afresh when it changes.
"""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config.base import LegacyConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.files import Files
    from mkdocs.structure.pages import Page

    from lsqsite.publish.site import Site

_PACKAGE = Path(__file__).parent.parent


def _package_state() -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in _PACKAGE.rglob("*.py")}


class BookPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    site: Site
    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        if self.serving:
            # A .pyc file would miss a second edit of the same length within a second.
            sys.dont_write_bytecode = True
            self.imported = _package_state()

    def on_config(self, config: MkDocsConfig) -> None:
        if self.serving and (state := _package_state()) != self.imported:
            self.imported = state
            for name in [name for name in sys.modules if name.partition(".")[0] == "lsqsite" and name != __name__]:
                del sys.modules[name]
        self.site = import_module("lsqsite.publish.site").Site(config, self.serving)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self.server = server
        # MkDocs looks for changes twice a second and then waits: longer than a rebuild. It has no setting.
        server.build_delay = 0.03
        for watcher in server.observer.emitters:
            watcher._timeout = 0.06
        server.watch(str(_PACKAGE))
        self._watch_inputs()

    def on_files(self, files: Files, /, **_: Any) -> None:
        self.site.check_nav(files)
        self.site.add_files(files)

    def on_page_markdown(self, _markdown: str, /, *, page: Page, **_: Any) -> None:
        self.site.prepare(page)

    def on_env(self, env: Environment, /, *, files: Files, **_: Any) -> None:
        self.site.finish_pages(env, files)

    # The search plugin reads each page's content in this event, at priority 0.
    @event_priority(50)
    def _before_search(self, _context: object, /, *, page: Page, **_: Any) -> None:
        self.site.show_to_search(page)

    @event_priority(-50)
    def _after_search(self, _context: object, /, *, page: Page, **_: Any) -> None:
        self.site.show_to_readers(page)

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_build(self, **_: Any) -> None:
        self.site.tidy()
        self._watch_inputs()

    def _watch_inputs(self) -> None:
        if hasattr(self, "server"):
            for path in self.site.inputs_to_watch():
                self.server.watch(path, recursive=False)

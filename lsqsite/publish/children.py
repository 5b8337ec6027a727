"""Convert pages in child processes, one for each page, on all the cores."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from multiprocessing.connection import wait

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig

from lsqsite.literate import child
from lsqsite.literate.source import PageError
from lsqsite.publish.conversion import Conversion, Converted

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_OFTEN_IMPORTED = ("lsqsite.api", "lsqsite.book", "lsqsite.inference.public", "mpmath", "numpy")
_SAMPLE = "# A\n\nA *b* [c](#a) `d` $e$ \\py{1}.\n\n```python\nf = 'g'\n```\n\n\\lab{}\n"
_SAMPLE_TABLE = b"a (m),b,c\n1,2.5,d\n2,3.5,e\n4,1.5,d\n7,7.5,e\n"


class Children:
    def __init__(self, notes_inputs: bool) -> None:
        self._notes_inputs = notes_inputs
        self._waiting: dict[str, Conversion] = {}
        self._started: dict[str, tuple[Conversion, child.Child[Converted]]] = {}

    def expect(self, conversions: Iterable[Conversion]) -> None:
        """These will be asked for, in this order, so a free core may begin on them."""
        self._waiting = {conversion.name: conversion for conversion in conversions}

    def convert(self, conversion: Conversion) -> Converted:
        self._waiting.pop(conversion.name, None)
        if conversion.name not in self._started or self._started[conversion.name][0] != conversion:
            self._start(conversion)
        wanted = self._started[conversion.name][1]
        while wanted.process.is_alive():
            running = [each.process.sentinel for _, each in self._started.values() if each.process.is_alive()]
            # One more than there are cores, so that none waits while a child is collected and the next is forked.
            if self._waiting and len(running) <= _CORES:
                self._start(self._waiting.pop(next(iter(self._waiting))))
            else:
                # With a timeout, since a process that a page forked keeps the sentinel open.
                wait({wanted.process.sentinel, *running}, timeout=0.5)
        try:
            return wanted.result(conversion.source)
        except PageError as error:
            return Converted(error=error)
        finally:
            self._close(conversion.name)

    def stop(self) -> None:
        self._waiting.clear()
        for name in list(self._started):
            self._close(name)

    def _start(self, conversion: Conversion) -> None:
        self._close(conversion.name)
        if child.START_METHOD == "fork":
            _warm_up(conversion.config)
        work = partial(conversion.run_in_child, logging.getLogger("mkdocs").getEffectiveLevel(), self._notes_inputs)
        self._started[conversion.name] = conversion, child.Child(work)

    def _close(self, name: str) -> None:
        if name in self._started:
            self._started.pop(name)[1].close()


def _warm_up(config: MkDocsConfig) -> None:
    """Import and compile here, once, what each forked child would otherwise do for itself."""
    _convert_sample(tuple(name for name in config.markdown_extensions if isinstance(name, str)))


@cache
def _convert_sample(extensions: tuple[str, ...]) -> None:
    with suppress(Exception):  # A page that meets the same trouble reports it, with its line.
        for module in _OFTEN_IMPORTED:
            import_module(module)
        Markdown(extensions=extensions).convert(_SAMPLE)
        import_module("lsqsite.literate.datasets").Dataset("sample", _SAMPLE_TABLE, {})

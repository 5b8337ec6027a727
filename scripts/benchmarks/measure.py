"""Timing, sample data and the rows of the table."""

from __future__ import annotations

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent.parent

Row = tuple[str, str, str, str]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*trials: Callable[[], float], runs: int = 5) -> list[float]:
    """The trials take turns, after one round to warm up, so that a busy moment slows them all."""
    rounds = [[trial() for trial in trials] for _ in range(runs + 1)]
    return [median(times) for times in zip(*rounds[1:])]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def compared(what: str, ours: float, baseline: float) -> Row:
    ratio = f"{baseline / ours:.2f}× as fast" if ours <= baseline else f"{ours / baseline:.2f}× the time"
    return what, duration(ours), duration(baseline), ratio


def sample(rows: int) -> tuple[list[str], list[str]]:
    """A noisy line, with up to three places and no trailing zeros, as people's data have."""
    chance = random.Random(rows)
    x = [chance.uniform(0, 100) for _ in range(rows)]
    return [str(round(value, 2)) for value in x], [str(round(3 + value / 2 + chance.gauss(0, 8), 3)) for value in x]


def as_csv(rows: int) -> str:
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(*sample(rows)))


def execute(*command: object, folder: Path | None = None) -> float:
    return timed(lambda: subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True))


def build(project: Path, site: Path) -> float:
    return execute(sys.executable, "-m", "mkdocs", "build", "-q", "-d", site, folder=project)

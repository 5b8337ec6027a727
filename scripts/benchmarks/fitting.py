"""The fit from Python and from the command."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path

from lsqsite import fit_line, fit_model, powers
from scripts.benchmarks.measure import Row, as_csv, compared, duration, execute, medians, sample, timed

_WITH_NUMPY = "import sys, numpy; print(numpy.polyfit(*numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1).T, 1))"


def _by_fractions(x_texts: list[str], y_texts: list[str]) -> tuple[object, ...]:
    x, y = list(map(Fraction, x_texts)), list(map(Fraction, y_texts))
    x_mean, y_mean = sum(x) / len(x), sum(y) / len(y)
    b = sum((u - x_mean) * (v - y_mean) for u, v in zip(x, y)) / sum((u - x_mean) ** 2 for u in x)
    a = y_mean - b * x_mean
    return b, a, sum((v - a - b * u) ** 2 for u, v in zip(x, y))


def _by_lsqsite(x: list[str], y: list[str]) -> tuple[object, ...]:
    fit = fit_line(x, y)
    return fit.slope, fit.intercept, fit.rss


def _model_time(rows: int, count: int) -> float:
    chance = random.Random(count)
    y, *columns = ([f"{chance.gauss(0, 50):.3f}" for _ in range(rows)] for _ in range(count + 1))
    return medians(partial(timed, lambda: fit_model(columns, y).coefficients), runs=3)[0]


def in_python(_: Path) -> Iterator[Row]:
    for rows in (10, 10_000):
        data = sample(rows)
        assert _by_lsqsite(*data) == _by_fractions(*data)
        trials = (partial(timed, partial(method, *data)) for method in (_by_lsqsite, _by_fractions))
        yield compared(f"`fit_line`, {rows:,} rows; against `Fraction` sums", *medians(*trials, runs=9))
    base = _model_time(1_000, 5)
    for rows, count in ((100_000, 5), (1_000, 20)):
        yield compared(f"`fit_model`, {rows:,} × {count}; against 1,000 × 5", _model_time(rows, count), base)
    chance = random.Random(0)
    x, y = ([f"{chance.uniform(-9, -3):.9f}" for _ in range(82)] for _ in range(2))
    filip = medians(partial(timed, lambda: fit_model(powers(x, 10), y).coefficients))[0]
    yield "`fit_model`, degree 10 on 82 rows of 10 digits", duration(filip), "", ""


def by_command(scratch: Path) -> Iterator[Row]:
    for rows, runs in ((5, 15), (100_000, 3), (1_000_000, 3)):
        (file := scratch / "data.csv").write_text(as_csv(rows))
        ours = partial(execute, Path(sys.executable).with_name("lsqsite"), "fit", file)
        times = medians(ours, partial(execute, sys.executable, "-c", _WITH_NUMPY, file), runs=runs)
        yield compared(f"`lsqsite fit`, {rows:,} rows; against `loadtxt` and `polyfit`", *times)

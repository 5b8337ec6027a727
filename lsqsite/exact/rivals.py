"""Other lines through the same data: a reader's guess, and the winners under other criteria."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from lsqsite.exact.column import Column
from lsqsite.exact.line import Line, LineFit
from lsqsite.exact.roots import Root


class Trial(NamedTuple):
    """How some line does on the data."""

    fitted: Column
    residuals: Column
    rss: Fraction
    sum_r: Fraction
    sum_xr: Fraction


def try_line(fit: LineFit, line: Line) -> Trial:
    """The residuals of any line on a fit's data, with their RSS and their two sums."""
    fitted = line.over(fit.x)
    r = fit.y - fitted
    return Trial(fitted, r, r.dot(r), r.total(), r.dot(fit.x))


def absolute_error(fit: LineFit, line: Line) -> Fraction:
    """Σ|r| for any line on a fit's data."""
    return sum(map(abs, try_line(fit, line).residuals), Fraction(0))


def least_absolute_lines(fit: LineFit) -> list[Line]:
    """The lines through two points with the least Σ|r|. No line does better. It tries all pairs: keep n small."""
    pairs = combinations(zip(fit.x, fit.y), 2)
    lines = {Line.through(x1, y1, (y2 - y1) / (x2 - x1)) for (x1, y1), (x2, y2) in pairs if x1 != x2}
    errors = {line: absolute_error(fit, line) for line in lines}
    least = min(errors.values(), default=None)
    return sorted(line for line, error in errors.items() if error == least)


def perpendicular_slope(fit: LineFit) -> Fraction | None:
    """The slope with the least squared perpendicular distances, to about 60 digits. None if there is no such slope."""
    if not fit.sxy:
        return Fraction(0) if fit.sxx > fit.tss else None
    # The slope is the root of Sxy·b² − (Syy − Sxx)·b − Sxy that has the sign of Sxy. Each branch avoids cancelling.
    excess = fit.tss - fit.sxx
    spread = Root(excess**2 + 4 * fit.sxy**2).nearly()
    return (spread + excess) / (2 * fit.sxy) if excess > 0 else 2 * fit.sxy / (spread - excess)

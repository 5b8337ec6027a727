"""How much one point can move the line, and how much it does."""

from __future__ import annotations

from fractions import Fraction

from lsqsite.exact.line import LineFit


def hat(fit: LineFit, i: int, j: int) -> Fraction:
    """How far fitted value i rises when observation j rises by 1: entry (i, j) of the hat matrix."""
    if fit.through_origin:
        return fit.x[i] * fit.x[j] / fit.sum_xx if fit.sum_xx else Fraction(0)
    tilt = (fit.x[i] - fit.x_mean) * (fit.x[j] - fit.x_mean) / fit.sxx if fit.sxx else 0
    return Fraction(1, fit.n) + tilt


def leverage(fit: LineFit, index: int) -> Fraction:
    """How far a point's fitted value follows its own y: 1/n + (x − x̄)²/Sxx. Points count from 0."""
    return hat(fit, index, index)


def without(fit: LineFit, index: int) -> LineFit:
    """The fit to all the other points. Points count from 0."""
    index = range(fit.n)[index]
    return LineFit(fit.x.spliced(index, index + 1), fit.y.spliced(index, index + 1), fit.through_origin)

"""The map of RSS over the plane of intercepts and slopes.

RSS(a, b) = least RSS + n(a + b·x̄ − ȳ)² + Sxx(b − best b)². So its contours are ellipses, or parallel lines if Sxx = 0.
"""

from __future__ import annotations

from fractions import Fraction
from math import cos, sin, tau

from lsqsite.exact.line import LineFit
from lsqsite.exact.roots import Root
from lsqsite.views import canvas
from lsqsite.views.axes import Axes, Axis
from lsqsite.views.numbers import datum
from lsqsite.views.scatter import Plot

_RINGS = 6
_CORNERS = [(cos(tau * corner / 48), sin(tau * corner / 48)) for corner in range(48)]
_FAR = 40


def map_axes(fit: LineFit, view: Axes) -> Axes:
    """Slopes across and intercepts up, wide enough for the lines that cross the main plot."""
    tilt = view.y.span / view.x.span
    a, b = fit.line or (fit.y_mean, Fraction(0))
    lift = view.y.span / 3 + abs(fit.x_mean) * tilt / 2
    return Axes(
        Axis.around(b - tilt * 3 / 4, b + tilt * 3 / 4, "slope b"), Axis.around(a - lift, a + lift, "intercept a")
    )


def ring_spacing(fit: LineFit, view: Axes) -> Fraction:
    """Ring k lies where RSS exceeds its minimum by k² times this."""
    return fit.n * view.y.step**2 * round(view.y.span / view.y.step / 12) ** 2 or Fraction(1)


def rss_map(fit: LineFit, axes: Axes, spacing: Fraction, *, minimum: bool = True) -> Plot:
    drawn = Plot(axes)
    lift = Root(spacing / fit.n).nearly()
    if fit.line:
        a, b = fit.line
        u, v = canvas.spot(axes, b, a)
        # The ellipses' two conjugate radii: lift the line, or tilt it about the point of means.
        tilt = Root(spacing / fit.sxx).nearly()
        tilt = min(tilt, _FAR * axes.x.span)
        across, fall, rise = (
            float(tilt / axes.x.span),
            float(tilt * fit.x_mean / axes.y.span),
            float(lift / axes.y.span),
        )
        for ring in range(_RINGS, 0, -1):
            corners = [(u + ring * across * c, v + ring * (fall * c - rise * s)) for c, s in _CORNERS]
            drawn.paths.append(canvas.polyline("contour", corners, closed=True))
        if minimum:
            drawn.mark(b, a, "minimum")
    else:
        edges = [(b, fit.y_mean - b * fit.x_mean) for b in (axes.x.low - axes.x.span, axes.x.high + axes.x.span)]
        for ring in range(_RINGS, 0, -1):
            banks = [(b, a + ring * lift) for b, a in edges] + [(b, a - ring * lift) for b, a in reversed(edges)]
            drawn.paths.append(canvas.polyline("contour", [canvas.spot(axes, b, a) for b, a in banks], closed=True))
        drawn.trace([b for b, _ in edges], [a for _, a in edges])
    return drawn


def ring_levels(spacing: Fraction) -> str:
    levels = ", ".join(datum(spacing * ring**2) for ring in (1, 2, 3))
    return f"From the inside out, the contours lie {levels}, … above the least RSS."

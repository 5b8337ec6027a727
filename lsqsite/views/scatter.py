"""The plot of data and lines, for a chapter's figures and every frame of the lab."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from lsqsite.exact.column import Column, read_column
from lsqsite.exact.line import Line, LineFit
from lsqsite.exact.model import ModelFit, polynomial_values
from lsqsite.exact.numbers import Value, read_number
from lsqsite.views import canvas
from lsqsite.views.axes import Axes, Axis
from lsqsite.views.markup import Html, join, tag

KINDS = ("fitted", "second", "third", "guess", "curve")
_CURVE_PIECES = 120


class Plot:
    """Marks on a pair of axes. Each method adds some and returns the plot, so that calls can be chained.

    A line's `kind` sets its color and dashes: `"fitted"`, `"second"`, `"third"`, `"guess"` or `"curve"`.
    """

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self.paths: list[Html] = []
        self.marks: list[Html] = []
        self.keys: list[tuple[str, str]] = []

    def _key(self, kind: str, label: str) -> Plot:
        if label:
            self.keys.append((kind, label))
        return self

    def points(self, x: Iterable[Value], y: Iterable[Value], label: str = "", *, hollow: bool = False) -> Plot:
        """Observations. Hollow ones stand apart from the rest."""
        us, vs = canvas.across(self.axes, read_column(x, "x")), canvas.down(self.axes, read_column(y, "y"))
        if hollow:
            radius = 2.5 if len(us) > canvas.CROWDED else 4.5
            self.marks += [
                canvas.circle("hollow", (u / canvas.WIDTH, v / canvas.HEIGHT), radius) for u, v in zip(us, vs)
            ]
        else:
            self.marks.append(canvas.box(canvas.dots("observed", us, vs)))
        return self._key("hollow" if hollow else "dots observed", label)

    def line(self, line: Line | None, label: str = "", kind: str = "fitted") -> Plot:
        """A line, such as `fit.line`. If that is None, nothing is drawn."""
        if line is None:
            return self
        self.paths.append(canvas.straight(_checked(kind), self.axes, line))
        return self._key(f"line {kind}", label)

    def polynomial(self, fit: ModelFit, label: str = "", kind: str = "curve") -> Plot:
        """The curve of a fit to `powers(x, degree)`."""
        x = Column(range(_CURVE_PIECES + 1), _CURVE_PIECES).affine(self.axes.x.low, self.axes.x.span)
        return self.trace(x, polynomial_values(fit, x), label, kind)

    def trace(self, x: Iterable[Value], y: Iterable[Value], label: str = "", kind: str = "fitted") -> Plot:
        """Straight pieces from each point to the next."""
        us, vs = canvas.across(self.axes, read_column(x, "x")), canvas.down(self.axes, read_column(y, "y"))
        corners = "L".join(f"{u} {v}" for u, v in zip(us, vs, strict=True))
        self.paths.append(canvas.path(f"line {_checked(kind)}", f"M{corners}"))
        return self._key(f"line {kind}", label)

    def gaps(self, fit: LineFit, fitted: Column, kind: str = "residual", *, squares: bool = False) -> Plot:
        """The signed gaps from `fitted` up or down to a fit's observations, and their squares if wanted."""
        us = canvas.across(self.axes, fit.x)
        starts, ends = canvas.down(self.axes, fitted), canvas.down(self.axes, fit.y)
        if squares:
            rising = (starts[0] - starts[-1]) * (us[-1] - us[0]) >= 0
            self.paths.append(canvas.squares(kind, us, starts, ends, rising))
        self.paths += canvas.gaps(kind, us, starts, ends)
        return self

    def best(self, fit: LineFit, *, residuals: bool = True, squares: bool = False, label: str = "best fit") -> Plot:
        """The fitted line and its residuals. If no line is determined, only the point that is."""
        if residuals:
            self.gaps(fit, fit.fitted_column, squares=squares)
        if fit.line:
            self.line(fit.line, label)
        else:
            # Wide enough to show around an observation in the same place.
            self.marks.insert(0, canvas.circle("fixed", canvas.spot(self.axes, *fit.pivot), 10))
            self._key("fixed", "the one point that is determined")
        if residuals:
            self._key("gap residual positive", "residual > 0")._key("gap residual negative", "residual < 0")
        return self

    def perpendiculars(self, fit: LineFit, line: Line, label: str = "") -> Plot:
        """The shortest path from each observation to a line. Use it with `same_scale`."""
        for x, y in zip(fit.x, fit.y):
            foot = (x + line.slope * (y - line.intercept)) / (1 + line.slope**2)
            ends = [canvas.spot(self.axes, x, y), canvas.spot(self.axes, foot, line.at(foot))]
            self.paths.append(canvas.polyline("line third", ends))
        return self._key("line third", label)

    def mark(self, x: Value, y: Value, label: str = "") -> Plot:
        """A ring on one point of the plane, with a few words beside it."""
        u, v = at = canvas.spot(self.axes, read_number(x), read_number(y))
        if 0 <= u <= 1 and 0 <= v <= 1:
            self.marks.append(canvas.circle("fixed", at, 6))
            if label:
                self.marks.append(canvas.edge_note(at, label))
        return self

    def layers(self, y_ticks: int = 7) -> list[Html]:
        return [canvas.frame(self.axes, y_ticks), canvas.box(*self.paths), tag("g", *self.marks)]

    def html(self, alt: str) -> Html:
        picture = tag("div", canvas.area(self.layers(), role="img", aria_label=alt), class_="plot")
        return join([picture, tag("ul", *canvas.legend(self.keys), class_="legend") if self.keys else ""])


def _checked(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}")
    return kind


def _axis_for(values: Column, label: str) -> Axis:
    """A figure needs little room to spare, and none below 0 for values that are all above it."""
    least, most = values.extent()
    axis = Axis.around(least, most, label, Fraction(1, 20))
    return axis._replace(low=max(axis.low, Fraction(0))) if least > 0 else axis


def plot(
    x: Sequence[Value] | Column,
    y: Sequence[Value] | Column,
    x_label: str = "x",
    y_label: str = "y",
    *,
    same_scale: bool = False,
) -> Plot:
    """An empty plot whose axes hold these values. With `same_scale`, right angles look right."""
    axes = Axes(_axis_for(read_column(x, "x"), x_label), _axis_for(read_column(y, "y"), y_label))
    return Plot(axes.same_scale() if same_scale else axes)


def fit_plot(
    fit: LineFit, x_label: str = "x", y_label: str = "y", *, residuals: bool = True, squares: bool = False
) -> Plot:
    """A fit's observations, line and residuals."""
    drawn = Plot(Axes.around(fit.x, fit.y, x_label, y_label)).points(fit.x, fit.y, "observed")
    return drawn.best(fit, residuals=residuals, squares=squares)


def residual_axis(residuals: Column, fallback: Fraction) -> Axis:
    reach = max(map(abs, residuals.extent())) or fallback
    return Axis.around(-reach, reach, "residual")


def residuals_on(axes: Axes, x: Column, residuals: Column) -> Plot:
    """Residuals against x. One that outgrows the axis during a drag waits at its edge."""
    us = canvas.across(axes, x)
    vs = [min(max(v, 0), canvas.HEIGHT) for v in canvas.down(axes, residuals)]
    drawn = Plot(axes).line(Line(Fraction(0), Fraction(0)))
    drawn.paths += canvas.gaps("residual", us, [canvas.HEIGHT // 2] * len(us), vs)
    drawn.paths.append(canvas.dots("observed", us, vs))
    return drawn


def residual_plot(fit: LineFit, x_label: str = "x") -> Plot:
    """A fit's residuals against x."""
    axes = Axes(Axis.around(*fit.x.extent(), x_label), residual_axis(fit.residual_column, Fraction(1)))
    return residuals_on(axes, fit.x, fit.residual_column)

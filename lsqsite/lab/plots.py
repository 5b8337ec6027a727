"""The lab's main plot, the things on it that move, and the residual plot under it."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import hypot

from lsqsite.exact.column import Column
from lsqsite.exact.errors import MAX_LAB_ROWS
from lsqsite.exact.model import ModelFit
from lsqsite.exact.spelling import exact_text
from lsqsite.lab.actions import HANDLES
from lsqsite.lab.scene import Scene
from lsqsite.views import canvas
from lsqsite.views.axes import Axes
from lsqsite.views.markup import Html, tag
from lsqsite.views.numbers import brief, datum, typeset
from lsqsite.views.scatter import Plot, residual_axis, residuals_on

_BLOCK = 50


def guess_label(scene: Scene) -> str:
    tied = scene.fit.slope is None and scene.trial.rss == scene.fit.rss
    return "your line: one of many that fit equally well" if tied else "your line"


def main_plot(scene: Scene) -> Plot:
    state, fit = scene.state, scene.fit
    drawn = Plot(state.axes)
    drawn.keys.append(("dots observed", "observed"))
    squares = "squares" in state.show
    if "guess" in state.show or (scene.has_guess and not scene.revealed):
        drawn.gaps(fit, scene.trial.fitted, "guess", squares=squares)
    if scene.shows("curve") and isinstance(model := scene.polynomial, ModelFit):
        drawn.best(fit, residuals=False, label="best line").gaps(fit, model.fitted_column, squares=squares)
        drawn.keys.append(("gap residual positive", "the polynomial's residuals"))
        if model.rank > state.degree:
            drawn.polynomial(model, f"degree {state.degree}")
    elif scene.revealed:
        drawn.best(fit, squares=squares)
    if scene.has_guess:
        drawn.line(state.guess, guess_label(scene), "guess")
    if scene.shows("origin"):
        drawn.line(scene.origin_fit.line, "through the origin", "second")
    if scene.shows("influence") and scene.others_fit:
        drawn.line(scene.others_fit.line, f"without point {state.point + 1}", "third")
    if scene.shows("predict") and state.at is not None and (height := fit.predict(state.at)) is not None:
        drawn.mark(state.at, height, "extrapolation" if is_extrapolation(scene, state.at) else "prediction")
    return drawn


def is_extrapolation(scene: Scene, at: Fraction) -> bool:
    least, most = scene.state.x.extent()
    return not least <= at <= most


def point_words(scene: Scene, index: int) -> str:
    state = scene.state
    residual = f", residual {brief(scene.columns[1][index])}" if scene.columns else ""
    return f"Point {index + 1}: x {datum(state.x[index])}, y {datum(state.y[index])}{residual}"


def points(scene: Scene) -> list[Html]:
    """Blocks of points are cached, so a drag draws one block again however many there are."""
    state = scene.state
    x, y, crowded = state.x, state.y, len(state.x) > canvas.CROWDED
    draw = _drawer(state.axes, x.denominator, y.denominator, crowded)
    drawn: list[Html] = []
    for start in range(0, len(x), _BLOCK):
        drawn += _block(
            draw, start, tuple(x.numerators[start : start + _BLOCK]), tuple(y.numerators[start : start + _BLOCK])
        )
    # Tab stops follow the table's page. Residuals in their labels can wait for the end of a drag.
    for index in {*scene.rows, state.point}:
        words = None if scene.dragging else point_words(scene, index)
        drawn[index] = _point(draw, index, x.numerators[index], y.numerators[index], True, index == state.point, words)
    return drawn


class _Drawer:
    """What the points of a frame share. It is hashed by identity, which is quicker than hashing fractions."""

    def __init__(self, axes: Axes, x_denominator: int, y_denominator: int, crowded: bool) -> None:
        self.x_denominator, self.y_denominator = x_denominator, y_denominator
        self.across = axes.x.placer(x_denominator, 10_000)
        self.down = axes.y.placer(y_denominator, 10_000, flip=True)
        self.radius = 3 if crowded else 6.5


_drawer = lru_cache(maxsize=16)(_Drawer)


@lru_cache(maxsize=2 * MAX_LAB_ROWS // _BLOCK)
def _block(draw: _Drawer, start: int, xs: tuple[int, ...], ys: tuple[int, ...]) -> list[Html]:
    return [_point(draw, index, x, y, False, False, None) for index, (x, y) in enumerate(zip(xs, ys), start)]


@lru_cache(maxsize=8 * _BLOCK)
def _point(draw: _Drawer, index: int, x: int, y: int, tab_stop: bool, selected: bool, words: str | None) -> Html:
    at = draw.across([x])[0] / 10_000, draw.down([y])[0] / 10_000
    x_text, y_text = exact_text(Fraction(x, draw.x_denominator)), exact_text(Fraction(y, draw.y_denominator))
    return canvas.grip(
        "point",
        at,
        words or typeset(f"Point {index + 1}: x {x_text}, y {y_text}"),
        canvas.circle("dot", at, draw.radius),
        f'data-point="{index}" data-x="{x_text}" data-y="{y_text}"' + ' aria-current="true"' * selected,
        tab_stop,
    )


def overlay(scene: Scene) -> list[Html]:
    """The ring on the selected point, and the two handles of the reader's line."""
    state = scene.state
    drawn = [canvas.circle("selection", canvas.spot(state.axes, state.x[state.point], state.y[state.point]), 11)]
    if "guess" in state.show:
        for side, share in HANDLES.items():
            x = state.axes.x.at(share)
            height = state.guess.at(x)
            at = canvas.spot(state.axes, x, state.axes.y.clamp(height))
            words = f"Your line's {side} handle: height {brief(height)} at x {datum(x)}"
            drawn.append(canvas.grip(side, at, words, canvas.circle("handle", at, 8)))
    return drawn


def _residual_axes(scene: Scene) -> Axes:
    x_axis, y_axis = scene.state.axes
    if scene.revealed:
        return Axes(x_axis, residual_axis(scene.steady.residual_column, y_axis.span / 4))
    return Axes(x_axis, residual_axis(Column([0]), y_axis.span * 3 / 4))


def nearest_residual(scene: Scene, u: float, v: float) -> int:
    """The point nearest a place on the residual plot, which is a third as tall as the main one."""
    if scene.columns is None:
        return scene.state.point
    axes = _residual_axes(scene)
    places = zip(canvas.across(axes, scene.state.x), canvas.down(axes, scene.columns[1]))
    distances = [hypot(across - u * canvas.WIDTH, (down - v * canvas.HEIGHT) / 3) for across, down in places]
    return distances.index(min(distances))


def residual_plot(scene: Scene) -> list[Html]:
    state = scene.state
    if "residuals" not in state.show or scene.columns is None:
        return []
    axes = _residual_axes(scene)
    residuals = scene.columns[1]
    at = canvas.spot(axes, state.x[state.point], axes.y.clamp(residuals[state.point]))
    layers = [*residuals_on(axes, state.x, residuals).layers(4), canvas.circle("selection", at, 9)]
    whose = "the best fit" if scene.revealed else "your line"
    picture = canvas.area(layers, role="img", aria_label=f"The residuals of {whose} against x", data_picks=True)
    return [tag("div", picture, class_="plot short")]

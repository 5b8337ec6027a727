"""Three observations as one vector in space, with its projection onto the plane of possible fits."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import cos, hypot, radians, sin

from lsqsite.exact.line import LineFit
from lsqsite.views import canvas
from lsqsite.views.markup import Html, tag

Vector = tuple[float, ...]

_ORIGIN: Vector = (0.0, 0.0, 0.0)


def _mix(*terms: tuple[float, Vector]) -> Vector:
    return tuple(sum(weight * vector[axis] for weight, vector in terms) for axis in range(3))


def _dot(first: Vector, second: Vector) -> float:
    return sum(p * q for p, q in zip(first, second))


def _cross(first: Vector, second: Vector) -> Vector:
    return tuple(first[i - 2] * second[i - 1] - first[i - 1] * second[i - 2] for i in range(3))


def _scaled(values: Iterable[Fraction], size: Fraction) -> Vector:
    return tuple(float(value / size) for value in values)


def _unit(values: Iterable[Fraction]) -> Vector:
    exact = list(values)
    vector = _scaled(exact, max(map(abs, exact)) or Fraction(1))
    return _mix((1 / (hypot(*vector) or 1), vector))


def projection(fit: LineFit, turn: int, tilt: int, reach: Fraction) -> list[Html]:
    """The scene from a direction given in degrees. A vector of length `reach` fits the frame."""
    y, fitted = _scaled(fit.y, reach), _scaled(fit.fitted, reach)
    ones, spread = _unit([Fraction(1)] * 3), _unit(x - fit.x_mean for x in fit.x)
    # The plane is the floor: turning spins it, and with no tilt it is seen edge on.
    upward = _unit(fit.residuals if fit.rss else map(Fraction, (-1, 2, -1)))
    back = spread if fit.sxx else _cross(ones, upward)
    normal = _cross(back, ones)
    yaw, pitch = radians(turn), radians(tilt)
    right = _mix((cos(yaw), ones), (sin(yaw), back))
    up = _mix((-sin(yaw) * sin(pitch), ones), (cos(yaw) * sin(pitch), back), (cos(pitch), normal))
    # The scene turns about the middle of the triangle, which keeps it in view from every side.
    middle = _mix((0.3, y), (0.2, fitted))

    def seen(vector: Vector) -> canvas.Spot:
        u, v = (_dot(_mix((1, vector), (-1, middle)), direction) for direction in (right, up))
        return 0.5 + 0.54 * u, 0.5 - 0.72 * v

    def stroke(kind: str, *corners: Vector, closed: bool = False) -> Html:
        return canvas.polyline(kind, map(seen, corners), closed)

    def label(kind: str, vector: Vector, words: str) -> Html:
        u, v = seen(vector)
        return canvas.text(
            f"note {kind}", (min(max(u, 0), 0.93), min(max(v, 0.08), 1)), words, 7, 14 if kind == "faint" else -6
        )

    along, aside = _dot(fitted, ones), _dot(fitted, spread)
    low, high = min(along, 0) - 0.12, max(along, 0) + 0.2
    left, far = min(aside, 0) - 0.35, max(aside, 0) + 0.3
    plane = [_mix((s, ones), (t, spread)) for s, t in ((low, left), (high, left), (high, far), (low, far))]
    paths, labels = [stroke("plane", *plane, closed=True)], []
    for index, name in enumerate(("y₁", "y₂", "y₃")):
        tip = tuple(0.45 * (axis == index) for axis in range(3))
        paths.append(stroke("grid zero", _ORIGIN, tip))
        labels.append(label("faint", tip, name))
    for name, direction in (("1", ones), ("x", _unit(fit.x))) if fit.sxx else (("1", ones),):
        tip = _mix((0.6, direction))
        paths.append(stroke("line basis", _ORIGIN, tip))
        labels.append(label("", tip, name))
    if fit.rss and any(fit.fitted):
        rising, home = _unit(fit.residuals), _unit(-value for value in fit.fitted)
        corner = [_mix((1, fitted), (0.07 * s, rising), (0.07 * t, home)) for s, t in ((1, 0), (1, 1), (0, 1))]
        paths.append(stroke("line basis", *corner))
    paths += [
        stroke("line fitted", _ORIGIN, fitted),
        stroke("gap residual", fitted, y),
        stroke("line observed", _ORIGIN, y),
    ]
    labels += [canvas.circle("fixed", seen(fitted), 4), canvas.circle("dot", seen(y), 5)]
    if fit.rss:
        labels += [label("", y, "y"), label("", fitted, "ŷ"), label("", _mix((0.5, y), (0.5, fitted)), "r")]
    else:
        labels.append(label("", y, "y = ŷ"))
    return [canvas.box(*paths), tag("svg", *labels)]

"""New numbers for an exercise: of the same kind, and small enough for pencil and paper."""

from __future__ import annotations

from fractions import Fraction
from random import Random

from lsqsite.exact.column import Column
from lsqsite.exact.errors import DataError
from lsqsite.exact.line import LineFit
from lsqsite.exact.spelling import magnitude
from lsqsite.exercises.checking import require_distinct
from lsqsite.exercises.problem import Problem
from lsqsite.exercises.questions import QUESTIONS

_TRIES = 5_000
_MOST_POINTS = 6


def fresh(problem: Problem, seed: int) -> Problem:
    random = Random(seed)
    determined = QUESTIONS[problem.ask].answer(problem) is not None
    for _ in range(_TRIES):
        new = _draw(problem, random)
        if new is None or new.fit.y == problem.fit.y:
            continue
        answer = QUESTIONS[new.ask].answer(new)
        if (answer is not None) != determined or (isinstance(answer, Fraction) and answer.denominator > 60):
            continue
        new = _placed_like(problem, new)
        try:
            require_distinct(new)
        except DataError:
            continue
        return new
    raise DataError("no other small data suit this exercise")


def _draw(problem: Problem, random: Random) -> Problem | None:
    """Whole numbers with whole means. Repeats in x, a constant y and extrapolation carry over."""
    old = problem.fit
    count = min(old.n, _MOST_POINTS)
    distinct = min(len(set(old.x)), count)
    if problem.ask == "rank":
        distinct = random.randint(2, max(2, problem.degree))
    x = random.sample(range(-2, 9), distinct)
    x = sorted(x + random.choices(x, k=count - distinct))
    if sum(x) % count:
        return None
    y = random.choices(range(10), k=count) if old.tss else [random.randint(1, 9)] * count
    if sum(y) % count:
        return None
    fit = LineFit(Column(x), Column(y))
    if bool(fit.tss) != bool(old.tss) or (fit.slope is not None and fit.slope.denominator > 10):
        return None
    least, most = old.x.extent()
    at = random.randint(x[0], x[-1]) if least <= problem.at <= most else x[-1] + random.randint(1, 4)
    return problem._replace(fit=fit, point=min(problem.point, count - 1), at=Fraction(at))


def _placed_like(old: Problem, new: Problem) -> Problem:
    """An exercise about x far from 0, or about x close together, stays one."""
    least, most = old.fit.x.extent()
    unit = Fraction(10) ** magnitude(most - least) if 0 < most - least < 1 else Fraction(1)
    offset = Fraction(round(least)) if unit < 1 or abs(least) > 1000 else Fraction(0)
    return new._replace(fit=LineFit(new.fit.x.affine(offset, unit), new.fit.y), at=offset + unit * new.at)

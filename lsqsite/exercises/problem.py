"""What an exercise asks, and of which data."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from lsqsite.exact.errors import DataError
from lsqsite.exact.line import LineFit
from lsqsite.lab.links import read_link


class Problem(NamedTuple):
    ask: str
    fit: LineFit
    point: int
    at: Fraction
    degree: int
    places: int

    @classmethod
    def read(cls, ask: str, link: str, places: int) -> Problem:
        """The data are written as a lab's link is."""
        state = read_link(link)
        if ask == "prediction" and state.at is None:
            raise DataError("a prediction needs `at`")
        return cls(ask, state.fit(), state.point, state.at or Fraction(0), state.degree, places)

"""Square roots of fractions, which are mostly not fractions themselves."""

from __future__ import annotations

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

_GUARD = 10**60


class Root(NamedTuple):
    """The number ±√square."""

    square: Fraction
    negative: bool = False

    def __float__(self) -> float:
        return float(self.nearly())

    def nearly(self) -> Fraction:
        """The root itself if it is rational, and otherwise its first 60 digits or more."""
        top, bottom = self.square.as_integer_ratio()
        size = Fraction(isqrt(top * bottom * _GUARD**2), bottom * _GUARD)
        return -size if self.negative else size

    def rational(self) -> Fraction | None:
        near = self.nearly()
        return near if near**2 == self.square else None

"""A column of exact numbers, held as integers over one denominator.

Adding fractions finds a common denominator at every step. Finding it once lets each sum run on plain integers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import lcm
from numbers import Real
from operator import add, mul, sub

from lsqsite.exact import floats, integers
from lsqsite.exact.arrays import entries
from lsqsite.exact.errors import MAX_COLUMN_DIGITS, MAX_DENOMINATOR_DIGITS, DataError
from lsqsite.exact.numbers import Value, read_number

_LARGEST_DENOMINATOR = 10**MAX_DENOMINATOR_DIGITS
_FEW_PLACES = 5
_PLAIN_DECIMALS = re.compile(r"(?:-?+[0-9]{1,25}+(?:\.[0-9]{1,25}+)?+\n)++")


class Column:
    """The numbers `numerator / denominator`, one for each numerator. Rounding may have moved each by up to `noise`."""

    __slots__ = ("_ends", "_squares", "_total", "denominator", "noise", "numerators")

    def __init__(self, numerators: Sequence[int], denominator: int = 1, noise: Fraction | int = 0) -> None:
        self.numerators = numerators
        self.denominator = denominator
        self.noise = noise
        self._total: Fraction | None = None
        self._squares: Fraction | None = None
        self._ends: tuple[int, int] | None = None

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: int) -> Fraction:
        return Fraction(self.numerators[index], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, self.numerators, repeat(self.denominator))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Column):
            return NotImplemented
        if len(self) != len(other):
            return False
        denominator = lcm(self.denominator, other.denominator)
        return tuple(self.over(denominator)) == tuple(other.over(denominator))

    def __repr__(self) -> str:
        return f"Column({self.numerators!r}, {self.denominator})"

    def __add__(self, other: Column) -> Column:
        denominator = lcm(self.denominator, other.denominator)
        return Column(list(map(add, self.over(denominator), other.over(denominator))), denominator)

    def __sub__(self, other: Column) -> Column:
        denominator = lcm(self.denominator, other.denominator)
        return Column(list(map(sub, self.over(denominator), other.over(denominator))), denominator)

    def __mul__(self, other: Column) -> Column:
        """Row by row."""
        noise = sum(first.noise * second.largest() for first, second in ((self, other), (other, self)) if first.noise)
        return Column(list(map(mul, self.numerators, other.numerators)), self.denominator * other.denominator, noise)

    def taking(self, indices: Iterable[int]) -> Column:
        return Column(list(map(self.numerators.__getitem__, indices)), self.denominator, self.noise)

    def over(self, denominator: int) -> Sequence[int]:
        """The numerators that give the same numbers over a multiple of this column's denominator."""
        factor = denominator // self.denominator
        return self.numerators if factor == 1 else [factor * top for top in self.numerators]

    def rows(self, start: int, stop: int) -> Column:
        return Column(self.numerators[start:stop], self.denominator)

    def total(self) -> Fraction:
        if self._total is None:
            self._total = Fraction(integers.total(self.numerators), self.denominator)
        return self._total

    def sum_of_squares(self) -> Fraction:
        """Kept, like the total, since a simulation fits the same x again and again."""
        if self._squares is None:
            self._squares = self.dot(self)
        return self._squares

    def dot(self, other: Column) -> Fraction:
        return Fraction(integers.dot(self.numerators, other.numerators), self.denominator * other.denominator)

    def ends(self) -> tuple[int, int]:
        """The least and the greatest numerator."""
        if self._ends is None:
            self._ends = integers.ends(self.numerators)
        return self._ends

    def extent(self) -> tuple[Fraction, Fraction]:
        least, greatest = self.ends()
        return Fraction(least, self.denominator), Fraction(greatest, self.denominator)

    def largest(self) -> Fraction:
        """The greatest absolute value."""
        return max(map(abs, self.extent()))

    def affine(self, offset: Fraction, factor: Fraction) -> Column:
        """The column of `offset + factor * value`."""
        step = factor / self.denominator
        denominator = lcm(offset.denominator, step.denominator)
        start, rise = int(offset * denominator), int(step * denominator)
        return Column([start + rise * top for top in self.numerators], denominator)

    def spliced(self, start: int, stop: int, *values: Fraction) -> Column:
        """A copy with `values` in place of the rows from `start` up to `stop`."""
        denominator = common_denominator([self.denominator, *(value.denominator for value in values)], len(self))
        tops = self.over(denominator)
        return Column((*tops[:start], *(int(value * denominator) for value in values), *tops[stop:]), denominator)


def common_denominator(denominators: Iterable[int], rows: int) -> int:
    """The least common multiple, refused before it can explode."""
    common = 1
    for denominator in set(denominators):
        common = lcm(common, denominator)
        if common >= _LARGEST_DENOMINATOR:
            raise DataError(
                f"the fractions need a common denominator past the limit of {MAX_DENOMINATOR_DIGITS:,} digits; "
                "round them to decimals"
            )
    if rows * len(str(common)) > MAX_COLUMN_DIGITS:
        raise DataError(
            f"{rows:,} rows over a denominator of {len(str(common))} digits pass the limit of "
            f"{MAX_COLUMN_DIGITS:,} digits in a column; round the smallest values"
        )
    return common


def from_ratios(ratios: Sequence[tuple[int, int]]) -> Column:
    denominator = common_denominator((bottom for _, bottom in ratios), len(ratios))
    return Column(tuple([top * (denominator // bottom) for top, bottom in ratios]), denominator)


def from_plain_decimals(lines: str, rows: int, pack: bool = False) -> Column | None:
    """The column that `rows` lines such as `-12.5` spell, or None if any is in another form.

    Most data are in this form, and reading them in bulk is several times as fast as reading each.
    """
    lines += "\n"
    if lines.count("\n") != rows:
        return None
    places = min(25, len(lines[: lines.index("\n")].partition(".")[2]))
    point = rf"\.[0-9]{{{places}}}" if places else ""
    if re.fullmatch(rf"(?:-?+[0-9]{{1,25}}+{point}\n)++", lines):
        return Column(_without_points(lines, pack), 10**places)
    if not _PLAIN_DECIMALS.fullmatch(lines):
        return None
    while re.search(rf"\.[0-9]{{{places + 1}}}", lines):
        places += 1
    if places > _FEW_PLACES:
        parts = map(bytes.partition, lines.encode().split(), repeat(b"."))
        return Column(tuple([int(whole + rest.ljust(places, b"0")) for whole, _, rest in parts]), 10**places)
    # Most cells have all the places, so padding the others in a few sweeps is quicker than measuring each.
    for given in range(1, places):
        lines = re.sub(rf"\n(?<=\.[0-9]{{{given}}}\n)", "0" * (places - given) + "\n", lines)
    lines = re.sub(rf"\n(?<!\.[0-9]{{{places}}}\n)", "0" * places + "\n", lines)
    return Column(_without_points(lines, pack), 10**places)


def _without_points(lines: str, pack: bool) -> Sequence[int]:
    return integers.parsed(lines.encode().translate(None, b"."), pack)  # Bytes are quicker to split and to read.


def read_column(values: Iterable[Value], name: str) -> Column:
    """Any sequence of numbers, or of their texts, as a column. Errors call it `name`."""
    if isinstance(values, Column):
        return values
    items = entries(values, name)
    column = _from_items(items, name)
    precision = floats.computed_precision(items)
    if precision is None:
        return column
    if column.largest() <= precision.counts_to and all(top % column.denominator == 0 for top in column.numerators):
        # A large whole float, such as a timestamp, is exact, and its shortest spelling is not.
        return Column(tuple(int(item if isinstance(item, Real) else value) for item, value in zip(items, column)))  # type: ignore[call-overload]
    tops = floats.merged(column.numerators, column.denominator, precision)
    return Column(tops, column.denominator, floats.rounding_bound(column.largest(), precision))


def _from_items(items: list[object], name: str) -> Column:
    try:
        if column := from_plain_decimals("\n".join(map(str, items)), len(items)):
            return column
    except ValueError:  # An integer too long for Python to print is still a number.
        pass
    ratios = []
    for row, item in enumerate(items):
        try:
            ratios.append(read_number(item).as_integer_ratio())
        except DataError as error:
            raise DataError(f"{name}[{row}]: {error}") from None
    return from_ratios(ratios)

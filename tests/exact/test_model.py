import re
from decimal import Context, Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsqsite import DataError, fit_line, fit_model, powers
from lsqsite.exact.column import read_column
from lsqsite.exact.model import polynomial_values
from tests.support import fractions, outside, points

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{k}" for k in range(1, 6))]


def fifteen_digits(value, root=False):
    long = Context(prec=60)
    near = long.divide(value.numerator, value.denominator)
    return Context(prec=15).plus(long.sqrt(near) if root else near)


@pytest.mark.parametrize("name", NIST)
def test_nist_certified_values_to_all_fifteen_digits(name):
    text = (outside("LSQSITE_NIST_DIR") / f"{name}.dat").read_text()
    first, last = map(int, re.search(r"Data +\(lines (\d+) to (\d+)\)", text).groups())
    y, *x = zip(*(line.split() for line in text.splitlines()[first - 1 : last]))
    certified = dict(re.findall(r"(?m)^ +B(\d+) +(\S+) +\S+ *$", text))
    columns = [[1] * len(y), *x] if len(x) > 1 else [powers(x[0], 10)[int(power)] for power in certified]
    fit = fit_model(columns, y)
    assert list(map(fifteen_digits, fit.coefficients)) == list(map(Decimal, certified.values()))
    assert fifteen_digits(fit.residual_variance, root=True) == Decimal(re.search(r"Deviation +([\d.]\S*)", text)[1])
    r_squared = fit.r_squared if "0" in certified else fit.r_squared_uncentered
    assert fifteen_digits(r_squared) == Decimal(re.search(r"R-Squared +(\S+)", text)[1])


@given(points, fractions, st.booleans())
def test_agrees_with_fit_line(data, at, equal_x):
    x, y = ([data[0][0]] * len(data[0]) if equal_x else data[0]), data[1]
    line, model = fit_line(x, y), fit_model([[1] * len(x), x], y)
    for name in ("coefficients", "rank", "fitted", "residuals", "rss", "r_squared", "checks"):
        assert getattr(model, name) == getattr(line, name)
    assert model.predict([1, at]) == line.predict(at)
    origin, single = fit_line(x, y, through_origin=True), fit_model([x], y)
    assert (single.coefficients, single.rank, single.rss) == (origin.coefficients, origin.rank, origin.rss)


@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(st.lists(st.integers(-2, 2), min_size=n, max_size=n), min_size=3, max_size=7)
    )
)
def test_any_design_even_a_deficient_one(vectors):
    y, *columns = vectors
    design, fit = np.array(columns).T, fit_model(columns, y)
    assert fit.rank == np.linalg.matrix_rank(design)
    assert all(sum(value * r for value, r in zip(column, fit.residuals)) == 0 for column in columns)
    assert fit.rss == sum(r * r for r in fit.residuals)
    shortest = np.linalg.pinv(design, rcond=1e-10) @ y
    assert np.allclose(list(map(float, fit.fitted)), design @ shortest)
    for index, coefficient in enumerate(fit.coefficients):
        needed = np.linalg.matrix_rank(np.delete(design, index, axis=1)) < fit.rank
        assert (coefficient is not None) == needed
        assert coefficient is None or float(coefficient) == pytest.approx(shortest[index])
    assert tuple(fit.predict(row) for row in design) == fit.fitted


def test_a_constant_hidden_in_the_columns_counts_as_an_intercept():
    assert fit_model([[1, 1, 0, 0], [0, 0, 1, 1]], [1, 3, 5, 7]).r_squared == F(4, 5)
    assert fit_model([[1, 2, 3]], [1, 3, 2]).r_squared is None


def test_many_blocks_of_rows():
    x = [F(k, 10) for k in range(9000)]
    fit = fit_model(powers(x, 2), [1 - 2 * v + v * v / 4 for v in x])
    assert (fit.coefficients, fit.checks) == ((1, -2, F(1, 4)), (0, 0, 0))
    assert list(polynomial_values(fit, read_column(["0.5", "2"], "x"))) == [F(1, 16), -2]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fit_model([], [1]), "at least one column"),
        (lambda: fit_model(np.ones((3, 2)), [1, 2, 3]), "transpose"),
        (lambda: powers([1], 10**9), "limit of 20"),
        (lambda: fit_model(powers(["1e300", "1e-300"], 19), [1, 2]), "30,000 digits"),
        (lambda: fit_model([[1, 2]], [1, 2]).predict([1, 2]), "1 columns"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(DataError, match=words):
        call()

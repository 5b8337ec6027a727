import json
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import assume, given

from lsqsite import DataError, fit_line
from lsqsite.exact.influence import hat, leverage, without
from lsqsite.exact.rivals import least_absolute_lines, perpendicular_slope
from lsqsite.tables.limits import Limits
from lsqsite.tables.table import Table
from tests.support import fractions, outside, points, reference_fit

HEADLINE = ("slope", "intercept", "rss", "r_squared")


def test_hard_fits(subtests):
    cases = json.loads(outside("LSQSITE_HARD_FITS").read_text())
    assert cases
    for case in cases:
        with subtests.test(case["kind"]):
            expected = [case[name] and F(case[name]) for name in HEADLINE]
            text = "".join(f"{x},{y or ''}\n" for x, y in zip(case["x"], case["y"]))
            inputs = [Table(text, Limits(100, 1)).read([0, 1]).columns]
            if None not in case["y"]:
                inputs += [(case["x"], case["y"]), (np.array(case["x"], float), np.array(case["y"], float))]
            for x, y in inputs:
                assert [getattr(fit_line(x, y), name) for name in HEADLINE] == expected


@given(points)
def test_agrees_with_an_independent_fit(data):
    fit, expected = fit_line(*data), reference_fit(*data)
    assert [getattr(fit, name) for name in HEADLINE] == [getattr(expected, name) for name in HEADLINE]
    assert list(fit.residuals) == expected.residuals


@given(points)
def test_residuals_are_orthogonal_to_both_columns(data):
    residuals = fit_line(*data).residuals
    assert sum(residuals) == sum(x * r for x, r in zip(data[0], residuals)) == 0


@given(points, fractions, fractions)
def test_no_other_line_has_a_lower_rss(data, a, b):
    assert sum((y - a - b * x) ** 2 for x, y in zip(*data)) >= fit_line(*data).rss
    assert sum((y - b * x) ** 2 for x, y in zip(*data)) >= fit_line(*data, through_origin=True).rss


@given(points, fractions, fractions.filter(bool), fractions, fractions.filter(bool))
def test_shifting_and_scaling(data, dx, kx, dy, ky):
    old = fit_line(*data)
    assume(old.slope is not None)
    new = fit_line([kx * x + dx for x in data[0]], [ky * y + dy for y in data[1]])
    assert (new.slope, new.rss, new.r_squared) == (old.slope * ky / kx, old.rss * ky**2, old.r_squared)
    assert new.predict(dx) == ky * old.intercept + dy


@pytest.mark.parametrize("through_origin", [False, True])
def test_agrees_with_numpy(through_origin):
    random = np.random.default_rng(0)
    for count in (3, 10, 500):
        x, y = random.normal(size=(2, count))
        design = np.column_stack([x] if through_origin else [np.ones(count), x])
        coefficients, rss, rank, _ = np.linalg.lstsq(design, y)
        fit = fit_line(x, y, through_origin)
        assert np.allclose([*map(float, fit.coefficients), float(fit.rss), fit.rank], [*coefficients, *rss, rank])
        assert float(fit.correlation) == pytest.approx(np.corrcoef(x, y)[0, 1])


def test_nothing_is_invented():
    equal = fit_line([2, 2, 2], [1, 2, 6])
    assert (equal.rank, equal.predict(2), equal.predict(3), equal.line, equal.correlation) == (1, 3, None, None, None)
    zeros = fit_line([0, 0], [1, 2], through_origin=True)
    assert (zeros.rank, zeros.slope, zeros.fitted, zeros.rss, zeros.predict(1)) == (0, None, (0, 0), 5, None)
    origin = fit_line([0, 1, 2, 3], [1, 2, 2, 4], through_origin=True)
    assert (origin.slope, origin.intercept, origin.r_squared, origin.r_squared_uncentered) == (
        F(9, 7),
        0,
        None,
        F(162, 175),
    )


@pytest.mark.parametrize(
    "x",
    [
        ["0.1", "0.25", "3"],
        ["1/10", " 1/4 ", "+3."],
        ["1e-1", "25E-2", "0.003e3"],
        [0.1, 0.25, 3],
        [Decimal("0.10"), F(1, 4), np.int8(3)],
        np.array([0.1, 0.25, 3], dtype=np.float32),
        iter([".1", ".25", "3"]),
    ],
)
def test_every_form_of_number(x):
    assert list(fit_line(x, [1, 2, 3]).x) == [F(1, 10), F(1, 4), 3]


def test_numpy_integers_do_not_overflow():
    x = np.array([2**62, 2**62 + 1, 2**62 + 2])
    assert fit_line(x, x).slope == 1
    # A fraction that is made from one keeps it as its numerator.
    held = [F(value) for value in x]
    assert fit_line(held, held).slope == 1
    assert fit_line([0, 1], [0, 4]).predict(held[0]) == 2**64


@pytest.mark.parametrize(
    ("x", "words"),
    [
        ([], "same length"),
        ("12", "flat sequence"),
        ({1, 2}, "flat sequence"),
        (np.ones((2, 1)), "flat sequence"),
        ([1, None], r"x\[1\].*not a number"),
        ([1, float("nan")], "not a finite"),
        ([1, Decimal("Infinity")], "not a finite"),
        (np.array([1, 2], dtype="m8[s]"), "durations"),
        ([1, 1j], "not a finite"),
        ([1, "1\n2"], "not a finite"),
        ([1, "1_0"], "not a finite"),
        ([1, "1/0"], "zero"),
        ([1, "1e999999999"], "±300"),
        ([1, Decimal("1e-999999999")], "±300"),
        ([1, "1" * 51], "50 significant"),
        ([1, "1" * 10**6], "50 significant"),
    ],
)
def test_bad_input_is_named(x, words):
    with pytest.raises(DataError, match=words):
        fit_line(x, [1, 2])


def test_no_data_and_exploding_denominators_are_refused():
    with pytest.raises(DataError, match="at least one"):
        fit_line([], [])
    with pytest.raises(DataError, match="common denominator"):
        fit_line([f"1/{k}" for k in range(1, 5001)], range(5000))


def test_a_result_is_immutable():
    x = [1, 2, 4]
    fit = fit_line(x, [1, 2, 4])
    x[0] = 9
    with pytest.raises(AttributeError):
        fit.slope = 3
    with pytest.raises(AttributeError):
        del fit.rss
    assert fit.slope == 1


@given(points)
def test_leverage_is_how_far_the_fit_follows(data):
    x, y = data
    before, after = reference_fit(x, y), reference_fit(x, [y[0] + 1, *y[1:]])
    fit = fit_line(x, y)
    assert leverage(fit, 0) == 1 - (after.residuals[0] - before.residuals[0])
    if len(x) > 1:
        assert hat(fit, 1, 0) == before.residuals[1] - after.residuals[1]
        assert without(fit, 0).slope == reference_fit(x[1:], y[1:]).slope


def test_other_criteria():
    x, y = [0, 1, 2, 3], [1, 2, 2, 4]
    direction = np.linalg.eigh(np.cov(x, y))[1][:, -1]
    assert float(perpendicular_slope(fit_line(x, y))) == pytest.approx(direction[1] / direction[0])
    assert least_absolute_lines(fit_line(x, y)) == [(1, 1)]

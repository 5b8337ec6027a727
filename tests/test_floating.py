from fractions import Fraction as F

import numpy as np
import pytest

from lsqsite.floating import by_gram_inverse, by_lstsq, by_qr, correct_digits


@pytest.mark.parametrize("method", [by_gram_inverse, by_lstsq, by_qr])
def test_each_method_solves_an_easy_problem(method):
    design = np.array([[1.0, 0], [1, 1], [1, 2], [1, 3]])
    assert method(design, np.array([1.0, 2, 2, 4])) == pytest.approx([0.9, 0.9])


def test_digits_run_from_none_to_fifteen():
    assert correct_digits(by_gram_inverse(np.ones((2, 2)), np.ones(2)), [F(1), F(0)]) == 0
    assert correct_digits([500.0], [F(1)]) == 0
    assert correct_digits([0.5], [F(1, 2)]) == 15
    assert correct_digits([1e-7], [F(0)]) == pytest.approx(7)

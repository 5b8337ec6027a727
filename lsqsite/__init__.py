"""Least squares in exact arithmetic, and the machinery of a book about it."""

from lsqsite.exact.errors import DataError
from lsqsite.exact.line import LineFit, fit_line
from lsqsite.exact.model import ModelFit, fit_model, powers

__all__ = ["DataError", "LineFit", "ModelFit", "fit_line", "fit_model", "powers"]

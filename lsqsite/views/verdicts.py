"""Say in words what the data leave open. The lab, the working and the command all use these sentences."""

from __future__ import annotations

from lsqsite.exact.fit import Fit
from lsqsite.exact.line import LineFit
from lsqsite.views.numbers import brief, datum, equals


def verdicts(fit: Fit) -> list[str]:
    said = []
    if isinstance(fit, LineFit):
        if fit.slope is None:
            said.append(no_single_line(fit))
    elif fit.rank < len(fit.coefficients):
        said.append(
            f"Only {fit.rank} of the {len(fit.coefficients)} columns are independent, so many sets of coefficients "
            "fit equally well. The fitted values, residuals and RSS are the same for all of them."
        )
    if fit.n == fit.rank and fit.n > 1:
        said.append(f"This model passes through any {fit.n} values of y, so RSS = 0 is no evidence for it.")
    if fit.has_intercept and not fit.tss:
        said.append("y does not vary, so correlation and R² are undefined: both would divide by its spread, 0.")
    return said


def no_single_line(fit: LineFit) -> str:
    if fit.through_origin:
        return "Every x is 0, so all lines through the origin fit equally well. The slope is not determined."
    x0, mean = datum(fit.x_mean), brief(fit.y_mean)
    cause = "There is only one point" if fit.n == 1 else f"Every x is {x0}"
    rest = "That fixes a, and still not b." if fit.x_mean == 0 else "Neither a nor b is determined."
    return (
        f"{cause}, so Sxx = 0 and nothing shows how y changes with x. Only {equals('a + b·x₀', mean)} is fixed, "
        f"at x₀ = {x0}: all lines through that point fit equally well. {rest}"
        + " Correlation is undefined."
        * bool(fit.tss)
    )

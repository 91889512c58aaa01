"""Numbers found in float64, as Reals that print no more digits than their error allows."""

import math

from .contexts import between, ends, mp, precision
from .real import FIRST_BITS, Accuracy, Real

MOST_DIGITS = 9


def measured(value: float, error: float) -> Real:
    """A value with a positive error. One that has no sure digit is shown as 0 ± its size."""
    # One digit is held in reserve, for a value that lies on a rounding boundary.
    digits = math.floor(math.log10(abs(value) / (5 * error))) - 1 if abs(value) > error else 0
    if digits < 1:
        value, error, digits = 0, abs(value) + error, MOST_DIGITS
    with precision(FIRST_BITS):
        box = between(mp.mpf(value) - error, mp.mpf(value) + error)
    return Real.derived(lambda: box, accuracy=Accuracy.CROSS_CHECKED, cap=min(digits, MOST_DIGITS))


def middle_and_error(x: Real) -> tuple[float, float]:
    """The nearest float to the middle of x's interval, and half of that interval's width."""
    with precision(FIRST_BITS):
        low, high = ends(x.box(FIRST_BITS))
        return float((low + high) / 2), float((high - low) / 2)


def settled(x: Real) -> Real:
    """A result of arithmetic on measured numbers, capped at the digits that survive it."""
    if x.accuracy is not Accuracy.CROSS_CHECKED:
        return x
    value, error = middle_and_error(x)
    return measured(value, error + math.ulp(value))

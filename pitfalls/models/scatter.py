"""A second route from a table's cells, past the whole numbers that the exact fits start from."""

import math
from collections.abc import Sequence
from fractions import Fraction

from pitfalls.lesson import Float64


def squares_about_the_mean(cells: Sequence[Fraction]) -> Float64:
    offsets = [float(x - cells[0]) for x in cells]
    mean = math.fsum(offsets) / len(offsets)
    return Float64(math.fsum((x - mean) ** 2 for x in offsets))

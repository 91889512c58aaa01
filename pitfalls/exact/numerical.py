"""Plain floating-point mpmath, for the second routes by which claims check the formulas."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, wraps
from itertools import count
from typing import Any, TypeAlias

from .contexts import Box, Float, Undecided, between, ends, fraction_of, iv, mp, precision, widened
from .real import FIRST_BITS, Accuracy, Real
from .roots import narrow
from .series import positive_series

Function: TypeAlias = Callable[[Float], Float]

CROSS_CHECKED_DIGITS = 30
MOST_HALVINGS = 9
MOST_SPARE_BITS = 640


def _floating(argument: Any) -> Any:
    if isinstance(argument, Real):
        return argument.approximation(mp.prec)
    if isinstance(argument, tuple | list):
        return [_floating(item) for item in argument]
    return argument


def _spare_bits(arguments: Any) -> int:
    """Bits that a formula may cancel, to judge by how far its arguments differ in size."""

    def sizes(x: Any) -> Iterator[int]:
        if isinstance(x, tuple | list):
            yield from (size for item in x for size in sizes(item))
        elif isinstance(x, Real | int):
            value = mp.mpf(_floating(x))
            yield from (int(mp.mag(y)) for y in (value, 1 - value) if y)

    found = [0, *sizes(arguments)]
    return min(2 * (max(found) - min(found)), MOST_SPARE_BITS)


def numerical(route: Callable[..., Float]) -> Callable[..., Real]:
    """Make a second route of a function written in `mp`. It runs only if its claim is checked.

    Each Real argument arrives as an mpmath number, of 53 digits or more.
    """

    @wraps(route)
    def lazily(*arguments: Any) -> Real:
        def enclose() -> Box:
            from mpmath.libmp import NoConvergence

            try:
                with mp.workprec(iv.prec + _spare_bits(arguments)):
                    value = mp.mpf(route(*map(_floating, arguments)))
            except (NoConvergence, ZeroDivisionError) as error:
                raise Undecided(f"{route.__name__} broke down") from error
            if not mp.isfinite(value):
                raise Undecided(f"{route.__name__} is not finite")
            return widened(between(value, value), iv.prec // 2)

        return Real.derived(enclose, accuracy=Accuracy.UNGUARDED, cap=20)

    return lazily


def hypergeometric(a: int | None, b: Fraction, x: Float) -> Float:
    """₁F₁(a; b; x), or without a ₀F₁(; b; x), for x ≥ 0, by its series.

    mpmath first tries an asymptotic expansion, which for a large b fails slowly.
    """
    top, bottom = fraction_of(x).as_integer_ratio() if mp.mag(x) > -2 * mp.prec else (0, 1)
    first, step = b.as_integer_ratio()
    top *= step

    def ratio(j: int) -> tuple[int, int]:
        return top * (a + j) if a else top, bottom * ((first + j * step) * (j + 1))

    return sum(ends(positive_series(ratio))) / 2


def root(f: Function, low: Float, high: Float) -> Float:
    """Where f changes sign between `low` and `high`."""
    return sum(narrow(f, mp.mpf(low), mp.mpf(high), iv.prec * 5 // 8)) / 2


def polish(f: Function, guess: Float) -> Float:
    """One secant step towards a root of a costly f. It moves a guess that is not the root."""
    step = mp.ldexp(guess, -iv.prec // 3)
    here = f(guess)
    rise = f(guess + step) - here
    if abs(rise) < abs(here) * mp.ldexp(1, -iv.prec // 2):  # flat, and far from any root
        return 2 * guess
    return guess - here * step / rise


def minimum(f: Function, low: Float, high: Float) -> Float:
    """The least value on [low, high] of a function with one valley, by golden-section search."""
    ratio = (mp.sqrt(5) - 1) / 2
    least_at_ends = min(f(mp.mpf(low)), f(mp.mpf(high)))
    inner = low + ratio * (high - low)
    f_inner = f(inner)
    for _ in range(iv.prec // 2):
        trial = high - ratio * (high - low)
        if (f_trial := f(trial)) < f_inner:
            high, inner, f_inner = inner, trial, f_trial
        else:
            low, high = high, trial
    return min(f_inner, least_at_ends)


def _from_the_line(low: Float, high: Float) -> Callable[[Float], tuple[Float, Float]]:
    """A map t ↦ (x, dx/dt) of the whole line onto the interval."""

    def change(t: Float) -> tuple[Float, Float]:
        if mp.isinf(low) and mp.isinf(high):
            return t, mp.one
        grown = mp.exp(t)
        if mp.isinf(low) or mp.isinf(high):
            return (low + grown if mp.isinf(high) else high - grown), grown
        share = (high - low) / (1 + grown)
        return (low + share * grown if t < 0 else high - share), share * grown / (1 + grown)

    return change


def _find_bump(f: Function) -> tuple[Float, Float]:
    """A point near the top of a positive function with one peak, and the peak's width."""
    centre, width, shrunk = mp.zero, mp.one, False
    height = f(centre)
    for _ in range(2000):
        left, right = f(centre - width), f(centre + width)
        if max(left, right) > height:
            centre, height = (centre - width, left) if left > right else (centre + width, right)
            width, shrunk = (width if shrunk else 2 * width), False
        elif min(left, right) < height / 16:
            width, shrunk = width / 2, True
        elif min(left, right) > height * 0.6 and not shrunk:
            width *= 2
        else:
            return centre, width
    raise Undecided("the integrand has no peak")


def _bump(density: Function, low: Float, high: Float, times: Function | None) -> Function:
    """The integrand on a scale u where its peak is at 0, of width 1, and its tails fall fast.

    It returns the integrand's value and the density's.
    """
    change = _from_the_line(mp.mpf(low), mp.mpf(high))

    def on_the_line(t: Float) -> Float:
        x, slope = change(t)
        return density(x) * slope

    centre, width = _find_bump(on_the_line)

    @cache
    def integrand(u: Float) -> tuple[Float, Float]:
        grown = mp.exp(u / 2)
        x, slope = change(centre + width * (grown - 1 / grown))
        mass = density(x) * slope * width * (grown + 1 / grown) / 2
        return (mass * times(x) if times and mass else mass), mass

    return integrand


def _trapezoid(integrand: Function, bits: int) -> tuple[Float, Float, tuple[Float, Float]]:
    """The integral, the integral of its absolute value, and the range of u that matters."""
    tolerance = mp.ldexp(1, -bits)
    value, mass = integrand(mp.zero)
    total, size, reach = value, abs(value), []
    for direction in -1, 1:
        for k in count(1):
            value, density = integrand(mp.mpf(direction * k))
            total, size, mass = total + value, size + abs(value), mass + density
            if density <= tolerance * mass and abs(value) <= tolerance * size:
                break
            if k > 160:
                raise Undecided("the integrand's tail does not fall")
        reach.append(direction * k)
    for halvings in range(1, MOST_HALVINGS + 1):
        step = mp.ldexp(1, -halvings)
        values = []
        for end in reach:
            for j in range(1, abs(end) * 2**halvings, 2):
                value, density = integrand(j * step if end > 0 else -j * step)
                values.append(value)
                if density <= tolerance * mass and abs(value) <= tolerance * size:
                    break
        before, total = total, total / 2 + step * mp.fsum(values)
        size = size / 2 + step * mp.fsum(values, absolute=True)
        # Halving the step doubles the correct digits, so the new sum is far better than this gap.
        if halvings > 1 and abs(total - before) <= mp.ldexp(size, -bits * 3 // 5):
            return total, size, (reach[0], reach[1])
    raise Undecided("the integral did not converge")


def integral(density: Function, low: Float, high: Float, times: Function | None = None) -> Float:
    """The integral of density(x)·times(x), for a positive density with one peak and smooth factors.

    It finds the peak itself and stops on relative error, so a bump may be as narrow, as far out
    and as small as it likes. Either limit may be infinite. Split the range at any kink or jump.
    """
    if low == high:
        return mp.zero
    return _trapezoid(_bump(density, low, high, times), iv.prec * 9 // 16)[0]


@cache
def _gauss_rule() -> list[tuple[Float, Float]]:
    with mp.workprec(FIRST_BITS):
        return list(zip(*mp.gauss_quadrature(32, "legendre01"), strict=True))


def _gauss(integrand: Function, low: int, high: int) -> Iterator[Float]:
    """Composite Gauss–Legendre sums, on ever narrower panels, as fine as the trapezoid gets."""
    for width in (2**-k for k in range(MOST_HALVINGS - 4)):
        panels = (low + j * width for j in range(int((high - low) / width)))
        yield width * mp.fsum(
            weight * integrand(start + width * node)[0]
            for start in panels
            for node, weight in _gauss_rule()
        )


def cross_checked_integral(
    setup: Callable[..., tuple[Function, Float, Float, Function | None]], *arguments: Any
) -> Real:
    """An integral with no closed form, as a result: the trapezoid and Gauss rules must agree.

    `setup` takes the arguments as mpmath numbers, and returns those of `integral`.
    """
    agreed_bits = 120  # 36 digits of the integrand's size

    @cache
    def enclose() -> Box:
        with precision(FIRST_BITS), mp.workprec(FIRST_BITS + _spare_bits(arguments)):
            integrand = _bump(*setup(*map(_floating, arguments)))
            for bits in agreed_bits + 8, FIRST_BITS - 8:  # the trapezoid rule can stop a step early
                value, size, reach = _trapezoid(integrand, bits)
                error = mp.ldexp(size, -agreed_bits)
                if any(abs(other - value) < error for other in _gauss(integrand, *reach)):
                    return between(value - error, value + error)
            raise Undecided("two rules of integration disagree")

    return Real.derived(enclose, accuracy=Accuracy.CROSS_CHECKED, cap=CROSS_CHECKED_DIGITS)

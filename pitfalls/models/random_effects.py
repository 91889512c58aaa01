"""Estimates yⱼ ~ N(θⱼ, vⱼ) of effects θⱼ ~ N(μ, τ²): the likelihood of τ², and plugging one in."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from pitfalls.exact import Real, chi2_points, log, sqrt

from .heterogeneity import Heterogeneity, Sums


def given_tau2(y: Any, v: Any, tau2: Any, mean: Any, mean_variance: Any) -> tuple[Any, Any]:
    """The mean and variance of an effect given τ², with μ integrated out."""
    shrinkage = v / (v + tau2)
    return y - shrinkage * (y - mean), shrinkage * (tau2 + shrinkage * mean_variance)


class RandomEffects:
    def __init__(self, estimates: Sequence[Fraction], errors: Sequence[Fraction]) -> None:
        self.estimates, self.variances = (
            [Real(y) for y in estimates],
            [Real(se**2) for se in errors],
        )
        by_error = defaultdict(list)
        for y, se in zip(estimates, errors, strict=True):
            by_error[se].append(y)
        strata = []
        for se, same in by_error.items():
            mean = sum(same, Fraction(0)) / len(same)
            strata.append(
                (se**2, len(same), mean, sum(((y - mean) ** 2 for y in same), Fraction(0)))
            )
        self.model, self.count = Heterogeneity(strata), len(estimates)
        self.range, self.least_variance = (
            Real(max(estimates) - min(estimates)),
            Real(min(errors) ** 2),
        )
        self.width = max(self.range, Real(max(errors)))
        """Every peak of a likelihood has τ below twice this."""

    def deviance(self, tau2: Real, *, restricted: bool) -> Real:
        """−2 log likelihood, with μ at its best or, if restricted, integrated out."""
        sums = self.model.at(tau2)
        return sums.q - log(sums.product) + int(restricted) * log(sums.weight)  # type: ignore[no-any-return]

    def rough_deviance(self, tau2: float) -> float:
        """The restricted deviance in float64, for plots."""
        sums = Sums(self.model.in_floats, tau2)
        return float(sums.q - self.model.rough_log_product(sums) + math.log(sums.weight))

    def _best(self, *, restricted: bool) -> Real:
        if self.model.balanced:
            spread = Real(self.model.scatter) / (self.count - restricted)
            return max(spread - self.variances[0], Real(0))
        peaks = self.model.peaks(
            lambda sums: sums.fall / (sums.trace if restricted else sums.weight) - 1,
            4 * float(self.width) ** 2,
            restricted=restricted,
        )
        return min(peaks, key=lambda x: self.deviance(x, restricted=restricted))

    @cached_property
    def reml(self) -> Real:
        return self._best(restricted=True)

    @cached_property
    def ml(self) -> Real:
        return self._best(restricted=False)

    def pooled(self, tau2: Real) -> tuple[Real, Real]:
        """The weighted mean at this τ², and its standard error."""
        sums = self.model.at(tau2)
        return self.model.origin + sums.mean, 1 / sqrt(sums.weight)

    @cached_property
    def plug_in(self) -> list[tuple[Real, Real]]:
        """Each effect's mean and standard deviation, if τ² were known to be its REML estimate."""
        mean, se = self.pooled(self.reml)
        if self.reml.fraction == 0:
            return [(mean, se)] * self.count
        variance = 1 / self.model.at(self.reml).weight
        rows = zip(self.estimates, self.variances, strict=True)
        moments = (given_tau2(y, v, self.reml, mean, variance) for y, v in rows)
        return [(mean, sqrt(variance)) for mean, variance in moments]

    def interval(self, level: Real) -> list[Real]:
        """The τ² ≥ 0 at which Q, a χ² variable at the true τ², is in neither tail."""
        low, high = chi2_points(self.count - 1, (1 - level) / 2)
        return [self.model.where_q_is(high), self.model.where_q_is(low)]

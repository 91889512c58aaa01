"""Inputs on which the obvious call to SciPy or mpmath goes wrong: `python -m audits.peers`."""

import mpmath
from mpmath import mp
from scipy import integrate, stats

from .commands import run


def marginal(pdf, theta):
    return pdf(4e-5, theta, 1e-6) * pdf(theta, 0, 1)


def james_stein_term(j):
    return mp.exp(-500) * mp.mpf(500) ** j / mp.factorial(j) / (8 + 2 * j)


def log_evidence(k, n):
    return mp.loggamma(n + 2) - mp.loggamma(k + 1) - mp.loggamma(n - k + 1) - n * mp.log(2)


LINE = [-mp.inf, mp.inf]
ROWS = [
    ("lindley --z 40", "p_value", "`2 * stats.norm.sf(40)`", lambda: 2 * stats.norm.sf(40)),
    (
        "lindley --z 40 --n 1e12",
        "bayes_factor",
        "`mpmath.quad` over the prior",
        lambda: mp.npdf(4e-5, 0, 1e-6) / mp.quad(lambda t: marginal(mp.npdf, t), LINE),
    ),
    (
        "lindley --z 2.5 --n 1e12",
        "bayes_factor",
        "`integrate.quad` over the prior",
        lambda: (
            stats.norm.pdf(2.5e-6, 0, 1e-6)
            / integrate.quad(
                lambda t: stats.norm.pdf(2.5e-6, t, 1e-6) * stats.norm.pdf(t), -10, 10
            )[0]
        ),
    ),
    (
        "lindley-binomial --successes 52263471 --trials 104490000",
        "bayes_factor",
        "`mpmath.loggamma`",
        lambda: mp.exp(log_evidence(52_263_471, 104_490_000)),
    ),
    (
        "negative-variance --groups 1e5 --size 10 --tau2 1",
        "probability",
        "`stats.f.cdf`",
        lambda: stats.f.cdf(1 / 11, 99_999, 900_000),
    ),
    (
        "james-stein --p 10 --signal 1000",
        "risk",
        "`mpmath.nsum` of the Poisson mixture",
        lambda: 10 - 64 * mp.nsum(james_stein_term, [0, mp.inf]),
    ),
]


def main() -> None:
    print(
        "| pitfalls run … | quantity | pitfalls | the obvious call | it gives |\n| --- | --- | "
        "--: | --- | --: |"
    )
    for arguments, quantity, call, other in ROWS:
        name, result = arguments.split()[0], run(arguments)
        assert result.claims[f"{name}/{quantity.replace('_', '-')}"] == "holds"
        print(
            f"| `{arguments}` | `{quantity}` | {result[quantity].digits(9)} | {call} | "
            f"{mpmath.nstr(mp.mpf(other()), 9)} |"
        )


if __name__ == "__main__":
    main()

"""The nonparametric prior on awkward tables, and the test of a margin."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

import pitfalls
from pitfalls.exact import Accuracy, Real
from pitfalls.exact.measured import measured
from pitfalls.lesson import BadInput, Simulated
from pitfalls.models import npmle
from pitfalls.models.mixture_proof import stays_positive


def run(successes, trials, **columns):
    result = pitfalls.run(
        "noisy-winner", data={"successes": successes, "trials": trials, **columns}
    )
    assert set(result.claims.values()) == {"holds"}
    return result


def words(result):
    return " ".join(result.text(full=True, width=400).split())


def drawn(k, least, most):
    random = np.random.default_rng(k)
    trials = np.exp(random.uniform(np.log(least), np.log(most), k)).astype(int)
    return random.binomial(trials, random.random(k)).tolist(), trials.tolist()


def test_where_em_stops_picks_the_winner():
    errors = [x.value for x in pitfalls.run("noisy-winner")["post_rmse_em"]]
    assert errors == pytest.approx([0.034243, 0.034676, 0.034194], abs=5e-7)


def test_atoms_at_both_ends():
    result = run([0, 0, 0, 7, 5], [6, 4, 9, 7, 5])
    assert [x.fraction for x in result["atoms"]] == [0, 1]
    assert result["weights"][0].digits(40) == "0.6" + "0" * 39
    assert "proves that no prior" in words(result)
    assert "cannot be ranked" in words(result)
    assert not result.sprung


@pytest.mark.parametrize("trials", [10, 10**9])
def test_equal_rows_have_one_atom_and_no_winner(trials):
    result = run([3] * 5, [trials] * 5, holdout=[0.1, 0.2, 0.3, 0.4, 0.6])
    assert [x.fraction for x in result["atoms"]] == [Fraction(3, trials)]
    assert "no winner" in words(result)


@pytest.mark.parametrize(("successes", "trials"), [([0, 1, 1, 0, 1], 1), ([0, 0, 1, 2, 2], 2)])
def test_a_prior_that_the_counts_do_not_fix_is_said_not_to_be(successes, trials):
    assert "do not pin the prior down" in words(run(successes, [trials] * 5))


def test_far_apart_rows_of_huge_counts_each_get_an_atom_with_capped_digits():
    result = run([1, 123456789, 5 * 10**8, 10**9 - 7], [10**9] * 4, holdout=[0, 0.1, 0.6, 1])
    atom = result["atoms"][1]
    assert atom.accuracy is Accuracy.CROSS_CHECKED
    assert 6 <= atom.cap <= 9
    assert atom.digits(30) == Real("0.123456789").digits(atom.cap)


@pytest.mark.parametrize(("k", "least", "most"), [(40, 1, 30), (60, 100, 3000), (300, 3, 10**9)])
def test_scipy_confirms_the_certificate(k, least, most):
    successes, trials = drawn(k, least, most)
    prior = npmle.fit(tuple(zip(successes, trials, strict=True)))
    y, n = np.array(successes)[:, None], np.array(trials)[:, None]
    atoms, weights = (np.array([float(x) for x in xs]) for xs in (prior.atoms, prior.weights))
    fitted = binom.pmf(y, n, atoms) @ weights
    grid = np.append(np.linspace(0, 1, 501), y / n)
    assert prior.pinned
    assert (1 / fitted @ binom.pmf(y, n, grid)).max() / k < 1 + 1e-8
    assert float(prior.log_likelihood) == pytest.approx(np.log(fitted).sum(), rel=1e-9)


def test_float64_digits_are_those_of_the_enclosure(monkeypatch):
    rows = tuple(zip(*drawn(14, 10, 40), strict=True))
    proved = npmle.fit(rows)
    monkeypatch.setattr(npmle, "MOST_PROVED_TRIALS", 0)
    found = npmle.fit.__wrapped__(rows)
    assert proved.coefficients
    assert not found.coefficients
    for name in "atoms", "weights", "means":
        for a, b in zip(getattr(found, name), getattr(proved, name), strict=True):
            assert a.digits(30) == b.digits(a.cap)


def test_a_real_lead_does_not_spring_the_trap():
    successes = [10, 12, 8, 9, 11, 13, 40, 38, 42, 39, 41, 37] * 2
    result = run(successes, [50] * 24, holdout=[0.21 if x < 25 else 0.79 for x in successes])
    assert result["margins"][0][0] == "nonparametric"
    assert isinstance(result["margins"][0][4], Simulated)
    assert not result.sprung


def test_refusals():
    with pytest.raises(BadInput, match="--em-steps takes a table with a holdout"):
        pitfalls.run("noisy-winner", data="successes=1,2,3,5;trials=9,9,9,9", em_steps=5)
    with pytest.raises(BadInput, match="Use fewer rows"):
        run(*drawn(5000, 1, 10**9))


def test_a_polynomial_that_dips_is_not_certified():
    assert stays_positive([Real(2), Real(-1), Real(2)])
    assert not stays_positive([Real(1), Real(-2), Real(1)])


def test_a_measured_number_prints_only_sure_digits():
    assert measured(0.123456789, 1e-7).digits(15) == "0.1235"
    assert measured(3e-15, 1e-15).digits(6).startswith("0 ± ")

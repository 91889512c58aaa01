"""Settings on either side of each verdict, found by hand. The defaults all spring their traps."""

import pytest

from audits.commands import run

PRECISE = "estimate=28,8,-3,7,-1,1,18,12;se=1,1,1,1,1,1,1,1"
ORTHOGONAL = "y=1,3,2,6,4,9,5,12;x=-1,1,-1,1,-1,1,-1,1;z=-1,-1,-1,-1,1,1,1,1"

# Each is a setting at which the trap does not spring, and where there is one, its near neighbour.
EDGES = {
    "all-else-fixed": ("--step 0.52", "--step 0.54"),
    "boundary-test": ("--groups 100000",),
    "confidence-interval": ("--y 0,1/3", "--y 0,0.33"),
    "eight-schools": (f"--data {PRECISE}",),
    "fitted-target": ("--groups 12 --rank 5", "--groups 12 --rank 6"),  # s < 2r + 2
    "forgotten-variance": ("--tau2 1000",),
    "harmonic-mean": ("--tau 0.5 --draws 1000", "--tau 10 --draws 1000"),
    "hodges": ("--theta 1", "--theta 0.011"),  # nθ² is 1.21
    "improper-posterior": ("--exponent -0.001", "--exponent 0"),
    "improper-prior": ("--c1 3 --c2 3", "--c1 3 --c2 4"),
    "inverse-gamma": (f"--data {PRECISE}",),
    "james-stein": ("--norm2 3", "--norm2 2.99"),
    "lindley": ("--n 510", "--n 511"),
    "lindley-binomial": ("--successes 69 --trials 114", "--successes 68 --trials 114"),
    "lost-digits": (f"--data {ORTHOGONAL}",),
    "low-dimension": ("--p 3", "--p 2"),
    "map-not-invariant": ("--successes 6000 --trials 9000",),
    "negative-risk": ("--signal 100",),
    # With two groups of two the chance is 1/√(3 + 4τ²), and the verdict turns at 1/20.
    "negative-variance": ("--groups 2 --size 2 --tau2 100", "--groups 2 --size 2 --tau2 99"),
    "neyman-scott": ("--groups 2 --size 50", "--groups 10 --size 10"),
    "noisy-winner": ("--alpha 0.9", "--alpha 0.88"),  # p is 0.889
    "optional-stopping": ("--looks 1", "--looks 2"),
    "oracle-g": ("--signal 0.5",),
    "plug-in": ("--tau 4.9", "--tau 4.7"),  # misses pass 5.5% at τ² = 23.1
    "point-mass": ("--successes 1",),
    "poisson-loss": ("--shape 1", "--shape 0.99"),
    "poisson-plug-in": ("--p 1 --shape 1 --scale 1.01", "--p 1 --shape 1 --scale 0.99"),  # 1 + 1/b
    "positive-part": ("--offset 0", "--offset -1"),
    "ridge-prior": ("--predictors GNP",),
    "shrinkage-constant": ("--c 3", "--c 3.01"),
    "shrinkage-direction": ("--data successes=2,4,6,8;trials=10,20,30,40",),
    "slow-gibbs": (f"--data {ORTHOGONAL} --draws 4000",),
    "sure-jump": ("--theta 10",),
    "unequal-groups": ("--means 2,2,2,2,2,3",),
    "winners-curse": ("--effect 4 --se 1", "--effect 2.8 --se 1"),
    "wrong-prior": ("--tau2 17", "--tau2 17.01"),  # σ² + 2τ₀²
    "zero-variance": ("--data dyestuff",),
}


@pytest.mark.parametrize("name", EDGES)
def test_verdict_turns_where_it_should(name):
    for arguments, sprung in zip(EDGES[name], (False, True), strict=False):
        assert run(f"{name} {arguments}").sprung is sprung, arguments

"""The chance in a learner's run.

An outcome ω holds all of it: the sample draw(ω, 0), draw(ω, 1), ... and the coins, which are
written as one real number. `INDEPENDENT` says how the sample is drawn.
"""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

omega, other = variable("ω", OUTCOME), variable("ω'", OUTCOME)
draw = variable("draw", OUTCOME, INT, POINT)
coins = variable("coins", OUTCOME, REAL)
same_past = define(
    "SamePast",
    [omega, other, n],
    equal(coins(omega), coins(other)) & every(j, n, equal(draw(omega, j), draw(other, j))),
    "the two outcomes have the same coins, and the same first n draws",
)

SAMPLE: Sort = INT, POINT
sample, other_sample = variable("z", SAMPLE), variable("z'", SAMPLE)
payoff = variable("F", SAMPLE, REAL)

replaced = define(
    "Replaced",
    [sample, k, x],
    function([j], if_else(equal(j, k), x, sample(j))),
    "point j of the sample z, once x has taken the place of point k",
)
_so_far = variable("G", SAMPLE, REAL)
_one_more_draw = function([sample], expectation(x, _so_far(replaced(sample, n - 1 - i, x))))
last_draws = define(
    "LastDraws",
    [n, m, payoff],
    iterate(i, _so_far, _one_more_draw, payoff, m),
    "the mean of F, if the last m of the first n points of z are drawn from P, one after another",
)
mean_over_draws = define(
    "Draws",
    [n, payoff, sample],
    last_draws(n, n, payoff, sample),
    "the mean of F, if the first n points of z are drawn from P, one after another",
)
agree = define(
    "Agree",
    [sample, other_sample, n],
    every(j, n, equal(sample(j), other_sample(j))),
    "the two samples have the same first n points",
)

_event, _coin = variable("A", REAL, SAMPLE, BOOL), variable("c", REAL)
_READS_N_POINTS = forall(
    [_coin, sample, other_sample],
    agree(sample, other_sample, n) >> equal(_event(_coin, sample), _event(_coin, other_sample)),
)
_happens = function([sample], indicator(_event(coins(omega), sample)))
_AS_IF_DRAWN = equal(
    probability(omega, _event(coins(omega), draw(omega))),
    expectation(omega, mean_over_draws(n, _happens, draw(omega))),
)
INDEPENDENT = define(
    "IndependentDraws",
    [],
    forall([_event, n], given([n >= 0, _READS_N_POINTS], _AS_IF_DRAWN)),
    "the draws are independent and follow P: any event A about the coins and the first n points "
    "has the chance that it gets if those points are drawn from P, one after another",
)

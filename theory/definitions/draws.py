"""The chance in a learner's run.

An outcome ω holds all of it: the sample draw(ω, 0), draw(ω, 1), ... and the coins, which are
independent of the sample and are written as one real number.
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

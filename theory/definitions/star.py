"""A star: N edges, its spokes, from the centre h0 to each leaf (Corollary 3)."""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

N, centre, leaf = variable("N", INT), variable("h0", HYPOTHESIS), variable("leaf", INT, HYPOTHESIS)
SPOKES = N, bind(i, centre), leaf
STAR_BALL = ball(H, centre, radius)
DISJOINT = every(
    i, N, every(j, i, forall(x, ~(differ(centre, leaf(i), x) & differ(centre, leaf(j), x))))
)
NOTHING_SPLITS = equal(splitting_mass(*SPOKES, epsilon, rho), 0)

STAR = (
    N >= 1,
    H(centre),
    every(i, N, STAR_BALL(leaf(i)) & (distance(centre, leaf(i)) > epsilon)),
    DISJOINT,
)

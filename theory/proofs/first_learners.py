"""The slices of the circle form a star (section 2.1)."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import error
from splitindex.theory.proofs.corollary_3.labels import prove_hard_leaf
from splitindex.theory.proofs.lifted_draws import prove_lifted_draws
from splitindex.theory.proofs.searches.arcs import prove_circle_upper
from splitindex.theory.proofs.searches.planes import prove_lifted_upper
from splitindex.theory.proofs.searches.thresholds import prove_binary_search
from splitindex.theory.tactics import *


def prove_circle_lower(statement: Term) -> Theorem:
    return prove_hard_leaf(statement, found=error(omega, leaf(i)) < epsilon)


PROOFS: Proofs = {
    "binary-search": prove_binary_search,
    "circle-lower": prove_circle_lower,
    "circle-upper": prove_circle_upper,
    "lifted-upper": prove_lifted_upper,
    "lifted-draws": prove_lifted_draws,
}

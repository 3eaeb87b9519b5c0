"""The slices of the circle form a star (section 2.1)."""

from theory.claims.claim import Proofs
from theory.definitions import *
from theory.proofs.corollary_3.labels import prove_hard_leaf
from theory.tactics import *


def prove_circle_lower(statement: Term) -> Theorem:
    return prove_hard_leaf(statement, close=lambda miss: miss < epsilon)


PROOFS: Proofs = {"circle-lower": prove_circle_lower}

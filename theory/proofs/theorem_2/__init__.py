"""The proof of Theorem 2: an `adversary` keeps edges alive, which gives a `hard_target`."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.theorem_2.adversary import prove_adversary, prove_miss
from splitindex.theory.proofs.theorem_2.hard_target import prove_theorem_2

PROOFS: Proofs = {
    "theorem-2-miss": prove_miss,
    "theorem-2-adversary": prove_adversary,
    "theorem-2-repaired": prove_theorem_2,
}

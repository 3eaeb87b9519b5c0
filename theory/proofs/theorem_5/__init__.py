"""Theorem 5: in the `plane` for any P, and on the `sphere` by rotation invariance."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.theorem_5.plane import prove_plane
from splitindex.theory.proofs.theorem_5.sphere import prove_sharp, prove_theorem_5

PROOFS: Proofs = {
    "theorem-5": prove_theorem_5,
    "theorem-5-sharp": prove_sharp,
    "theorem-5-plane": prove_plane,
}

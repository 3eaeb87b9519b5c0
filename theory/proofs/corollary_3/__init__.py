"""The proof of Corollary 3: no point splits a `star`, and it costs many `labels`."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.corollary_3.labels import prove_star_labels
from splitindex.theory.proofs.corollary_3.star import prove_corollary_3

PROOFS: Proofs = {
    "corollary-3": prove_corollary_3,
    "corollary-3-labels-repaired": prove_star_labels,
}

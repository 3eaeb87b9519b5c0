"""The proof of Theorem 4, which the paper omits.

`runs` has what holds of every run, `decay` counts the rounds, `luck` bounds the chance of a bad
round, `constants` shows that T, L, K and m suffice, `closed_form` brings in the cover's size,
and `theorem` puts them together. `packing` and `haussler` prove the bound on that size.
`default` is about the runs that need no ρ or τ.
"""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.theorem_4.default import prove_default
from splitindex.theory.proofs.theorem_4.haussler import prove_cover_size
from splitindex.theory.proofs.theorem_4.theorem import prove_covered, prove_finite

PROOFS: Proofs = {
    "cover-size": prove_cover_size,
    "theorem-4-finite": prove_finite,
    "theorem-4": prove_covered,
    "figure-3-default": prove_default,
}

"""The proofs on intervals: the paper's, by `boxes`, and a `sharp` one."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.intervals.boxes import prove_intervals
from splitindex.theory.proofs.intervals.sharp import prove_intervals_sharp
from splitindex.theory.proofs.intervals.warm_up import prove_warm_up

PROOFS: Proofs = {
    "intervals": prove_intervals,
    "intervals-sharp": prove_intervals_sharp,
    "intervals-warm-up": prove_warm_up,
}

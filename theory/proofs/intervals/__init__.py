"""The proofs on intervals: their `star`, the paper's `boxes`, the `circle`, the `best` bound."""

from splitindex.theory.claims.claim import Proofs
from splitindex.theory.proofs.intervals.best import prove_bound, prove_intervals_best
from splitindex.theory.proofs.intervals.boxes import prove_intervals
from splitindex.theory.proofs.intervals.circle import prove_circle_splitting
from splitindex.theory.proofs.intervals.star import prove_intervals_star
from splitindex.theory.proofs.intervals.warm_up import prove_warm_up

PROOFS: Proofs = {
    "intervals-star-repaired": prove_intervals_star,
    "intervals": prove_intervals,
    "intervals-sharp": prove_bound,
    "intervals-best": prove_intervals_best,
    "circle-splitting": prove_circle_splitting,
    "intervals-warm-up": prove_warm_up,
}

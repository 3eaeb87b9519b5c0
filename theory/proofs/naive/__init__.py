"""The naive strategy (section 4): cheap on thresholds, and dear on thin caps."""

from splitindex.theory.definitions import *
from splitindex.theory.definitions.naive import asks
from splitindex.theory.library.sums import one_more
from splitindex.theory.proofs.naive.late_draws import prove_late_draw
from splitindex.theory.proofs.naive.thin_caps import prove_thin_cap
from splitindex.theory.proofs.naive.thresholds import prove_few_labels
from splitindex.theory.tactics import *


def _prove_implied(clause: Term) -> Theorem:
    proof, agrees = Proof(clause), bind(j, ~differ(h, target, sample(j)))
    so_far = bind(k, every(j, k, agrees(j)))
    proof.have("", given([in_range(k, t), so_far(k)], agrees(k)), at=[h])
    name = "the first draw that h got wrong would have been asked about"
    proof.induct(name, k, (k <= t) >> so_far(k), one_more(agrees, k))
    proof.have("", so_far(t))
    for one, another in (h, target), (target, h):
        also = given([in_range(k, t + 1), asks(H, one, sample, k)], asks(H, another, sample, k))
        with proof.showing("", forall(k, also)) as each:
            left = version_space(H, one, k, sample)(f) & differ(f, one, sample(k))
            each.choose("", f, left)
            each.have(
                "",
                version_space(H, another, k, sample)(f) & version_space(H, another, k, sample)(one),
            )
            each.have("", each.goal, at=[f, one])
    return proof.conclude("so h and the target leave the same members in doubt")


def prove_naive_strategy(statement: Term) -> Theorem:
    return by_parts(statement, _prove_implied, prove_few_labels, prove_thin_cap, prove_late_draw)

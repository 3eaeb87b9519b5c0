"""The exact index of the ball of section 3.2 on grids, beside the bounds that hold on all."""

from fractions import Fraction
from typing import Any, NamedTuple

from splitindex.impl.classes.table.families import interval_ball
from splitindex.impl.index import splitting_index
from splitindex.properties.experiments.statements import rho_and_tau
from splitindex.theory import definitions as the
from splitindex.theory.certificate import check_certificate

PAPERS_RHO, PAPERS_SHARE = rho_and_tau("intervals", {the.epsilon: 1})
SIZES = range(1, 7)
STEPPED_SIZE = 3


class Certified(NamedTuple):
    """The index at τ = share·ε of the ball on 12k+1 points, as read off a checked certificate."""

    k: int
    share: Fraction
    hypotheses: int
    rho: Fraction
    certificate: dict[str, Any]


def best_bound(share: Fraction) -> Fraction:
    """The ρ of `intervals-best` at τ = share·ε."""
    rho, _ = rho_and_tau("intervals-best", {the.epsilon: 1, the.tau: share})
    return rho


def certified_index(k: int, share: Fraction = PAPERS_SHARE) -> Certified:
    epsilon = Fraction(k, 12 * k + 1)
    found = splitting_index(interval_ball(k), epsilon, share * epsilon, time_limit=None)
    checked = check_certificate(found.certificate)
    if checked.lower != checked.upper:
        raise ArithmeticError(f"the certificate for k = {k} leaves the index open")
    return Certified(k, share, checked.members, checked.lower, found.certificate)


def by_size() -> list[Certified]:
    return [certified_index(k) for k in SIZES]


def by_tau() -> list[Certified]:
    """Each point has mass ε/k, so the index is constant from one of these τ up to the next."""
    return [
        certified_index(STEPPED_SIZE, Fraction(j + 1, STEPPED_SIZE)) for j in range(STEPPED_SIZE)
    ]

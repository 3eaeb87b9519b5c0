"""Theorem 4's explicit constants: T phases of lengths Δ(t), each of L rounds of m draws."""

from dataclasses import dataclass
from functools import cached_property

from splitindex.theory.definitions.figure_3 import E, K, L, T, cover_radius, length
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

IS_PHASE = (t >= 1) & (t <= T)

IN_RANGE = define(
    "InRange",
    [],
    all_of(*((value > 0) & (value <= 1) for value in (epsilon, rho, tau)), delta > 0, delta < 1),
    "ε, ρ and τ are in (0, 1], and δ is in (0, 1)",
)


@dataclass(frozen=True)
class Constants:
    """One row of the table of constants. With a cover, ε and δ are each shared by two causes."""

    name: str
    setting: str
    shares: int
    phases: Term
    length: Term
    radius_range: tuple[Term, ...] = ()

    @property
    def odds(self) -> Term:
        return ratio(K if self.shares == 1 else self.shares * K, delta)

    @property
    def equations(self) -> dict[Term, Term]:
        return {
            T: equal(T, self.phases),
            length: forall(t, IS_PHASE >> equal(length(t), self.length)),
            E: equal(E, greatest(1, n)),
            L: equal(L, floor(ratio(log(E), rho)) + 1),
            K: equal(K, T * L),
            m: equal(m, ceiling(ratio(log(self.odds), tau))),
        }

    @cached_property
    def formula(self) -> Term:
        words = "T, Δ, E, L, K and m have their values for " + self.setting
        return define(self.name, [], all_of(*self.equations.values(), *self.radius_range), words)


FINITE = Constants(
    "FiniteConstants",
    "a finite class",
    1,
    greatest(1, ceiling(lg(ratio(1, epsilon)))),
    power(HALF, t),
)
SMALL_RADIUS = cover_radius >= 0, cover_radius <= epsilon / 2
COVERED = Constants(
    "CoverConstants",
    "an ε₀-cover, and ε₀ ≤ ε/2",
    2,
    ceiling(lg(ratio(2, epsilon))),
    greatest(power(HALF, t), epsilon / 2),
    SMALL_RADIUS,
)

RARELY_SEPARATED = 2 * m * K * cover_radius <= delta

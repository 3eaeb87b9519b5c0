"""The closed form: with Haussler's cover a suitable ε₀ exists, and K = Õ(d/ρ).

Every logarithm is bounded by a tangent.
"""

from fractions import Fraction

from splitindex.theory.claims import theorem_4 as stated
from splitindex.theory.claims.theorem_4 import FINE_ENOUGH, IS_A, WITHIN_HAUSSLER, A, F, log_a
from splitindex.theory.definitions import *
from splitindex.theory.definitions.figure_3 import E, K, L, T, cover_radius
from splitindex.theory.definitions.schedule import COVERED, IN_RANGE, RARELY_SEPARATED
from splitindex.theory.library.exponentials import in_logs, log_of_two, log_tangent, quotients
from splitindex.theory.proofs.theorem_4.constants import on_cover
from splitindex.theory.proofs.theorem_4.haussler import haussler_cover
from splitindex.theory.tactics import *

lam = define("λ", [], stated.lam, "the logarithm of 2e/ε0")
mu = define("μ", [], log_a + log(lam) + 1, "a bound on τm")
slack = define("σ", [], -log(stated.SHRINKAGE), "how much finer ε0 is than need be, as a logarithm")
_SMALL = cover_radius > 0, 2 * cover_radius <= 1


@lemma(
    states=given(_SMALL, (F > 0) & equal(lam, log(2) + 1 - log(cover_radius)) & (lam >= log(4) + 1))
)
def value_of_lambda(goal: Term) -> Theorem:
    """λ is at least ln 4e."""
    return Proof(goal).conclude("", in_logs(F >= 1, 2 * cover_radius <= 1), log_of_two)


_PAIRS = N >= 1, stated.ALL_PAIRS_OF_N, COVERED.equations[E]


@lemma(states=given([*_SMALL, *_PAIRS, dim >= 1, WITHIN_HAUSSLER], log(E) + 1 <= 4 * (dim * lam)))
def few_edges(goal: Term) -> Theorem:
    """A cover of Haussler's size has ln E = O(dλ)."""
    proof, most = Proof(goal, log_of_two(), value_of_lambda()), Fraction(3, 2) * lam
    tangent = in_logs(F * lam >= 1), log_tangent(2, lam)
    proof.have("bound ln λ by a tangent", (lam > 0) & (log(F * lam) <= most), *tangent)
    proof.calculate("", (dim * log(F * lam) <= dim * most) & (dim * lam >= lam))
    proof.have("the cover has few members", log(N) <= log(2) + dim * most, in_logs(WITHIN_HAUSSLER))
    proof.calculate("the edges are pairs of them", E <= N * N, *map(assume, _PAIRS), last=0)
    return proof.conclude("", in_logs(E <= N * N))


_OUTRUN = cover_radius * A * lam * mu <= 1


@lemma(states=given([*_SMALL, A >= 8, FINE_ENOUGH], _OUTRUN))
def logarithms_are_outrun(goal: Term) -> Theorem:
    """ε₀ falls faster than its logarithm grows."""
    proof, grown = Proof(goal, log_of_two(), value_of_lambda()), log_a * exp(slack / 2)
    logs, tangents = (
        in_logs(A >= 8, FINE_ENOUGH, lam >= 1),
        (log_tangent(2, log_a), log_tangent(8, 10)),
    )
    proof.have("", (log_a >= 1) & (slack >= 0), logs)
    proof.calculate(
        "exp is above its tangent", log_a + slack / 2 <= grown, exp_above_tangent(slack / 2)
    )
    first, second = lam <= 4 * grown, mu <= Fraction(5, 2) * grown
    proof.have("bound ln ln A by a tangent", first, logs, *tangents)
    proof.have("and ln λ too", second & (mu > 0), logs, *tangents, log_tangent(8, lam))
    ten = equal(as_term(4) * Fraction(5, 2), 10)
    return proof.conclude("multiply the two", in_logs(first, second, ten, FINE_ENOUGH, _OUTRUN))


_FEW_QUERIES, _FEW_DRAWS = rho * K <= 4 * T * dim * lam, tau * m <= log(COVERED.odds) + tau
_COUNTS = T >= 1, K >= 1, m >= 1, dim >= 1, _FEW_QUERIES, _FEW_DRAWS


@lemma(states=given([IN_RANGE, *_SMALL, *_COUNTS, IS_A, FINE_ENOUGH], RARELY_SEPARATED))
def radius_fits(goal: Term) -> Theorem:
    """The mK draws are so few that they rarely separate two hypotheses within ε₀."""
    proof, small = Proof(goal, log_of_two(), value_of_lambda()), rho * tau * delta
    proof.have("", (small > 0) & (small <= 1), in_logs(small <= 1, rho <= 1, tau <= 1, delta <= 1))
    proof.calculate("A is large", A >= 8, assume(IS_A))
    logs = in_logs(IS_A, _FEW_QUERIES, COVERED.odds >= 1, tau <= 1)
    proof.have("the odds are short", log(COVERED.odds) <= log_a + log(lam) + log(tau), logs)
    proof.have("so a round takes O(μ/τ) draws", tau * m <= mu, in_logs(tau <= 1))
    product = in_logs(tau * m <= mu, _OUTRUN, RARELY_SEPARATED, COVERED.odds >= 1)
    return proof.conclude("multiply the two bounds", product, logarithms_are_outrun)


def prove_closed_form(part: Term) -> Theorem:
    proof = Proof(part, on_cover())
    proof.have("", all_of(T >= 1, rho > 0, equal(K, T * L)))
    proof.have("a phase takes O(dλ/ρ) rounds", rho * L <= 4 * (dim * lam), few_edges)
    proof.calculate("there are T phases", _FEW_QUERIES, last=2)
    proof.calculate("", ratio(4 * T * dim * lam, rho) >= K, quotients, last=3)
    proof.have("so ε₀ is small enough for the theorem", RARELY_SEPARATED, radius_fits)
    cover = haussler_cover(cover_radius)
    return proof.qed("so K is as small as claimed, and Haussler's cover exists", cover)

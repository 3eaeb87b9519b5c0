"""Haussler's bound, with its constant: a packing any larger would break Sauer's lemma."""

from fractions import Fraction

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import *
from splitindex.theory.library.vc import c, firsts_are_separated, repeats, sauer, weight, z
from splitindex.theory.proofs.theorem_4.packing import (
    ALL,
    DISTINCT,
    few_pairs_left,
    most_are_distinct,
    packing,
    packing_or_cover,
    pairs,
)
from splitindex.theory.tactics import *

_F = ratio(2 * exp(1), radius)
_lam = log(_F)
_B = power(_F * _lam, dim)
_IN_RANGE = radius > 0, radius <= 1


@lemma(a, b, states=given([b >= 0, b <= exp(a)], b * b <= exp(2 * a)))
def _squared(goal: Term) -> Theorem:
    return algebra(goal, by(equal(exp(2 * a), exp(a) * exp(a)), exp_of_sum(a, a)))


def _above_compound_interest(exponent: Fraction) -> list[Theorem]:
    """Facts that give exp(a) ≥ (1 + a/16)¹⁶."""
    step = exponent / 16
    squares = [_squared(step * times, (1 + step) ** times) for times in (1, 2, 4, 8)]
    return [exp_above_tangent(step), *squares]


@lemma(states=3 * (1 + log(2)) <= 2 * exp(1))
def e_is_large(goal: Term) -> Theorem:
    """This holds as e ≥ 2.6 and ln 2 ≤ 0.72."""
    proof, most = Proof(goal), Fraction(18, 25)
    proof.have("", exp(1) >= Fraction(13, 5), *_above_compound_interest(Fraction(1)))
    proof.have("", exp(most) >= 2, *_above_compound_interest(most))
    return proof.qed("", exp_monotone(log(2), most), exp_of_log(2))


_VALUE = (_F > 0) & equal(_lam, log(2) + 1 - log(radius)) & (2 * _lam >= 3)


@lemma(states=given(_IN_RANGE, _VALUE & (log(_lam) + log(3) <= _lam)))
def logarithm_is_small(goal: Term) -> Theorem:
    """λ = ln(2e/r) is at least 3/2, and at most a third of 2e/r."""
    proof, small = Proof(goal, log_of_two()), 3 * (radius * _lam) <= 2 * exp(1)
    proof.have("", _VALUE, in_logs(_F >= 1, radius <= 1))
    tangent = log_tangent(radius, 1), log_of_one(), log_of_two()
    proof.calculate("r·λ is greatest at r = 1", radius * _lam <= 1 + log(2), *tangent)
    return proof.conclude("", in_logs(small), e_is_large)


_CHOSEN = equal(2 * _lam * weight, radius), dim <= weight * m, weight * m <= dim + weight
_SIZES = all_of(weight > 0, 3 * weight <= 1, m >= 1, _B > 0)
_RARE = 3 * (_B * power(1 - radius, m)) <= 1
_FEW = 3 * power(1 + weight, m) <= 4 * (_B * power(weight, dim))


@lemma(weight, m, states=given([*_IN_RANGE, dim >= 1, *_CHOSEN], _SIZES & _RARE & _FEW))
def enough_points(goal: Term) -> Theorem:
    """With θ = r/(2λ), about d/θ points are many for a packing, and few for Sauer's lemma."""
    proof, base = Proof(goal), log(_F * _lam)
    is_weight, many, few = map(assume, _CHOSEN)
    proof.have("", _VALUE & (log(_lam) + log(3) <= _lam), logarithm_is_small)
    proof.have("", 2 * _lam >= 3)
    proof.calculate("", (weight > 0) & (3 * weight <= 1), is_weight)
    proof.calculate("", m > 0, many)
    proof.have("", _SIZES, in_logs(_B >= 1))

    shrinks = 3 * (_B * exp(-(radius * m))) <= 1
    proof.calculate("", 2 * _lam * dim <= radius * m, is_weight, many, last=0)
    proof.have("", (base + log(3) <= 2 * _lam) & (log(3) >= 0), in_logs(_B >= 1, as_term(3) >= 1))
    proof.calculate("", dim * base + log(3) <= 2 * _lam * dim)
    proof.have("", shrinks & (_B > 0), in_logs(shrinks))
    proof.calculate("the pairs left together are rare", _RARE, power_below_exp(radius, m))

    growth = log(1 + weight)
    proof.have("", equal(base + log(weight), 1), in_logs(_B >= 1, _CHOSEN[0]))
    proof.calculate("", equal(dim * base + dim * log(weight), dim))
    proof.have("", (growth <= weight) & (m >= 1), log_below_tangent(1 + weight))
    proof.calculate("", m * growth <= dim + growth, few)
    proof.have("and Sauer's bound is small", _FEW, in_logs(_FEW, 3 * (1 + weight) <= 4))
    return proof.qed("")


_PACKED = *_IN_RANGE, vc_at_most(H, dim), packing(c, N)


@lemma(N, states=given([*_PACKED, dim >= 1, N >= 1, N - 1 <= 2 * _B], N <= 2 * _B))
def packing_is_small(goal: Term) -> Theorem:
    """No packing has just over 2B members, where B = ((2e/r) ln(2e/r))ᵈ."""
    proof, share, needed = Proof(goal), ratio(radius, 2 * _lam), ratio(dim, weight)
    proof.have("", _lam > 0, logarithm_is_small)
    proof.calculate(
        "", equal(2 * _lam * share, radius) & (share > 0), ratio_times_divisor(radius, 2 * _lam)
    )
    chosen = _CHOSEN[0] & (weight > 0)
    proof.obtain(
        weight, by(exists(weight, chosen), proof.known[-1], at=[share], name="let θ = r/(2λ)")
    )
    about = (needed <= m) & (m <= needed + 1)
    proof.obtain(m, by(exists(m, about), at=[ceiling(needed)], name="and m = ⌈d/θ⌉"))
    proof.calculate("", all_of(*_CHOSEN[1:]), ratio_times_divisor(dim, weight), last=2)
    sizes, rare, few = (proof.step("", part, enough_points()) for part in (_SIZES, _RARE, _FEW))
    proof.know(sizes)

    left = power(1 - radius, m)
    found = exists(z, 2 * pairs(z, m, N) <= left * (N * (N - 1)))
    together = proof.obtain(z, proof.step("choose m points", found, few_pairs_left()))
    proof.know(proof.step("", left >= 0, power_in_unit(1 - radius, m)))
    proof.calculate("", 3 * (left * (N - 1)) <= 2, rare, assume(N - 1 <= 2 * _B))
    proof.calculate("they leave at most N/3 pairs together", 3 * pairs(z, m, N) <= N, together)
    proof.know(
        proof.step("so they separate 2N/3 members", 3 * DISTINCT >= 2 * N, most_are_distinct())
    )
    firsts = bind(i, ALL(i) & ~repeats(ALL, m, i))
    bound = DISTINCT * power(weight, dim) <= power(1 + weight, m)
    proof.know(proof.step("", bound, sauer(firsts, z, m, weight), firsts_are_separated(ALL, z, m)))
    proof.know(proof.step("", power(weight, dim) > 0, power_positive(weight, dim)))
    proof.calculate("but by Sauer's lemma at most 4B/3", 3 * DISTINCT <= 4 * _B, few, last=2)
    return proof.qed("")


@lemma(N, states=given([*_PACKED, equal(dim, 0)], N <= 1))
def packing_is_single(goal: Term) -> Theorem:
    """At VC dimension 0 all members agree everywhere, so no two are far apart."""
    proof, apart = Proof(goal), differ(c(1), c(0), x)
    proof.know(
        proof.step("", (N > 1) >> (H(c(0)) & H(c(1)) & (distance(c(1), c(0)) > 0)), at=[0, 1])
    )
    shattered = given([equal(dim, 0), H(c(0)), H(c(1)), apart], shatters(H, bind(s, x), dim + 1))
    facts = by(shattered, at=[c(0), c(1)], rounds=2), use(assume(vc_at_most(H, dim)), bind(s, x))
    agreed = proof.step("two that differ at x would shatter it", (N > 1) >> ~apart, *facts)
    proof.average("", (N > 1) >> (distance(c(1), c(0)) <= 0), agreed)
    return proof.qed("")


_COVERED = has_cover(H, radius, haussler(radius, dim))


@lemma(radius, states=given([*_IN_RANGE, dim >= 0, vc_at_most(H, dim)], _COVERED))
def haussler_cover(goal: Term) -> Theorem:
    """A class of VC dimension d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ members."""
    proof, size = Proof(goal), floor(2 * _B) + 1
    proof.have("", _F * _lam > 0, logarithm_is_small, in_logs(_B >= 1))
    powers = power_positive(_F * _lam, dim), power_of_zero_exponent(_F * _lam)
    proof.know(proof.step("", (_B > 0) & (equal(dim, 0) >> equal(_B, 1)), *powers))
    small = packing_is_small(size), packing_is_single(size)
    none = proof.step("no packing has ⌊2B⌋+1 members", ~packing(c, size), *small)
    no_packing = by(~exists(c, packing(c, size)), generalise(c, none), at=[])
    return proof.qed("so a smaller one is a cover", no_packing, packing_or_cover(2 * _B, size))


def prove_cover_size(statement: Term) -> Theorem:
    return Proof(statement).qed("this is Haussler's bound", haussler_cover())

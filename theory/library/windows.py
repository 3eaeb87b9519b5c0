"""Draws soon come close to a boundary: the mass between it and the nearest one is small."""

from collections.abc import Sequence
from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.definitions.search import backwards
from splitindex.theory.language.syntax import expose
from splitindex.theory.library.draws import independent_draws
from splitindex.theory.library.exponentials import (
    exp_positive,
    in_logs,
    power_below_exp,
    power_monotone,
)
from splitindex.theory.library.probability import ranges
from splitindex.theory.tactics import *

z, region = sample, variable("A", POINT, BOOL)
p, w, c, level = (variable(name, REAL) for name in "pwct")

in_gap = define(
    "InGap",
    [key, region, z, m, x],
    region(x) & every(j, m, region(z(j)) >> (key(x) < key(z(j)))),
    "x is in the set A, and has a lower key than any of the first m points of z that is in A",
)
gap = define(
    "Gap",
    [key, region, z, m],
    probability(x, in_gap(key, region, z, m, x)),
    "the mass of the set A that comes, by the key, before all the first m points of z in A",
)


@lemma(key, states=quantiles(key) >> quantiles(backwards(key)))
def quantiles_backwards(goal: Term) -> Theorem:
    """A quantile at 1−p is one at p, in the opposite order."""
    proof = Proof(goal)
    below, up_to = probability(x, key(x) < level), probability(x, key(x) <= level)
    proof.choose("", level, (below <= 1 - p) & (1 - p <= up_to), use(assume(quantiles(key)), 1 - p))
    proof.average("", equal(probability(x, -key(x) < -level), 1 - up_to))
    proof.average("", equal(probability(x, -key(x) <= -level), 1 - below))
    return proof.qed("", at=[-level])


def rises(order: Term, past: Term) -> Term:
    """Whether the set holds all that comes after any point that it holds."""
    return forall([x, y], given([past(x), order(x) <= order(y)], past(y)))


_WIDE = probability(omega, gap(key, region, draw(omega), m) > w)
_SETTING = INDEPENDENT, quantiles(key), rises(key, region), w > 0, m >= 0


@lemma(key, region, w, m, states=given(_SETTING, exp(-(w * m)) >= _WIDE))
def gap_is_narrow(goal: Term) -> Theorem:
    """If A is all that lies past a boundary, its gap is over w with chance exp(−wm) at most."""
    proof, rest = Proof(goal), probability(x, ~region(x))
    own_gap = gap(key, region, draw(omega), m)
    with proof.showing("", (rest + w >= 1) >> (_WIDE <= 0)) as light:
        with light.showing("", forall(omega, own_gap <= w)) as each:
            each.average("", own_gap + rest <= 1)
        light.average("a light side has no wide gap", _WIDE <= 0)
    with proof.showing("", (rest + w < 1) >> proof.goal) as heavy:
        below, up_to = probability(x, key(x) < level), probability(x, key(x) <= level)
        quantile = use(assume(quantiles(key)), rest + w)
        is_quantile = (below <= rest + w) & (rest + w <= up_to)
        heavy.choose("take the quantile w past the boundary", level, is_quantile, quantile, ranges)
        outside, inner = bind(x, ~(region(x) & (key(x) <= level))), region(x) & (key(x) < level)
        missed, short = probability(x, outside(x)), probability(x, inner)
        heavy.average("the window up to it has mass w or more", missed + up_to <= 1 + rest)
        nested = forall(x, ~inner) | forall(x, region(x) | (key(x) < level))
        heavy.have("", nested)
        heavy.average("", nested.args[0] >> (short <= 0))
        heavy.average("", nested.args[1] >> (short + rest <= below))
        all_miss = every(j, m, outside(draw(omega, j)))
        with heavy.showing(
            "a draw in it narrows the gap", forall(omega, ~all_miss >> (own_gap <= w))
        ) as hit:
            hit.choose("", k, in_range(k, m) & ~outside(draw(omega, k)))
            hit.average("", own_gap <= short, at=[k])
        heavy.average("", probability(omega, all_miss) >= _WIDE)
        heavy.have("", (missed >= 0) & (missed <= 1 - w), ranges)
        heavy.know(
            independent_draws(outside, m), power_monotone(missed, 1 - w, m), power_below_exp(w, m)
        )
    return proof.conclude("", exp_positive(-(w * m)))


_ENOUGH = w * m >= log(ratio(c, delta))


@lemma(
    key, region, w, m, c, states=given([*_SETTING, c > 0, delta > 0, _ENOUGH], c * _WIDE <= delta)
)
def gap_is_rarely_wide(goal: Term) -> Theorem:
    """After ln(c/δ)/w draws, a gap is over w with chance δ/c at most."""
    proof, small = Proof(goal), c * exp(-(w * m)) <= delta
    proof.have("", small, in_logs(small, ratio(c, delta) > 1))
    proof.calculate("", proof.goal, gap_is_narrow(key, region, w, m))
    return proof.qed("")


_POOL = ceiling(p)
_IS_ENOUGH = (_POOL >= 1) & (w * _POOL >= log(ratio(c, delta)))


@lemma(
    p,
    w,
    c,
    states=given([w > 0, delta > 0, delta < c, equal(w * p, log(ratio(c, delta)))], _IS_ENOUGH),
)
def pool_is_enough(goal: Term) -> Theorem:
    """Rounded up, ln(c/δ)/w is at least 1 and at least what it was."""
    proof = Proof(goal)
    proof.have("", log(ratio(c, delta)) > 0, in_logs(ratio(c, delta) > 1, delta < c))
    proof.have("", p <= _POOL)
    proof.calculate("", (p > 0) & (w * _POOL >= log(ratio(c, delta))), last=2)
    return proof.qed("")


Gaps = Sequence[tuple[Term, Term]]
"""For each gap, its key and its set."""


def all_narrow(gaps: Gaps, points: Term, size: Term, width: Term) -> Term:
    return all_of(*(gap(order, past, points, size) <= width for order, past in gaps))


@cache
def shared_failure(parts: int) -> Lemma:
    """A failure has chance δ at most, if it takes one of these causes, of chance δ/parts each."""
    fails = variable("A", OUTCOME, BOOL)
    causes = [variable(f"B{number}", OUTCOME, BOOL) for number in range(parts)]
    chances = [probability(omega, cause(omega)) for cause in causes]
    has_cause = forall(omega, fails(omega) >> any_of(*(cause(omega) for cause in causes)))
    premises = has_cause, *(parts * chance <= delta for chance in chances)

    @lemma(fails, *causes, states=given(premises, probability(omega, fails(omega)) <= delta))
    def _shared_failure(goal: Term) -> Theorem:
        proof = Proof(goal)
        proof.average("", proof.goal.args[0] <= sum(chances[1:], chances[0]))
        return proof.qed("")

    return _shared_failure


def bound_by_gaps(proof: Proof, gaps: Gaps, size: Term, width: Term, otherwise: Theorem) -> Theorem:
    """Conclude that a failure has chance δ at most, if `otherwise` says that it takes a wide gap.

    That theorem is about the sample draw(ω). The proof must know that the sample is large enough.
    """
    fails = expose(proof.goal.args[0], keep=[probability_over(OUTCOME)]).args[1]
    wide = [gap(order, past, draw(omega), size) > width for order, past in gaps]
    proof.know(*(proof.step("", rises(*each), at=[]) for each in gaps))
    rare = [gap_is_rarely_wide(order, past, width, size, len(gaps)) for order, past in gaps]
    has_cause = proof.step("failure takes a wide gap", fails(omega) >> any_of(*wide), otherwise)
    union = shared_failure(len(gaps))(fails, *(bind(omega, event) for event in wide))
    name = f"each of the {len(gaps)} gaps is wide with chance δ/{len(gaps)} at most"
    return proof.qed(name, generalise(omega, has_cause), union, *rare)

"""The warm-up: all that is in doubt lies in four gaps, one on each side of each end."""

from functools import partial

from splitindex.theory.definitions import *
from splitindex.theory.definitions.warm_up import *
from splitindex.theory.library.exponentials import quotients
from splitindex.theory.library.search import first_is_least, same_first
from splitindex.theory.library.windows import (
    all_narrow,
    bound_by_gaps,
    gap,
    in_gap,
    pool_is_enough,
    quantiles_backwards,
)
from splitindex.theory.tactics import *

FORWARDS, BACKWARDS = KEYS
INSIDE = (FORWARDS, bind(x, low(h) <= position(x))), (BACKWARDS, bind(x, position(x) <= high(h)))
OUTSIDE = (BACKWARDS, bind(x, position(x) < low(h))), (FORWARDS, bind(x, high(h) < position(x)))
GAPS = *INSIDE, *OUTSIDE
w = variable("w", REAL)
_NARROW, _SAW = all_narrow(GAPS, z, m, w), saw_positive(z, m, h)
_INNER, _DOUBT = inner(z, m, h), doubt(z, m, h)


def _on_draws(interval: Term) -> Theorem:
    """Where the interval is 1, among the draws."""
    return generalise(j, use(assume(intervals(interval)), z(j)))


def _fits(proof: Proof) -> None:
    """Open the premise that the interval g agrees with h on the draws, of which one is 1."""
    proof.know(_on_draws(h), proof.step("", every(j, m, ~differ(g, h, z(j)))))
    proof.know(generalise(j, use(proof.step("", intervals(g)), z(j))), proof.step("", intervals(g)))
    proof.choose("", k, in_range(k, m) & label(h, z(k)))


@lemma(z, m, states=given([intervals(h), _SAW], within(z, m, h, _DOUBT) & (mass(h) >= _INNER)))
def doubt_bounds_the_radius(goal: Term) -> Theorem:
    """An interval that fits the labels is within Doubt of the target, of mass Inner or more."""
    proof = Proof(goal, _on_draws(h))
    proof.average("the target holds the span", mass(h) >= _INNER)
    with proof.showing("", within(z, m, h, _DOUBT)) as fitting:
        _fits(fitting)
        for order in KEYS:
            outside = excluded(order, z, m, h, x) >> ~(label(h, x) | label(g, x))
            fitting.know(generalise(x, fitting.step("", outside, at=[x, k])))
        fitting.average(
            "it differs from the target only where there is doubt", distance(h, g) <= _DOUBT
        )
    return proof.qed("")


@lemma(z, m, w, states=given([intervals(h), _NARROW, mass(h) > w], _SAW))
def sees_a_positive(goal: Term) -> Theorem:
    """If the gaps are lighter than the target, some draw is 1."""
    proof = Proof(goal, _on_draws(h))
    proof.average("or else the target lies in a gap", ~_SAW >> (mass(h) <= gap(*INSIDE[0], z, m)))
    return proof.qed("")


@lemma(z, m, w, states=given([intervals(h), _NARROW, _SAW], within(z, m, h, 2 * w)))
def narrow_gaps_bound_the_radius(goal: Term) -> Theorem:
    """If the gaps are at most w, an interval that fits the labels is within 2w of the target."""
    proof = Proof(goal)
    _fits(proof)
    left = position(x) <= position(z(k))
    sides = ("left", left, low(g) >= low(h)), ("right", ~left, high(g) <= high(h))
    parts = []
    for (name, side, is_short), inside, outside in zip(sides, INSIDE, OUTSIDE, strict=True):
        parts.append(mistakes := probability(x, side & differ(h, g, x)))
        proof.average("", is_short >> (mistakes <= gap(*inside, z, m)), at=[k])
        proof.average("", ~is_short >> (mistakes <= gap(*outside, z, m)), at=[k])
        proof.have(f"to the {name} of a draw that is 1, it errs in one gap", mistakes <= w)
    proof.average("", distance(h, g) <= parts[0] + parts[1])
    return proof.qed("")


@lemma(
    z, m, w, states=given([intervals(h), _NARROW], (4 * w >= _DOUBT) & (mass(h) - 2 * w <= _INNER))
)
def narrow_gaps_bound_the_doubt(goal: Term) -> Theorem:
    """If the gaps are at most w, then Doubt is at most 4w, and Inner is at most 2w short."""
    proof = Proof(goal, _on_draws(h))
    for inside, outside in zip(INSIDE, OUTSIDE, strict=True):
        order, past = inside
        near = label(h, x) >> (reached(order, z, m, h, x) | in_gap(*inside, z, m, x))
        far = past(x) | excluded(order, z, m, h, x) | in_gap(*outside, z, m, x)
        proof.have("", forall(x, near))
        proof.have("", forall(x, far), rounds=2)
    inside_gaps, outside_gaps = (
        gap(*one, z, m) + gap(*two, z, m) for one, two in (INSIDE, OUTSIDE)
    )
    proof.average("the span misses only the inner gaps", mass(h) <= _INNER + inside_gaps)
    proof.average("what is in doubt lies in the four gaps", inside_gaps + outside_gaps >= _DOUBT)
    return proof.qed("")


_ALIKE = every(j, m, ~differ(h, g, z(j)))
_SAME_SIDE = all_of(
    *(equal(word(key, z, m, h, x), word(key, z, m, g, x)) for word in (reached, excluded, past_end))
)


@lemma(key, m, x, states=_ALIKE >> _SAME_SIDE)
def same_end(goal: Term) -> Theorem:
    """What the warm-up knows of an end depends only on the labels so far."""
    proof = Proof(goal)
    same = generalise(
        y, proof.step("", equal(*(reached(key, z, m, who, y) for who in (h, g))), at=[])
    )
    proof = Proof(goal, use(same, x), generalise(j, use(same, z(j))))
    halfway = equal(PAST_HALFWAY(i), bind(h, PAST_HALFWAY)(g, i))
    proof.know(generalise(i, proof.step("", halfway, at=[])))
    return proof.qed("", at=[])


@lemma(m, states=_ALIKE >> equal(stops(z, m, h), stops(z, m, g)))
def same_test(goal: Term) -> Theorem:
    """So does its test for stopping."""
    proof = Proof(goal)
    proof.have("", equal(_SAW, saw_positive(z, m, g)))
    for word in inner, doubt:
        ends = (generalise(x, same_end(order, m, x)) for order in KEYS)
        proof.average("", equal(word(z, m, h), word(z, m, g)), *ends)
    return proof.qed("")


def _stop(clause: Term) -> Theorem:
    proof = Proof(clause, doubt_bounds_the_radius(z, m))
    return proof.conclude("at a stop, Doubt is at most a quarter of Inner, or ε")


def _enough(proof: Proof, factor: int) -> tuple[Term, Term]:
    """The number of draws that narrows the gaps to the target's mass over `factor`, and that."""
    size, width = ratio(factor, mass(h)) * log(ratio(4, delta)), mass(h) / factor
    proof.calculate(
        "", equal(width * size, log(ratio(4, delta))), *quotients(ratio(factor, mass(h))), last=0
    )
    proof.know(pool_is_enough(size, width, 4), quantiles_backwards(position))
    return ceiling(size), width


def _radius(clause: Term, factor: int) -> Theorem:
    proof = Proof(clause)
    size, width = _enough(proof, factor)
    run = draw(omega), size, width
    close = all_narrow(GAPS, *run) >> within(draw(omega), size, h, mass(h) / 4)
    facts = sees_a_positive(*run), narrow_gaps_bound_the_radius(*run)
    return bound_by_gaps(
        proof,
        GAPS,
        size,
        width,
        proof.step("narrow gaps leave a radius of p/4", close, *facts, at=[]),
    )


def _length(clause: Term, factor: int) -> Theorem:
    proof = Proof(clause)
    size, width = _enough(proof, factor)
    run, test = (draw(omega), size, width), bind(k, stops(draw(omega), k, h))
    facts = sees_a_positive(*run), narrow_gaps_bound_the_doubt(*run)
    met = proof.step(
        "narrow gaps meet the test for stopping", all_narrow(GAPS, *run) >> test(size), *facts
    )
    stopped = all_narrow(GAPS, *run) >> (labels(draw(omega), size + 1, h) <= size)
    by_then = proof.step("", stopped, met, first_is_least(test, size + 1), at=[size])
    return bound_by_gaps(proof, GAPS, size, width, by_then)


def _by_queries(clause: Term) -> Theorem:
    proof = Proof(clause)
    tests = [bind(k, stops(z, k, who)) for who in (h, g)]
    alike = proof.step("", (k <= t) >> bind(m, _ALIKE)(k), at=[])
    same = generalise(k, by((k <= t) >> equal(tests[0](k), tests[1](k)), alike, same_test(k)))
    proof.know(
        proof.step(
            "the tests so far agree", every(k, t + 1, equal(tests[0](k), tests[1](k))), same, at=[]
        )
    )
    proof.know(*(first_is_least(test, m) for test in tests), same_first(*tests, m, t + 1))
    proof.know(
        use(generalise(k, alike), t), *(generalise(x, same_end(order, t, x)) for order in KEYS)
    )
    return proof.qed("so do the stop and the output", at=[])


def prove_warm_up(statement: Term, enter: int, know: int) -> Theorem:
    parts = partial(_radius, factor=enter), partial(_length, factor=know)
    return by_parts(statement, _stop, *parts, _by_queries)

"""Theorem 5 in any dimension: give each separator a unit normal, find a plane, and turn it."""

from fractions import Fraction

from splitindex.theory.claims.theorem_5 import BALL
from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import expose
from splitindex.theory.library.exponentials import (
    exp_monotone,
    exp_of_zero,
    log_monotone,
    log_of_one,
    quotients,
)
from splitindex.theory.library.metric import symmetry, triangle
from splitindex.theory.library.sums import counted_exists
from splitindex.theory.library.vectors import *
from splitindex.theory.proofs.lemma_1 import empty_set_is_split
from splitindex.theory.proofs.theorem_5.angles import G, measure_exists, north
from splitindex.theory.proofs.theorem_5.invariance import (
    apart,
    far_from_one_pole,
    opposite,
    right_angle,
    same_angle,
)
from splitindex.theory.proofs.theorem_5.steps import at_each_point, follows, instance
from splitindex.theory.proofs.theorem_5.sweep import (
    EDGES,
    ENDS_NEAR,
    at_edge,
    by_poles,
    distance_of_normals,
    has_pole,
    p,
    pole,
    sweep_splits,
)
from splitindex.theory.proofs.theorem_5.votes import MOST
from splitindex.theory.tactics import *

_OBLIQUE = uniform(D), is_unit(a), is_unit(b), apart(a, b) > 0, apart(a, b) < 1
_UPRIGHT = is_unit(north) & equal(dot(a, north), 0)


@lemma(a, b, states=given(_OBLIQUE, exists(north, _UPRIGHT)))
def has_perpendicular(goal: Term) -> Theorem:
    """If some normal is neither the same as a nor opposite, a unit vector is perpendicular to a."""
    proof, rest, other = Proof(goal), across(b, a), opposite(a)
    proof.know(at_each_point(apart(a, a) <= 0), at_each_point(apart(other, a) <= apart(a, other)))
    proof.know(expanded(other, other, dot(a, a)), expanded(a, other, -dot(a, a)))
    facts = same_angle(a, b, a, a), same_angle(a, b, a, other), far_from_one_pole(a, a)
    follows(proof, "", (dot(a, b) > -1) & (dot(a, b) < 1), cauchy_schwarz(a, b), *facts)
    proof.calculate("", dot(a, b) * dot(a, b) < 1)
    found = unit(rest)
    proof.know(pythagoras(a, b), unit_is_unit(rest), unit_keeps_signs(rest, a))
    proof.know(commutes(a, rest), commutes(a, found))
    return proof.qed("scale the part of b across a", instance(forall(north, ~_UPRIGHT), found))


@lemma(pole, states=given([uniform(D), EDGES], p >= epsilon / 4))
def unit_normals_split(goal: Term) -> Theorem:
    """If h and the ends have unit normals, the splitting mass is at least ε/4."""
    proof, long = Proof(goal), counted_exists(bind(i, is_long(i)), n)
    proof.obtain(k, proof.step("take a long edge k", some(i, n, is_long(i)), long))
    ends = u(k), v(k)
    planes = [has_perpendicular(pole(h), pole(end)) for end in ends]
    facts = at_edge(k), triangle(*ends, h), *(by_poles(h, end) for end in ends), *planes
    name = "one of its ends is not h, so a unit vector e₂ is perpendicular to h's normal"
    proof.obtain(north, proof.step(name, planes[0].conclusion.args[1], *facts))
    measure = measure_exists(pole(h), north)
    proof.obtain(G, proof.step("", measure.conclusion.args[1], measure))
    return proof.qed("", sweep_splits(pole(h), north, G), commutes(north, pole(h)))


def _proper(member: Term) -> Term:
    return dot(normal_of(member), normal_of(member)) > 0


_SEPARATORS = uniform(D), separators(f), separators(g)
_FROM_ZERO = if_else(_proper(f), distance(f, g) >= HALF, distance(f, g) <= 0)


@lemma(f, g, states=given([*_SEPARATORS, ~_proper(g)], _FROM_ZERO))
def zero_normal(goal: Term) -> Theorem:
    """The normal 0 labels everything 1, so it is far from every other."""
    one, zero, point = normal_of(f), normal_of(g), coordinate(x)
    proof = Proof(goal, distance_of_normals(f, one, g, zero))
    constant = definite(one, point), definite(zero, point)
    bound = apart(one, zero) <= indicator(_proper(f))
    proof.know(at_each_point(bound, *constant, assume(~_proper(g))))
    return proof.qed("", definite(zero, one), commutes(zero, one), right_angle(one, zero))


_UNIT_NORMAL = bind(g, unit(normal_of(g)))


@lemma(g, states=given([separators(g), _proper(g)], bind(pole, has_pole(g))(_UNIT_NORMAL)))
def _has_unit_normal(goal: Term) -> Theorem:
    signs = generalise(x, unit_keeps_signs(normal_of(g), coordinate(x)))
    return by(goal, unit_is_unit(normal_of(g)), signs, at=[])


_SMALL = uniform(D), separators(h), epsilon > 0, epsilon <= Fraction(1, 100)
_IN_BALL = every(i, n, BALL(u(i)) & BALL(v(i)))


@lemma(states=given([*_SMALL, edges_in(*Q, BALL), size > 0], p >= epsilon / 4))
def long_edges_split(goal: Term) -> Theorem:
    """If some edge is long, the splitting mass is at least ε/4."""
    proof, long = Proof(goal), counted_exists(bind(i, is_long(i)), n)
    proof.obtain(k, proof.step("take a long edge k", some(i, n, is_long(i)), long))
    facts = [fact for end in (u(k), v(k)) for fact in (zero_normal(end, h), symmetry(h, end))]
    follows(
        proof,
        "so h's normal is not 0",
        _proper(h),
        instance(_IN_BALL, k),
        triangle(u(k), v(k), h),
        *facts,
    )
    near = bind(pole, ENDS_NEAR)(_UNIT_NORMAL)
    facts = [fact for end in (u(i), v(i)) for fact in (zero_normal(h, end), _has_unit_normal(end))]
    each = proof.step(
        "nor is that of any end", expose(near).args[0](i), instance(_IN_BALL, i), *facts
    )
    return proof.qed("", generalise(i, each), _has_unit_normal(h), unit_normals_split(_UNIT_NORMAL))


@lemma(states=given(_SMALL, splittable(BALL, 1 - MOST, epsilon, epsilon / 4)))
def ball_splits(goal: Term) -> Theorem:
    """For ε ≤ 1/100, B(h, 4ε) is (1/8, ε, ε/4)-splittable."""
    proof = Proof(goal)
    return proof.qed("", long_edges_split(), empty_set_is_split(proof, 1 - MOST))


def prove_sharp(statement: Term) -> Theorem:
    return by(statement, ball_splits())


@lemma(tau, states=(tau >= 1) >> (root(tau) >= 1))
def _root_at_least_one(goal: Term) -> Theorem:
    rising = log_monotone(1, tau), exp_monotone(0, log(tau) / 2)
    return by(goal, *rising, log_of_one(), exp_of_zero())


def prove_theorem_5(statement: Term) -> Theorem:
    """The paper's range of ε is narrower, and its mass smaller."""
    proof = Proof(statement)
    follows(proof, "", root(D) >= 1, _root_at_least_one(D))
    divisor = 32 * (PI * PI) * root(D)
    proof.calculate("", divisor >= 128, assume(PI >= 2))
    small = ratio(1, divisor)
    proof.calculate("ε is at most 1/100", small <= Fraction(1, 100), quotients)
    proof.calculate(
        "and √D is at least 1", ratio(epsilon / 4, root(D)) <= epsilon / 4, quotients, last=0
    )
    sharp = instance(splittable(BALL, 1 - MOST, epsilon, epsilon / 4), *Q)
    return proof.qed("so the form with no √D applies", ball_splits(), sharp)

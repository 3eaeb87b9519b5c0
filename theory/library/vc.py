"""Sauer's lemma: few hypotheses can be told apart by m points, unless they shatter many of them.

The hypotheses are c(i) for i < N, and a set V of them is a property of their indices.
"""

from splitindex.theory.definitions import *
from splitindex.theory.library.exponentials import (
    power_decreasing,
    power_of_successor,
    power_of_zero_exponent,
    power_positive,
)
from splitindex.theory.library.sums import at_most_one, counted_exists
from splitindex.theory.tactics import *

c, z = variable("c", INT, HYPOTHESIS), variable("z", INT, POINT)
V, weight = variable("V", INT, BOOL), variable("θ", REAL)
_w, _b, _W = variable("w", INT, INT), variable("b", INT, BOOL), variable("W", INT, BOOL)
_first, _second = variable("p", INT), variable("q", INT)

agree = define(
    "AgreeOn",
    [z, m, h, g],
    every(s, m, ~differ(h, g, z(s))),
    "h and g agree on the m points z(0), z(1), ...",
)
repeats = define(
    "Repeats",
    [V, m, i],
    some(j, i, V(j) & agree(z, m, c(i), c(j))),
    "c(i) agrees with an earlier member of V on the first m points",
)
separated = define(
    "ToldApart",
    [V, m],
    every(i, N, V(i) >> ~repeats(V, m, i)),
    "no two members of V agree on the first m points",
)


def _fits(index: Term, places: Term, number: Operand) -> Term:
    """Whether that hypothesis gives the labelling b to the points at these places."""
    return every(s, number, equal(label(c(index), z(places(s))), _b(s)))


def _shattered_at(members: Term, places: Term, among: Operand, number: Operand) -> Term:
    every_labelling = forall(_b, some(i, N, members(i) & _fits(i, places, number)))
    return every(s, number, in_range(places(s), among)) & every_labelling


_shatters = define(
    "ShattersAmong",
    [V, m, k],
    exists(_w, _shattered_at(V, _w, m, k)),
    "members of V give every labelling to some k of the first m points",
)
FIRSTS, REPEATS = bind(i, V(i) & ~repeats(V, m, i)), bind(i, V(i) & repeats(V, m, i))


def _size(members: Term) -> Term:
    return count(i, N, members(i))


@lemma(V, z, m, states=separated(FIRSTS, m))
def firsts_are_separated(goal: Term) -> Theorem:
    """The points separate those members of V that repeat no earlier one."""
    return by(goal, at=[], rounds=2)


def _choose_twin(proof: Proof, twin: Term, members: Term, index: Term) -> None:
    """Let `twin` be the earlier member that c(index) repeats."""
    proof.obtain(twin, proof.step("", repeats(members, m, index)))


_TWINS = in_range(i, N), in_range(j, i), V(i), V(j), agree(z, m, c(i), c(j))


@lemma(i, j, states=given([separated(V, m + 1), *_TWINS], differ(c(i), c(j), z(m))))
def _twins_part(goal: Term) -> Theorem:
    proof = Proof(goal)
    proof.know(proof.step("", ~repeats(V, m + 1, i), at=[i]))
    proof.know(proof.step("", ~agree(z, m + 1, c(i), c(j)), at=[j]))
    return proof.qed("", at=[])


@lemma(states=separated(V, m + 1) >> separated(REPEATS, m))
def repeats_are_separated(goal: Term) -> Theorem:
    """If m+1 points separate V, the first m separate its members that repeat on those m."""
    proof = Proof(goal)
    twice = given([in_range(i, N), REPEATS(i), repeats(REPEATS, m, i)], FALSE)
    with proof.showing("else three members would differ pairwise at one point", twice) as inner:
        _choose_twin(inner, _first, REPEATS, i)
        _choose_twin(inner, _second, V, _first)
        pairs = (c(i), c(_first)), (c(_first), c(_second))
        chain = given([agree(z, m, *pair) for pair in pairs], agree(z, m, c(i), c(_second)))
        parted = _twins_part(i, _first), _twins_part(_first, _second), _twins_part(i, _second)
        inner.know(inner.step("", FALSE, by(chain, at=[]), *parted))
    return proof.qed("", generalise(i, proof.known[-1]), at=[])


def _witnessed(members: Term, places: Term, among: Operand, number: Operand) -> Theorem:
    found = _shattered_at(members, places, among, number)
    return by(found >> _shatters(members, among, number), at=[places])


@lemma(V, m, states=given([N >= 0, _size(V) > 0], _shatters(V, m, 0)))
def shatters_no_points(goal: Term) -> Theorem:
    """A set that is not empty shatters 0 points."""
    proof = Proof(goal)
    proof.choose("", j, in_range(j, N) & V(j), counted_exists(V, N))
    proof.have("", _shattered_at(V, _w, m, 0), at=[j], rounds=2)
    return proof.qed("", _witnessed(V, _w, m, 0))


@lemma(_W, states=given([forall(i, _W(i) >> V(i)), _shatters(_W, m, k)], _shatters(V, m + 1, k)))
def shattered_by_part(goal: Term) -> Theorem:
    """V shatters what a part of it shatters."""
    proof = Proof(goal)
    proof.obtain(_w, assume(_shatters(_W, m, k)))
    proof.have("", every(s, k, in_range(_w(s), m + 1)))
    with proof.showing("", forall(_b, some(i, N, V(i) & _fits(i, _w, k)))) as inner:
        inner.obtain(j, inner.step("", some(i, N, _W(i) & _fits(i, _w, k)), at=[_b]))
        inner.have("", inner.goal, at=[j])
    return proof.qed("", _witnessed(V, _w, m + 1, k))


_REPEATS_SHATTER = m >= 0, separated(V, m + 1), _shatters(REPEATS, m, k - 1)


@lemma(states=given(_REPEATS_SHATTER, _shatters(V, m + 1, k)))
def shatters_one_more(goal: Term) -> Theorem:
    """If the members that repeat shatter some points, V shatters those and the next point."""
    proof, longer = Proof(goal), bind(s, if_else(s < k - 1, _w(s), m))
    proof.obtain(_w, assume(_shatters(REPEATS, m, k - 1)))
    places, labellings = (
        proof.step("", part) for part in _shattered_at(REPEATS, _w, m, k - 1).args
    )
    with proof.showing("", forall(_b, some(i, N, V(i) & _fits(i, longer, k)))) as inner:
        fitting = inner.obtain(_first, use(labellings, _b))
        _choose_twin(inner, _second, V, _first)
        twins = agree(z, m, c(_first), c(_second))
        alike = by(
            given([twins, in_range(_w(s), m)], ~differ(c(_first), c(_second), z(_w(s)))), at=[_w(s)]
        )
        parted = inner.step(
            "", twins & differ(c(_first), c(_second), z(m)), _twins_part(_first, _second)
        )
        either = _fits(_first, longer, k) | _fits(_second, longer, k)
        facts = places, fitting, generalise(s, alike), parted
        inner.know(by(either, *facts, at=[], name="a member or its twin gives the labelling"))
        inner.know(inner.step("", inner.goal, at=[_first, _second]))
    in_reach = by((m >= 0) >> every(s, k, in_range(longer(s), m + 1)), places, at=[])
    return proof.qed("", in_reach, _witnessed(V, longer, m + 1, k))


def _is_large(members: Term, among: Operand, number: Operand) -> Term:
    return _size(members) * power(weight, number) > weight * power(1 + weight, among)


def _sauer(among: Operand) -> Term:
    premises = k >= 0, separated(V, among), _is_large(V, among, k)
    return forall([V, k], given(premises, _shatters(V, among, k)))


_SETTING = N >= 0, weight > 0, weight <= 1


@lemma(m, states=given([*_SETTING, _is_large(V, m, 0)], _shatters(V, m, 0)))
def _sauer_for_none(goal: Term) -> Theorem:
    proof = Proof(goal)
    facts = (
        assume(_is_large(V, m, 0)),
        power_of_zero_exponent(weight),
        power_positive(1 + weight, m),
    )
    proof.calculate("", _size(V) > 0, *facts, last=0)
    return proof.qed("", shatters_no_points(V, m))


@lemma(states=given(_SETTING, _sauer(0)))
def sauer_on_no_points(goal: Term) -> Theorem:
    """With no points, a separated set has at most one member."""
    proof = Proof(goal)
    proof.have("", _size(V) <= 1, at_most_one(V, N), rounds=2)
    powers = power_decreasing(weight, 1, k), power_of_successor(weight, 0)
    proof.have(
        "", (k >= 1) >> (power(weight, k) <= weight), *powers, power_of_zero_exponent(weight)
    )
    facts = (
        assume(_is_large(V, 0, k)),
        power_of_zero_exponent(1 + weight),
        power_positive(weight, k),
    )
    proof.calculate("so it is large only if k = 0", k < 1, *facts, last=2)
    return proof.qed("", _sauer_for_none(0))


@lemma(states=given([*_SETTING, m >= 0, _sauer(m)], _sauer(m + 1)))
def sauer_on_one_more(goal: Term) -> Theorem:
    """Split V into the members that repeat an earlier one on the first m points, and the rest."""
    proof, so_far = Proof(goal), assume(_sauer(m))
    parts = Proof(TRUE, *map(assume, _SETTING))
    parts.count("", equal(_size(V), _size(FIRSTS) + _size(REPEATS)))
    lowered = given([weight > 0, k >= 1], equal(power(weight, k), weight * power(weight, k - 1)))
    powers = by(lowered, power_of_successor(weight, k - 1)), power_of_successor(1 + weight, m)
    either = (k >= 1) >> (_is_large(FIRSTS, m, k) | _is_large(REPEATS, m, k - 1))
    proof.calculate(
        "one part is large",
        either,
        assume(_is_large(V, m + 1, k)),
        parts.known[-1],
        *powers,
        last=0,
    )
    part = by(forall(i, FIRSTS(i) >> V(i)), at=[])
    firsts = use(so_far, FIRSTS, k), firsts_are_separated(), part, shattered_by_part(FIRSTS)
    others = use(so_far, REPEATS, k - 1), repeats_are_separated(), shatters_one_more()
    return proof.qed("and then V shatters k points", *firsts, *others, _sauer_for_none(m + 1))


IN_CLASS = every(i, N, H(c(i)))


@lemma(states=given([IN_CLASS, vc_at_most(H, dim)], ~_shatters(V, m, dim + 1)))
def members_shatter_few(goal: Term) -> Theorem:
    """Members of H shatter no more points than its VC dimension."""
    proof, points = Proof(goal), bind(s, z(_w(s)))
    labellings = _shattered_at(V, _w, m, dim + 1).args[1]
    with proof.showing("", labellings >> shatters(H, points, dim + 1)) as inner:
        inner.obtain(j, use(assume(labellings), _b))
        inner.know(inner.step("", inner.goal, at=[j, c(j)]))
    never = generalise(_w, proof.step("", ~labellings, use(assume(vc_at_most(H, dim)), points)))
    return proof.qed("", never, at=[])


_FEW = _size(V) * power(weight, dim) <= power(1 + weight, m)
_SEPARATED_MEMBERS = m >= 0, dim >= 0, IN_CLASS, vc_at_most(H, dim), separated(V, m)


@lemma(V, z, m, weight, states=given([*_SETTING, *_SEPARATED_MEMBERS], _FEW))
def sauer(goal: Term) -> Theorem:
    """Sauer's lemma: m points separate at most (1+θ)ᵐ/θᵈ members of H, for each θ in (0, 1]."""
    proof = Proof(goal)
    always = by_induction(m, given(_SETTING, _sauer(m)), sauer_on_no_points(), sauer_on_one_more())
    holds = use(proof.step("by induction on m", _sauer(m), use(always, m)), V, dim + 1)
    proof.know(
        proof.step("V is not large", ~_is_large(V, m, dim + 1), holds, members_shatter_few())
    )
    proof.calculate("divide by θ", _FEW, power_of_successor(weight, dim))
    return proof.qed("")

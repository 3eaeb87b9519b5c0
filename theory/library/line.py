"""Masses of stretches of the line, from the masses of the half-lines that bound them."""

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *

A, B, C, D, E, F = (variable(name, POINT, BOOL) for name in ("A", "B", "A'", "B'", "E", "F"))
a, b, c, d = (variable(name, REAL) for name in ("a", "b", "a'", "b'"))

half_line = define(
    "HalfLine",
    [A, a],
    forall([x, y], given([A(y), position(x) <= position(y)], A(x)))
    & equal(probability(x, A(x)), a),
    "the set A has mass a, and holds every point to the left of any that it holds",
)


def _between(inside: Term, first: Term, second: Term, start: Term, stop: Term) -> Term:
    rest = forall(x, equal(inside(x), second(x) & ~first(x)))
    return all_of(half_line(first, start), half_line(second, stop), rest)


stretch = define(
    "Stretch",
    [E, a, b],
    exists(A, exists(B, _between(E, A, B, a, b))),
    "the set E is a half-line of mass b, less one of mass a",
)
before = define("Before", [h], probability(x, position(x) < low(h)), "the mass before h starts")
through = define("Through", [h], probability(x, position(x) <= high(h)), "the mass until h stops")
_BOTH, _EITHER = bind(x, A(x) & B(x)), bind(x, A(x) | B(x))
_NESTED = half_line(_BOTH, least(a, b)) & half_line(_EITHER, greatest(a, b))


@lemma(A, B, a, b, states=given([half_line(A, a), half_line(B, b)], _NESTED))
def half_lines_nest(goal: Term) -> Theorem:
    """Two half-lines meet in one of the lesser mass, and join in one of the greater."""
    proof, common = Proof(goal), probability(x, _BOTH(x))
    proof.have("one holds the other", forall(x, A(x) >> B(x)) | forall(x, B(x) >> A(x)))
    for inner, outer in (A, B), (B, A):
        own = probability(x, inner(x))
        proof.average("", common <= own)
        proof.average("", forall(x, inner(x) >> outer(x)) >> (common >= own))
    added = probability(x, A(x)) + probability(x, B(x))
    proof.average("", equal(probability(x, _EITHER(x)), added - common))
    return proof.conclude("")


def _obtain_bounds(proof: Proof, is_stretch: Term, first: Term, second: Term) -> None:
    proof.obtain(second, proof.obtain(first, assume(is_stretch)))


@lemma(E, a, b, states=stretch(E, a, b) >> equal(probability(x, E(x)), greatest(0, b - a)))
def stretch_mass(goal: Term) -> Theorem:
    """The mass of a stretch is the difference of the masses of its half-lines, or else 0."""
    proof = Proof(goal)
    _obtain_bounds(proof, stretch(E, a, b), A, B)
    proof.average("", equal(probability(x, E(x)), probability(x, B(x)) - probability(x, _BOTH(x))))
    return proof.qed("", half_lines_nest(A, B, a, b))


_OVERLAP = equal(probability(x, E(x) & F(x)), greatest(0, least(b, d) - greatest(a, c)))


@lemma(E, a, b, F, c, d, states=given([stretch(E, a, b), stretch(F, c, d)], _OVERLAP))
def overlap_mass(goal: Term) -> Theorem:
    """Two stretches share the mass from the later start to the earlier stop."""
    proof, common = Proof(goal), (bind(x, E(x) & F(x)), greatest(a, c), least(b, d))
    _obtain_bounds(proof, stretch(E, a, b), A, B)
    _obtain_bounds(proof, stretch(F, c, d), C, D)
    bounds = bind(x, A(x) | C(x)), bind(x, B(x) & D(x))
    proof.know(half_lines_nest(A, C, a, c), half_lines_nest(B, D, b, d))
    proof.have("", forall(x, equal(E(x) & F(x), bounds[1](x) & ~bounds[0](x))))
    proof.have("their common part is a stretch", stretch(*common), at=bounds)
    return proof.qed("", stretch_mass(*common))


@lemma(h, states=intervals(h) >> stretch(label(h), before(h), through(h)))
def interval_is_stretch(goal: Term) -> Theorem:
    """An interval is a stretch."""
    proof, bounds = Proof(goal), (bind(x, position(x) < low(h)), bind(x, position(x) <= high(h)))
    proof.have("", _between(label(h), *bounds, before(h), through(h)))
    return proof.qed("", at=bounds)


@lemma(a, states=given([atomless, a >= 0, a <= 1], exists(A, half_line(A, a))))
def half_line_exists(goal: Term) -> Theorem:
    """Without atoms, there is a half-line of each mass from 0 to 1."""
    proof, inner, left = Proof(goal), (a > 0) & (a < 1), position(x) < b
    proof.choose("", b, inner >> equal(probability(x, left), a), use(assume(atomless), a), at=[0])
    found = bind(x, (a >= 1) | (inner & left))
    for case, value in (a >= 1, as_term(1)), (a <= 0, as_term(0)), (inner, probability(x, left)):
        proof.average("", case >> equal(probability(x, found(x)), value))
    proof.have("", half_line(found, a))
    return proof.qed("", at=[found])


@lemma(a, b, states=given([atomless, a >= 0, a <= 1, b >= 0, b <= 1], exists(E, stretch(E, a, b))))
def stretch_exists(goal: Term) -> Theorem:
    """Without atoms, there is a stretch between any two masses from 0 to 1."""
    proof, found = Proof(goal), bind(x, B(x) & ~A(x))
    proof.choose("", A, half_line(A, a), half_line_exists(a))
    proof.choose("", B, half_line(B, b), half_line_exists(b))
    proof.have("", _between(found, A, B, a, b))
    return proof.qed("", at=[found, A, B])

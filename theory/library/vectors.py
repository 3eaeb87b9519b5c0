"""Inner products of vectors in D dimensions."""

from splitindex.theory.definitions import *
from splitindex.theory.language.syntax import expose, spine
from splitindex.theory.library.exponentials import exp_of_negative, exp_positive
from splitindex.theory.tactics import *
from splitindex.theory.tactics.advice import atoms

a, b, w = (variable(name, VECTOR) for name in "abw")
_c, _d, _p, _r = (variable(name, REAL) for name in "cdpr")
mix = define(
    "Mix",
    [_c, a, _d, b],
    function([j], _c * a(j) + _d * b(j)),
    "the vector c times a plus d times b",
)


def _by_coordinates(goal: Term, *pairs: tuple[Term, Term]) -> Theorem:
    """A linear relation between the inner products of these pairs."""
    proof = Proof(goal)
    proof.count("", (D >= 0) >> goal)
    return proof.qed("", *(empty_sum(bind(j, one(j) * other(j)), D) for one, other in pairs))


@lemma(a, b, states=equal(dot(a, b), dot(b, a)))
def commutes(goal: Term) -> Theorem:
    """The inner product is symmetric."""
    return _by_coordinates(goal, (a, b), (b, a))


_MIX = mix(_c, a, _d, b)
_KNOWN = equal(dot(a, w), _p), equal(dot(b, w), _r)


@lemma(_c, a, _d, b, w, _p, _r, states=given(_KNOWN, equal(dot(_MIX, w), _c * _p + _d * _r)))
def linear(goal: Term) -> Theorem:
    """The inner product is linear."""
    adds = equal(dot(_MIX, w), _c * dot(a, w) + _d * dot(b, w))
    return algebra(goal, _by_coordinates(adds, (_MIX, w), (a, w), (b, w)))


def _multiply_out(one: Term, other: Term, values: dict[Term, Term], facts: list[Theorem]) -> Term:
    """The inner product as a polynomial. What shows this is added to `facts`."""
    facts.append(commutes(one, other))
    for first, second in (one, other), (other, one):
        head, parts = spine(expose(first, [mix]))
        if head == mix:
            c, left, d, right = parts
            values |= {atom: atom for atom in atoms(c + d) if atom not in values}
            products = [_multiply_out(part, second, values, facts) for part in (left, right)]
            facts.append(linear(*parts, second, *products))
            return facts[-1].conclusion.args[1].args[1]
    for product in dot(one, other), dot(other, one):
        if product in values:
            return values[product]
    return values.setdefault(dot(one, other), dot(one, other))


def expanded(one: Term, other: Term, value: Operand, *equations: Term) -> Theorem:
    """The equations give ⟨one, other⟩ = value, once each `mix` is multiplied out.

    Each equation has on its left the inner product of two vectors that are not mixes.
    """
    facts: list[Theorem] = []
    values = {product: product for product in atoms(as_term(value))}
    values |= {equation.args[0]: equation.args[1] for equation in equations}
    polynomial, goal = _multiply_out(one, other, values, facts), equal(dot(one, other), value)
    if polynomial != value:
        facts.append(solve(equal(polynomial, value)))
    return solve(given(equations, goal) if equations else goal, facts)


@lemma(a, b, states=(dot(a, a) >= 0) & ((dot(a, a) <= 0) >> equal(dot(a, b), 0)))
def definite(goal: Term) -> Theorem:
    """No vector has a negative square, and only the zero vector has square 0."""
    square, product = a(j) * a(j), a(j) * b(j)
    last = algebra(bind(j, (square >= 0) & ((square <= 0) >> equal(product, 0)))(D))
    always = by_induction(D, goal, last, *sum_rules(j, D, square, product))
    return by(goal, use(always, D), *(empty_sum(bind(j, term), D) for term in (square, product)))


def is_unit(vector: Term) -> Term:
    return equal(dot(vector, vector), 1)


def across(vector: Term, axis: Term) -> Term:
    """The part of the vector that is perpendicular to a unit vector."""
    return mix(1, vector, -dot(axis, vector), axis)


_REST = equal(dot(across(b, a), across(b, a)), dot(b, b) - dot(a, b) * dot(a, b))


@lemma(a, b, states=is_unit(a) >> (_REST & equal(dot(a, across(b, a)), 0)))
def pythagoras(goal: Term) -> Theorem:
    """A vector's square is that of its part along a unit vector plus that of its part across."""
    rest = across(b, a)
    square = expanded(rest, rest, _REST.args[1], is_unit(a))
    return by(goal, square, expanded(a, rest, 0, is_unit(a)))


@lemma(a, b, states=given([is_unit(a), is_unit(b)], (dot(a, b) >= -1) & (dot(a, b) <= 1)))
def cauchy_schwarz(goal: Term) -> Theorem:
    """The inner product of two unit vectors is between −1 and 1."""
    ends = [(mix(1, a, sign, b), 2 + 2 * sign * dot(a, b)) for sign in (1, -1)]
    squares = [expanded(end, end, square, is_unit(a), is_unit(b)) for end, square in ends]
    return by(goal, *squares, *(definite(end, end) for end, _ in ends))


@lemma(_p, states=(exp(_p / 2) > 0) & equal(exp(_p / 2) * exp(_p / 2), exp(_p)))
def half_power(goal: Term) -> Theorem:
    """exp(p/2) is the positive square root of exp(p)."""
    halves = by(goal.args[1], exp_of_sum(_p / 2, _p / 2))
    return by(goal, halves, exp_positive(_p / 2))


def scale(vector: Term) -> Term:
    return exp(-log(dot(vector, vector)) / 2)


unit = define(
    "Unit", [a], mix(scale(a), a, 0, a), "the vector a, scaled to length 1 if it is not 0"
)


@lemma(a, states=(dot(a, a) > 0) >> is_unit(unit(a)))
def unit_is_unit(goal: Term) -> Theorem:
    """A vector that is not 0 can be scaled to length 1."""
    proof, square, factor = Proof(goal), dot(a, a), scale(a)
    proof.have("", equal(exp(log(square)), square), exp_of_log(square))
    proof.calculate("", equal(square * exp(-log(square)), 1), exp_of_negative(log(square)))
    proof.calculate("", equal(factor * factor * square, 1), half_power(-log(square)))
    return proof.qed("", expanded(unit(a), unit(a), factor * factor * square))


_SCALED, _PLAIN = dot(unit(a), b), dot(a, b)


@lemma(a, b, states=equal(_SCALED >= 0, _PLAIN >= 0) & equal(_SCALED <= 0, _PLAIN <= 0))
def unit_keeps_signs(goal: Term) -> Theorem:
    """Scaling a vector keeps the sign of its inner products."""
    scaled = expanded(unit(a), b, scale(a) * dot(a, b))
    return algebra(goal, scaled, exp_positive(-log(dot(a, a)) / 2))

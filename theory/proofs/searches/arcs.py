"""Each search on the circle ends between neighbouring draws, so it errs only within a gap."""

from fractions import Fraction
from functools import partial

from splitindex.theory.definitions import *
from splitindex.theory.definitions.arc_search import *
from splitindex.theory.definitions.search import (
    backwards,
    first_yes,
    last_no,
    search_length,
)
from splitindex.theory.library.draws import independent_draws
from splitindex.theory.library.exponentials import *
from splitindex.theory.library.search import (
    search_finds_a_change,
    search_is_short,
)
from splitindex.theory.library.sums import count_sees
from splitindex.theory.library.windows import (
    Gaps,
    all_narrow,
    bound_by_gaps,
    gap,
    pool_is_enough,
    quantiles_backwards,
)
from splitindex.theory.proofs.searches.arc_queries import firsts, prove_by_queries
from splitindex.theory.tactics import *

w, angle, a = (variable(name, REAL) for name in ("w", "μ", "a"))
no, yes, zero, one = (variable(name, INT) for name in ("j₀", "j₁", "a₀", "a₁"))
# The solvers get lost among floors. So the lemmas take these in place of the angles themselves.
far, phi, up = (
    variable("f", INT, REAL),
    variable("φ", POINT, REAL),
    variable("U", POINT, POINT, REAL),
)


def _gaps(order: Term) -> Gaps:
    """After and before the start of the target, and then after and before its stop."""
    anywhere, outside = bind(x, TRUE), bind(x, ~label(h, x))
    back = backwards(order)
    return (order, anywhere), (back, anywhere), (order, outside), (back, label(h))


def _has(index: Term, wanted: Term) -> Term:
    return in_range(index, m) & equal(label(h, z(index)), wanted)


_NEIGHBOURS = all_of(
    _has(no, ~answer),
    _has(yes, answer),
    (far(no) <= far(yes)) & (far(yes) <= far(end)),
    equal(2 * angle, far(no) + far(yes)),
    every(j, m, (far(j) <= far(no)) | (far(yes) <= far(j))),
)
marks_change = define(
    "MarksChange",
    [z, m, h, far, end, answer, angle],
    exists(no, exists(yes, _NEIGHBOURS)),
    "by the angles f, and no later than point e, μ is halfway between two draws with none "
    "between them, of which only the second has the label b",
)
_IS_WAY = _has(origin, ~answer), _has(end, answer), equal(far(origin), 0), forall(j, far(j) >= 0)


@lemma(
    z, m, far, *WAY, states=given(_IS_WAY, marks_change(z, m, h, far, end, answer, halfway(far)))
)
def ends_between_neighbours(goal: Term) -> Theorem:
    """Each search puts its mark between neighbouring draws with different labels."""
    proof, search = Proof(goal), search_by(far)
    before, after = last_no(*search), first_yes(*search)
    pair = if_else(before < m, before, origin), if_else(after < m, after, end)
    found = function([angle, no, yes], _NEIGHBOURS)(halfway(far), *pair)
    proof.have("", found, search_finds_a_change(*search), at=[end])
    return proof.qed("", at=pair)


def _in_unit(value: Term) -> Term:
    return (value >= 0) & (value < 1)


def _angles(order: Term, between: Term) -> Term:
    turned = order(x) - order(y)
    return _in_unit(order(x)) & equal(between(y, x), if_else(turned >= 0, turned, turned + 1))


@lemma(a, n, states=_in_unit(turn(a)) & (_in_unit(a - n) >> equal(floor(a), n)))
def _whole_turns(goal: Term) -> Theorem:
    return by(goal)


@lemma(y, x, states=_angles(ANGLE, ahead) & _in_unit(ahead(y, x)))
def ahead_by_angles(goal: Term) -> Theorem:
    """Measure angles from the start of the target. Going past it adds a turn."""
    of_x, of_y = (position(point) - arc_start(h) for point in (x, y))
    apart, turns = position(x) - position(y), floor(of_x) - floor(of_y)
    cases = (of_x, 0), (of_y, 0), (apart, turns), (apart, turns - 1)
    return algebra(goal, *(_whole_turns(*case) for case in cases))


@lemma(y, states=equal(ahead(y, y), 0))
def _starts_at_zero(goal: Term) -> Theorem:
    return algebra(goal, ahead_by_angles(y, y))


rise, fall = variable("μ₀", REAL), variable("μ₁", REAL)
_WRONG = ~equal(marked(up, zero, one, rise, fall), label(h, x))
_IS_ARC, _ARE_ANGLES = (
    forall(x, equal(label(h, x), phi(x) < arc_length(h))),
    forall([y, x], _angles(phi, up)),
)
_CHANGES = (
    marks_change(z, m, h, bind(j, up(z(zero), z(j))), one, TRUE, rise),
    marks_change(z, m, h, bind(j, up(z(one), z(j))), zero, FALSE, fall),
)
_SETTING = (
    _IS_ARC,
    _ARE_ANGLES,
    _has(zero, FALSE),
    _has(one, TRUE),
    *_CHANGES,
    all_narrow(_gaps(phi), z, m, w),
)


@lemma(
    z, m, phi, up, zero, one, rise, fall, w, states=given(_SETTING, probability(x, _WRONG) <= 2 * w)
)
def errs_within_two_gaps(goal: Term) -> Theorem:
    """The arc between such marks errs in one gap at each end of the target."""
    proof, gaps = Proof(goal), _gaps(phi)
    rising = up(z(zero), x) < up(z(zero), z(one))
    on_way = rising, (phi(x) < phi(z(one))) | (phi(x) >= phi(z(zero)))
    proof.know(generalise(j, use(assume(_IS_ARC), z(j))))
    proof.know(generalise(x, proof.step("", equal(*on_way), at=[x, z(zero), z(one)])))
    ways = [
        ("start", _CHANGES[0], rising, z(zero), phi(z(zero)) + rise >= 1, gaps[:2]),
        ("stop", _CHANGES[1], ~rising, z(one), phi(z(one)) + fall >= arc_length(h), gaps[2:]),
    ]
    for name, change, part, source, late, sides in ways:
        mistakes = probability(x, part & _WRONG)
        with proof.showing(f"at the {name} it errs in one gap", mistakes <= w) as way:
            way.obtain(yes, way.obtain(no, assume(change)))
            angles = use(assume(_ARE_ANGLES), source)
            way.know(angles, generalise(j, use(angles, z(j))))
            for case, side in zip((late, ~late), sides, strict=True):
                way.average("", case >> (mistakes <= gap(*side, z, m)), at=[zero, one, no, yes])
    parts = probability(x, rising & _WRONG) + probability(x, ~rising & _WRONG)
    proof.average("", probability(x, _WRONG) <= parts)
    return proof.qed("")


GAPS = _gaps(ANGLE)
_NARROW = all_narrow(GAPS, z, m, w)
_shown, _arc, _any = variable("B", BOOL), variable("A", POINT, BOOL), variable("b", BOOL)
_EITHER = probability(x, ~equal(if_else(_shown, _arc(x), _any), label(h, x)))
_ALL_ALIKE = every(j, m, equal(label(h, z(j)), _any))
_CASES = _shown >> (probability(x, ~equal(_arc(x), label(h, x))) <= 2 * w), _shown | _ALL_ALIKE


@lemma(
    z,
    m,
    phi,
    _shown,
    _arc,
    _any,
    w,
    states=given([w >= 0, all_narrow(_gaps(phi), z, m, w), *_CASES], 2 * w >= _EITHER),
)
def constant_errs_in_a_gap(goal: Term) -> Theorem:
    """If all draws have one label, the other class lies in a gap. So the constant does as well."""
    proof, (*_, zeros, ones) = Proof(goal), _gaps(phi)
    proof.average("", (~_shown & _any) >> (gap(*zeros, z, m) >= _EITHER))
    proof.average("", (~_shown & ~_any) >> (gap(*ones, z, m) >= _EITHER))
    proof.average("", _shown >> (_CASES[0].args[1].args[0] >= _EITHER))
    return proof.qed("")


@lemma(z, m, w, states=given([m >= 0, w >= 0, arcs(h), _NARROW], error(z, m, h) <= 2 * w))
def narrow_gaps_suffice(goal: Term) -> Theorem:
    """If the four gaps are at most w, the error is at most 2w."""
    proof = Proof(goal)
    proof.know(by((m >= 0) >> (BOTH_SHOW | bind(_any, _ALL_ALIKE)(m > ONE)), *firsts(), at=[]))
    proof.know(*firsts(), for_all([y, x], algebra(_angles(ANGLE, ahead), ahead_by_angles(y, x))))
    for way in RISE, FALL:
        source = z(way[0])
        proof.know(generalise(j, algebra(ahead(source, z(j)) >= 0, ahead_by_angles(source, z(j)))))
        proof.know(_starts_at_zero(source))
        proof.know(ends_between_neighbours(z, m, bind(origin, FAR)(way[0]), *way))
    proof.know(errs_within_two_gaps(z, m, ANGLE, ahead, ZERO, ONE, *MARKS, w))
    arc = bind(x, marked(ahead, ZERO, ONE, *MARKS))
    return proof.qed("", constant_errs_in_a_gap(z, m, ANGLE, BOTH_SHOW, arc, m > ONE, w))


_SHORT = in_range(search_length(*search_by(far)), ceiling(lg(m)) + 1)


@lemma(z, m, far, *WAY, states=given([in_range(origin, m), equal(far(origin), 0)], _SHORT))
def way_is_short(goal: Term) -> Theorem:
    """A search takes at most ⌈lg m⌉ labels."""
    proof, search, is_start = Proof(goal), search_by(far), bind(i, equal(i, origin))
    others = count(i, m, search[0](i)) + count(i, m, is_start(i))
    proof.count("the point where it starts is no candidate", others <= m)
    return proof.qed("", count_sees(is_start, m, origin), search_is_short(*search, m))


def _pool(proof: Proof) -> None:
    size = ratio(2, epsilon) * log(ratio(4, delta))
    proof.calculate(
        "", equal(epsilon / 2 * size, log(ratio(4, delta))), *quotients(ratio(2, epsilon)), last=0
    )
    proof.know(pool_is_enough(size, epsilon / 2, 4))


def _labels(clause: Term) -> Theorem:
    proof = Proof(clause, *firsts(z, POOL))
    _pool(proof)
    proof.have("", log(POOL) >= 0, log_monotone(1, POOL), log_of_one())
    proof.calculate("", lg(POOL) >= 0, *quotients(lg(POOL)), log_of_two())
    for way in RISE, FALL:
        source, *rest = (bind(m, part)(POOL) for part in way)
        proof.know(_starts_at_zero(z(source)))
        proof.know(way_is_short(z, POOL, bind(origin, FAR)(source), source, *rest))
    return proof.qed("there are two searches")


def _error(clause: Term) -> Theorem:
    proof = Proof(clause, quantiles_backwards(ANGLE))
    _pool(proof)
    return bound_by_gaps(
        proof, GAPS, POOL, epsilon / 2, narrow_gaps_suffice(draw(omega), POOL, epsilon / 2)
    )


_share = variable("i", REAL)
_ONE_LABEL = power(_share, k) + power(1 - _share, k)


@lemma(
    _share,
    k,
    states=given([_share > 0, _share <= HALF, _share * k >= 3], Fraction(1, 10) >= _ONE_LABEL),
)
def one_label_is_rare(goal: Term) -> Theorem:
    """If the smaller class has mass i, then 3/i draws share a label at most 1 time in 10."""
    proof = Proof(goal)
    proof.calculate("", k >= 6)
    sixth = (power_of_successor(HALF, exponent) for exponent in range(6))
    halves = (
        power_monotone(_share, HALF, k),
        power_decreasing(HALF, 6, k),
        power_of_zero_exponent(HALF),
    )
    proof.have("the smaller class gives 1/64", power(_share, k) <= Fraction(1, 64), *halves, *sixth)
    exponent, least_value = Fraction(3, 8), Fraction(11, 8)
    proof.know(exp_above_tangent(exponent))
    for _ in range(3):
        doubled = by(
            equal(exp(2 * exponent), exp(exponent) * exp(exponent)), exp_of_sum(exponent, exponent)
        )
        exponent, least_value = 2 * exponent, least_value**2
        proof.calculate("", exp(exponent) >= least_value, doubled)
    proof.calculate("", exp(-as_term(3)) <= Fraction(1, 12), exp_of_negative(3))
    falls = power_below_exp(_share, k), exp_monotone(-(_share * k), -as_term(3))
    proof.have(
        "the larger gives exp(−3), under 1/12", power(1 - _share, k) <= Fraction(1, 12), *falls
    )
    return proof.qed("")


def _wait(clause: Term, wait: Operand) -> Theorem:
    proof, smaller = Proof(clause), least(mass(h), 1 - mass(h))
    enough = ceiling(ratio(wait, smaller))
    _pool(proof)
    proof.choose("", k, equal(k, enough), at=[enough])
    proof.have("", k >= ratio(wait, smaller))
    proof.calculate("", (smaller * k >= wait) & (k >= 0), *quotients(enough))
    classes = label(h), bind(x, ~label(h, x))
    ones, zeros = (probability(omega, every(j, k, side(draw(omega, j)))) for side in classes)
    found = (generalise(omega, fact) for fact in firsts(draw(omega), POOL))
    proof.average(
        "a longer wait means that k draws share a label",
        proof.goal.args[0] <= ones + zeros,
        *found,
    )
    proof.average("", equal(probability(x, ~label(h, x)), 1 - mass(h)))
    proof.know(*(independent_draws(side, k) for side in classes))
    return proof.qed("", one_label_is_rare(smaller, k))


def prove_circle_upper(statement: Term, wait: Operand) -> Theorem:
    return by_parts(statement, _labels, _error, partial(_wait, wait=wait), prove_by_queries)

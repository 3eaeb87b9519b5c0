"""On a thin cap the naive strategy still asks about draw t with chance 1/(2τt).

Cut the upper circle into thin cells, on both sides of the target's direction. A new point of a
cell is asked about if the earlier draws missed a fixed set, which grows with the cell's distance.
The sum over the cells telescopes.
"""

from fractions import Fraction

from splitindex.theory.claims.discussion import LATE, ON_LIFTED
from splitindex.theory.definitions import *
from splitindex.theory.definitions.naive import asks, chance_asked
from splitindex.theory.library.exponentials import (
    bernoulli,
    exp_monotone,
    exp_of_negative,
    log_tangent,
    power_monotone,
    power_of_successor,
    power_of_zero_exponent,
    power_positive,
    quotients,
)
from splitindex.theory.library.lifted import (
    a,
    arc_masses,
    cap_mass,
    measured_from,
    swept,
    swept_mass,
    width,
)
from splitindex.theory.library.potentials import stay_then_land
from splitindex.theory.library.probability import ranges
from splitindex.theory.proofs.naive.thin_caps import is_asked, is_new, new_draw, repeats, telling
from splitindex.theory.tactics import *

b, step, cells = variable("b", REAL), variable("w", REAL), variable("K", INT)
_POINT = draw(omega, n)
_ASKED = asks(H, target, draw(omega), n) | repeats(draw(omega), n, _POINT)
asked_within = define(
    "AskedWithin",
    [n, radius],
    probability(omega, _ASKED & upper(_POINT) & on_arc(_POINT, facing - radius, 2 * radius)),
    "the chance that the draw after n others is an upper point within r of the direction, and is "
    "asked about or repeats an angle",
)


def _untold(reach: Term) -> Term:
    """A lower bound on the mass that tells nothing of the angles so far off the direction."""
    return 1 - cap - 2 * tau * reach


_QUIET = probability(x, ~telling(a, width, x))


@lemma(
    a, width, states=given([*ON_LIFTED, cap <= 1, width >= 0, width <= 1], _untold(width) <= _QUIET)
)
def seldom_telling(goal: Term) -> Theorem:
    """The points that tell anything of an arc of ℓ have mass c + 2τℓ at most."""
    proof = Proof(goal, cap_mass(target, facing, cap), swept_mass(a, width))
    in_cap = probability(x, upper(x) & label(target, x))
    proof.average("", _QUIET + in_cap + probability(x, swept(x, a, width)) >= 1)
    proof.calculate("", (1 - tau) * cap <= cap, last=0)
    return proof.qed("")


_REACH = radius + step
_GAIN = power(_untold(_REACH), n) * ((1 - tau) * step)
_CELLS = radius >= 0, step > 0, _REACH <= HALF, _untold(_REACH) >= 0, cap <= 1, tau <= 1, n >= 0


@lemma(
    *(n, radius, step),
    states=given(
        [*ON_LIFTED, *_CELLS], asked_within(n, _REACH) >= asked_within(n, radius) + 2 * _GAIN
    ),
)
def two_more_cells(goal: Term) -> Theorem:
    """A cell of length w on each side adds the chance to land there with nothing told."""
    proof, origin, chances = Proof(goal), facing - _REACH, []
    proof.calculate("", (1 - tau) * step >= 0, last=0)
    for arc_start, cell_start in (origin, origin), (facing, facing + radius):
        quiet = bind(x, ~telling(arc_start, _REACH, x))
        cell = bind(x, upper(x) & on_arc(x, cell_start, step))
        event = every(j, n, quiet(draw(omega, j))) & cell(_POINT)
        chances.append(probability(omega, event))
        stays, lands = probability(x, quiet(x)), probability(x, cell(x))
        proof.have("", equal(lands, (1 - tau) * step), arc_masses(cell_start, step))
        facts = seldom_telling(arc_start, _REACH), power_monotone(_untold(_REACH), stays, n)
        proof.have("", power(_untold(_REACH), n) <= power(stays, n), *facts)
        proof.calculate("", power(stays, n) * lands >= _GAIN, last=2)
        proof.have(
            "the draws miss what tells, and then hit the cell",
            chances[-1] >= _GAIN,
            stay_then_land(quiet, cell, n),
        )
        asked_for = is_asked(draw(omega), n, arc_start, _REACH)
        angles = measured_from(_POINT, cell_start, arc_start)
        proof.know(
            proof.step("and then the point is asked about", event >> _ASKED, asked_for, *angles)
        )
    proof.know(*measured_from(_POINT, origin, facing - radius, facing + radius))
    wider = asked_within(n, _REACH) >= asked_within(n, radius) + chances[0] + chances[1]
    proof.average("the two cells lie beyond the others", wider)
    return proof.qed("")


_GAP = bind(n, power(a, n + 1) - power(b, n + 1) <= (n + 1) * (a - b) * power(a, n))


@lemma(a, b, n, states=given([b >= 0, b <= a, n >= 0], _GAP(n)))
def power_gap(goal: Term) -> Theorem:
    """A power lies above its tangent at a."""
    proof = Proof(goal)
    for base in a, b:
        proof.know(power_of_zero_exponent(base), power_of_successor(base, 0))
    with proof.showing("", given([k >= 0, _GAP(k)], _GAP(k + 1))) as more:
        gap, high = power(a, k + 1) - power(b, k + 1), power(a, k + 1)
        facts = power_of_successor(a, k), power_of_successor(a, k + 1), power_of_successor(b, k + 1)
        more.have("", gap >= 0, power_monotone(b, a, k + 1))
        more.have(
            "",
            equal(high, a * power(a, k))
            & equal(power(a, k + 1 + 1), a * high)
            & equal(power(b, k + 1 + 1), b * power(b, k + 1)),
            *facts,
        )
        more.calculate(
            "", power(a, k + 1 + 1) - power(b, k + 1 + 1) <= a * gap + (a - b) * high, last=2
        )
        more.calculate("", a * gap <= (k + 1) * (a - b) * high, last=2)
        more.calculate("", more.goal, last=2)
    proof.induct("", k, _GAP(k))
    return proof.conclude("", at=[n])


@lemma(states=exp(-1) <= Fraction(3, 8))
def inverse_of_e(goal: Term) -> Theorem:
    """e is at least 8/3, as exp(1/32) is at least 33/32."""
    proof, exponent, low = Proof(goal), Fraction(1, 32), Fraction(33, 32)
    proof.have("", exp(exponent) >= low, exp_above_tangent(exponent))
    while exponent < 1:
        squared = by(
            equal(exp(2 * exponent), exp(exponent) * exp(exponent)), exp_of_sum(exponent, exponent)
        )
        exponent, low = 2 * exponent, Fraction(int(low * low * 10**5), 10**5)
        proof.calculate("", exp(exponent) >= low, squared)
    proof.calculate("", goal, by(equal(exp(exponent) * exp(-1), 1), exp_of_negative(1)))
    return proof.qed("")


@lemma(
    a,
    states=given(
        [a <= 1, a > tau, tau > 0, tau * t >= 1], power(a - tau, t) <= Fraction(3, 8) * power(a, t)
    ),
)
def _falls_by_e(goal: Term) -> Theorem:
    proof, high, low = Proof(goal), t * log(a), t * log(a - tau)
    proof.calculate("", log(a - tau) - log(a) <= -tau, log_tangent(a, a - tau), last=0)
    proof.know(algebra(t >= 0, assume(tau > 0), assume(tau * t >= 1)))
    proof.calculate("", low <= high + -1, last=2)
    proof.have(
        "", exp(low) <= exp(high) * exp(-1), exp_monotone(low, high + -1), exp_of_sum(high, -1)
    )
    proof.have("", exp(high) > 0, power_positive(a, t))
    proof.calculate("", exp(low) <= Fraction(3, 8) * exp(high), inverse_of_e, last=2)
    return proof.qed("")


def _base(index: Operand) -> Term:
    return _untold(index * step + step)


def _sum(index: Operand) -> Term:
    """What so many cells on each side add up to, at least."""
    return (1 - tau) * (power(_base(0), t) - power(_base(index), t))


_TERMS = _before, _after, _each, _drop, _first, _high, _low = [
    variable(name, REAL) for name in "ABEDFGL"
]
_ADDS = (
    *(tau > 0, tau <= 1, t >= 1, equal(_drop, 2 * tau * step)),
    _after >= _before + 2 * (_each * ((1 - tau) * step)),
    _high - _low <= t * _drop * _each,
    tau * t * _before >= (1 - tau) * (_first - _high),
)


@lemma(*_TERMS, states=given(_ADDS, tau * t * _after >= (1 - tau) * (_first - _low)))
def _telescopes(goal: Term) -> Theorem:
    signs, (drop, gained, gap, so_far) = (
        [assume(sign) for sign in _ADDS[:3]],
        map(assume, _ADDS[3:]),
    )
    scaled, middle = tau * t * (_after - _before), (1 - tau) * (t * _drop * _each)
    proof = Proof(goal)
    first = algebra(
        scaled >= tau * t * (2 * (_each * ((1 - tau) * step))),
        gained,
        algebra(tau * t >= 0, *signs),
    )
    second = algebra(equal(tau * t * (2 * (_each * ((1 - tau) * step))), middle), drop)
    third = algebra(middle >= (1 - tau) * (_high - _low), gap, signs[1])
    split = algebra(
        equal(tau * t * _after, tau * t * _before + scaled)
        & equal(
            (1 - tau) * (_first - _low), (1 - tau) * (_first - _high) + (1 - tau) * (_high - _low)
        )
    )
    return proof.qed("", first, second, third, split, so_far)


_FINE = step > 0, equal(cells * step, HALF), _base(cells) > 0, cap <= 1, tau <= 1, t >= 1


@lemma(states=given([*ON_LIFTED, *_FINE], tau * t * asked_within(t - 1, HALF) >= _sum(cells)))
def all_cells(goal: Term) -> Theorem:
    """The sum over K cells on each side telescopes."""
    proof = Proof(goal)
    enough = bind(j, tau * t * asked_within(t - 1, j * step) >= _sum(j))
    signs = proof.step("", all_of(tau > 0, *_FINE))
    proof.know(algebra(cells >= 0, signs), algebra(tau * t >= 0, signs))
    proof.calculate("", enough(0), ranges)
    with proof.showing("", given([j >= 0, j + 1 <= cells, enough(j)], enough(j + 1))) as more:
        place, high, low = more.step("", (j >= 0) & (j + 1 <= cells)), _base(j), _base(j + 1)
        more.know(
            algebra(
                (j * step >= 0) & (j * step + step <= HALF) & (low > 0) & (low <= high),
                signs,
                place,
            )
        )
        before, after = asked_within(t - 1, j * step), asked_within(t - 1, (j + 1) * step)
        each, powers = power(high, t - 1), (power(base, t) for base in (_base(0), high, low))
        more.have(
            "",
            after >= before + 2 * (each * ((1 - tau) * step)),
            two_more_cells(t - 1, j * step, step),
        )
        more.have(
            "",
            power(high, t) - power(low, t) <= t * (high - low) * each,
            power_gap(high, low, t - 1),
        )
        more.know(
            _telescopes(before, after, each, high - low, *powers),
            algebra(equal(high - low, 2 * tau * step)),
        )
    proof.induct("", j, (j <= cells) >> enough(j))
    return proof.conclude("", at=[cells])


@lemma(states=given([*ON_LIFTED, *LATE], tau * t * asked_within(t - 1, HALF) >= HALF))
def often_asked(goal: Term) -> Theorem:
    """With K = ⌈100τt⌉ cells on each side, the sum is at least 1/(2τt)."""
    proof, half_cell = Proof(goal), ratio(HALF, cells)
    proof.know(algebra(t >= 10, assume(tau > 0), *map(assume, LATE)))
    proof.calculate("", cap <= Fraction(1, 100))
    proof.choose(
        "take K cells",
        cells,
        (cells >= 100 * (tau * t)) & (cells >= 100),
        at=[ceiling(100 * (tau * t))],
    )
    proof.choose(
        "of length w", step, equal(cells * step, HALF), *quotients(half_cell), at=[half_cell]
    )
    signs = proof.step(
        "", all_of(cells >= 100, equal(cells * step, HALF), tau > 0, tau <= Fraction(1, 10))
    )
    proof.know(algebra((step > 0) & (tau * step > 0) & (tau * step <= Fraction(1, 1000)), signs))
    first, last = _base(0), _base(cells)
    proof.know(algebra(equal(last, first - tau) & equal(first, 1 - cap - 2 * (tau * step)), signs))
    many = proof.step(
        "",
        (cells >= 100 * (tau * t))
        & equal(cells * step, HALF)
        & (step > 0)
        & (cap * t <= Fraction(1, 10)),
    )
    proof.know(algebra(t * (1 - first) <= Fraction(11, 100), many))
    proof.know(
        proof.step(
            "the first cell is untold with chance 0.89",
            power(first, t) >= Fraction(89, 100),
            bernoulli(1 - first, t),
        )
    )
    proof.know(
        proof.step(
            "and the last with 1/e of that",
            power(last, t) <= Fraction(3, 8) * power(first, t),
            _falls_by_e(first),
        )
    )
    proof.know(
        algebra(_sum(cells) >= HALF, *proof.known[-2:], proof.step("", tau <= Fraction(1, 10)))
    )
    return proof.qed("", all_cells())


def prove_late_draw(clause: Term) -> Theorem:
    proof, anywhere = Proof(clause), bind(x, TRUE)
    proof.know(algebra(t >= 1, assume(tau > 0), *map(assume, LATE)))
    proof.average("", probability(x, TRUE) >= 1)
    repeated = probability(omega, ~is_new(anywhere, t - 1, omega))
    proof.have(
        "the draw repeats an angle with chance 0", repeated <= 0, new_draw(anywhere, t - 1, 1)
    )
    proof.average("", asked_within(t - 1, HALF) <= chance_asked(H, target, t) + repeated)
    proof.have(
        "",
        (asked_within(t - 1, HALF) <= chance_asked(H, target, t))
        & (tau * t * asked_within(t - 1, HALF) >= HALF),
        often_asked,
    )
    proof.calculate("divide by τt", proof.goal, quotients)
    return proof.qed("")

"""Theorem 4's constants meet the inequalities that its proof uses, with exact rounding."""

from fractions import Fraction as F
from math import comb, e, exp, factorial, log

import pytest

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.logarithms import ceil_lg, ceil_ln, floor_ln
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.core.schedule import cover_schedule, finite_schedule

JUST_UNDER_E = sum(F(1, factorial(k)) for k in range(80))
JUST_OVER_E = JUST_UNDER_E + F(2, factorial(80))


def test_logarithms_are_rounded_rightly_where_floats_cannot_tell():
    assert (floor_ln(JUST_UNDER_E), ceil_ln(JUST_UNDER_E)) == (0, 1)
    assert (floor_ln(JUST_OVER_E), ceil_ln(JUST_OVER_E)) == (1, 2)
    assert [ceil_ln(x**3, F(1, 7)) for x in (JUST_UNDER_E, JUST_OVER_E)] == [21, 22]
    assert floor_ln(1) == ceil_ln(1) == 0
    assert [ceil_lg(x) for x in (1, 2**70, 2**70 + F(1, 9))] == [0, 70, 71]


def test_the_finite_form():
    schedule = finite_schedule(10, "1/5", "1/10", "1/2", "1/4")
    # E = 45, L = ⌊7.61⌋ + 1, K = 3L and m = ⌈4 ln 240⌉ = ⌈21.92⌉
    assert [phase[:3] for phase in schedule.phases] == [(F(1, 2**t), 8, 22) for t in (1, 2, 3)]
    assert (schedule.edges, schedule.queries, schedule.draws, schedule.radius) == (45, 24, 528, 0)
    assert finite_schedule(1, 1, "1/2", 1, 1).queries == 1


@pytest.mark.parametrize("space", [Thresholds(), Intervals()])
@pytest.mark.parametrize("epsilon", [F(1), F(1, 8), F(1, 10), F(1, 1000)])
def test_the_cover_form_meets_the_proofs_inequalities(space, epsilon):
    delta, rho, tau = F(1, 10), F(1, 4), epsilon / 2
    schedule = cover_schedule(space.cover_size, epsilon, delta, rho, tau)
    lengths = [phase.length for phase in schedule.phases]
    assert lengths[-1] == epsilon / 2
    assert lengths[:-1] == [F(1, 2**t) for t in range(1, len(lengths))]
    assert 2 * lengths[-1] >= [1, *lengths][-2] > lengths[-1]
    assert schedule.edges == comb(space.cover_size(schedule.radius), 2)
    assert schedule.radius <= min(epsilon / 2, delta / (2 * schedule.draws))
    for phase in schedule.phases:
        assert schedule.edges * (1 - rho) ** phase.rounds < 1
        assert schedule.queries * exp(-tau * phase.draws) <= delta / 2


@pytest.mark.parametrize("dimension", [1, 3, 20])
@pytest.mark.parametrize("epsilon", [F(1, 2), F(1, 100)])
def test_the_closed_form_radius_is_small_enough_for_hausslers_cover(dimension, epsilon):
    delta, rho, tau = F(1, 10), F(1, 8), epsilon / 4
    phases = ceil_lg(2 / epsilon)
    a = 8 * phases * dimension / (rho * tau * delta)
    radius = min(epsilon / 2, 1 / (10 * a * log(a) ** 2))
    size = 2 * int(2 * e / radius * log(2 * e / radius) + 1) ** dimension
    schedule = cover_schedule(lambda _: size, epsilon, delta, rho, tau)
    assert radius <= schedule.radius
    assert schedule.queries <= 4 * phases * dimension * log(2 * e / radius) / rho


def test_rho_and_tau_may_vary_by_phase():
    schedule = finite_schedule(10, "1/4", "1/10", ["1/2", "1/4"], lambda length: length)
    assert [phase[1:3] for phase in schedule.phases] == [(8, 11), (16, 22)]
    with pytest.raises(InputError, match="each of 2 phases"):
        finite_schedule(10, "1/4", "1/10", [1, 1, 1], 1)


def test_the_sampled_form_pays_for_half_of_rho_and_for_misjudging():
    schedule = finite_schedule(1000, "1/4", "1/10", "1/8", "1/20", sampled=True)
    _, rounds, draws, sample = schedule.phases[0]
    assert schedule.edges * F(15, 16) ** rounds < 1
    assert schedule.queries * (exp(-draws / 20) + (draws + 2) * exp(-sample / 256)) <= 1 / 10

"""What else sections 3.1 and 3.2 say, and how far their constants can be pushed."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Counterexample, Status
from theory.definitions import (
    ball,
    distance,
    epsilon,
    h,
    high,
    i,
    intervals,
    j,
    label,
    low,
    mass,
    position,
    rho,
    splittable,
    tau,
    threshold_of,
    thresholds,
    turn,
    x,
)
from theory.kernel.terms import HYPOTHESIS, REAL, Term, variable
from theory.logic import (
    all_of,
    define,
    equal,
    every,
    exists,
    forall,
    given,
    probability,
    ratio,
)
from theory.proofs.intervals import BALL
from theory.proofs.intervals_sharp import prove_intervals_sharp
from theory.proofs.star import DISJOINT, NOTHING_SPLITS, N, centre, leaf
from theory.proofs.stretches import atomless

arc_start, arc_length = variable("start", HYPOTHESIS, REAL), variable("length", HYPOTHESIS, REAL)
arcs = define(
    "Arcs",
    [h],
    forall(x, equal(label(h, x), turn(position(x) - arc_start(h)) < arc_length(h))),
)
_a, _b = variable("a", REAL), variable("b", REAL)
# Claims that something exists need the whole class. The others hold for any part of it.
ALL_THRESHOLDS = define(
    "AllThresholdsExist", [], forall(_a, exists(h, thresholds(h) & equal(threshold_of(h), _a)))
)
ALL_INTERVALS = define(
    "AllIntervalsExist",
    [],
    forall([_a, _b], exists(h, intervals(h) & equal(low(h), _a) & equal(high(h), _b))),
)
EMPTY_CENTRE = intervals(centre), equal(mass(centre), 0)
SPOKES_ARE_LONG = every(i, N, distance(centre, leaf(i)) > epsilon)


def thresholds_tight(raised: Term = (rho > Fraction(1, 2)) | (tau > epsilon)) -> Claim:
    premises = atomless, ALL_THRESHOLDS, epsilon > 0, 2 * epsilon < 1, rho > 0, tau > 0, raised
    return Claim(
        "thresholds-tight",
        given(premises, ~splittable(thresholds, rho, epsilon, tau)),
        "Without atoms, and for ε < 1/2, neither the 1/2 nor the τ = ε of `thresholds` can be "
        "raised.",
        remark="Two disjoint edges defy any ρ > 1/2, and one edge just over ε defies any τ > ε. "
        "The test builds these, and has the exact solver decide the class of their ends.",
    )


def intervals_star() -> Claim:
    overlap = probability(x, label(leaf(i), x) & label(leaf(j), x))
    premises = [
        equal(N * epsilon, 1),
        *EMPTY_CENTRE,
        every(i, N, intervals(leaf(i)) & equal(mass(leaf(i)), epsilon)),
        every(i, N, every(j, i, equal(overlap, 0))),
    ]
    return Claim(
        "intervals-star",
        given(premises, SPOKES_ARE_LONG),
        "1/ε disjoint intervals of mass ε, around the empty one, meet the conditions of "
        "Corollary 3.",
        section="3.2",
        reach=Status.REFUTED,
        remark="This is a slip at a boundary, and costs one interval. The conclusion stated here "
        "is condition (1) of Corollary 3. Neighbouring intervals may share an end, of mass 0.",
        counterexamples=(
            Counterexample(
                "four quarters of the unit interval",
                {"P": "uniform on [0, 1]", "N": 4, "ε": Fraction(1, 4)},
                "Each spoke has length exactly ε, so none is in Q_ε. Among these five hypotheses "
                "the empty interval is ε-accurate with no labels, and the index is 2ε, not ε.",
            ),
        ),
        gap="Corollary 3 asks for d(h₀, hᵢ) > ε, and an interval of mass ε gives equality.",
        repaired_by="intervals-star-repaired",
    )


def intervals_star_repaired(few_enough: Term = N * epsilon < 1) -> Claim:
    is_star = all_of(every(i, N, intervals(leaf(i))), SPOKES_ARE_LONG, DISJOINT, NOTHING_SPLITS)
    return Claim(
        "intervals-star-repaired",
        given(
            [atomless, ALL_INTERVALS, epsilon > 0, N >= 1, few_enough, rho * N > 1, *EMPTY_CENTRE],
            exists(leaf, is_star),
        ),
        "Without atoms there are N disjoint intervals of mass over ε for each N up to ⌈1/ε⌉ − 1. "
        "They meet the conditions of Corollary 3, and no point splits their star for ρ > 1/N.",
        rests_on=("corollary-3",),
    )


def intervals_sharp(width: int = 5) -> Claim:
    share = ratio(epsilon - tau, width * epsilon - tau)
    premises = atomless, intervals(h), tau > 0, tau < epsilon, mass(h) > 4 * epsilon
    return Claim(
        "intervals-sharp",
        given(premises, splittable(BALL, share, epsilon, tau)),
        "Without atoms, the ball of `intervals` is ((ε−τ)/(5ε−τ), ε, τ)-splittable. At τ = ε/8 "
        "that is 7/39 in place of 1/32.",
        reach=Status.PROVED,
        proof=partial(prove_intervals_sharp, width=width),
        remark="No ρ above 1/5 holds for every h and ε. The best constant at τ = ε/8 is open.",
    )


def circle_splitting(share: Fraction = Fraction(1, 32)) -> Claim:
    premises = arcs(h), epsilon > 0, mass(h) > 4 * epsilon, 1 - mass(h) > 4 * epsilon
    return Claim(
        "circle-splitting",
        given(premises, splittable(ball(arcs, h, 4 * epsilon), share, epsilon, epsilon / 8)),
        "On the circle, if both classes of h have mass over 4ε, then B(h, 4ε) is "
        "(1/32, ε, ε/8)-splittable.",
        section="3.2",
        remark='The paper says that the result for intervals carries over "within constant '
        'factors". Positions are angles in turns.',
        rests_on=("intervals",),
    )


HALF = Fraction(1, 2)
CLAIMS = [
    thresholds_tight().with_false_variants(
        {
            "ρ ≥ 1/2": thresholds_tight((rho >= HALF) | (tau > epsilon)),
            "τ ≥ ε": thresholds_tight((rho > HALF) | (tau >= epsilon)),
        }
    ),
    intervals_star(),
    intervals_star_repaired().with_false_variants(
        {"N ≤ 1/ε": intervals_star_repaired(N * epsilon <= 1)}
    ),
    intervals_sharp().with_false_variants({"ρ = (ε−τ)/(4ε−τ)": intervals_sharp(4)}),
    circle_splitting().with_false_variants({"ρ = 1/3": circle_splitting(Fraction(1, 3))}),
]

"""Intervals on the line, and arcs of the circle (section 3.2)."""

from fractions import Fraction

from splitindex.theory.claims.claim import A_LITTLE, Claim, Comparison, Counterexample, Status
from splitindex.theory.claims.hard_edges import K
from splitindex.theory.claims.lemma_1 import AVERAGING
from splitindex.theory.definitions import *
from splitindex.theory.definitions import warm_up
from splitindex.theory.definitions.runs import HONEST, RANGE
from splitindex.theory.definitions.search import ON_THE_TERM, RUN_LETTERS

EMPTY_CENTRE = forall(x, ~label(centre, x))
SPOKES_ARE_LONG = every(i, N, distance(centre, leaf(i)) > epsilon)

BALL = ball(intervals, h, 4 * epsilon)
ENDS_DIFFER = some(i, n, differ(h, u(i), x) | differ(h, v(i), x))
"""x lies between the tightest inner and outer boxes that hold the ends of Q."""
LITTLE_DISAGREEMENT = (
    define(
        "Disagreement",
        [h, *Q],
        probability(x, ENDS_DIFFER),
        "the mass on which some end of an edge differs from h",
    )(h, *Q)
    <= 16 * epsilon
)

# The paper's construction, which the properties take from `impl`.
between = variable("Between", POINT, BOOL)
mass_between = variable("MassBetween", REAL)


def intervals_star() -> Claim:
    overlap = probability(x, label(leaf(i), x) & label(leaf(j), x))
    premises = [
        equal(N * epsilon, 1),
        intervals(centre),
        EMPTY_CENTRE,
        every(i, N, intervals(leaf(i)) & equal(mass(leaf(i)), epsilon)),
        every(i, N, every(j, i, equal(overlap, 0))),
    ]
    return Claim(
        "intervals-star",
        given(premises, SPOKES_ARE_LONG),
        "As printed: 1/ε disjoint intervals of mass ε, around the empty one, meet the conditions "
        "of Corollary 3.",
        title="The star of intervals",
        section="3.2",
        reach=Status.REFUTED,
        remark="This is a slip at a boundary, and costs one interval. The conclusion stated here "
        "is condition (1) of Corollary 3. Neighbouring intervals may share an end, of mass 0.",
        counterexamples=(
            Counterexample(
                "four quarters of the unit interval",
                {"P": "uniform on [0, 1]", "N": 4, "ε": Fraction(1, 4)},
                "Each column stands for a quarter of [0, 1], under the uniform distribution. The "
                "first row is the empty interval h₀. It is ε-accurate on all five with no labels, "
                "and their index is 2ε, not ε.",
                {"Distance from h₀": distance(centre, h)},
                (
                    Comparison(
                        "Mass of each interval",
                        equal(mass(leaf(0)), ratio(1, N)),
                        "these are the paper's intervals",
                    ),
                    Comparison(
                        "Spokes longer than ε",
                        long_edges(*SPOKES, epsilon) < N,
                        "condition (1) of Corollary 3 fails",
                    ),
                ),
            ),
        ),
        gap="Corollary 3 asks for d(h₀, hᵢ) > ε, and an interval of mass ε gives equality.",
        repaired_by="intervals-star-repaired",
    )


def intervals_star_repaired(
    few_enough: Term = N * epsilon < 1, empty: Term = EMPTY_CENTRE
) -> Claim:
    premises = atomless, ALL_INTERVALS, epsilon > 0, N >= 1, few_enough, rho * N > 1
    is_star = all_of(every(i, N, intervals(leaf(i))), SPOKES_ARE_LONG, DISJOINT, NOTHING_SPLITS)
    return Claim(
        "intervals-star-repaired",
        given([*premises, intervals(centre), empty], exists(leaf, is_star)),
        "Without atoms there are N disjoint intervals of mass over ε for each N up to ⌈1/ε⌉ − 1. "
        "They meet the conditions of Corollary 3, and no point splits their star for ρ > 1/N.",
        title="The star of intervals, repaired",
        change="⌈1/ε⌉ − 1 intervals of mass over ε, in place of 1/ε of mass ε.",
        reach=Status.PROVED,
        remark="The centre must be empty. Mass 0 is not enough, since every leaf that misses a "
        "point of the centre differs from the centre there.",
    )


def on_intervals(share: Fraction = Fraction(1, 32)) -> Claim:
    return Claim(
        "intervals",
        given(
            [intervals(h), epsilon > 0, mass(h) > 4 * epsilon],
            splittable(BALL, share, epsilon, epsilon / 8),
        ),
        "Around an interval h of mass over 4ε, the ball B(h, 4ε) is (1/32, ε, ε/8)-splittable.",
        title="Heavy intervals are splittable",
        section="3.2",
        reach=Status.PROVED,
        constants={"rho": share},
        inner_steps={
            **AVERAGING,
            "the mass on which the ends differ from h": LITTLE_DISAGREEMENT,
            "that they differ between the boxes only": forall(x, ENDS_DIFFER >> between(x)),
            "the mass between the boxes": mass_between <= 16 * epsilon,
        },
        remark="The paper also bounds the mass between the boxes below by 4ε. That needs "
        "a density, but the claim does not need it.",
    )


WITHOUT_ATOMS = atomless, intervals(h), tau > 0, tau < epsilon, mass(h) > 4 * epsilon


def intervals_sharp(width: Operand = 5) -> Claim:
    share = ratio(epsilon - tau, width * epsilon - tau)
    return Claim(
        "intervals-sharp",
        given(WITHOUT_ATOMS, splittable(BALL, share, epsilon, tau)),
        "Without atoms, around an interval h of mass over 4ε, B(h, 4ε) is "
        "((ε−τ)/(5ε−τ), ε, τ)-splittable. At τ = ε/8 that is 7/39 in place of 1/32.",
        title="A better constant for intervals",
        sharpens="intervals",
        change="ρ = 7/39 in place of 1/32, by a short argument.",
        reach=Status.PROVED,
        constants={"share": share},
        remark="This is a simpler and slightly weaker form of `intervals-best`.",
    )


BEST_SHARE = ratio(2 * epsilon - 2 * tau, 10 * epsilon - 3 * tau)


def intervals_best(share: Term = BEST_SHARE, raised: Term = rho > Fraction(2, 11)) -> Claim:
    defies = intervals(h), mass(h) > 4 * epsilon, ~set_splittable(BALL, rho, epsilon, epsilon / 8)
    return Claim(
        "intervals-best",
        given(WITHOUT_ATOMS, splittable(BALL, share, epsilon, tau))
        & given(
            [atomless, ALL_INTERVALS, epsilon > 0, 6 * epsilon <= 1, raised],
            exists(h, all_of(*defies)),
        ),
        "Without atoms, around an interval h of mass over 4ε, B(h, 4ε) is "
        "((2ε−2τ)/(10ε−3τ), ε, τ)-splittable. At τ = ε/8 that is 2/11 in place of 1/32, and no "
        "larger constant holds at any ε ≤ 1/6.",
        title="The best constant for intervals",
        sharpens="intervals",
        change="ρ = 2/11 in place of 1/32, and no larger constant holds.",
        reach=Status.PROVED,
        constants={"share": share},
        remark="The interval that defies a larger constant has mass barely over 4ε. A heavier "
        "one may allow more.",
        letters={K: "the hardest edges number 11K"},
    )


def circle_splitting(share: Fraction = Fraction(1, 32)) -> Claim:
    premises = arcs(h), epsilon > 0, mass(h) > 4 * epsilon, 1 - mass(h) > 4 * epsilon
    return Claim(
        "circle-splitting",
        given(premises, splittable(ball(arcs, h, 4 * epsilon), share, epsilon, epsilon / 8)),
        "On the circle, if both classes of h have mass over 4ε, then B(h, 4ε) is "
        "(1/32, ε, ε/8)-splittable.",
        title="Heavy arcs are splittable",
        section="3.2",
        reach=Status.PROVED,
        constants={"rho": share},
        remark='The paper says that the result for intervals carries over "within constant '
        'factors". Positions are angles in turns.',
    )


def intervals_warm_up(
    share: Fraction = Fraction(1, 4), enter: Operand = 8, know: int = 18
) -> Claim:
    setting = *RANGE, INDEPENDENT, intervals(h), quantiles(position), mass(h) > 0
    located = warm_up.stops(sample, m, h) & warm_up.saw_positive(sample, m, h)
    close = warm_up.within(sample, m, h, greatest(share * mass(h), epsilon))

    def enough(factor: Operand) -> Term:
        return ceiling(ratio(factor, mass(h)) * log(ratio(4, delta)))

    return Claim(
        "intervals-warm-up",
        given([intervals(h)], ~located | close)
        & given(setting, warm_up.radius_over(enough(enter), h, mass(h) / 4) <= delta)
        & given(setting, warm_up.labels_over(h, enough(know)) <= delta)
        & given([m >= 0], warm_up.BY_QUERIES),
        "For an interval h of mass i(h), ⌈8 ln(4/δ)/i(h)⌉ random labels bring the version space "
        "into B(h, i(h)/4) with probability 1−δ, and the learner stops within ⌈18 ln(4/δ)/i(h)⌉ "
        "with that probability. If it saw a 1, the version space is then within max(i(h)/4, ε) "
        "of h.",
        title="The warm-up on intervals",
        section="3.2",
        reach=Status.PROVED,
        constants={"enter": enter, "know": know},
        inner_steps=HONEST,
        remark=ON_THE_TERM + "The warm-up stops without knowing i(h). It also stops, with the "
        "empty interval, if its first ⌈ln(1/δ)/ε⌉ labels are all 0. The first clause is about its "
        "other stops.",
        letters=RUN_LETTERS,
    )


PAST_THE_BEST = Fraction(3, 16)
"""At τ = ε/8 no ρ over 2/11 holds, on the line or on the circle."""

CLAIMS = [
    intervals_star(),
    intervals_star_repaired().with_false_variants(
        {
            "N ≤ 1/ε": intervals_star_repaired(N * epsilon <= 1),
            "a centre of mass 0": intervals_star_repaired(empty=equal(mass(centre), 0)),
        }
    ),
    on_intervals().with_false_variants({"ρ = 3/16": on_intervals(PAST_THE_BEST)}),
    # As τ falls to 0, no ρ over 1/5 holds.
    intervals_sharp().with_false_variants({"4.99ε for 5ε": intervals_sharp(5 - A_LITTLE)}),
    intervals_best().with_false_variants(
        {
            "9.99ε for 10ε": intervals_best(
                share=ratio(2 * epsilon - 2 * tau, (10 - A_LITTLE) * epsilon - 3 * tau)
            ),
            "ρ = 7/37 at τ = ε/8": intervals_best(
                share=ratio(2 * epsilon - 2 * tau, 10 * epsilon - 6 * tau)
            ),
            "2/11 itself fails": intervals_best(raised=rho >= Fraction(2, 11)),
        }
    ),
    circle_splitting().with_false_variants({"ρ = 3/16": circle_splitting(PAST_THE_BEST)}),
    # It can stop at just p/4. At δ = 1/4 the least true factors are about 5.3 and 8.3.
    intervals_warm_up().with_false_variants(
        {
            "the warm-up stops within 0.99p/4": intervals_warm_up(share=(1 - A_LITTLE) / 4),
            "4.5/p for 8/p": intervals_warm_up(enter=Fraction(9, 2)),
            "7/p for 18/p": intervals_warm_up(know=7),
        }
    ),
]

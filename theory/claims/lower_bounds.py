"""The lower bounds of section 2.3: as printed, and repaired."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Counterexample, Status
from theory.claims.core import STAR
from theory.definitions import (
    Q,
    S,
    distance,
    epsilon,
    h,
    i,
    k,
    n,
    rho,
    splits,
    splittable,
    tau,
    u,
    v,
)
from theory.facts import omega
from theory.kernel.terms import BOOL, HYPOTHESIS, INT, POINT, Operand, Term, variable
from theory.learner import LEARNER, m, s, success, uses_draws, uses_labels
from theory.logic import equal, every, exists, forall, given, power, probability, some
from theory.proofs import star
from theory.proofs.adversary import MANY_ALIVE, MISS, alive, asked, prove_adversary, prove_miss
from theory.proofs.averaging import size
from theory.proofs.star import DISJOINT, N, centre, leaf
from theory.proofs.star_labels import FEW_CUT, prove_star_labels
from theory.proofs.theorem_2 import (
    ALL_AT_ONCE,
    CHANCE_UNLUCKY,
    MANY_FAIL,
    SETTING,
    fails,
    p,
    prove_theorem_2,
)

HALF, CONFIDENCE = Fraction(1, 2), Fraction(3, 4)
HARD_SET = ~splittable(S, rho, epsilon, tau), uses_labels(S, k), uses_draws(S, k, m)
PRINTED_COST = (tau * m >= 1) | (rho * k >= 1)
REPAIRED_COST = (4 * tau * m > 1) | (4 * rho * k > 1)
_ALL_AT_ONCE = (
    "The printed 3/4, 1/τ and 1/ρ do hold at accuracy ε/2, if confidence means success on all "
    "targets at once for the sample drawn."
)


def _masses(*weights: int) -> tuple[Fraction, ...]:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def theorem_2(accuracy: Term = epsilon) -> Claim:
    ranges = [rho > 0, rho < 1, epsilon > 0, epsilon < 1, tau > 0, tau < HALF]
    learns = forall(h, S(h) >> (success(h, accuracy) > CONFIDENCE))
    return Claim(
        "theorem-2",
        given([*ranges, *HARD_SET, learns], PRINTED_COST),
        "As printed: if S is not (ρ, ε, τ)-splittable, a learner with accuracy ε on every target "
        "in S, at confidence over 3/4, needs at least 1/τ draws or at least 1/ρ labels.",
        section="2.3",
        reach=Status.REFUTED,
        remark="The constants have to change, and nothing else: with O(1/τ) draws the worst "
        "target still costs Ω(1/ρ) labels. The reading refuted is the usual one, in which each "
        f"fixed target is learned with chance over 3/4. {_ALL_AT_ONCE} That is the third part of "
        f"the repaired claim. {LEARNER}",
        counterexamples=(
            Counterexample(
                "accuracy",
                {
                    "H": ("000", "110", "100"),
                    "S": ("000", "110"),
                    "P": _masses(1, 1, 3),
                    "ε": Fraction(1, 5),
                    "ρ": HALF,
                    "τ": Fraction(9, 20),
                    "learner": "midpoint",
                },
                "The one edge has length 2/5, so its splitting mass is 2/5 < τ. Yet 100 is within "
                "ε of both ends, and the learner returns it with no draws and no labels.",
            ),
            Counterexample(
                "confidence",
                {
                    "H": ("000", "100"),
                    "S": ("000", "100"),
                    "P": _masses(1, 1, 1),
                    "ε": Fraction(1, 4),
                    "ρ": HALF,
                    "τ": Fraction(2, 5),
                    "learner": "query or guess",
                },
                "The splitting mass is 1/3 < τ. The learner draws two points, and queries the "
                "first column if it is one of them. If not, it returns 000 or 100 as the first "
                "draw is the second column or the third. So it has no coins, and finds each target "
                "exactly with chance 7/9, from 2 < 1/τ draws and 1 < 1/ρ labels. Halving the "
                "accuracy does not remove this example.",
            ),
        ),
        gap="Two steps. The proof shows that the learner cannot tell the two ends of some long "
        "edge apart. That forces an error over ε/2 on one of them, as section 2.2 itself says, "
        "but not over ε. And it picks the hard target after the sample is drawn, so the chance "
        "1/4 of a useless sample is shared among the targets, and no fixed one need bear it all.",
        repaired_by="theorem-2-repaired",
    )


def miss(chance: Fraction = Fraction(1, 4)) -> Claim:
    return Claim(
        "theorem-2-miss",
        given([tau > 0, tau <= HALF], chance <= MISS),
        "(1−τ)^(1/τ) ≥ 1/4 for 0 < τ ≤ 1/2: so 1/τ draws miss a set of mass τ that often.",
        section="2.3",
        reach=Status.PROVED,
        proof=prove_miss,
    )


# What the properties record of a real learner's run, with each target and the same seed.
asks = variable("Asks", HYPOTHESIS, INT, POINT)
returns, finished = variable("Returns", HYPOTHESIS, HYPOTHESIS), variable("Finished", BOOL)


def adversary(few: Term = k * rho < 1) -> Claim:
    useless = every(s, k, ~splits(*Q, epsilon, asked(s), rho))
    replayed = every(s, k, equal(asks(u(i), s), asked(s)) & equal(asks(v(i), s), asked(s)))
    fooled = finished >> equal(returns(u(i)), returns(v(i)))
    return Claim(
        "theorem-2-adversary",
        given([n >= 0, size > 0, k >= 0, few, useless], some(i, n, alive(i, k))),
        "After fewer than 1/ρ queries, none of which ρ-splits a nonempty Q_ε, some answers "
        "leave an edge alive.",
        section="2.3",
        reach=Status.PROVED,
        proof=prove_adversary,
        inner_steps={
            "the number of edges left": MANY_ALIVE,
            "the learner cannot tell the ends of a live edge from the adversary": every(
                i, n, alive(i, k) >> (replayed & fooled)
            ),
        },
        remark="The queries are asked(0), ..., asked(k−1). Each answer depends on its point "
        "alone, so the claim covers queries that are chosen adaptively.",
    )


def theorem_2_repaired(
    share: Fraction = HALF, cost: Term = REPAIRED_COST, level: Fraction = CONFIDENCE
) -> Claim:
    often = probability(omega, fails(h)) >= share * power(1 - p, m) * (1 - k * rho)
    learns = forall(h, S(h) >> (success(h, epsilon / 2) >= CONFIDENCE))
    at_once = probability(omega, ALL_AT_ONCE) > level
    return Claim(
        "theorem-2-repaired",
        given([*SETTING, size > 0], exists(h, S(h) & often))
        & given([rho >= 0, tau <= 1, *HARD_SET, learns], cost)
        & given([rho >= 0, tau > 0, tau <= HALF, *HARD_SET, at_once], PRINTED_COST),
        "If p is the chance that a point ρ-splits a nonempty Q_ε in S, any learner with m draws "
        "and k labels errs by more than ε/2 on some fixed target in S with chance at least "
        "(1−p)ᵐ(1−kρ)/2. So if S is not (ρ, ε, τ)-splittable, accuracy ε/2 at confidence 3/4 "
        "needs more than 1/(4τ) draws or more than 1/(4ρ) labels.",
        reach=Status.CONDITIONAL,
        proof=prove_theorem_2,
        inner_steps={
            "the chance that no draw splits": CHANCE_UNLUCKY,
            "the failures when no draw splits": forall(omega, MANY_FAIL),
        },
        remark=f"{LEARNER} The third part is the paper's own argument. {_ALL_AT_ONCE}",
        rests_on=("theorem-2-miss", "pseudometric"),
    )


def corollary_3_labels(accuracy: Term = epsilon) -> Claim:
    learns = forall(h, star.BALL(h) >> (success(h, accuracy) > CONFIDENCE))
    return Claim(
        "corollary-3-labels",
        given([*STAR, epsilon > 0, uses_labels(star.BALL, k), learns], k >= N),
        "As printed: accuracy ε on all of a ball that holds a star of N long spokes takes N "
        "labels for some target, however many points are drawn.",
        section="2.3",
        reach=Status.REFUTED,
        remark="The constants have to change, and nothing else: the star does cost Ω(N) labels. "
        "The corollary names no confidence, so it is read with Theorem 2's, over 3/4. The first "
        "example refutes it at confidence 1 as well. At accuracy ε/2 and confidence 1 the "
        "printed N is right. Draws are unlimited, so a learner waits until it has seen every "
        f"point. {LEARNER}",
        counterexamples=(
            Counterexample(
                "accuracy",
                {
                    "H": ("000", "100", "011", "010"),
                    "h0": "000",
                    "leaves": ("100", "011"),
                    "r": HALF,
                    "P": _masses(2, 1, 1),
                    "ε": Fraction(1, 4),
                    "learner": "one spoke, then the midpoint",
                },
                "The learner queries the first column. It returns 100 if the label is 1, and "
                "otherwise 010, which is within ε of all three targets left. It never fails, and "
                "takes one label, not two.",
            ),
            Counterexample(
                "confidence",
                {
                    "H": ("0000", "1000", "0100", "0010", "0001"),
                    "h0": "0000",
                    "leaves": ("1000", "0100", "0010", "0001"),
                    "r": Fraction(1, 4),
                    "P": _masses(1, 1, 1, 1),
                    "ε": Fraction(1, 5),
                    "learner": "all spokes but one",
                },
                "The learner queries three random columns. If all are 0, it returns 0000 with "
                "chance 4/5, and otherwise the last leaf. It finds each target exactly with chance "
                "4/5, from three labels, not four. Halving the accuracy does not remove this "
                "example.",
            ),
        ),
        gap='"Each query only cuts off one spoke" is true, but the last spoke need not be cut. '
        "One output can be within ε of both its ends, and a learner that may fail can guess "
        "between them.",
        repaired_by="corollary-3-labels-repaired",
    )


def star_in_s(long: Term) -> list[Term]:
    """S holds a star whose spokes i are `long`, and a learner has k labels for it."""
    return [N >= 1, S(centre), every(i, N, S(leaf(i)) & long), DISJOINT, uses_labels(S, k)]


# What the properties know: the learner is optimal, at accuracy ε/2 and for the star alone.
optimal_on_star = variable("OptimalOnStar", BOOL)


def corollary_3_labels_repaired(fine: Operand = N + 1, coarse: Operand = N) -> Claim:
    setting = [epsilon >= 0, *star_in_s(distance(centre, leaf(i)) > epsilon)]
    attained = forall(h, S(h) >> equal((N + 1) * success(h, epsilon / 2), k + 1))
    return Claim(
        "corollary-3-labels-repaired",
        given(setting, exists(h, S(h) & (fine * success(h, epsilon / 2) <= k + 1)))
        & given(setting, some(i, N, coarse * success(leaf(i), epsilon) <= k + 1)),
        "On a star of N long spokes, k labels and unlimited draws succeed on the worst target "
        "with chance at most (k+1)/(N+1) at accuracy ε/2, and at most (k+1)/N at accuracy ε.",
        reach=Status.PROVED,
        proof=partial(prove_star_labels, fine=epsilon / 2, coarse=epsilon),
        inner_steps={
            "the spokes that the centre's run cuts": forall(omega, FEW_CUT),
            "the optimal learner attains the bound": given([optimal_on_star, k <= N], attained),
        },
        remark=f"{LEARNER} It may query any point. S is any set that holds the star, such as the "
        "paper's ball. On the star alone the first bound is attained for k ≤ N, which is tested "
        "and not proved.",
        rests_on=("pseudometric",),
    )


_A_LITTLE = Fraction(1, 100)
CLAIMS = [
    theorem_2(),
    miss().with_false_variants({"at least 0.251": miss(Fraction(251, 1000))}),
    adversary().with_false_variants({"kρ < 1.01": adversary(k * rho < 1 + _A_LITTLE)}),
    theorem_2_repaired().with_false_variants(
        {
            "0.51 for 1/2": theorem_2_repaired(share=HALF + _A_LITTLE),
            "the printed 1/τ and 1/ρ": theorem_2_repaired(cost=PRINTED_COST),
            "all at once with chance over 1/2": theorem_2_repaired(level=HALF),
        }
    ),
    corollary_3_labels(),
    corollary_3_labels_repaired().with_false_variants(
        {
            "(k+1)/(N+1.01) at ε/2": corollary_3_labels_repaired(fine=N + 1 + _A_LITTLE),
            "(k+1)/(N+0.01) at ε": corollary_3_labels_repaired(coarse=N + _A_LITTLE),
        }
    ),
]

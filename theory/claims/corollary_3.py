"""Corollary 3: a star defies splitting, and costs labels (section 2.3)."""

from fractions import Fraction

from splitindex.theory.claims.claim import (
    A_LITTLE,
    Claim,
    Comparison,
    Counterexample,
    Status,
    masses,
)
from splitindex.theory.claims.theorem_2 import CONFIDENCE, FOUND_EXACTLY, SUCCEEDS
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import (
    BUDGETS,
    LEARNER,
    error,
    same_answers,
    success,
    uses_labels,
)

in_ball = variable("InBall", HYPOTHESIS, BOOL)


def spoke_is_cut(queries: Term | int) -> Term:
    return ~same_answers(omega, centre, leaf(i), queries)


FEW_CUT = count(i, N, spoke_is_cut(k)) <= k


def corollary_3(too_much: Term = rho * N > 1) -> Claim:
    return Claim(
        "corollary-3",
        given(
            [*STAR, epsilon >= 0, too_much, tau > 0], ~set_splittable(STAR_BALL, rho, epsilon, tau)
        ),
        "A ball that holds a star of N long spokes with disjoint disagree sets "
        "is not (ρ, ε, τ)-splittable for ρ > 1/N.",
        title="Corollary 3, on splitting",
        change="“Any τ” means τ > 0.",
        section="2.3",
        reach=Status.PROVED,
        inner_steps={
            "that no point splits the star": NOTHING_SPLITS,
            "that the code finds the ball": forall(g, equal(in_ball(g), STAR_BALL(g))),
        },
        remark='The paper says "any τ". It must be positive: at τ = 0 every set is splittable.',
    )


_FEWER_LABELS = (
    Comparison(
        "Length of each spoke", distance(centre, leaf(0)) > epsilon, "the corollary applies"
    ),
    SUCCEEDS,
    Comparison("Labels", k < N, "the bound fails"),
)


def corollary_3_labels(accuracy: Term = epsilon) -> Claim:
    learns = forall(h, STAR_BALL(h) >> (success(h, accuracy) > CONFIDENCE))
    return Claim(
        "corollary-3-labels",
        given([*STAR, epsilon > 0, uses_labels(STAR_BALL, k), learns], k >= N),
        "As printed: accuracy ε on all of a ball that holds a star of N long spokes takes N "
        "labels for some target, however many points are drawn.",
        title="Corollary 3, on labels",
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
                    "P": masses(2, 1, 1),
                    "ε": Fraction(1, 4),
                    "learner": "one spoke, then the midpoint",
                },
                "The star has the centre h₀ = 000 and the leaves 100 and 011. The learner queries "
                "x₁. It returns 100 if the label is 1, and otherwise 010, which is within ε of all "
                "three targets left.",
                {
                    "Distance from h₀": distance(centre, h),
                    "Error of the output": expectation(omega, error(omega, h)),
                },
                _FEWER_LABELS,
            ),
            Counterexample(
                "confidence",
                {
                    "H": ("0000", "1000", "0100", "0010", "0001"),
                    "h0": "0000",
                    "leaves": ("1000", "0100", "0010", "0001"),
                    "r": Fraction(1, 4),
                    "P": masses(1, 1, 1, 1),
                    "ε": Fraction(1, 5),
                    "learner": "all spokes but one",
                },
                "The centre is h₀ = 0000, and the other rows are the leaves. The learner queries "
                "three random points. If all are 0, it returns h₀ with chance 4/5, and otherwise "
                "the last leaf. Halving the accuracy does not remove this example.",
                FOUND_EXACTLY,
                _FEWER_LABELS,
            ),
        ),
        gap='"Each query only cuts off one spoke" is true, but the last spoke need not be cut. '
        "One output can be within ε of both its ends, and a learner that may fail can guess "
        "between them.",
        repaired_by="corollary-3-labels-repaired",
        letters=BUDGETS,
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
        title="Corollary 3 on labels, repaired",
        change="In place of “N labels”: k labels succeed with chance at most (k+1)/N.",
        reach=Status.PROVED,
        inner_steps={
            "the spokes that the centre's run cuts": forall(omega, FEW_CUT),
            "the optimal learner attains the bound": given([optimal_on_star, k <= N], attained),
        },
        remark=f"{LEARNER} It may query any point. S is any set that holds the star, such as the "
        "paper's ball. On the star alone the first bound is attained for k ≤ N, which is tested "
        "and not proved.",
        letters=BUDGETS,
    )


CLAIMS = [
    corollary_3().with_false_variants({"ρ ≥ 1/N": corollary_3(rho * N >= 1)}),
    corollary_3_labels(),
    corollary_3_labels_repaired().with_false_variants(
        {
            "(k+1)/(N+1.01) at ε/2": corollary_3_labels_repaired(fine=N + 1 + A_LITTLE),
            "(k+1)/(N+0.01) at ε": corollary_3_labels_repaired(coarse=N + A_LITTLE),
        }
    ),
]

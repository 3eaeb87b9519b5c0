"""What the paper's own learners cost (sections 2.1, 3.2 and 4), with explicit constants.

The first clause of each claim is about one run. The others are about chances over the draws.
"""

from fractions import Fraction

from theory.claim import Claim
from theory.definitions import delta, epsilon, tau
from theory.kernel.terms import BOOL, INT, REAL, Operand, Term, variable
from theory.logic import ceiling, equal, floor, given, greatest, least, lg, log, ratio

labels, draws, mistakes = (variable(name, INT) for name in ("Labels", "Draws", "Mistakes"))
error = variable("Error", REAL)
error_over = variable("ChanceErrorOver", REAL, REAL)
labels_over = variable("ChanceLabelsOver", REAL, REAL)

RANGE = epsilon > 0, epsilon < 1, delta > 0, delta < 1
HONEST = {
    "the target shows only through the answers": variable("SameRunFromAnswers", BOOL),
    "every label given is counted": equal(labels, variable("LabelsGiven", INT)),
    "every point drawn is counted": equal(draws, variable("PointsDrawn", INT)),
}
FITS = {"the output labels every drawn point rightly": equal(mistakes, 0)}
THRESHOLD_POOL = ceiling(ratio(log(ratio(2, delta)), epsilon))
_COUNTS = "Labels and Draws are the oracle's counts in any one run. "
_ERROR = "ChanceErrorOver(a) is the chance that the output is further than a from the target. "


def _less(bound: Term, spare: int) -> Term:
    return bound - spare if spare else bound


def binary_search(spare: int = 0, accuracy: Term = epsilon) -> Claim:
    most = ceiling(lg(THRESHOLD_POOL + 1))
    return Claim(
        "binary-search",
        given(RANGE, equal(draws, THRESHOLD_POOL) & (labels <= _less(most, spare)))
        & given(RANGE, error_over(accuracy) <= delta),
        "Binary search learns a threshold to error ε with probability 1−δ, from "
        "m = ⌈ln(2/δ)/ε⌉ draws and at most ⌈lg(m+1)⌉ labels.",
        section="2.1",
        inner_steps=HONEST | FITS,
        remark=_COUNTS + _ERROR + "It holds for every target and every distribution: the draws "
        "miss the mass ε on one side of the target with chance at most δ/2.",
    )


def circle_upper(spare: int = 0, accuracy: Term = epsilon, wait: int = 3) -> Claim:
    pool = ceiling(ratio(2, epsilon) * log(ratio(4, delta)))
    first, search = variable("FirstLabels", INT), variable("SearchLabels", INT)
    first_over, smaller = variable("ChanceFirstLabelsOver", REAL, REAL), variable("i", REAL)
    costs = equal(draws, pool) & equal(labels, first + search)
    return Claim(
        "circle-upper",
        given(RANGE, costs & (search <= _less(2 * ceiling(lg(pool)), spare)))
        & given(RANGE, error_over(accuracy) <= delta)
        & given(
            [*RANGE, smaller > 0],
            first_over(least(pool, ceiling(ratio(wait, smaller)))) <= Fraction(1, 10),
        ),
        "On the circle, m = ⌈(2/ε)ln(4/δ)⌉ draws give error ε with probability 1−δ. Finding both "
        "labels takes at most min(m, ⌈3/i⌉) queries 9 times in 10, and the rest at most 2⌈lg m⌉.",
        section="2.1",
        inner_steps=HONEST
        | FITS
        | {
            "with one label throughout, the pool is used up and the output is constant": (
                variable("OneLabel", BOOL) >> (equal(labels, pool) & variable("Constant", BOOL))
            )
        },
        remark=_COUNTS + _ERROR + "i is the mass of the target's smaller class. FirstLabels are "
        "those asked until both labels have shown, and SearchLabels those of the two binary "
        "searches. ChanceFirstLabelsOver(k) is the chance that FirstLabels exceeds k.",
    )


def lifted_upper(extra: int = 4, accuracy: Term = epsilon) -> Claim:
    cells = ceiling(ratio(4, epsilon))
    pool = ceiling(ratio(cells, tau) * log(ratio(2 * cells, delta)))
    premises = *RANGE, epsilon < Fraction(1, 2), tau > 0, tau <= Fraction(1, 2)
    return Claim(
        "lifted-upper",
        given(premises, equal(draws, pool) & (labels <= extra + 3 * ceiling(lg(cells))))
        & given(premises, error_over(accuracy) <= delta),
        "On the lifted circle with a trace τ, and with J = ⌈4/ε⌉, ⌈(J/τ)ln(2J/δ)⌉ draws and at "
        "most 4 + 3⌈lg J⌉ labels give error ε with probability 1−δ, on every target.",
        section="2.1",
        inner_steps=HONEST
        | {
            "a draw in each of the J cells of both circles is enough": (
                variable("EveryCellHit", INT, BOOL)(cells) >> (error <= epsilon)
            ),
            "the error weighs both circles": equal(error, variable("MassOfMistakes", REAL)),
        },
        remark=_COUNTS + _ERROR + "The paper's second stage finds a point of each label on the "
        "upper circle, which an empty or tiny cap does not allow. The learner here then stops "
        "with a constant, and it also copes with the two vertical targets.",
    )


def intervals_warm_up(share: Fraction = Fraction(1, 4), enter: int = 8, know: int = 18) -> Claim:
    mass, radius = variable("p", REAL), variable("Radius", REAL)
    radius_over = variable("ChanceRadiusOver", INT, REAL, REAL)
    premises = *RANGE, mass > 0

    def count(factor: int) -> Term:
        return ceiling(ratio(factor, mass) * log(ratio(4, delta)))

    return Claim(
        "intervals-warm-up",
        given([*premises, variable("SawPositive", BOOL)], radius <= greatest(share * mass, epsilon))
        & given(premises, radius_over(count(enter), mass / 4) <= delta)
        & given(premises, labels_over(count(know)) <= delta),
        "For an interval h of mass p, ⌈(8/p)ln(4/δ)⌉ random labels bring the version space into "
        "B(h, p/4) with probability 1−δ, and ⌈(18/p)ln(4/δ)⌉ let the learner know it, or reach "
        "error ε first.",
        section="3.2",
        inner_steps=HONEST,
        remark="Radius is that of the version space around h when the warm-up stops, which it "
        "does without knowing p. ChanceRadiusOver(n, r) is the chance that n random labels leave a "
        "radius over r, and ChanceLabelsOver(k) that the warm-up asks for more than k. Put a "
        "window of mass w on each side of each end of h. Then ln(4/δ)/w draws hit all four with "
        "probability 1−δ, and each end is known to within w, so w = p/8 gives the radius p/4. The "
        "warm-up stops once the mass in doubt, at most 4w, is a quarter of the mass that the "
        "positive points span, at least p − 2w. That needs w = p/18.",
    )


def naive_strategy(
    slope: int = 2, wasted: Operand = Fraction(1, 4), rate: Fraction = Fraction(1, 2)
) -> Claim:
    on_thresholds, on_lifted = variable("OnThresholds", BOOL), variable("OnLiftedCircle", BOOL)
    cap, t = variable("c", REAL), variable("t", INT)
    labels_under = variable("ChanceLabelsUnder", INT, REAL)
    queried = variable("ChanceQueried", INT, REAL)
    lifted, tenth = [*RANGE, on_lifted, tau > 0], Fraction(1, 10)
    return Claim(
        "naive-strategy",
        given(RANGE, equal(mistakes, 0))
        & given(
            [*RANGE, on_thresholds],
            labels_over(slope * lg(THRESHOLD_POOL / 2 + 1) - lg(delta)) <= delta,
        )
        & given(
            [*lifted, tau <= epsilon, cap <= epsilon],
            labels_under(floor(ratio(wasted, epsilon))) <= Fraction(1, 2),
        )
        & given(
            [*lifted, tau <= tenth, tau * t >= 1, cap * t <= tenth, epsilon * t <= 8],
            queried(t) >= ratio(rate, tau * t),
        ),
        "Querying every random point of disagreement takes O(log 1/ε) labels on thresholds. On "
        "thin caps of the lifted circle it takes Ω(1/ε) if τ ≤ ε, and Ω((1/τ)log(τ/ε)) for larger "
        "τ up to 1/10.",
        section="4",
        inner_steps=HONEST
        | {
            "on thresholds it queries just the draws that come closer to the target": (
                on_thresholds
                >> (equal(draws, THRESHOLD_POOL) & equal(labels, variable("Records", INT)))
            ),
            "nor does it query a point of the trace whose label is implied": (
                on_lifted >> equal(variable("NeedlessOnTrace", INT), 0)
            ),
        },
        remark="The paper asks when this strategy works. It goes through the passive learner's m "
        "draws, and Mistakes counts those that its output labels wrongly. ChanceLabelsOver(k) and "
        "ChanceLabelsUnder(k) are the chances that it asks for more, or fewer, than k labels. On "
        "thresholds the j-th draw on one side is queried with chance at most 1/j, independently, "
        "so 2^Labels has mean at most (m/2 + 1)², and Markov's inequality gives the second clause. "
        "On the lifted circle m ≥ 8/ε, the target is tilted and has a cap of length c, and "
        "ChanceQueried(t) is the chance that draw t is queried. Every draw is queried until one "
        "falls on the trace or the cap, and each does so with chance at most 2ε: the third clause. "
        "After j draws on the trace the cap could be in any of an arc of directions, of mean "
        "length 1/(j+1). So draw t is queried with chance at least "
        "(1−τ)(1−ct)(1 − (1−τ)^t)/(τt): the last clause, whose sum over t is the logarithm. "
        "lifted-upper needs O(log 1/ε) labels on the same targets, for every τ.",
    )


CLAIMS = [
    binary_search().with_false_variants(
        {"one label fewer": binary_search(spare=1), "error ε/8": binary_search(0, epsilon / 8)}
    ),
    circle_upper().with_false_variants(
        {
            "2⌈lg m⌉ − 3 labels to search": circle_upper(spare=3),
            "error ε/8": circle_upper(accuracy=epsilon / 8),
            "⌈1/i⌉ labels to find both": circle_upper(wait=1),
        }
    ),
    lifted_upper().with_false_variants(
        {"3⌈lg J⌉ labels": lifted_upper(extra=0), "error ε/8": lifted_upper(accuracy=epsilon / 8)}
    ),
    intervals_warm_up().with_false_variants(
        {
            "the warm-up stops within p/8": intervals_warm_up(share=Fraction(1, 8)),
            "3/p for 8/p": intervals_warm_up(enter=3),
            "5/p for 18/p": intervals_warm_up(know=5),
        }
    ),
    naive_strategy().with_false_variants(
        {
            "half the logarithm on thresholds": naive_strategy(slope=1),
            "4/ε labels on thin caps": naive_strategy(wasted=4),
            "draw t is queried with chance 2/(τt)": naive_strategy(rate=Fraction(2)),
        }
    ),
]

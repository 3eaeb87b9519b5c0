"""Theorem 2, the lower bound of section 2.3: as printed, and repaired."""

from fractions import Fraction

from splitindex.theory.claims.claim import (
    A_LITTLE,
    Claim,
    Comparison,
    Counterexample,
    Status,
    masses,
    row,
)
from splitindex.theory.definitions import *
from splitindex.theory.definitions.learner import (
    BUDGETS,
    LEARNER,
    error,
    success,
    uses_draws,
    uses_labels,
)

CONFIDENCE = Fraction(3, 4)
HARD_SET = ~splittable(S, rho, epsilon, tau), INDEPENDENT, uses_labels(S, k), uses_draws(S, k, m)
PRINTED_COST = (tau * m >= 1) | (rho * k >= 1)
REPAIRED_COST = (4 * tau * m > 1) | (4 * rho * k > 1)
_ON_ALL_TARGETS = (
    "The printed 3/4, 1/τ and 1/ρ do hold at accuracy ε/2, if confidence means success on all "
    "targets at once for the sample drawn."
)


_EDGE = as_term(1), bind(i, row(0)), bind(i, row(1))
_NOT_SPLITTABLE = (
    Comparison("Length of the edge in S", distance(row(0), row(1)) > epsilon, "it is in Q_ε"),
    Comparison(
        "Mass of the points that ρ-split it",
        splitting_mass(*_EDGE, epsilon, rho) < tau,
        "S is not splittable",
    ),
)
_CHEAP = (
    Comparison("Draws", m < ratio(1, tau), "the bound on draws fails"),
    Comparison("Labels", k < ratio(1, rho), "the bound on labels fails too"),
)
SUCCEEDS = Comparison(
    "Chance of accuracy ε on each target",
    success(row(0), epsilon) > CONFIDENCE,
    "it is confident enough",
)
FOUND_EXACTLY = {"Chance that it is found exactly": success(h, 0)}


def theorem_2(accuracy: Term = epsilon) -> Claim:
    ranges = [rho > 0, rho < 1, epsilon > 0, epsilon < 1, tau > 0, tau < HALF]
    learns = forall(h, S(h) >> (success(h, accuracy) > CONFIDENCE))
    return Claim(
        "theorem-2",
        given([*ranges, *HARD_SET, learns], PRINTED_COST),
        "As printed: if S is not (ρ, ε, τ)-splittable, a learner with accuracy ε on every target "
        "in S, at confidence over 3/4, needs at least 1/τ draws or at least 1/ρ labels.",
        title="Theorem 2",
        section="2.3",
        reach=Status.REFUTED,
        remark="The constants have to change, and nothing else: with O(1/τ) draws the worst "
        "target still costs Ω(1/ρ) labels. The reading refuted is the usual one, in which each "
        f"fixed target is learned with chance over 3/4. {_ON_ALL_TARGETS} That is the third clause "
        f"of the repaired claim. {LEARNER}",
        counterexamples=(
            Counterexample(
                "accuracy",
                {
                    "H": ("000", "110", "100"),
                    "S": ("000", "110"),
                    "P": masses(1, 1, 3),
                    "ε": Fraction(1, 5),
                    "ρ": HALF,
                    "τ": Fraction(9, 20),
                    "learner": "midpoint",
                },
                "The learner returns 100 without looking at any data. That is within ε of both "
                "members of S.",
                {"In S": S(h), "Distance from 100": distance(h, row(2))},
                (*_NOT_SPLITTABLE, SUCCEEDS, *_CHEAP),
            ),
            Counterexample(
                "confidence",
                {
                    "H": ("000", "100"),
                    "S": ("000", "100"),
                    "P": masses(1, 1, 1),
                    "ε": Fraction(1, 4),
                    "ρ": HALF,
                    "τ": Fraction(2, 5),
                    "learner": "query or guess",
                },
                "S is both rows. The learner draws two points, and queries x₁ if it is one of "
                "them. If not, it returns 000 if the first draw is x₂, and 100 if it is x₃. It "
                "needs no coins. Halving the accuracy does not remove this example.",
                FOUND_EXACTLY,
                (*_NOT_SPLITTABLE, SUCCEEDS, *_CHEAP),
            ),
        ),
        gap="Two steps. The proof shows that the learner cannot tell the two ends of some long "
        "edge apart. That forces an error over ε/2 on one of them, as section 2.2 itself says, "
        "but not over ε. And it picks the hard target after the sample is drawn, so the chance "
        "1/4 of a useless sample is shared among the targets, and no fixed one need bear it all.",
        repaired_by="theorem-2-repaired",
        letters=BUDGETS,
    )


MISS = power(1 - tau, ratio(1, tau))


def miss(chance: Fraction = Fraction(1, 4)) -> Claim:
    return Claim(
        "theorem-2-miss",
        given([tau > 0, tau <= HALF], chance <= MISS),
        "(1−τ)^(1/τ) ≥ 1/4 for 0 < τ ≤ 1/2: so 1/τ draws miss a set of mass τ that often.",
        title="Theorem 2: the chance of a useless sample",
        section="2.3",
        reach=Status.PROVED,
    )


majority_of = define(
    "Majority",
    [*Q, epsilon, x],
    survivors(*Q, epsilon, x, TRUE) >= survivors(*Q, epsilon, x, FALSE),
    "the adversary's answer at x: the one that leaves more long edges",
)
majority = majority_of(*Q, epsilon)
OUTLASTS = survives(i, asked(s), majority(asked(s)))
alive = define(
    "Alive",
    [*Q, epsilon, i, t],
    is_long(i) & every(s, t, OUTLASTS),
    "edge i is long, and survives the adversary's first t answers",
)(*Q, epsilon)
MANY_ALIVE = count(i, n, alive(i, k)) >= (1 - k * rho) * size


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
        title="Theorem 2: the adversary",
        section="2.3",
        reach=Status.PROVED,
        inner_steps={
            "the number of edges left": MANY_ALIVE,
            "the learner cannot tell the ends of a live edge from the adversary": every(
                i, n, alive(i, k) >> (replayed & fooled)
            ),
        },
        remark="The queries are asked(0), ..., asked(k−1). Each answer depends on its point "
        "alone, so the claim covers queries that are chosen adaptively.",
        letters={k: "the number of queries"},
    )


SETTING = edges_in(*Q, S), rho >= 0, uses_labels(S, k), uses_draws(S, k, m)
p = splitting_mass(*Q, epsilon, rho)
SPLITS_HERE = splits(*Q, epsilon, x, rho)
unlucky = define(
    "NoDrawSplits",
    [*Q, epsilon, rho, m, omega],
    every(j, m, ~bind(x, SPLITS_HERE)(draw(omega, j))),
    "none of the first m draws ρ-splits Q_ε",
)(*Q, epsilon, rho, m, omega)
ALL_AT_ONCE = forall(h, S(h) >> (error(omega, h) <= epsilon / 2))
CHANCE_UNLUCKY = equal(probability(omega, unlucky), power(1 - p, m))


def fails(target: Term) -> Term:
    return error(omega, target) > epsilon / 2


FAILED_ENDS = [is_long(i) & fails(end(i)) for end in (u, v)]
MANY_FAIL = unlucky >> (
    count(i, n, FAILED_ENDS[0]) + count(i, n, FAILED_ENDS[1]) >= (1 - k * rho) * size
)


def theorem_2_repaired(
    share: Fraction = HALF, cost: Term = REPAIRED_COST, level: Fraction = CONFIDENCE
) -> Claim:
    often = probability(omega, fails(h)) >= share * power(1 - p, m) * (1 - k * rho)
    learns = forall(h, S(h) >> (success(h, epsilon / 2) >= CONFIDENCE))
    at_once = probability(omega, ALL_AT_ONCE) > level
    return Claim(
        "theorem-2-repaired",
        given([INDEPENDENT, *SETTING, size > 0], exists(h, S(h) & often))
        & given([rho >= 0, tau <= 1, *HARD_SET, learns], cost)
        & given([rho >= 0, tau > 0, tau <= HALF, *HARD_SET, at_once], PRINTED_COST),
        "If p is the chance that a point ρ-splits a nonempty Q_ε in S, any learner with m draws "
        "and k labels errs by more than ε/2 on some fixed target in S with chance at least "
        "(1−p)ᵐ(1−kρ)/2. So if S is not (ρ, ε, τ)-splittable, accuracy ε/2 at confidence 3/4 "
        "needs more than 1/(4τ) draws or more than 1/(4ρ) labels.",
        title="Theorem 2, repaired",
        change="Accuracy ε/2 in place of ε, and 1/(4τ) draws or 1/(4ρ) labels in place of 1/τ or "
        "1/ρ.",
        reach=Status.PROVED,
        inner_steps={
            "the chance that no draw splits": CHANCE_UNLUCKY,
            "the failures when no draw splits": forall(omega, MANY_FAIL),
        },
        remark=f"{LEARNER} The third clause is the paper's own argument. {_ON_ALL_TARGETS}",
        letters=BUDGETS,
    )


CLAIMS = [
    theorem_2(),
    miss().with_false_variants({"at least 0.251": miss(Fraction(251, 1000))}),
    adversary().with_false_variants({"kρ < 1.01": adversary(k * rho < 1 + A_LITTLE)}),
    theorem_2_repaired().with_false_variants(
        {
            "0.51 for 1/2": theorem_2_repaired(share=HALF + A_LITTLE),
            # One edge of length 1/2 takes one draw. No learner that we know does with less.
            "0.51/τ or 0.51/ρ": theorem_2_repaired(
                cost=(tau * m > HALF + A_LITTLE) | (rho * k > HALF + A_LITTLE)
            ),
            "all at once with chance over 0.74": theorem_2_repaired(level=CONFIDENCE - A_LITTLE),
        }
    ),
]

"""The learners of section 2.1, with explicit constants, and its two lower bounds.

The first clause of a learner's claim is about one run. The others are about chances over the draws.
"""

from fractions import Fraction

from splitindex.theory.claims.claim import A_LITTLE, Claim, Status
from splitindex.theory.claims.corollary_3 import FEW_CUT, star_in_s
from splitindex.theory.definitions import *
from splitindex.theory.definitions import arc_search, three_stage, threshold_search
from splitindex.theory.definitions.learner import (
    BUDGETS,
    LEARNER,
    error,
    success,
    uses_draws,
    uses_labels,
)
from splitindex.theory.definitions.runs import HONEST, RANGE, draws, labels, mistakes
from splitindex.theory.definitions.search import ON_THE_TERM, RUN_LETTERS

FITS = {"the output labels every drawn point rightly": equal(mistakes, 0)}


def _less(bound: Term, spare: int) -> Term:
    return bound - spare if spare else bound


def binary_search(spare: int = 0, risk: Term = delta) -> Claim:
    learner, pool = threshold_search, threshold_search.POOL
    most = ceiling(lg(pool + 1))
    setting = *RANGE, INDEPENDENT, thresholds(h), quantiles(position)
    return Claim(
        "binary-search",
        given(RANGE, learner.labels(sample, pool, h) <= _less(most, spare))
        & given(setting, learner.error_over(h, epsilon) <= risk)
        & given([m >= 0], learner.BY_QUERIES),
        "Binary search learns a threshold to error ε with probability 1−δ, from "
        "m = ⌈ln(2/δ)/ε⌉ draws and at most ⌈lg(m+1)⌉ labels.",
        title="Binary search on thresholds",
        section="2.1",
        reach=Status.PROVED,
        inner_steps=HONEST | FITS | {"the size of the pool": equal(draws, pool)},
        remark=ON_THE_TERM + "It holds for every target and every distribution, atoms included.",
        letters=RUN_LETTERS,
    )


def circle_lower(slices: Term = N) -> Claim:
    found = probability(omega, error(omega, leaf(i)) < epsilon)
    setting = star_in_s(equal(distance(centre, leaf(i)), epsilon))
    return Claim(
        "circle-lower",
        given(
            [epsilon > 0, equal(N, floor(ratio(1, epsilon))), *setting],
            some(i, N, slices * found <= k + 1),
        ),
        "Among the N = ⌊1/ε⌋ separators that cut disjoint slices of mass ε off the circle, "
        "k labels reach error under ε on the worst target with chance at most (k+1)/N.",
        title="Hard targets on the circle",
        section="2.1",
        reach=Status.PROVED,
        inner_steps={
            "the slices that the run on h0 hits": forall(omega, FEW_CUT),
            "the optimal learner attains the bound": (k < N) >> ~some(i, N, N * found < k + 1),
        },
        remark=f"h0 labels every point 1, and leaf(i) differs from it on slice i. {LEARNER} "
        "Draws are unlimited. The proof is for any class that has such slices. That the circle "
        "has them, and that the bound is attained, is tested.",
        letters={
            **BUDGETS,
            N: "the number of slices",
            centre: "the hypothesis that labels every point 1",
            leaf: "leaf(i) is the paper's hᵢ, which differs from h₀ on slice i",
        },
    )


one_label, is_constant = variable("OneLabel", BOOL), variable("Constant", BOOL)


def circle_upper(spare: int = 0, accuracy: Term = epsilon, wait: Operand = 3) -> Claim:
    learner, pool, smaller = arc_search, arc_search.POOL, least(mass(h), 1 - mass(h))
    setting = *RANGE, INDEPENDENT, arcs(h), quantiles(learner.ANGLE)
    patience = least(pool, ceiling(ratio(wait, smaller)))
    return Claim(
        "circle-upper",
        given(RANGE, learner.search_labels(sample, pool, h) <= _less(2 * ceiling(lg(pool)), spare))
        & given(setting, learner.error_over(h, accuracy) <= delta)
        & given(
            [*RANGE, INDEPENDENT, smaller > 0],
            learner.first_labels_over(h, patience) <= Fraction(1, 10),
        )
        & given([m >= 0], learner.BY_QUERIES),
        "On the circle, m = ⌈(2/ε)ln(4/δ)⌉ draws give error ε with probability 1−δ. Finding both "
        "labels, or using up the draws, takes at most min(m, ⌈3/i(h)⌉) queries 9 times in 10, "
        "where i(h) is the mass of the target's smaller class. The rest takes at most 2⌈lg m⌉.",
        title="The learner for the circle",
        section="2.1",
        reach=Status.PROVED,
        constants={"wait": wait},
        inner_steps=HONEST
        | FITS
        | {
            "the size of the pool": equal(draws, pool),
            "with one label throughout, the pool is used up and the output is constant": (
                one_label >> (equal(labels, pool) & is_constant)
            ),
        },
        remark=ON_THE_TERM + "A point that was drawn twice may be asked twice. That counts as two "
        "labels here, though an oracle charges one.",
        letters=RUN_LETTERS,
    )


def lifted_upper(extra: int = 4, accuracy: Term = epsilon) -> Claim:
    learner, cells = three_stage, three_stage.J
    grid = epsilon > 0, epsilon < HALF, equal(cells, ceiling(ratio(4, epsilon)))
    setting = *grid, tau > 0, tau <= HALF, lifted_circle(tau), *IS_PLANE
    chance = learner.error_over(h, accuracy)
    return Claim(
        "lifted-upper",
        given(grid, learner.labels(sample, m, h) <= extra + 3 * ceiling(lg(cells)))
        & given([*setting, learner.all_hit(sample, m)], learner.error(sample, m, h) <= accuracy)
        & given([*setting, delta > 0, delta < 1, INDEPENDENT], chance <= delta)
        & given([m >= 1, cells >= 2], learner.BY_QUERIES),
        "On the lifted circle with a trace τ, and with J = ⌈4/ε⌉, ⌈(J/τ)ln(2J/δ)⌉ draws and at "
        "most 4 + 3⌈lg J⌉ labels give error ε with probability 1−δ, on every target.",
        title="The learner for the lifted circle",
        change="The second stage looks for a point of each label, which an empty or tiny cap does "
        "not offer. The learner then returns a constant.",
        section="2.1",
        reach=Status.PROVED,
        inner_steps=HONEST | {"the size of the pool": equal(draws, learner.POOL)},
        remark=ON_THE_TERM + "The paper's second stage finds a point of each label on the upper "
        "circle, which an empty or tiny cap does not allow. The learner here then stops with a "
        "constant, and it also copes with the two vertical targets.",
        letters=RUN_LETTERS
        | {
            tau: "the mass of the trace, the lower circle",
            cells: "the number of cells of each circle",
            facing: "the direction of the target, if it is tilted",
            cap: "the length of its cap",
        },
    )


CAPS = every(i, N, S(leaf(i)) & tilted(leaf(i), ratio(i, N), ratio(1, N)))


def lifted_draws(directions: Term = 1 + 2 * n * tau, caps: Term = N) -> Claim:
    ranges = [epsilon > 0, tau >= 0, tau < 1, equal(N, ceiling(ratio(1 - tau, epsilon)) - 1)]
    learner = [INDEPENDENT, uses_labels(S, k), uses_draws(S, k, n)]
    learns = every(i, N, success(leaf(i), epsilon) >= 1 - delta)
    apart = every(i, N, every(j, i, distance(leaf(i), leaf(j)) > 2 * epsilon))
    return Claim(
        "lifted-draws",
        given(
            [*ranges, lifted_circle(tau), CAPS, *learner, learns],
            directions * (k + 1) >= (1 - delta) * caps,
        ),
        "On the lifted circle with trace mass τ and N = ⌈(1−τ)/ε⌉−1 disjoint caps, n draws and "
        "k labels at confidence 1−δ obey (1+2nτ)(k+1) ≥ (1−δ)N.",
        title="Draws on the lifted circle",
        change="Ω(1/τ) draws are needed for few labels, but are not enough.",
        section="2.1",
        reach=Status.PROVED,
        inner_steps={"no output is within ε of two targets": apart},
        remark="The N targets have evenly spaced directions, and each is 1 on its own N-th of the "
        f"upper circle. S is any set that holds them, such as all planes. {LEARNER} So the "
        "paper's Ω(1/τ) draws are needed for few labels, but are not enough: with k labels it "
        "takes Ω(1/(τεk)), once 1/ε is large beside k.",
        letters={
            tau: "the mass of the trace, the lower circle",
            N: "the number of caps",
            leaf: "leaf(i) is the target with cap i",
            n: "the number of draws",
            k: "the number of labels",
        },
    )


CLAIMS = [
    # The true edges are the stated ones: all ⌈lg(m+1)⌉ labels, and δ as both ε and δ go to 0.
    binary_search().with_false_variants(
        {"one label fewer": binary_search(spare=1), "0.95δ": binary_search(risk=19 * delta / 20)}
    ),
    circle_lower().with_false_variants({"(k+1)/(N+0.01)": circle_lower(N + A_LITTLE)}),
    # The edges are 2⌈lg m⌉ − 1 labels, error ε/2 as δ goes to 0, and a wait of ln(10)/i = 2.30/i.
    circle_upper().with_false_variants(
        {
            "2⌈lg m⌉ − 2 labels to search": circle_upper(spare=2),
            "error 0.48ε": circle_upper(accuracy=12 * epsilon / 25),
            "⌈2.2/i⌉ labels to find both": circle_upper(wait=Fraction(11, 5)),
        }
    ),
    # The edges are 1 + 3⌈lg J⌉ labels, as each search covers half a circle, and ε as τ goes to 0.
    lifted_upper().with_false_variants(
        {
            "3⌈lg J⌉ labels": lifted_upper(extra=0),
            "error 0.99ε": lifted_upper(accuracy=(1 - A_LITTLE) * epsilon),
        }
    ),
    # With no query the bound is attained. On up to six caps and ten draws, 1 + 0.42nτ is needed.
    lifted_draws().with_false_variants(
        {
            "N + 0.01 caps": lifted_draws(caps=N + A_LITTLE),
            "1 + 0.4nτ": lifted_draws(directions=1 + 2 * n * tau / 5),
        }
    ),
]

"""The two lower bounds of section 2.1, which hold for every learner."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Status
from theory.claims.lower_bounds import star_in_s
from theory.definitions import delta, distance, epsilon, i, k, n, tau
from theory.facts import omega
from theory.kernel.terms import REAL, Term, variable
from theory.learner import LEARNER, error
from theory.logic import ceiling, equal, floor, forall, given, probability, ratio, some
from theory.proofs.star import N, centre, leaf
from theory.proofs.star_labels import FEW_CUT, prove_hard_leaf

best, cap, separation = (variable(name, REAL) for name in ("BestSuccess", "Cap", "Separation"))
_A_LITTLE = Fraction(1, 100)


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
        section="2.1",
        reach=Status.PROVED,
        proof=partial(prove_hard_leaf, close=lambda miss: miss < epsilon),
        inner_steps={
            "the slices that the run on h0 hits": forall(omega, FEW_CUT),
            "the optimal learner attains the bound": (k < N) >> ~some(i, N, N * found < k + 1),
        },
        remark=f"h0 labels every point 1, and leaf(i) differs from it on slice i. {LEARNER} "
        "Draws are unlimited. The proof is for any class that has such slices. That the circle "
        "has them, and that the bound is attained, is tested.",
    )


def lifted_draws(directions: Term = 1 + 2 * n * tau, caps: Term = N) -> Claim:
    ranges = [epsilon > 0, tau >= 0, tau < 1, n >= 0, k >= 0]
    return Claim(
        "lifted-draws",
        given(
            [*ranges, equal(N, ceiling(ratio(1 - tau, epsilon)) - 1), best >= 1 - delta],
            directions * (k + 1) >= (1 - delta) * caps,
        ),
        "On the lifted circle with trace mass τ and N = ⌈(1−τ)/ε⌉−1 disjoint caps, n draws and "
        "k labels at confidence 1−δ obey (1+2nτ)(k+1) ≥ (1−δ)N.",
        section="2.1",
        inner_steps={
            "each cap has mass over ε": cap > epsilon,
            "no output is within ε of two targets": separation > 2 * epsilon,
        },
        remark="The N targets have evenly spaced directions, and each is 1 on its own N-th of the "
        "upper circle. BestSuccess is the greatest chance of error at most ε, averaged over these "
        "targets, that any learner has with n draws and k labels. Its chance on the worst target "
        "is no greater. So the paper's Ω(1/τ) draws are needed for few labels, but are not "
        "enough: with k labels it takes Ω(1/(τεk)), once 1/ε is large beside k.",
    )


CLAIMS = [
    circle_lower().with_false_variants({"(k+1)/(N+0.01)": circle_lower(N + _A_LITTLE)}),
    lifted_draws().with_false_variants(
        {
            "N + 0.01 caps": lifted_draws(caps=N + _A_LITTLE),
            "1 + nτ/100": lifted_draws(directions=1 + n * tau * _A_LITTLE),
        }
    ),
]

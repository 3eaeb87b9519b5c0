"""Theorem 4 with explicit constants: on a finite class, and on a cover of any class."""

from fractions import Fraction
from functools import partial

from theory.claim import Claim, Status
from theory.definitions import H, S, delta, distance, epsilon, g, j, k, rho
from theory.facts import dimension, has_cover, haussler, m, omega, vc_at_most
from theory.figure_3 import (
    ALL_PAIRS,
    FIGURE_3,
    ROUNDS,
    STARTS,
    K,
    T,
    accurate,
    alive,
    asks,
    cover_radius,
    edges,
    phase,
    running,
    success_chance,
    target,
)
from theory.kernel.terms import HYPOTHESIS, INT, Term, variable
from theory.logic import count, equal, every, given, ratio
from theory.proofs.figure_3 import closed_form
from theory.proofs.figure_3.constants import COVERED, FINITE, IN_RANGE, RARELY_SEPARATED, Constants
from theory.proofs.figure_3.decay import ALWAYS_HIT
from theory.proofs.figure_3.theorem import (
    EACH_BALL_SPLITS,
    EVERY_BALL_SPLITS,
    covers,
    prove_covered,
    prove_finite,
)

STOPPED = k >= 0, ~running(omega, k)
NEARLY = Fraction(99, 100)
A_RUN = (
    "Figure3 says that a run follows the algorithm, and nothing else. The pairs of S are the edges "
    "(u(i), v(i)) for i < n. Before round k of the outcome ω, the hypotheses left are alive(ω, k), "
    "and the phase is phase(ω, k), or T+1 once the run has stopped. A round draws m points. Its "
    "query(ω, k) is one whose worse answer leaves fewest edges, and it asks(ω, k) for that label "
    "at least if it helps. Any rule may break ties, if it cannot see later draws. A run that "
    "stops within K rounds has made at most K queries and mK draws, and may return any hypothesis "
    "that is alive."
)

# What the code reports of a run that took k rounds.
output = variable("output", HYPOTHESIS)
labels, draws = variable("labels", INT), variable("draws", INT)
reported_edges = variable("ReportedEdges", INT, INT)


def _checks_on_the_code(constants: Constants) -> dict[str, Term]:
    after = edges(omega, j + 1, phase(omega, j))
    return {
        "that the code uses these constants": constants.formula.args[0],
        "that a round draws m points": equal(draws, m * k),
        "that the run follows Figure 3": ALL_PAIRS & STARTS & ROUNDS,
        "that the output is alive": alive(omega, k, output),
        "that a round costs at most one label": labels <= count(j, k, asks(omega, j)),
        "the trace's count of edges": every(
            j, k, asks(omega, j) >> equal(reported_edges(j), after)
        ),
        "the decay of the edges": ALWAYS_HIT >> ~running(omega, K),
    }


def theorem_4_finite(accuracy: Term = epsilon, risk: Term = delta) -> Claim:
    setting = IN_RANGE, FINITE.formula, FIGURE_3, S(target)
    return Claim(
        "theorem-4-finite",
        given([*setting, *STOPPED], accurate(omega, k, accuracy))
        & given([*setting, EACH_BALL_SPLITS], success_chance(accuracy) >= 1 - risk),
        "On a finite class that holds the target, Figure 3 always ends with error at most ε. If "
        "each phase's ball B(target, 4Δ) is (ρ, Δ, τ)-splittable, then with probability at least "
        "1−δ it ends within K queries and mK draws.",
        reach=Status.CONDITIONAL,
        proof=partial(prove_finite, accuracy=accuracy),
        inner_steps=_checks_on_the_code(FINITE),
        remark=A_RUN,
    )


def theorem_4(accuracy: Term = epsilon, risk: Term = delta, factor: int = 4) -> Claim:
    setting = IN_RANGE, COVERED.formula, FIGURE_3
    neighbour = alive(omega, k, g), distance(target, g) <= cover_radius
    cover = covers(S, H, cover_radius), RARELY_SEPARATED
    haussler_size = (
        *(dimension >= 1, vc_at_most(H, dimension)),
        *(closed_form.IS_A, cover_radius > 0, closed_form.FINE_ENOUGH),
        *(closed_form.N >= 1, closed_form.WITHIN_HAUSSLER, closed_form.ALL_PAIRS_OF_N),
    )
    few_queries = ratio(factor * T * dimension * closed_form.lam, rho) >= K
    a_cover_exists = has_cover(H, cover_radius, haussler(cover_radius, dimension))
    return Claim(
        "theorem-4",
        given([*setting, *STOPPED, *neighbour], accurate(omega, k, accuracy))
        & given(
            [*setting, H(target), *cover, EVERY_BALL_SPLITS], success_chance(accuracy) >= 1 - risk
        )
        & given(
            [IN_RANGE, COVERED.formula, *haussler_size],
            a_cover_exists & RARELY_SEPARATED & few_queries,
        ),
        "If B(target, 4Δ) is (ρ, Δ, τ)-splittable for all Δ ≥ ε/2, then with probability at least "
        "1−δ Figure 3, on a fine enough ε₀-cover, reaches error ε within K = Õ(d/ρ) queries and "
        "mK = Õ(d/(ρτ)) draws.",
        section="2.4",
        reach=Status.CONDITIONAL,
        proof=partial(prove_covered, accuracy=accuracy, factor=factor),
        inner_steps={
            **_checks_on_the_code(COVERED),
            "that the code's ε₀-cover is fine enough": cover[0] & cover[1],
        },
        remark="The paper gives no proof and no constants. We clamp Δ(t) at ε/2, where the premise "
        "ends, and test Q before each query. The second clause is the theorem. The first says why "
        "it ends well, and the third that a suitable ε₀ exists: any up to min(ε/2, 1/(10A ln²A)), "
        f"with a cover of N members in a class of VC dimension dim. {A_RUN}",
    )


CLAIMS = [
    theorem_4_finite().with_false_variants(
        {
            "error 0.99ε": theorem_4_finite(accuracy=NEARLY * epsilon),
            "confidence 1 − 3δ/4": theorem_4_finite(risk=3 * delta / 4),
        }
    ),
    theorem_4().with_false_variants(
        {
            "error 0.99ε": theorem_4(accuracy=NEARLY * epsilon),
            "confidence 1 − δ/4": theorem_4(risk=delta / 4),
            "half as many queries": theorem_4(factor=2),
        }
    ),
]

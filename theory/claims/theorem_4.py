"""Theorem 4 with explicit constants, on a finite class and on a cover, and Figure 3 with none."""

from fractions import Fraction

from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.definitions import *
from splitindex.theory.definitions import patches
from splitindex.theory.definitions.figure_3 import (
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
    drawn,
    edges,
    left,
    length,
    phase,
    q_size,
    running,
    success_chance,
)
from splitindex.theory.definitions.schedule import (
    COVERED,
    FINITE,
    IN_RANGE,
    IS_PHASE,
    RARELY_SEPARATED,
    Constants,
)

M = variable("M", INT)
member = variable("cover", INT, HYPOTHESIS)


HAUSSLER = haussler(radius, dim)


def cover_size(most: Term = HAUSSLER) -> Claim:
    premises = radius > 0, radius <= 1, dim >= 0, vc_at_most(H, dim)
    return Claim(
        "cover-size",
        given(premises, has_cover(H, radius, most)),
        "A class of VC dimension d has an r-cover of at most 2((2e/r) ln(2e/r))ᵈ of its members.",
        title="The size of a cover",
        section="2.4",
        reach=Status.PROVED,
        inner_steps={
            "that our cover covers": H(h) >> some(i, n, distance(h, member(i)) <= radius),
            "that it is no longer than its class says": n <= M,
        },
        remark="The paper cites Haussler (1992) for this, and the proof here has the same "
        "constant. The tests take our own cover as the witness: cover(0), ..., cover(n−1) is what "
        "the class's `cover(r)` returns, and M is its `cover_size(r)`, which is known even where "
        "the cover is too large to build. They take the VC dimension that the class declares, and "
        "take the cover's members to be in the class, as they are built from its own parameters.",
        letters={
            n: "the size of our cover",
            N: "the size of a packing",
            M: "the bound that the class gives on the size of our cover",
            member: "cover(i) is its i-th member",
        },
    )


STOPPED = k >= 0, ~running(omega, k)
NEARLY = Fraction(99, 100)
ROUND_LETTERS = {
    k: "a number of rounds",
    m: "the number of points drawn in a round",
    S: "the hypotheses that the run starts from",
}
A_RUN = (
    "A run goes in rounds. Each draws m points, and picks one whose worse answer leaves fewest "
    "edges. It asks for that label at least if it helps. Any rule may break ties, if it cannot see "
    "later draws. A run that stops within K rounds has made at most K queries and mK draws, and "
    "may return any hypothesis that is left."
)

# What the code reports of a run that took k rounds.
output = variable("output", HYPOTHESIS)
run_labels, run_draws = variable("labels", INT), variable("draws", INT)
reported_edges = variable("ReportedEdges", INT, INT)


splitter = define(
    "Splitter",
    [omega, k, x],
    left(omega, k, x) <= (1 - rho) * q_size(omega, k),
    "x ρ-splits the edges of round k",
)
hit = define(
    "Hit",
    [omega, k],
    some(j, m, splitter(omega, k, drawn(omega, k, j))),
    "round k draws a point that ρ-splits its edges",
)
ALWAYS_HIT = every(k, K, running(omega, k) >> hit(omega, k))


def _checks_on_the_code(constants: Constants) -> dict[str, Term]:
    after = edges(omega, j + 1, phase(omega, j))
    return {
        "that the code uses these constants": constants.formula.args[0],
        "that a round draws m points": equal(run_draws, m * k),
        "that the run follows Figure 3": ALL_PAIRS & STARTS & ROUNDS,
        "that the output is alive": alive(omega, k, output),
        "that a round costs at most one label": run_labels <= count(j, k, asks(omega, j)),
        "the trace's count of edges": every(
            j, k, asks(omega, j) >> equal(reported_edges(j), after)
        ),
        "the decay of the edges": ALWAYS_HIT >> ~running(omega, K),
    }


PHASE_BALL = ball(H, target, 4 * length(t))
BALLS_SPLIT = forall(t, IS_PHASE >> set_splittable(PHASE_BALL, rho, length(t), tau))
EACH_BALL_SPLITS = function([H], BALLS_SPLIT)(S)


def theorem_4_finite(accuracy: Term = epsilon, risk: Term = delta) -> Claim:
    setting = IN_RANGE, FINITE.formula, FIGURE_3, S(target)
    return Claim(
        "theorem-4-finite",
        given([*setting, *STOPPED], accurate(omega, k, accuracy))
        & given([*setting, INDEPENDENT, EACH_BALL_SPLITS], success_chance(accuracy) >= 1 - risk),
        "On a finite class S that holds the target h*, Figure 3 has error at most ε when it ends. "
        "If each phase's ball B(h*, 4Δ) is (ρ, Δ, τ)-splittable, then with probability at least "
        "1−δ it ends within K = O(ln|S|·lg(1/ε)/ρ) queries, with m = ⌈ln(K/δ)/τ⌉ draws for each.",
        title="Theorem 4 on a finite class",
        reach=Status.PROVED,
        inner_steps=_checks_on_the_code(FINITE),
        remark=A_RUN,
        letters=ROUND_LETTERS,
    )


EVERY_BALL_SPLITS = define(
    "BallsSplit",
    [],
    forall(
        radius,
        (radius >= epsilon / 2) >> set_splittable(ball(H, target, 4 * radius), rho, radius, tau),
    ),
    "B(h*, 4r) is (ρ, r, τ)-splittable for every r ≥ ε/2",
)
# The closed form.
A, F = variable("A", REAL), ratio(2 * exp(1), cover_radius)
log_a, lam = log(A), log(F)
SHRINKAGE = cover_radius * (10 * A) * (log_a * log_a)

IS_A = equal(A * (rho * tau * delta), 8 * (T * dim))
FINE_ENOUGH = SHRINKAGE <= 1
WITHIN_HAUSSLER = haussler(cover_radius, dim) >= N
ALL_PAIRS_OF_N = equal(2 * n, N * (N - 1))


def theorem_4(accuracy: Term = epsilon, risk: Term = delta, factor: Operand = 4) -> Claim:
    setting = IN_RANGE, COVERED.formula, FIGURE_3
    neighbour = alive(omega, k, g), distance(target, g) <= cover_radius
    cover = covers(S, H, cover_radius), RARELY_SEPARATED
    haussler_size = (
        *(dim >= 1, vc_at_most(H, dim)),
        *(IS_A, cover_radius > 0, FINE_ENOUGH),
        *(N >= 1, WITHIN_HAUSSLER, ALL_PAIRS_OF_N),
    )
    few_queries = ratio(factor * T * dim * lam, rho) >= K
    a_cover_exists = has_cover(H, cover_radius, haussler(cover_radius, dim))
    return Claim(
        "theorem-4",
        given([*setting, *STOPPED, *neighbour], accurate(omega, k, accuracy))
        & given(
            [*setting, INDEPENDENT, H(target), *cover, EVERY_BALL_SPLITS],
            success_chance(accuracy) >= 1 - risk,
        )
        & given(
            [IN_RANGE, COVERED.formula, *haussler_size],
            a_cover_exists & RARELY_SEPARATED & few_queries,
        ),
        "If B(h*, 4Δ) is (ρ, Δ, τ)-splittable for all Δ ≥ ε/2, then with probability at least "
        "1−δ Figure 3, on a fine enough ε₀-cover, reaches error ε within K = Õ(d/ρ) queries and "
        "mK = Õ(d/(ρτ)) draws.",
        title="Theorem 4",
        change="Figure 3 keeps its scale Δ at ε/2 or above, and tests for an empty Q before each "
        "query.",
        section="2.4",
        reach=Status.PROVED,
        inner_steps={
            **_checks_on_the_code(COVERED),
            "that the code's ε₀-cover is fine enough": cover[0] & cover[1],
        },
        remark="The paper gives no proof and no constants. We clamp Δ(t) at ε/2, where the premise "
        "ends, and test Q before each query. The second clause is the theorem. The first says why "
        "it ends well, and the third that a suitable ε₀ exists: any up to min(ε/2, 1/(10A ln²A)), "
        "with a cover of N members in a class of VC dimension dim. The paper allows Õ(1/ε) more "
        "draws, and does not say what for. Here the cover and the distances come from P itself, "
        "so no draw is spent on estimating them: every draw belongs to a round, and mK counts "
        f"them all. {A_RUN}",
        letters={
            **ROUND_LETTERS,
            g: "a member of the cover that is near the target",
            N: "the size of the cover",
            A: "short for 8·T·dim/(ρτδ), which sets how fine the cover must be",
        },
    )


finished = variable("finished", BOOL)


def figure_3_default(accuracy: Term = epsilon) -> Claim:
    follows = patches.REFINES, patches.CAUTIOUS, patches.ENDS
    all_accurate = forall(g, S(g) >> (distance(target, g) <= accuracy))
    return Claim(
        "figure-3-default",
        given([H(target), T >= 1, *follows], exists(g, S(g)) & all_accurate),
        "With no ρ or τ, Figure 3 refines patches of hypotheses, and removes one only when all of "
        "it is contradicted. If it ends with Δ + r ≤ ε, its error is at most ε, whatever was "
        "drawn.",
        title="Figure 3 with no ρ or τ given",
        reach=Status.PROVED,
        inner_steps={
            "that the run finishes": finished,
            **{f"that the run meets {part.data.name}": part.args[0] for part in follows},
            "that the output is in S": S(output),
        },
        remark="This is ours, and not the paper's. It is how `learn` runs Figure 3 on a built-in "
        "continuous class, and on a table, where each row is a patch of radius 0. On the sphere "
        "the one patch kept is the version space, and a certificate shows that r ≤ ε. It needs no "
        "premise on the splitting index, and it bounds neither labels nor draws. It says nothing "
        "of a class of unknown shape, for which the default can fail with chance δ. "
        "The proof is of any run that meets the premises. That the code's runs do is tested.",
        letters={
            T: "the number of phases",
            S: "the members that are left at the end, any of which may be returned",
            m: "the number of queries in the whole run",
            radius: "the radius of the last phase's patches",
            patches.last_length: "the length above which an edge counts in the last phase",
            patches.stand_in: "member(t, h) stands for the patch of h in phase t",
            patches.offered: "offered(t, h) says that phase t starts with the patch of h",
            finished: "whether the run's outcome is `finished`",
            output: "what the run returns",
            patches.kept: "kept(t, h) says that the patch of h is left when phase t ends",
        },
    )


CLAIMS = [
    # Thresholds need 1/(2r) members.
    cover_size().with_false_variants(
        {
            "0.99/(2r)ᵈ": cover_size(NEARLY * power(ratio(1, 2 * radius), dim)),
            "exponent d − 1": cover_size(haussler(radius, dim - 1)),
        }
    ),
    # One edge just over 1/2 long fails with chance 0.81δ, and with a cover 0.31δ.
    theorem_4_finite().with_false_variants(
        {
            "error 0.99ε": theorem_4_finite(accuracy=NEARLY * epsilon),
            "confidence 1 − 0.8δ": theorem_4_finite(risk=4 * delta / 5),
        }
    ),
    theorem_4().with_false_variants(
        {
            "error 0.99ε": theorem_4(accuracy=NEARLY * epsilon),
            "confidence 1 − 0.3δ": theorem_4(risk=3 * delta / 10),
            "2.6 for 4, where thresholds need 2.65": theorem_4(factor=Fraction(13, 5)),
        }
    ),
    figure_3_default().with_false_variants(
        {
            "error 0.99ε": figure_3_default(accuracy=NEARLY * epsilon),
            "error ε − r": figure_3_default(accuracy=epsilon - radius),
        }
    ),
]

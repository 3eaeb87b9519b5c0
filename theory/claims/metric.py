"""The metric, the diameter of a version space, and footnote 2 (section 2.2)."""

from fractions import Fraction

from splitindex.theory.claims.claim import Claim, Comparison, Counterexample, Status
from splitindex.theory.definitions import *

output = variable("output", HYPOTHESIS)
disagreement = variable("Disagreement", REAL)  # the mass of the region that `impl` finds

VERSIONS = version_space(H, target, m, asked)
NARROW = diameter_at_most(VERSIONS, epsilon)
ONE_EDGE = as_term(1), bind(i, h), bind(i, g)


DETOUR = distance(h, g) + distance(g, f)


def pseudometric(detour: Term = DETOUR) -> Claim:
    laws = equal(distance(h, g), distance(g, h)) & equal(distance(h, h), 0)
    return Claim(
        "pseudometric",
        forall([h, g, f], laws & (distance(h, f) <= detour)),
        "d is symmetric, is zero on the diagonal, and obeys the triangle inequality.",
        title="The distance is a pseudometric",
        section="2.2",
        reach=Status.PROVED,
        inner_steps={
            "the distance is the mass on which the labels differ": equal(
                distance(h, g), probability(x, differ(h, g, x))
            ),
        },
    )


def diameter(near: Term = epsilon, far: Term = epsilon / 2) -> Claim:
    contested = exists(g, VERSIONS(g) & differ(g, target, x))
    return Claim(
        "diameter",
        given([H(target), NARROW, VERSIONS(output)], distance(output, target) <= near)
        & given([~NARROW], exists(g, VERSIONS(g) & (distance(output, g) > far))),
        "A version space of diameter at most ε gives error at most ε. One of diameter over ε "
        "leaves any output more than ε/2 from some target.",
        title="The diameter of a version space",
        section="2.2",
        reach=Status.PROVED,
        inner_steps={
            "the version space": forall(g, equal(VERSIONS(g), IS_CONSISTENT)),
            "its diameter": equal(NARROW, all_close(VERSIONS)),
            "its region of disagreement": equal(disagreement, probability(x, contested)),
            "the ball around the target": forall(
                g, equal(ball(H, target, epsilon)(g), H(g) & (distance(target, g) <= epsilon))
            ),
        },
        remark="The target has labelled the m points asked(0), asked(1), ... The second clause "
        "holds for any output, in the class or not.",
        letters={m: "the number of labels asked", output: "the hypothesis that a learner returns"},
    )


LENGTH = distance(h, g)
_EDGE_OF_SPLITTABLE_SET = S(h), S(g), set_splittable(S, rho, epsilon, tau)

FOOTNOTE_2 = Claim(
    "footnote-2",
    given([epsilon > 0, rho > 0, epsilon <= LENGTH, *_EDGE_OF_SPLITTABLE_SET], tau <= LENGTH),
    "As printed: an edge of length l ≥ ε in a (ρ, ε, τ)-splittable set forces τ ≤ l.",
    title="Footnote 2",
    section="2.2",
    reach=Status.REFUTED,
    remark="This is a slip at a boundary: the footnote is true of every edge longer than ε. "
    "The paper takes ρ > 0 throughout, and so does the statement here. The refutation hangs on "
    "one restored symbol, the ≥ in l ≥ ε: if the paper has > there, the footnote is right.",
    counterexamples=(
        Counterexample(
            "an edge of length exactly ε",
            {
                "S": ("00", "10"),
                "P": (Fraction(1, 2), Fraction(1, 2)),
                "ε": Fraction(1, 2),
                "ρ": Fraction(1, 2),
                "τ": Fraction(1),
            },
            "S has two hypotheses, and its only edge has length exactly ε.",
            arithmetic=(
                Comparison("Length l of the edge", equal(LENGTH, epsilon), "the footnote applies"),
                Comparison(
                    "Edges longer than ε", equal(long_edges(*ONE_EDGE, epsilon), 0), "Q_ε is empty"
                ),
                Comparison(
                    "Mass of the points that ρ-split Q_ε",
                    splitting_mass(*ONE_EDGE, epsilon, rho) >= tau,
                    "S is splittable",
                ),
                Comparison("Length l of the edge", distance(h, g) < tau, "τ ≤ l fails"),
            ),
        ),
    ),
    gap="The footnote takes Q to be the one edge. But only Q_ε has to be split, and it keeps "
    "just the edges that are strictly longer than ε.",
    repaired_by="footnote-2-repaired",
)


def footnote_2_repaired(long: Term = epsilon < LENGTH, bound: Term = tau <= LENGTH) -> Claim:
    return Claim(
        "footnote-2-repaired",
        given([rho > 0, long, S(h), S(g), set_splittable(S, rho, epsilon, tau)], bound),
        "An edge of length l > ε in a (ρ, ε, τ)-splittable set, with ρ > 0, forces τ ≤ l.",
        title="Footnote 2, repaired",
        change="The edge must be longer than ε: l > ε in place of l ≥ ε.",
        reach=Status.PROVED,
        inner_steps={
            "the splitting mass of one edge is its length": equal(
                splitting_mass(*ONE_EDGE, epsilon, rho), LENGTH
            )
        },
    )


_ALMOST = Fraction(99, 100)
CLAIMS = [
    pseudometric().with_false_variants({"99/100 of the detour": pseudometric(_ALMOST * DETOUR)}),
    diameter().with_false_variants(
        {
            "error at most 0.99ε": diameter(near=_ALMOST * epsilon),
            "error over 0.51ε": diameter(far=Fraction(51, 100) * epsilon),
        }
    ),
    FOOTNOTE_2,
    footnote_2_repaired().with_false_variants(
        {
            "l ≥ ε": footnote_2_repaired(long=epsilon <= LENGTH),
            "τ < l": footnote_2_repaired(bound=tau < LENGTH),
        }
    ),
]

"""The paper's definitions (section 2.2), for any space, any distribution and any class.

An edge set is a family (u(i), v(i)) for i < n, so an edge may repeat. Its n is arbitrary.
`Splittable` is then at least as strong as the paper's word. Where a claim assumes or denies it,
that would weaken the claim, so it says `SetSplittable`.
"""

from fractions import Fraction

from splitindex.theory.language import *

x, y = variable("x", POINT), variable("y", POINT)
f, g, h, target = (variable(name, HYPOTHESIS) for name in ("f", "g", "h", "target"))
i, j, k, m, n, s, t = (variable(name, INT) for name in "ijkmnst")
u, v = variable("u", INT, HYPOTHESIS), variable("v", INT, HYPOTHESIS)
alpha, delta, epsilon, rho, tau, radius = (variable(name, REAL) for name in "αδερτr")
H, S = variable("H", HYPOTHESIS, BOOL), variable("S", HYPOTHESIS, BOOL)
answer = variable("b", BOOL)
Q = n, u, v
HALF = Fraction(1, 2)

label = variable("label", HYPOTHESIS, POINT, BOOL)
"""label(h, x) says that h(x) = 1. Nothing is assumed of it, so a hypothesis is any function."""

differ = define(
    Notation("Differ", "{0}({2}) ≠ {1}({2})", r"{0}({2}) \ne {1}({2})", Precedence.RELATION),
    [h, g, x],
    ~equal(label(h, x), label(g, x)),
    "h and g give x different labels",
)
distance = define(
    "d", [h, g], probability(x, differ(h, g, x)), "the chance that h and g differ on a random point"
)
_centre = variable("c", HYPOTHESIS)
ball = define(
    Notation("Ball", is_set=True),
    [H, _centre, radius],
    function([g], H(g) & (distance(_centre, g) <= radius)),
    "g is in the paper's ball B(c, r): a member of H within distance r of c. Without g, that set",
)


def is_long(index: Operand) -> Term:
    """Whether that edge of Q lies in Q_ε."""
    return distance(u(index), v(index)) > epsilon


def survives(index: Operand, point: Term, given_answer: Term) -> Term:
    """Whether both ends of that edge of Q give the point this answer."""
    return equal(label(u(index), point), given_answer) & equal(label(v(index), point), given_answer)


long_edges = define(
    "Long",
    [*Q, epsilon],
    count(i, n, is_long(i)),
    "the number of edges longer than ε, which is |Q_ε|",
)
size = long_edges(*Q, epsilon)
cut = define(
    "Cut",
    [*Q, epsilon, x],
    count(i, n, is_long(i) & differ(u(i), v(i), x)),
    "the number of long edges whose ends differ at x",
)
expected_cut = define(
    "ExpectedCut",
    [*Q, epsilon],
    expectation(x, cut(*Q, epsilon, x)),
    "the mean number of long edges that a random point cuts",
)
survivors = define(
    "Survivors",
    [*Q, epsilon, x, answer],
    count(i, n, is_long(i) & survives(i, x, answer)),
    "the number of long edges both of whose ends give x the answer b",
)
splits = define(
    "Splits",
    [*Q, epsilon, x, rho],
    (survivors(*Q, epsilon, x, TRUE) <= (1 - rho) * long_edges(*Q, epsilon))
    & (survivors(*Q, epsilon, x, FALSE) <= (1 - rho) * long_edges(*Q, epsilon)),
    "x ρ-splits Q_ε: either answer leaves at most a share 1−ρ of the long edges",
)
splitting_mass = define(
    "SplittingMass",
    [*Q, epsilon, rho],
    probability(x, splits(*Q, epsilon, x, rho)),
    "the chance that a random point ρ-splits Q_ε",
)
edges_in = define(
    "EdgesIn",
    [*Q, S],
    (n >= 0) & every(i, n, S(u(i)) & S(v(i))),
    "both ends of each of the n edges are in S",
)
splittable = define(
    "Splittable",
    [S, rho, epsilon, tau],
    forall(Q, edges_in(*Q, S) >> (splitting_mass(*Q, epsilon, rho) >= tau)),
    "S is (ρ, ε, τ)-splittable: every finite list of edges in S has splitting mass at least τ",
)

_SAME_PAIR = (equal(u(i), u(j)) & equal(v(i), v(j))) | (equal(u(i), v(j)) & equal(v(i), u(j)))
distinct_pairs = define(
    "DistinctPairs",
    Q,
    every(i, n, every(j, i, _SAME_PAIR >> equal(u(i), v(i)))),
    "no pair of different hypotheses is listed twice, in either order",
)
set_splittable = define(
    "SetSplittable",
    [S, rho, epsilon, tau],
    forall(
        Q, given([edges_in(*Q, S), distinct_pairs(*Q)], splitting_mass(*Q, epsilon, rho) >= tau)
    ),
    "S is (ρ, ε, τ)-splittable in the paper's narrowest sense, in which no edge repeats",
)

mass = define("Mass", [h], probability(x, label(h, x)), "the chance that h labels a random point 1")


asked = variable("asked", INT, POINT)
IS_CONSISTENT = H(g) & every(j, m, ~differ(g, target, asked(j)))
version_space = define(
    Notation("VersionSpace", is_set=True),
    [H, target, m, asked],
    function([g], IS_CONSISTENT),
    "g is a member of H that agrees with the target on the m points asked",
)


def all_close(members: Term) -> Term:
    return forall([h, g], (members(h) & members(g)) >> (distance(h, g) <= epsilon))


diameter_at_most = define(
    "DiameterAtMost", [S, epsilon], all_close(S), "any two members of S are within ε"
)

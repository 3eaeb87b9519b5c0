"""The paper's definitions (section 2.2), for any space, any distribution and any class.

An edge set is a family (u(i), v(i)) for i < n, so an edge may repeat. Its n is arbitrary.
"""

from theory.kernel.terms import BOOL, HYPOTHESIS, INT, POINT, REAL, Operand, Term, variable
from theory.logic import (
    FALSE,
    TRUE,
    Binding,
    Notation,
    count,
    define,
    equal,
    every,
    floor,
    forall,
    function,
    probability,
)

x, y = variable("x", POINT), variable("y", POINT)
h, g = variable("h", HYPOTHESIS), variable("g", HYPOTHESIS)
i, j, k, n = (variable(name, INT) for name in "ijkn")
u, v = variable("u", INT, HYPOTHESIS), variable("v", INT, HYPOTHESIS)
alpha, delta, epsilon, rho, tau, radius = (variable(name, REAL) for name in "αδερτr")
H, S = variable("H", HYPOTHESIS, BOOL), variable("S", HYPOTHESIS, BOOL)
answer = variable("b", BOOL)
Q = n, u, v

label = variable("label", HYPOTHESIS, POINT, BOOL)
"""label(h, x) says that h(x) = 1. Nothing is assumed of it, so a hypothesis is any function."""

differ = define(
    Notation("Differ", "{0}({2}) ≠ {1}({2})", r"{0}({2}) \ne {1}({2})", Binding.RELATION),
    [h, g, x],
    ~equal(label(h, x), label(g, x)),
)
distance = define("d", [h, g], probability(x, differ(h, g, x)))
_centre = variable("c", HYPOTHESIS)
ball = define("Ball", [H, _centre, radius], function([g], H(g) & (distance(_centre, g) <= radius)))


def is_long(index: Operand) -> Term:
    """Whether that edge of Q lies in Q_ε."""
    return distance(u(index), v(index)) > epsilon


def survives(index: Operand, point: Term, given_answer: Term) -> Term:
    """Whether both ends of that edge of Q give the point this answer."""
    return equal(label(u(index), point), given_answer) & equal(label(v(index), point), given_answer)


long_edges = define("Long", [*Q, epsilon], count(i, n, is_long(i)))
cut = define("Cut", [*Q, epsilon, x], count(i, n, is_long(i) & differ(u(i), v(i), x)))
survivors = define(
    "Survivors", [*Q, epsilon, x, answer], count(i, n, is_long(i) & survives(i, x, answer))
)
splits = define(
    "Splits",
    [*Q, epsilon, x, rho],
    (survivors(*Q, epsilon, x, TRUE) <= (1 - rho) * long_edges(*Q, epsilon))
    & (survivors(*Q, epsilon, x, FALSE) <= (1 - rho) * long_edges(*Q, epsilon)),
)
splitting_mass = define(
    "SplittingMass", [*Q, epsilon, rho], probability(x, splits(*Q, epsilon, x, rho))
)
edges_in = define("EdgesIn", [*Q, S], (n >= 0) & every(i, n, S(u(i)) & S(v(i))))
splittable = define(
    "Splittable",
    [S, rho, epsilon, tau],
    forall(Q, edges_in(*Q, S) >> (splitting_mass(*Q, epsilon, rho) >= tau)),
)

# The line. A point has a position, and P is any distribution, with or without atoms.
position = variable("position", POINT, REAL)
threshold_of = variable("w", HYPOTHESIS, REAL)
low, high = variable("low", HYPOTHESIS, REAL), variable("high", HYPOTHESIS, REAL)

thresholds = define(
    "Thresholds", [h], forall(x, equal(label(h, x), position(x) >= threshold_of(h)))
)
intervals = define(
    "Intervals",
    [h],
    forall(x, equal(label(h, x), (low(h) <= position(x)) & (position(x) <= high(h)))),
)
mass = define("Mass", [h], probability(x, label(h, x)))

# The circle. A position is an angle in turns.
_angle = variable("a", REAL)
turn = define("Turn", [_angle], _angle - floor(_angle))

"""What the variables of the statements stand for, in words."""

from splitindex.theory.claims.claim import Claim
from splitindex.theory.definitions import *
from splitindex.theory.definitions import figure_3, learner

LETTERS: dict[Term, str] = {
    label: "label(h, x) says that h labels the point x with 1",
    H: "the hypothesis class",
    S: "a set of hypotheses",
    target: "the target h*, which gives the true labels",
    n: "the number of edges in Q",
    u: "u(i) is one end of edge i",
    v: "v(i) is the other end of edge i",
    epsilon: "the accuracy: an edge is long if its ends are over ε apart",
    delta: "the chance of failure that is allowed",
    rho: "the share of the long edges that a point must remove",
    tau: "the mass of the points that must split the long edges",
    radius: "the radius of a ball or a cover",
    asked: "asked(j) is the j-th point whose label is asked",
    position: "position(x) is the place of x on the line, or its angle in turns on the circle",
    threshold_of: "w(h) is the position of the threshold h",
    low: "low(h) is the left end of the interval h",
    high: "high(h) is the right end of the interval h",
    arc_start: "start(h) is the angle at which the arc h starts",
    arc_length: "length(h) is the length of the arc h, in turns",
    direction: "θ(h) is the angle of the normal of h, in turns",
    upper: "upper(x) says that x lies on the upper circle, and not on the trace",
    D: "the dimension, the paper's d",
    normal_of: "normal(h, j) is coordinate j of the normal of h",
    coordinate: "coord(x, j) is coordinate j of x",
    PI: "the number π",
    N: "the number of spokes of the star",
    centre: "the centre of the star",
    leaf: "leaf(i) is the far end of spoke i, the paper's hᵢ",
    dim: "a bound on the VC dimension, the paper's d",
    omega: "an outcome, which fixes the sample and the learner's coins",
    draw: "draw(ω, j) is the j-th point of the sample",
    coins: "coins(ω) is all of the learner's own random choices",
    learner.query: "query(ω, h, t) is the t-th point that the learner asks if the target is h",
    learner.output: "output(ω, h) is what the learner returns if the target is h",
    figure_3.T: "the number of phases",
    figure_3.L: "the number of rounds that a phase may need",
    figure_3.K: "the number of rounds in all, which bounds the queries",
    figure_3.E: "the number of edges at the start, or 1 if there are none",
    figure_3.cover_radius: "the radius of the cover",
    figure_3.length: "Δ(t) is the length above which an edge counts in phase t",
    figure_3.alive: "alive(ω, k, h) says that h is left before round k",
    figure_3.phase: "phase(ω, k) is the phase before round k, or T+1 once the run has stopped",
    figure_3.query: "query(ω, k) is the point that round k picks",
    figure_3.asks: "asks(ω, k) says that round k asks for the label of its point",
}
_KINDS: dict[Sort, str] = {
    BOOL: "a truth value",
    INT: "an integer",
    REAL: "a real number",
    POINT: "a point",
    HYPOTHESIS: "a hypothesis",
    OUTCOME: "an outcome",
}


def words_for(letter: Term, claim: Claim) -> str:
    """What a variable stands for in this claim. Failing that, what kind of thing it is."""
    return claim.letters.get(letter) or LETTERS.get(letter) or kind_of(letter.sort)


def kind_of(sort: Sort) -> str:
    if not isinstance(sort, tuple):
        return _KINDS.get(sort, f"a value of the sort {sort}")
    arguments = []
    while isinstance(sort, tuple):
        arguments.append(kind_of(sort[0]))
        sort = sort[1]
    if sort == BOOL:
        return f"a property of {' and '.join(arguments)}"
    return f"a function from {' and '.join(arguments)} to {kind_of(sort)}"

"""Realistic faults in `impl`, each with the claims whose quick check must catch it."""

from typing import NamedTuple


class Fault(NamedTuple):
    """In the file impl/`path`, the text `right`, which stands there once, becomes `wrong`."""

    name: str
    claims: str
    path: str
    right: str
    wrong: str


FAULTS = [
    # Edges and splitting
    Fault(
        "≥ for > in Q_ε",
        "lemma-1 thresholds",
        "core/edges.py",
        "(*pair) > limit",
        "(*pair) >= limit",
    ),
    Fault(
        "< for ≤ in ρ-splits",
        "thresholds",
        "core/edges.py",
        "(points)) <= allowed",
        "(points)) < allowed",
    ),
    Fault(
        "a ceiling for a floor in ρ-splits",
        "corollary-3",
        "core/edges.py",
        'floor((1 - exact(rho, "rho")) * self.size)',
        '-floor(-(1 - exact(rho, "rho")) * self.size)',
    ),
    Fault(
        "the better answer for the worse",
        "corollary-3",
        "core/edges.py",
        "np.asarray(np.maximum(",
        "np.asarray(np.minimum(",
    ),
    Fault(
        "multiplicities lost in Q_ε",
        "lemma-1",
        "core/edges.py",
        "long), compress(self.weights, long))",
        "long))",
    ),
    Fault(
        "one end enough to survive",
        "lemma-1",
        "core/hypothesis_class.py",
        "weights @ (first & second)",
        "weights @ (first | second)",
    ),
    # Distributions and geometry
    Fault(
        "P(X < x) takes in the atom",
        "pseudometric",
        "metrics/distributions.py",
        "x, bisect_left(self.knots, x) - 1",
        "x, bisect_right(self.knots, x) - 1",
    ),
    Fault(
        "cells forget the atoms",
        "thresholds",
        "metrics/distributions.py",
        "atom = self.atoms.get(left, atom)",
        "pass",
    ),
    Fault(
        "a density not divided by its width",
        "thresholds",
        "metrics/distributions.py",
        "bend[low] += mass / (high - low)\n                bend[high] -= mass / (high - low)",
        "bend[low] += mass\n                bend[high] -= mass",
    ),
    Fault(
        "draws ignore the masses",
        "pseudometric",
        "metrics/distributions.py",
        "size=count, p=self._chances)",
        "size=count)",
    ),
    Fault(
        "an open ball",
        "corollary-3 diameter",
        "core/geometry.py",
        "member) <= reach",
        "member) < reach",
    ),
    Fault(
        "min for max in the diameter",
        "diameter",
        "core/geometry.py",
        "return max(lengths",
        "return min(lengths",
    ),
    Fault(
        "one right answer keeps a hypothesis",
        "diameter",
        "core/cover.py",
        "~surely).all(axis=1)",
        "~surely).any(axis=1)",
    ),
    # The classes
    Fault(
        "an interval open on the left",
        "pseudometric thresholds",
        "classes/line/hypotheses.py",
        "compare(points, ge, [low for low, _ in ends])",
        "~compare(points, le, [low for low, _ in ends])",
    ),
    Fault(
        "the sweep drops an interval's right end",
        "intervals",
        "classes/line/hypotheses.py",
        "at_ends[1::2] + 1",
        "at_ends[1::2]",
    ),
    Fault(
        "the overlap of intervals taken off once",
        "pseudometric",
        "classes/line/hypotheses.py",
        "- 2 * mass(max(a, c)",
        "- mass(max(a, c)",
    ),
    Fault(
        "arcs do not wrap in the distance",
        "pseudometric",
        "classes/circle/arc.py",
        "in (before_zero, past_zero)",
        "in (before_zero,)",
    ),
    Fault(
        "a dropped mixture weight",
        "pseudometric",
        "classes/lifted/hypotheses.py",
        "self.tau * low + (1 - self.tau) * high",
        "self.tau * low + high",
    ),
    Fault(
        "the mixture drawn the wrong way round",
        "pseudometric",
        "classes/lifted/hypotheses.py",
        ">= float(self.tau)",
        "< float(self.tau)",
    ),
    Fault(
        "the angle over 2π on the sphere",
        "theorem-5-sharp",
        "classes/sphere/hypotheses.py",
        "Fraction(2 * atan2(",
        "Fraction(atan2(",
    ),
    Fault(
        "a table's distance ignores the masses",
        "pseudometric",
        "classes/table/hypotheses.py",
        "Fraction(sum(compress(self.distribution.weights, differ)), self.distribution.total)",
        "Fraction(sum(differ), len(differ))",
    ),
    # The paper's constructions
    Fault(
        "a floor for a ceiling in the median",
        "thresholds",
        "classes/line/constructions.py",
        "spans[(len(spans) - 1) // 2 :]",
        "spans[max(len(spans) // 2 - 1, 0) :]",
    ),
    Fault(
        "max for min at the median region's end",
        "thresholds",
        "classes/line/constructions.py",
        "min(right for",
        "max(right for",
    ),
    Fault(
        "an outer box half as wide",
        "intervals",
        "classes/line/constructions.py",
        "start - radius, stop + radius",
        "start - radius / 2, stop + radius / 2",
    ),
    Fault(
        "no inner box",
        "intervals",
        "classes/line/constructions.py",
        " and not self.in_inner(x)",
        "",
    ),
    # Covers and Figure 3
    Fault(
        "a packing at twice the radius",
        "cover-size",
        "core/covers.py",
        "rest) > limit]",
        "rest) > 2 * limit]",
    ),
    Fault(
        "a missing clamp on Δ",
        "theorem-4",
        "core/schedule.py",
        "max(length, epsilon / 2) for",
        "length for",
    ),
    Fault(
        "one phase too few",
        "theorem-4-finite",
        "core/schedule.py",
        "ceil_lg(1 / epsilon)) + 1)",
        "ceil_lg(1 / epsilon) - 1) + 1)",
    ),
    Fault(
        "a floor for a ceiling in m",
        "theorem-4-finite",
        "core/schedule.py",
        "[ceil_ln(odds, value) for",
        "[max(1, floor_ln(odds, value)) for",
    ),
    Fault(
        "a cell removed with its member",
        "figure-3-default",
        "learners/figure_3/defaults.py",
        "cautious=True",
        "cautious=False",
    ),
    Fault(
        "no room left for the last cells' radius",
        "figure-3-default",
        "learners/figure_3/defaults.py",
        "length + grid.radius <= epsilon",
        "length <= epsilon",
    ),
    Fault(
        "a part of each cell lost in halving",
        "figure-3-default",
        "core/grids.py",
        "lattice(1, *[2] * self.axes)",
        "lattice(1, *[2] * self.axes)[1:]",
    ),
    Fault(
        "δ not halved for the cover",
        "theorem-4",
        "core/schedule.py",
        'proportion(delta, "delta") / 2',
        'proportion(delta, "delta")',
    ),
    Fault(
        "the query with the best better answer",
        "theorem-4-finite",
        "learners/figure_3/edge_sources.py",
        "= np.maximum(ones, zeros)",
        "= np.where(np.maximum(ones, zeros) < self.size, np.minimum(ones, zeros), self.size)",
    ),
    Fault(
        "a phase that leaves its last edge",
        "theorem-4-finite",
        "learners/figure_3/edge_sources.py",
        "self.edges == 0",
        "self.edges in (0, 1)",
    ),
    # The other learners
    Fault(
        "a learner that peeks at the target",
        "binary-search",
        "learners/binary_search.py",
        "queries.finish(versions.member(),",
        "queries.finish(oracle._Oracle__label.args[0],",
    ),
    Fault(
        "a linear search for a binary one",
        "binary-search",
        "learners/binary_search.py",
        "middle = (low + high) // 2",
        "middle = low",
    ),
    Fault(
        "the lower midpoint in a binary search",
        "binary-search",
        "learners/binary_search.py",
        "middle = (low + high) // 2",
        "middle = (low + high - 1) // 2",
    ),
    Fault(
        "a boundary off the midpoint of its gap",
        "binary-search circle-upper intervals-warm-up",
        "classes/line/version_space.py",
        "(Fraction(outside) + Fraction(inside)) / 2",
        "(Fraction(outside) + 2 * Fraction(inside)) / 3",
    ),
    Fault(
        "a search on the circle that takes in its far end",
        "circle-upper",
        "learners/queries.py",
        "(turned < reach)",
        "(turned <= reach)",
    ),
    Fault(
        "a warm-up that stops too late",
        "intervals-warm-up",
        "learners/warm_up.py",
        "max(inner / 4, epsilon)",
        "max(inner / 5, epsilon / 2)",
    ),
    Fault(
        "half the pool on the circle",
        "circle-upper",
        "learners/circle.py",
        "ceil_ln(4 / delta, epsilon / 2)",
        "ceil_ln(4 / delta, epsilon)",
    ),
    Fault(
        "the wrong constant after one label",
        "circle-upper",
        "learners/circle.py",
        "Fraction(common))",
        "Fraction(not common))",
    ),
    Fault(
        "a pool that forgets 1/τ",
        "lifted-upper",
        "learners/three_stage.py",
        "min(tau, 1 - tau) / cells",
        "Fraction(1, cells)",
    ),
    Fault(
        "the direction turned the wrong way",
        "lifted-upper",
        "learners/three_stage.py",
        "-1 if first else 1",
        "1 if first else -1",
    ),
    Fault(
        "a warm-up that stops too soon",
        "intervals-warm-up",
        "learners/warm_up.py",
        "max(inner / 4, epsilon)",
        "max(inner, epsilon)",
    ),
    Fault(
        "CAL queries every point",
        "naive-strategy",
        "learners/cal.py",
        "in versions.uncertain(pool.points)",
        "in range(len(pool))",
    ),
    Fault(
        "a version space that doubts a point of the circle it has seen",
        "naive-strategy",
        "classes/circle/version_space.py",
        "if point in self.answered:",
        "if False:",
    ),
]

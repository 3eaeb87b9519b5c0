"""The paper's three figures, with every label and count taken from `impl`."""

from fractions import Fraction
from itertools import combinations

import numpy as np

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.classes.table import families as grids
from splitindex.impl.core.covers import as_cover
from splitindex.impl.core.edges import Edges
from splitindex.impl.core.geometry import ball, version_space
from splitindex.impl.core.schedule import finite_schedule
from splitindex.impl.learners.figure_3.splitting import figure_3
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.experiments.figures import Data

DOTS = 96


def circles() -> Data:
    """Figure 1: separators that are each 0 on one slice, and one of them after the lift."""
    epsilon, angles = Fraction(1, 8), (np.arange(DOTS) + 0.5) / DOTS
    arcs = [Arc(Fraction(3 + 3 * i, 16), 1 - epsilon) for i in range(3)]
    lifted, plane = LiftedCircle(), Plane(Fraction(3, 8), 1 - epsilon)
    return {
        "arcs": [[arc.start, arc.length] for arc in arcs],
        "distances": [Circle().distance(arc, Arc(0, 1)) for arc in arcs],
        "labels": [_bits(labels) for labels in Circle().predict(arcs, angles)],
        "tau": lifted.tau,
        "lifted_arcs": [[plane.arc(z).start, plane.arc(z).length] for z in (0, 1)],
        "lifted_labels": [
            _bits(lifted.label(plane, np.column_stack([angles, np.full(DOTS, z)]))) for z in (0, 1)
        ],
    }


def _bits(labels: np.ndarray) -> str:
    return "".join("01"[label] for label in labels.tolist())


def cut(seed: int) -> Data:
    """Figure 2: long edges in a ball of intervals, and the point that splits them best."""
    space, rng, epsilon = Intervals(), np.random.default_rng(seed), Fraction(1, 20)
    centre = Interval(Fraction(1, 4), Fraction(3, 4))
    marks = [Fraction(i, 60) for i in range(61)]
    members = ball(space, [Interval(*ends) for ends in combinations(marks, 2)], centre, 4 * epsilon)
    pairs = rng.integers(len(members), size=(100, 2)).tolist()
    long = Edges(space, [(members[i], members[j]) for i, j in pairs]).longer_than(epsilon)
    edges = Edges(space, long.pairs[:12])
    points = np.array([mark + Fraction(1, 120) for mark in marks[:-1]], dtype=object)
    best = points[[edges.best_splitter(points)]]
    ones, zeros = edges.survivors(best)
    return {
        "epsilon": epsilon,
        "point": best[0],
        "members": [[*member] for member in members],
        "labels": _bits(space.predict(members, best)[:, 0]),
        "edges": [[members.index(end) for end in pair] for pair in edges.pairs],
        "left_by_1": int(ones[0]),
        "left_by_0": int(zeros[0]),
        "rho": edges.split(best)[0],
    }


def shrinking(seed: int) -> Data:
    """Figure 3 on a class of intervals: what is left before the first query, and after each."""
    table, epsilon, target = grids.intervals(31), Fraction(1, 32), "9..20"

    def lemma_1(length: Fraction) -> Fraction:
        return length / 2

    schedule = finite_schedule(len(table.labels), epsilon, Fraction(1, 20), lemma_1, lemma_1)
    oracle = Oracle.of_target(table, table.hypothesis(target), seed=seed)
    run = figure_3(oracle, table.hypotheses, schedule)
    points, answers = oracle.answers()
    left = [
        table.subset(version_space(table, table.hypotheses, points[:t], answers[:t].tolist()))
        for t in range(run.labels + 1)
    ]
    lengths = [phase.length for phase in schedule.phases]
    return {
        "epsilon": epsilon,
        "target": target,
        "lengths": lengths,
        "hypotheses": [len(part.labels) for part in left],
        "edges": [[part.long_edges(length).size for part in left] for length in lengths],
        "diameters": [
            as_cover(table, table.hypotheses).diameter(),
            *(step.diameter for step in run.trace),
        ],
    }

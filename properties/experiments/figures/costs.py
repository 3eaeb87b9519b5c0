"""What learning costs: labels against ε, against the target's mass, and against the draws."""

from fractions import Fraction
from typing import Any

from splitindex.impl.classes.circle.arc import Arc
from splitindex.impl.classes.circle.hypotheses import Circle
from splitindex.impl.classes.lifted.hypotheses import LiftedCircle
from splitindex.impl.classes.lifted.plane import Plane
from splitindex.impl.classes.line.hypotheses import Intervals, Thresholds
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.impl.core.schedule import Phase, Schedule
from splitindex.impl.learners.figure_3.splitting import figure_3
from splitindex.impl.learners.oracle import Oracle
from splitindex.properties.experiments.figures import Data
from splitindex.properties.experiments.statements import first_clause
from splitindex.properties.experiments.sweep import Sweep, SweepRecord
from splitindex.theory import definitions as the
from splitindex.theory.language.evaluation import Values, evaluate

RUNS = 5
CLASSES: dict[str, tuple[HypothesisClass[Any], list[str]]] = {
    "thresholds": (Thresholds(), []),
    "intervals": (Intervals(), ["1/4,1/2"]),
    "circle": (Circle(), ["1/8,1/4"]),
    "lifted circle": (LiftedCircle(), ["1/8,1/4"]),
    "sphere in R³": (Sphere(3), []),
}


def by_epsilon(seed: int) -> dict[str, list[SweepRecord]]:
    """Passive learning, CAL and splitting on each class. Each seed picks a target, if none is."""
    epsilons, seeds = [Fraction(1, 4**t) for t in range(1, 5)], range(seed, seed + RUNS)
    learners = ["passive", "cal", "splitting"]
    return {
        name: list(Sweep(space, epsilons, learners, targets=targets, seeds=seeds))
        for name, (space, targets) in CLASSES.items()
    }


def by_mass(seed: int) -> list[tuple[Fraction, SweepRecord]]:
    """Runs on the circle at one ε, each with the mass of its target."""
    learners, seeds = ["circle", "splitting"], range(seed, seed + 7)
    return [
        (mass, record)
        for mass in (Fraction(1, 2**t) for t in range(1, 7))
        for record in Sweep(Circle(), ["1/128"], learners, targets=[Arc("1/7", mass)], seeds=seeds)
    ]


def by_draws(seed: int) -> Data:
    """Figure 3 on the disjoint caps of `lifted-draws`, choosing each query from ever more draws."""
    epsilon, tau, delta = Fraction(1, 32), Fraction(1, 1000), Fraction(1, 4)
    premises, conclusion = first_clause("lifted-draws")
    values: Values = {the.epsilon: epsilon, the.tau: tau, the.delta: delta, the.k: 0}
    (defines_n,) = (premise for premise in premises if premise.op == "=")
    space, count = LiftedCircle(tau), evaluate(defines_n.args[1], values)

    def least_labels(draws: int) -> Fraction:
        """The claim says that a·(k+1) ≥ b, and at k = 0 its sides are a and b."""
        a, b = (evaluate(side, {**values, the.N: count, the.n: draws}) for side in conclusion.args)
        return Fraction(b, a) - 1

    caps = [Plane(Fraction(i, count), Fraction(1, count)) for i in range(count)]
    batches = []
    for batch in (4**power for power in range(7)):
        schedule = Schedule((Phase(epsilon, count, batch),), count * (count - 1) // 2)
        runs = [
            figure_3(Oracle.of_target(space, caps[i], seed=seed + i), caps, schedule)
            for i in range(0, count, 3)
        ]
        costs = {"draws": [run.draws for run in runs], "labels": [run.labels for run in runs]}
        batches.append({"batch": batch, **costs})
    floors = [[n, least_labels(n)] for n in (2**t for t in range(16))]
    return {
        "epsilon": epsilon,
        "tau": tau,
        "delta": delta,
        "caps": count,
        "batches": batches,
        "least_labels": floors,
    }

"""Theorem 4 on real runs of Figure 3: single runs, all runs of small problems, and samples."""

from fractions import Fraction
from functools import cache, partial
from math import comb, floor
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from impl.hypothesis_class import HypothesisClass
from impl.learners.schedule import cover_lengths, schedule_for
from properties.binding import decided_by_solver
from properties.claims.covers import CLASSES, sizes
from properties.figure_3 import Laboratory, Problem, Record, constants
from properties.property import Binding, Floor, Property
from properties.sampling import Sampled
from properties.strategies.common import open_unit
from properties.strategies.figure_3 import (
    problems,
    scales,
    small_problems,
    splittable_problems,
    widest_errors,
)
from theory import enclosure
from theory.evaluation import evaluate
from theory.facts import haussler
from theory.figure_3 import succeeds

BATCH = 110  # so many successes in a row show a chance of at least 3/4
RUNS_DESCRIBED = 3


def _fresh_run(lab: Laboratory, rng: np.random.Generator) -> Record:
    return lab.run(int(rng.integers(2**63)))


def bind_run(problem: Problem, rng: np.random.Generator) -> Binding:
    """One run, at its end.

    The premises that describe the code are checked as inner steps here. So code that strays from
    them gives a counterexample, where a failed premise would only have set the case aside.
    """
    lab = Laboratory(problem)
    record = _fresh_run(lab, rng)
    values = {
        **lab.values([record]),
        "Constants": True,
        "Figure3": True,
        "ω": record,
        "k": len(record.rounds),
        "g": min(lab.start, key=partial(lab.distance, problem.target)),
        "output": record.run.hypothesis,
        "labels": record.run.labels,
        "draws": record.run.draws,
        "ReportedEdges": lambda k: record.steps[k].edges,
    }
    return Binding(values, trivial=not record.asked)


def bind_widest_error(problem: Problem, rng: np.random.Generator) -> Binding:
    """These runs need no query, and are cases all the same."""
    return Binding(bind_run(problem, rng).values)


def _splittability(problem: Problem) -> dict[str, Any]:
    return {**decided_by_solver(problem.table), "Real": scales(problem.table, problem.epsilon / 2)}


def bind_every_run(problem: Problem, _: object) -> Binding:
    lab = Laboratory(problem)
    return Binding({**lab.values(lab.every_run()), **_splittability(problem)})


def bind_sampled_runs(problem: Problem, rng: np.random.Generator) -> Binding:
    lab = Laboratory(problem)
    described = [_fresh_run(lab, rng) for _ in range(RUNS_DESCRIBED)]
    values = {**lab.values(described), **_splittability(problem)}
    success = evaluate(succeeds, values)

    @cache
    def chance(accuracy: Fraction) -> Sampled:
        return Sampled(
            lambda n: sum(success(_fresh_run(lab, rng), accuracy) for _ in range(n)), BATCH
        )

    return Binding({**values, "SuccessChance": chance}, trivial=not described[0].rounds)


class ClosedForm(NamedTuple):
    """ε₀ is `fineness` times the most allowed. The cover is Haussler's size, or else our own."""

    space: HypothesisClass[Any]
    epsilon: Fraction
    delta: Fraction
    rho: Fraction
    tau: Fraction
    fineness: Fraction
    largest: bool


def bind_closed_form(case: ClosedForm, _: object) -> Binding:
    space, epsilon, delta, rho, tau, fineness, largest = case
    lengths, values = cover_lengths(epsilon), sizes(space)
    a = 8 * len(lengths) * values["dim"] / (rho * tau * delta)
    log_a = enclosure.log(a).high
    radius = fineness * min(epsilon / 2, Fraction(1, floor(10 * a * log_a**2) + 1))
    most = floor(evaluate(haussler, {})(radius, values["dim"]).low)
    size = most if largest else space.cover_size(radius)
    values |= constants(schedule_for(lengths, size, delta / 2, rho, tau))
    values |= {"ε": epsilon, "δ": delta, "ρ": rho, "τ": tau, "ε0": radius, "A": a}
    return Binding({**values, "N": size, "n": comb(size, 2), "Int": range(len(lengths) + 1)})


def _on_runs(*, covered: bool, thorough: int) -> list[Property]:
    likely = partial(Property, clause=1, inner_steps=False)
    return [
        Property(
            "the widest errors",
            partial(widest_errors, covered=covered),
            bind_widest_error,
            Floor(3, 3),
        ),
        likely(
            "all runs of small problems",
            partial(small_problems, covered=covered),
            bind_every_run,
            Floor(4, 12),
        ),
        Property("single runs", problems(covered=covered), bind_run, Floor(200, thorough)),
        likely(
            "sampled runs", splittable_problems(covered=covered), bind_sampled_runs, Floor(2, 60)
        ),
    ]


_UP_TO_ONE = st.just(Fraction(1)) | open_unit()
_CLOSED_FORMS = st.builds(
    ClosedForm,
    st.sampled_from(CLASSES[:-1]),
    *(_UP_TO_ONE, open_unit(), _UP_TO_ONE, _UP_TO_ONE, _UP_TO_ONE),
    st.sampled_from([True, True, False]),
)
PROPERTIES = {
    "theorem-4-finite": _on_runs(covered=False, thorough=10_000),
    "theorem-4": [
        Property(
            "the closed form",
            _CLOSED_FORMS,
            bind_closed_form,
            Floor(50, 5000),
            clause=2,
            inner_steps=False,
        ),
        *_on_runs(covered=True, thorough=5000),
    ],
}

"""The tie between a Python learner and the learner that the logic defines.

The definitions are unfolded on the sample that a Python run drew, and must give the same run.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.learners.oracle import point_keys
from splitindex.impl.metrics.distributions import Position
from splitindex.properties.models.runs import Watched
from splitindex.theory import definitions as the
from splitindex.theory.definitions.search import learns_by_queries
from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Closure, Values, evaluate
from splitindex.theory.language.syntax import definitions_in

NEXT_TO = Fraction(1, 2**200)  # far less than any two drawn points or halfway marks are apart
_queries, _returned = the.variable("Queries", the.INT), the.variable("returned", the.HYPOTHESIS)

Masses = Callable[[Watched], dict[Position, Fraction]]


def around(*ends: Position) -> list[Fraction]:
    """Each finite end, and a point just to either side of it."""
    return [Fraction(end) + side * NEXT_TO for end in ends if isfinite(end) for side in (-1, 0, 1)]


class LearnerTerm(NamedTuple):
    """A learner's three definitions, and the points that tell an output from any other.

    `words` gives what else the definitions read of a run and its points. `checks` are more
    formulas that tie the run to them.
    """

    labels: Term
    query: Term
    output: Term
    probes: Callable[[Any], Iterable[Any]]
    words: Callable[[Watched, list[Any]], Values] = lambda _, points: {
        the.position: points.__getitem__
    }
    checks: Mapping[str, Term] = {}

    def _on_sample(self) -> list[Term]:
        return [word(the.sample, the.m) for word in (self.labels, self.query, self.output)]

    def same_run(self) -> dict[str, Term]:
        labels, query, output = self._on_sample()
        same_point = the.equal(the.sample(query(the.h, the.t)), the.asked(the.t))
        same_label = the.equal(output(the.h, the.x), the.label(_returned, the.x))
        return {
            "the same number of queries as the term": the.equal(labels(the.h), _queries),
            "the same queries as the term": the.every(the.t, _queries, same_point),
            "the same output as the term": the.forall(the.x, same_label),
            **self.checks,
        }

    def values(self, watched: Watched, masses: dict[Position, Fraction], other: Any) -> Values:
        """`masses` stand for P, and `other` is a second target to hold the term's run against.

        A point or a hypothesis of the statement is its index in a list, which is quick to compare.
        """
        drawn, asked = point_keys(watched.points), watched.queried
        hypotheses = [watched.task.target, other, watched.run.hypothesis]
        points = [_exact(at) for at in {*drawn, *masses, *self.probes(watched.run.hypothesis)}]
        labels = watched.task.space.predict(hypotheses, np.array(points, dtype=object)).tolist()
        index: dict[Any, int] = {point: at for at, point in enumerate(points)}
        values = {
            **watched.task.values(),
            **self.words(watched, points),
            the.POINT: {at: masses.get(point, 0) for point, at in index.items()},
            the.HYPOTHESIS: [0, 1],
            the.INT: range(3 * len(drawn) + 1),  # no run of ours asks for more
            the.label: lambda h, x: labels[h][x],
            the.sample: [index[point] for point in drawn].__getitem__,
            the.asked: [index[point] for point in asked].__getitem__,
            the.m: len(drawn),
            the.h: 0,
            _returned: 2,
            _queries: len(asked),
        }
        for word in definitions_in(learns_by_queries(the.sample, the.m, *self._on_sample())):
            if word.data.words and isinstance(word.sort, tuple) and word not in values:
                values[word] = _remembering(evaluate(word, values))
        return values


def _exact(point: Any) -> Any:
    return tuple(map(Fraction, point)) if isinstance(point, tuple) else Fraction(point)


def _remembering(function: Callable[..., Any]) -> Callable[..., Any]:
    """A term has no `let`, so it asks for the same values again and again."""
    known: dict[Hashable, Any] = {}

    def remembered(*arguments: Any) -> Any:
        key = tuple(map(_identity, arguments))
        if key not in known:
            known[key] = function(*arguments)
        return known[key]

    return remembered


def _identity(value: Any) -> Any:
    """A function is known by its term and the values that the term uses."""
    if isinstance(value, Closure):
        return value.term, *(_identity(value.stack[index]) for index, _ in value.term.loose)
    if isinstance(value, partial):
        return tuple(map(_identity, (value.func, *value.args)))
    return value

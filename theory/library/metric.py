"""The laws of the distance d."""

from functools import cache

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *


def _differs(first: Term, second: Term) -> Term:
    return indicator(differ(first, second, x))


@cache
def metric_laws() -> tuple[Theorem, Theorem, Theorem]:
    """Each law holds at every point, and so on average."""
    return (
        averaged(x, equal(_differs(h, g), _differs(g, h))),
        averaged(x, equal(_differs(h, h), 0)),
        averaged(x, _differs(h, f) <= _differs(h, g) + _differs(g, f)),
    )


def triangle(first: Term, second: Term, apex: Term) -> Theorem:
    """d(first, second) ≤ d(apex, first) + d(apex, second)."""
    return use(_triangle(), first, second, apex)


@cache
def _triangle() -> Theorem:
    symmetric, _, detour = metric_laws()
    goal = distance(h, f) <= distance(g, h) + distance(g, f)
    return for_all([h, f, g], by(goal, symmetric, detour))

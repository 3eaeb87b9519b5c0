"""Tactics for steps that only move products of variables about. Nothing here is trusted.

The solvers get lost among such products, even where the step does not need to look inside them.
"""

from collections.abc import Sequence
from functools import cache

from theory.kernel.rules import Theorem, generalise, induction, solve
from theory.kernel.terms import (
    INT,
    REAL,
    KernelError,
    Operand,
    Term,
    as_term,
    bind,
    normal,
    variable,
)
from theory.logic import function, given
from theory.tactics import by, for_all, use

_TIMES = {sort: variable(f"#times{sort}", sort, sort, sort) for sort in (INT, REAL)}
_PRODUCTS = [
    function([a, b], a * b) for a, b in ([variable(name, sort) for name in "ab"] for sort in _TIMES)
]


@cache
def _sealed(term: Term) -> Term:
    """The term with an unknown function in place of each product of two unknowns."""
    args = list(map(_sealed, term.args))
    if term.op == "*" and all(arg.free or arg.loose for arg in args):
        return _TIMES[str(term.sort)](*args)
    return term.func(*args)


def linearly(
    goal: Term, *facts: Theorem, at: Sequence[Operand] | None = None, name: str = ""
) -> Theorem:
    """Like `by`, but knowing nothing of products except that equal factors give equal results."""
    claim = _sealed(normal(given([fact.conclusion for fact in facts], goal)))
    values = None if at is None else [_sealed(normal(as_term(value))) for value in at]
    try:
        law = for_all(list(_TIMES.values()), by(claim, at=values))
    except KernelError as error:
        raise type(error)(f"{error} (in {name or 'linearly'!r})") from None
    return solve(goal, [use(law, *_PRODUCTS), *facts], name)


def linear_induction(
    k: Term, formula: Term, *facts: Theorem, at: Sequence[Operand] | None = None, name: str = ""
) -> Theorem:
    """Like `by_induction`, with both cases proved `linearly`."""
    holds = bind(k, formula)
    step = linearly(((k >= 0) & formula) >> holds(k + 1), *facts, at=at, name=name)
    return induction(k, formula, linearly(holds(0), *facts, at=at), generalise(k, step))

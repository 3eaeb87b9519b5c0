"""Steps with products of variables, among which the solvers often get lost.

`linearly` hides the products where a step need not look inside them. `algebra` hides all else.
"""

from collections.abc import Sequence
from functools import cache

from splitindex.theory.kernel.rules import Theorem, generalise, induction, solve
from splitindex.theory.kernel.smt import INTERPRETED
from splitindex.theory.kernel.terms import (
    BOOL,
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
from splitindex.theory.language.logic import function, given
from splitindex.theory.tactics.steps import by, for_all, fresh, use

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


def algebra(goal: Term, *facts: Theorem, name: str = "") -> Theorem:
    """Prove a nonlinear step as a law of the real numbers.

    Sums, probabilities and integers become plain real variables. The solvers are complete for
    such problems, and often lost in the same ones with integers about. Give it few facts.
    """
    atoms: dict[Term, Term] = {}

    def abstracted(term: Term) -> Term:
        if term.op in (*INTERPRETED, "number") and all(
            a.sort in (BOOL, INT, REAL) for a in term.args
        ):
            return term.func(*map(abstracted, term.args))
        if term not in atoms:
            atoms[term] = fresh(BOOL if term.sort == BOOL else REAL)
        return atoms[term]

    claim = abstracted(normal(given([fact.conclusion for fact in facts], goal)))
    try:
        law = for_all(list(atoms.values()), solve(claim))
    except KernelError as error:
        raise type(error)(f"{error} (in {name or 'algebra'!r})") from None
    return solve(goal, [use(law, *atoms), *facts], name)

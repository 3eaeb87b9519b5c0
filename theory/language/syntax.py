"""Taking terms apart, for the tactics, the printer and the evaluator."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

from splitindex.theory.kernel.terms import Term, variable


def spine(term: Term) -> tuple[Term, list[Term]]:
    """f(a)(b) as f and [a, b]."""
    args: list[Term] = []
    while term.op == "apply":
        term, last = term.args
        args.insert(0, last)
    return term, args


def expose(term: Term, keep: Container[object] = ()) -> Term:
    """Unfold the definitions at the top of a term, up to one that is to be kept."""
    head, args = spine(term)
    if head.op != "defined" or head in keep:
        return term
    return expose(head.args[0](*args), keep)


def conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and":
        return [formula]
    return [part for side in formula.args for part in conjuncts(side)]


def bound_variable(function: Term) -> Term:
    """The variable that a lambda was written with."""
    return variable(*function.data)


def unclashing(function: Term, *terms: Term) -> Term:
    """The same, with primes added until it is free in none of the terms."""
    name = bound_variable(function)
    while any(name in term.free for term in terms):
        name = variable(f"{name.data[0]}'", name.sort)
    return name


class Clause(NamedTuple):
    """A statement read as: for all the variables, if the premises hold, so does the conclusion."""

    variables: list[Term]
    premises: list[Term]
    conclusion: Term


def unpack(statement: Term, keep: Container[object] = ()) -> Clause:
    """Peel off the leading ∀ and ⇒, also those inside definitions that are not to be kept."""
    exposed = expose(statement, keep)
    if exposed.op == "forall":
        name = unclashing(exposed.args[0], exposed)
        rest = unpack(exposed.args[0](name), keep)
        return rest._replace(variables=[name, *rest.variables])
    if exposed.op == "=>":
        rest = unpack(exposed.args[1], keep)
        return rest._replace(premises=conjuncts(exposed.args[0]) + rest.premises)
    return Clause([], [], statement)


@cache
def definitions_in(term: Term) -> tuple[Term, ...]:
    """The definitions that a term rests on, each after those that it uses."""
    inner = dict.fromkeys(found for arg in term.args for found in definitions_in(arg))
    return (*inner, term) if term.op == "defined" else tuple(inner)


def as_written(statement: Term) -> Clause:
    """The parts of a statement, with no definition unfolded."""
    return unpack(statement, keep=definitions_in(statement))


def closed_parts(term: Term) -> list[Term]:
    """The term and its parts, as they are written, that use no variable bound within the term."""
    inner = [] if term.op == "defined" else [p for arg in term.args for p in closed_parts(arg)]
    return list(dict.fromkeys(inner if term.loose else [*inner, term]))

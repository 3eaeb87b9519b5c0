"""One step as a Coq term. A clause is proved as a function from its literals to False."""

from collections.abc import Mapping
from functools import partial

from splitindex.theory.export.steps.context import Context
from splitindex.theory.export.steps.lemmas import ArithmeticLemmas
from splitindex.theory.export.steps.meaning import Meaning
from splitindex.theory.export.steps.search import Clause, Resolution
from splitindex.theory.export.terms import TermWriter, call
from splitindex.theory.kernel.terms import Term


def step_proof(
    goal: Term, facts: Mapping[Term, str], terms: TermWriter, lemmas: ArithmeticLemmas
) -> str:
    """A proof of the goal, given one of each fact. It raises NoReplay if it finds none."""
    context = Context(terms)

    def given(fact: Term) -> str:
        return call("given", context.name(fact), facts[fact])

    for fact in facts:
        context.exclude([(fact, False)], partial(given, fact))
    context.exclude([(goal, True)], lambda: "doubt")
    names: dict[Clause, str] = {}
    for clause in _used(context.search.refute(Meaning(context, lemmas))):
        names[clause] = context.bind(_clause_proof(clause, names, context))
    body = "\n".join([*context.bindings, names[clause]])
    return f"NNPP {terms.write(goal)} (fun doubt =>\n{body})"


def _used(last: Clause) -> list[Clause]:
    """The clauses that lead to the last, each after those that it comes from."""
    done: dict[Clause, None] = {}
    path = [last]
    while path:
        proof, sources = path[-1].proof, []
        if isinstance(proof, Resolution):
            sources = [proof.conflict, *(reason for _, reason in proof.forced)]
        if missing := [source for source in sources if source not in done]:
            path += missing
        else:
            done[path.pop()] = None
    return list(done)


def _clause_proof(clause: Clause, names: Mapping[Clause, str], context: Context) -> str:
    if not isinstance(clause.proof, Resolution):
        return clause.proof()

    def supposing(literal: int) -> str:
        return f"fun {_name(literal)} : {context.says(context.formula(literal), literal > 0)} => "

    def absurd(source: Clause) -> str:
        return call(names[source], *map(_name, source.literals))

    text = "".join(map(supposing, clause.literals))
    for literal, reason in clause.proof.forced:
        proof = f"({supposing(-literal)}{absurd(reason)})"
        if literal > 0:
            proof = call("NNPP", context.name(context.formula(literal)), proof)
        text += f"let {_name(literal)} := {proof} in "
    return text + absurd(clause.proof.conflict)


def _name(literal: int) -> str:
    return f"yes{literal}" if literal > 0 else f"no{-literal}"

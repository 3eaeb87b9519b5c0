"""A claim, set out as text for `splitindex show`."""

from collections.abc import Iterator
from inspect import getdoc
from textwrap import fill

from splitindex.properties.engine.judge import Failure
from splitindex.properties.engine.status import check_proof
from splitindex.theory import ledger
from splitindex.theory.claims.claim import Claim
from splitindex.theory.claims.facts import FACTS
from splitindex.theory.kernel.rules import AXIOMS
from splitindex.theory.language.printing import as_text, glossary
from splitindex.theory.language.syntax import as_written, conjuncts


def _wrapped(text: str, depth: int = 1) -> str:
    margin = "  " * depth
    return fill(
        text,
        100,
        initial_indent=margin,
        subsequent_indent=margin + "    " * (depth > 0),
        break_on_hyphens=False,
    )


def describe(claim: Claim) -> Iterator[str]:
    place = f"section {claim.section} of the paper" if claim.section else "not in the paper"
    yield f"{claim.id} ({place})"
    yield _wrapped(claim.summary, 0)
    if claim.remark:
        yield "\n" + _wrapped(claim.remark, 0)
    yield "\nStatement (each free letter stands for anything of its kind)"
    clauses = conjuncts(claim.statement)
    for number, clause in enumerate(clauses, 1):
        if len(clauses) > 1:
            yield f" Part {number}"
        _, premises, conclusion = as_written(clause)
        for position, premise in enumerate(premises):
            yield _wrapped(f"{'and ' if position else 'if  '} {as_text(premise)}")
        yield _wrapped(f"{'then' if premises else ''} {as_text(conclusion)}")
    if entries := glossary(claim.statement):
        yield "\nDefinitions"
        yield from (_wrapped(f"{as_text(call)} := {as_text(body)}") for call, body in entries)
    yield from _refutation(claim) if claim.counterexamples else _proof(claim)


def _refutation(claim: Claim) -> Iterator[str]:
    for example in claim.counterexamples:
        yield f"\nCounterexample: {example.name}"
        yield from (
            _wrapped(f"{name} = {plain(value)}") for name, value in example.instance.items()
        )
        yield _wrapped(example.explanation)
    yield "\nThe step that does not follow"
    yield _wrapped(claim.gap)
    yield f"\nRepaired as {claim.repaired_by}"
    yield _wrapped(ledger.LEDGER[claim.repaired_by].summary)
    yield "\nThe paper's conclusions stand."


def plain(value: object) -> str:
    return f"({', '.join(map(plain, value))})" if isinstance(value, list | tuple) else str(value)


def _proof(claim: Claim) -> Iterator[str]:
    proof = check_proof(claim)
    if proof is None:
        yield "\nThere is no machine proof. `splitindex verify` tests this claim."
        return
    if isinstance(proof, Failure):
        yield f"\nThe proof fails: {proof.message}"
        return
    yield f"\nProof (the named steps among {len(proof.steps)}, each decided by z3 and cvc5)"
    named = dict.fromkeys((step.name, step.goal) for step in proof.steps if step.name)
    for number, (name, goal) in enumerate(named, 1):
        yield _wrapped(f"{number}. {name}")
        yield _wrapped(goal, 3)
    yield "\nAxioms used"
    used = [
        f"{axiom.__name__}: {getdoc(axiom)}" for axiom in AXIOMS if axiom.__name__ in proof.axioms
    ]
    yield from map(_wrapped, used or ["none"])
    if proof.assumptions:
        yield "\nTextbook facts assumed"
        yield from (_wrapped(f"{name}: {FACTS[name].summary}") for name in proof.assumptions)

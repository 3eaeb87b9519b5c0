"""What z3 can say of a step besides its verdict: which facts it needs, and why it fails."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from splitindex.theory.kernel.rules import Countermodel, Theorem
from splitindex.theory.kernel.smt import INTERPRETED, Z3_WORK, Script
from splitindex.theory.kernel.terms import BOOL, INT, REAL, KernelError, Term
from splitindex.theory.language.printing import as_text
from splitindex.theory.solvers import ask

ADVICE_WORK = 3_000_000
MOST_VALUES = 16


def needed(goal: Term, facts: Sequence[Theorem]) -> Sequence[Theorem]:
    """The facts that a quick search uses, or else all. Fewer keep the solvers from getting lost."""
    if len(facts) < 2:
        return facts
    script = Script([*(fact.conclusion for fact in facts), ~goal])
    *given, doubt = script.formulas
    named = "".join(f"(assert (! {text} :named a{k}))" for k, text in enumerate(given))
    for nonlinear in ("false", "true"):
        options = (
            f"(set-option :produce-unsat-cores true)(set-option :rlimit {ADVICE_WORK})"
            f"(set-option :smt.arith.nl {nonlinear})(set-option :smt.arith.nl.nra false)"
        )
        question = f"{named}(assert {doubt})(check-sat-using smt)(get-unsat-core)"
        verdict, _, core = ask("z3", options + script.declarations + question).partition("\n")
        if verdict == "unsat":
            return [facts[k] for k in sorted(map(int, re.findall(r"a(\d+)", core)))]
        if verdict.startswith("nothing"):
            raise KernelError(f"z3 answers {verdict}")
        if verdict == "sat":
            break
    return facts


def atoms(term: Term) -> Iterator[Term]:
    """The parts of a term, as it is written, that are neither logic nor arithmetic."""
    if term.op in INTERPRETED and all(arg.sort in (BOOL, INT, REAL) for arg in term.args):
        for arg in term.args:
            yield from atoms(arg)
    elif term.op != "number":
        yield term


def failure(
    error: KernelError, name: str, goal: Term, false: Sequence[Term], shown: Mapping[Term, Term]
) -> KernelError:
    """The error, in the user's words.

    A countermodel meets the formulas `false`. `shown` maps what to print to the term in those
    formulas that stands for it.
    """
    step = f"the step {name!r}" if name else "a step"
    if not isinstance(error, Countermodel):
        return KernelError(f"{step} is not proved, as {error}\n  goal: {as_text(goal)}")
    words = list(shown)[:MOST_VALUES]
    script = Script([*false, *(shown[word] for word in words)])
    commands = [
        f"(set-option :rlimit {Z3_WORK})(set-option :model.completion true){script.declarations}",
        *(f"(assert {text})" for text in script.formulas[: len(false)]),
        "(check-sat-using smt)(set-option :pp.decimal false)",
        *(f'(echo "|")(eval {text} :completion true)' for text in script.formulas[len(false) :]),
    ]
    values = map(_value, ask("z3", "".join(commands)).split("|")[1:])
    listed = "".join(f"\n    {as_text(w)} = {v}" for w, v in zip(words, values, strict=False))
    return Countermodel(f"{step} does not follow\n  goal: {as_text(goal)}\n  countermodel:{listed}")


def _value(printed: str) -> str:
    """z3 prints −1/2 as (- (/ 1.0 2.0))."""
    text = printed.strip()
    if not re.fullmatch(r"[-/()\d.\s]+", text):
        return text if text in ("true", "false") else "irrational" if "root" in text else "unknown"
    numerator, *denominator = map(Fraction, re.findall(r"[\d.]+", text))
    size = numerator / denominator[0] if denominator else numerator
    return f"−{size}" if "-" in text else str(size)

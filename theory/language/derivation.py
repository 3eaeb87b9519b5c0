"""Reading a theorem's derivation: its steps, its lemmas and its axioms."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from splitindex.theory.kernel.rules import AXIOMS, Theorem
from splitindex.theory.kernel.terms import Term


class StepNote(NamedTuple):
    """Marks a step that its proof names."""

    words: str


class LemmaNote(NamedTuple):
    """Marks the theorem that a lemma states.

    A general one is from the library, and a routine one is used by tactics alone.
    """

    name: str
    words: str = ""
    is_general: bool = False
    is_routine: bool = False


class WitnessNote(NamedTuple):
    """Marks the hypothesis by which a variable is chosen."""

    witness: Term


def note_of(theorem: Theorem) -> object:
    return theorem.arguments[0] if theorem.rule == "restate" else None


def derivation(
    theorem: Theorem, opens: Callable[[Theorem], bool] = lambda _: True
) -> Iterator[Theorem]:
    """Each theorem that led to this one, once, after its premises. Only some may be opened."""
    seen, path = {theorem}, [(theorem, iter(theorem.premises))]
    while path:
        premise = next((premise for premise in path[-1][1] if premise not in seen), None)
        if premise is None:
            yield path.pop()[0]
        else:
            seen.add(premise)
            path.append((premise, iter(premise.premises if opens(premise) else ())))


def axioms_of(theorem: Theorem) -> list[str]:
    rules = {earlier.rule for earlier in derivation(theorem)}
    return sorted(axiom.__name__ for axiom in AXIOMS if axiom.__name__ in rules)


def solver_scripts(theorem: Theorem) -> list[str]:
    """The distinct SMT-LIB scripts that both solvers found unsatisfiable."""
    scripts = (step.arguments[0] for step in derivation(theorem) if step.rule == "solve")
    return [f"{script}(check-sat)\n" for script in dict.fromkeys(scripts)]

"""A claim: its one statement, and what is needed to prove or refute it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from splitindex.theory.kernel.rules import Theorem
from splitindex.theory.kernel.terms import HYPOTHESIS, INT, Term, variable


class Status(StrEnum):
    """What the evidence of a run shows."""

    PROVED = "proved"
    TESTED = "tested"
    REFUTED = "refuted"
    FAILED = "failed"

    def reaches(self, required: "Status") -> bool:
        if self is Status.PROVED and required is Status.TESTED:
            return True
        return self is required and self is not Status.FAILED


row = variable("row", INT, HYPOTHESIS)
"""row(i) is hypothesis i of a counterexample's table."""


class Comparison(NamedTuple):
    """A line of a counterexample's arithmetic: its left side in words, and what follows from it."""

    words: str
    formula: Term
    so: str


@dataclass(frozen=True)
class Counterexample:
    """An instance that meets the premises of a printed statement, and not its conclusion.

    A reader sees it as a table with a row for each hypothesis h. Its further `columns` and its
    `arithmetic` are terms, which are evaluated on the instance.
    """

    name: str
    instance: Mapping[str, Any]
    explanation: str
    columns: Mapping[str, Term] = field(default_factory=dict)
    arithmetic: tuple[Comparison, ...] = ()


@dataclass(frozen=True)
class Claim:
    """A statement, whose free variables stand for anything, and the status that it must reach.

    `proof` takes the statement and returns the kernel's theorem. The ledger fills it in, and hands
    the proof the `constants` that the statement was built with. `inner_steps` are formulas from the
    proof that are tested on each instance too. `false_variants` are versions with a constant made
    false, which the checks must reject. A claim that is false as printed has `counterexamples`,
    the `gap` in its printed proof, and the id that it is `repaired_by`. `letters` says in words
    what its own variables stand for.

    A claim of the paper has its `section`. One of ours may name the id that it `sharpens`. `change`
    says in a line how a statement departs from what the paper prints.
    """

    id: str
    statement: Term
    summary: str = ""
    section: str = ""
    reach: Status = Status.TESTED
    proof: Callable[[Term], Theorem] | None = None
    constants: Mapping[str, Any] = field(default_factory=dict)
    inner_steps: Mapping[str, Term] = field(default_factory=dict)
    remark: str = ""
    false_variants: Mapping[str, "Claim"] = field(default_factory=dict)
    counterexamples: tuple[Counterexample, ...] = ()
    gap: str = ""
    repaired_by: str = ""
    letters: Mapping[Term, str] = field(default_factory=dict)
    title: str = ""
    sharpens: str = ""
    change: str = ""

    def with_false_variants(self, variants: Mapping[str, "Claim"]) -> "Claim":
        return replace(self, false_variants=variants)


A_LITTLE = Fraction(1, 100)
"""How far past the truth a false variant's constant may be set."""


def masses(*weights: int) -> tuple[Fraction, ...]:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


Proofs = Mapping[str, Callable[..., Theorem]]
"""By a claim's id, the function from its statement and its constants to a theorem."""

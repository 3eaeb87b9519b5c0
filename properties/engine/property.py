"""A property: instances for a statement, and the numbers that `impl` gives on each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from hypothesis.strategies import SearchStrategy

from splitindex.theory.kernel.terms import Term
from splitindex.theory.language.evaluation import Values


class Profile(StrEnum):
    QUICK = "quick"
    THOROUGH = "thorough"


class Floor(NamedTuple):
    """How many distinct, non-trivial cases must meet the premises, in each profile."""

    quick: int = 200
    thorough: int = 10_000


class Binding(NamedTuple):
    """What a statement's names stand for on one instance. A trivial case does not count."""

    values: Values
    trivial: bool = False


@dataclass(frozen=True)
class Property:
    """One way to test one clause of a statement (a statement A & B has the clauses 0 and 1).

    `instances` is a Hypothesis strategy, or a function that lists them for a profile. An
    instance's repr must show all of it, as it tells cases apart and is what a failure prints.
    `bind` gets a generator seeded by the run's seed and that repr, so what it samples is fresh
    for each instance, however the search was steered. A refuted claim needs only `bind`, which
    gets the data of each counterexample. `checks` are formulas that this property alone tests,
    by name, beside the claim's inner steps.
    """

    name: str
    instances: SearchStrategy[Any] | Callable[[Profile], Iterable[Any]] | None
    bind: Callable[[Any, np.random.Generator], Binding]
    floor: Floor = Floor()  # noqa: RUF009
    clause: int = 0
    inner_steps: bool = True
    checks: Mapping[str, Term] = field(default_factory=dict)

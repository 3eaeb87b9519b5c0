"""One check of one class."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.engine.judge import Cause, Failure, digest
from splitindex.properties.engine.property import Profile
from splitindex.properties.engine.status import Result, crash, gathering
from splitindex.properties.kit.blame import blame
from splitindex.theory.claims.claim import Status
from splitindex.theory.kernel.terms import Term

Space = HypothesisClass[Any]


class Basis(StrEnum):
    """What a verdict on one case rests on."""

    EXACT = "exact"  # exact arithmetic, on the class itself
    STATISTICAL = "statistical"  # confidence bounds, on the class itself


class EdgeSet(NamedTuple):
    """Pairs of the class's hypotheses, with the ε and the centre h at which a claim is read."""

    pairs: list[tuple[Any, Any]]
    epsilon: Any
    centre: Any = None


class Trial(NamedTuple):
    """What a check works with. It writes its evidence into `result`."""

    space: Space
    profile: Profile
    rng: np.random.Generator
    result: Result

    def wanted(self, quick: int) -> int:
        """How many cases to try in this profile."""
        return quick if self.profile is Profile.QUICK else 50 * quick


@dataclass(frozen=True)
class Check:
    """A rule or a claim, and the function that examines it."""

    id: str
    statement: str
    basis: Basis
    examine: Callable[[Trial], None]
    reach: Status = Status.TESTED
    formula: Term | None = None  # a rule of the contract is stated in words alone

    def run(self, space: Space, profile: Profile = Profile.QUICK, seed: int = 0) -> Result:
        result = Result(
            self.id, self.reach, statement=self.statement, formula=self.formula, basis=self.basis
        )
        # A user's print must not spoil the JSON.
        with gathering(result, self._failure), redirect_stdout(sys.stderr):
            rng = np.random.default_rng(digest(seed, self.id))
            self.examine(Trial(space, profile, rng, result))
        return result

    def _failure(self, error: BaseException) -> Failure:
        """An `InputError` refutes a rule of the contract, but says nothing of a claim."""
        if line := blame(error):
            return Failure(Cause.CRASH, line)
        if isinstance(error, InputError):
            cause = Cause.COUNTEREXAMPLE if self.formula is None else Cause.BAD_INPUT
            return Failure(cause, str(error))
        return crash(error)

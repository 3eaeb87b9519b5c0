"""Judging one instance: the premises and conclusion of `theory`, on the numbers of `impl`."""

import sys
from enum import StrEnum
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from splitindex.properties.engine.property import Property
from splitindex.theory.claims.claim import Claim
from splitindex.theory.kernel.terms import ORDER, Term
from splitindex.theory.language.enclosure import Undecided
from splitindex.theory.language.evaluation import SHORTCUTS, Values, check_keys, evaluate, slack
from splitindex.theory.language.printing import as_text
from splitindex.theory.language.syntax import conjuncts, unpack


class Cause(StrEnum):
    """Why a check failed."""

    COUNTEREXAMPLE = "counterexample"
    INCONCLUSIVE = "inconclusive"
    TOO_FEW_CASES = "too few cases"
    NOT_REFUTED = "not refuted"
    COUNTERMODEL = "countermodel"
    NO_PROOF = "no proof"
    COQ = "not replayed in Coq"
    BAD_INPUT = "bad input"
    CRASH = "crash"


class Failure(NamedTuple):
    cause: Cause
    message: str


class Verdict(NamedTuple):
    """Whether the instance counts as a case, how narrowly it passed, and what failed on it."""

    counts: bool
    slack: Fraction | None = None
    failure: Failure | None = None


def digest(*parts: object) -> int:
    with np.printoptions(threshold=sys.maxsize, floatmode="unique"):  # or arrays are abridged
        text = repr(parts)
    return int.from_bytes(sha256(text.encode()).digest()[:16])


def judge(claim: Claim, prop: Property, instance: Any, seed: int) -> Verdict:
    values, trivial = prop.bind(instance, np.random.default_rng(digest(seed, instance)))
    check_keys(values)
    _, premises, conclusion = unpack(
        conjuncts(claim.statement)[prop.clause], keep={*SHORTCUTS, *values}
    )
    inner_steps = claim.inner_steps if prop.inner_steps else {}
    checks = {"the conclusion": conclusion, **inner_steps, **prop.checks}
    try:
        if not all(evaluate(premise, values) for premise in premises):
            return Verdict(counts=False)
        for name, formula in checks.items():
            if not evaluate(formula, values):
                message = f"{name} fails: {explain(formula, values)}\non {instance!r}"
                return Verdict(True, failure=Failure(Cause.COUNTEREXAMPLE, message))
        return Verdict(not trivial, slack(conclusion, values))
    except Undecided as doubt:
        return Verdict(True, failure=Failure(Cause.INCONCLUSIVE, f"{doubt}\non {instance!r}"))


def explain(formula: Term, values: Values) -> str:
    """The first part of a false formula that fails, with its numbers if it compares two."""
    broken = next(part for part in conjuncts(formula) if not evaluate(part, values))
    if broken.op not in (*ORDER, "="):
        return as_text(broken)
    left, right = (evaluate(side, values) for side in broken.args)
    return f"{as_text(broken)}, whose sides are {left} and {right}"

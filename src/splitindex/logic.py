"""The words of a claim, and the means to prove it. See docs/proving.md and docs/api.md."""

from splitindex.impl.base.errors import InputError
from splitindex.theory import definitions, ledger
from splitindex.theory.definitions import (
    H,
    Q,
    S,
    alpha,
    ball,
    cut,
    differ,
    distance,
    edges_in,
    epsilon,
    g,
    h,
    high,
    i,
    intervals,
    label,
    long_edges,
    low,
    mass,
    n,
    position,
    splits,
    splittable,
    splitting_mass,
    survivors,
    threshold_of,
    thresholds,
    u,
    v,
    x,
)
from splitindex.theory.kernel.rules import Theorem, assume, discharge, restate
from splitindex.theory.kernel.terms import (
    BOOL,
    HYPOTHESIS,
    INT,
    POINT,
    REAL,
    KernelError,
    Operand,
    Term,
    variable,
)
from splitindex.theory.language.derivation import LemmaNote
from splitindex.theory.language.logic import (
    count,
    define,
    equal,
    every,
    exists,
    forall,
    given,
    indicator,
    log,
    probability,
    ratio,
    root,
    some,
)
from splitindex.theory.library.exponentials import analysis, quotients
from splitindex.theory.library.probability import probability_bounds, ranges
from splitindex.theory.proofs.lemma_1 import averaging, empty_set_is_split
from splitindex.theory.tactics import Proof, algebra, by, by_induction, for_all, use
from splitindex.theory.tactics.lemma import lemma
from splitindex.theory.tactics.termwise import averaged, monotone, summed

__all__ = [
    "BOOL",
    "HYPOTHESIS",
    "INT",
    "POINT",
    "REAL",
    "H",
    "KernelError",
    "Proof",
    "Q",
    "S",
    "Term",
    "Theorem",
    "algebra",
    "alpha",
    "analysis",
    "assume",
    "averaged",
    "averaging",
    "ball",
    "by",
    "by_induction",
    "count",
    "cut",
    "define",
    "differ",
    "discharge",
    "distance",
    "edges_in",
    "empty_set_is_split",
    "epsilon",
    "equal",
    "every",
    "exists",
    "for_all",
    "forall",
    "g",
    "given",
    "h",
    "high",
    "i",
    "indicator",
    "intervals",
    "label",
    "lemma",
    "log",
    "long_edges",
    "low",
    "mass",
    "monotone",
    "n",
    "position",
    "probability",
    "probability_bounds",
    "quotients",
    "ranges",
    "ratio",
    "root",
    "some",
    "splits",
    "splittable",
    "splitting_mass",
    "summed",
    "survivors",
    "theorem",
    "threshold_of",
    "thresholds",
    "u",
    "use",
    "v",
    "variable",
    "x",
]


def theorem(claim_id: str, **values: Operand) -> Theorem:
    """A claim of the ledger, proved afresh, with these values for its free variables.

    A variable is named as it is here: `theorem("lemma-1", alpha=Fraction(1, 2), S=H)`.

    >>> from splitindex.logic import *
    >>> theorem("thresholds", epsilon=alpha)
    <Theorem ⊢ α > 0 ∧ α ≤ 1 ⇒ Splittable(Thresholds, 1/2, α, α)>
    """
    if claim_id not in ledger.LEDGER or not (claim := ledger.LEDGER[claim_id]).proof:
        raise InputError(f"the ledger has no proof of {claim_id!r}")
    names = {name: getattr(definitions, name, None) for name in values}
    for name, found in names.items():
        if found not in claim.statement.free:
            raise InputError(f"{claim_id} has no free variable {name}")
    note = LemmaNote(claim_id, claim.summary, is_general=True)
    proved = restate(claim.proof(claim.statement), claim.statement, note)
    return use(for_all([getattr(definitions, name) for name in values], proved), *values.values())

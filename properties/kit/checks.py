"""The one list of checks: the contract, and the class's own claims.

Each is one that the class's code can fail. The ledger's claims are not among them.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from numpy.random import Generator

from splitindex.impl.base.errors import InputError
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.sampling.measuring import has_distance
from splitindex.properties.engine.judge import Failure
from splitindex.properties.engine.status import Tally, check_proof
from splitindex.properties.kit.check import Basis, Check, Space, Trial
from splitindex.properties.kit.contract import geometry, methods, metric
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.properties.kit.own_claims.meaning import Meaning
from splitindex.properties.kit.own_claims.search import CounterexampleSearch
from splitindex.properties.kit.own_claims.verdicts import check_members
from splitindex.theory.ledger import LEDGER

FIRST = ("points", "labels", "determinism")
"""Every other check relies on these."""


def checks_for(space: Space, claims: Iterable[SplittingClaim] = ()) -> list[Check]:
    """The checks that apply to the class, with its `claims` attribute and then these claims."""
    if not isinstance(space, HypothesisClass):
        raise InputError(f"the checks need an instance of a HypothesisClass, not {space!r}")
    absent = not_checked(space)
    checks = [
        *(check for check in _contract(space) if check.id not in absent),
        *(_stated(space, claim) for claim in stated_claims(space, claims)),
    ]
    for name, count in Counter(check.id for check in checks).items():
        if count > 1:
            raise InputError(f"two checks are called {name}: give your claim another name")
    return checks


def stated_claims(space: Space, claims: Iterable[SplittingClaim] = ()) -> list[SplittingClaim]:
    """The class's own claims, and then these."""
    return [*_listed(getattr(space, "claims", ())), *_listed(claims)]


def not_checked(space: Space) -> dict[str, str]:
    """The optional parts of the contract that have nothing to check, each with the reason."""
    dimension = space.vc_dimension
    absent = {
        method.replace("_", "-"): f"the class has no {method} method"
        for method in ("draw_near", "draw_consistent", "parse", "cells", "cover")
        if not provides(space, method)
    }
    if not has_distance(space):
        absent["distance"] = absent["pseudometric"] = "the class has no distance method"
    if dimension is None:
        absent["vc-dimension"] = "the class states no vc_dimension"
    elif isinstance(dimension, int) and dimension > geometry.MOST_DIMENSIONS:
        absent["vc-dimension"] = f"the search goes up to dimension {geometry.MOST_DIMENSIONS}"
    return absent


def _listed(claims: Any) -> list[SplittingClaim]:
    if callable(claims):
        claims = claims()
    listed = list(claims) if isinstance(claims, Iterable) else [claims]
    if not all(isinstance(claim, SplittingClaim) for claim in listed):
        raise InputError("claims must be a list of what splitting_claim(...) returns")
    return listed


def _contract(space: Space) -> list[Check]:
    def check(function: Callable[..., Any], basis: Basis, examine: Any = None) -> Check:
        name = function.__name__.replace("_", "-")
        return Check(name, function.__doc__ or name, basis, examine or function)

    def rule(function: Callable[[Space, Generator], int], basis: Basis, cases: int) -> Check:
        return check(function, basis, partial(_repeat, function, cases))

    return [
        rule(methods.points, Basis.EXACT, 50),
        rule(methods.labels, Basis.EXACT, 200),
        rule(methods.determinism, Basis.EXACT, 50),
        rule(methods.independence, Basis.STATISTICAL, 20),
        rule(metric.variety, Basis.EXACT, 1),
        rule(methods.draw_near, Basis.EXACT, 50),
        rule(methods.draw_consistent, Basis.EXACT, 50),
        rule(methods.parse, Basis.EXACT, 50),
        rule(geometry.cells, Basis.STATISTICAL, 40),
        rule(geometry.distance, Basis.STATISTICAL, 200),
        _pseudometric(),
        check(geometry.cover, Basis.STATISTICAL),
        check(geometry.vc_dimension, Basis.EXACT),
    ]


def _repeat(rule: Callable[[Space, Generator], int], quick: int, trial: Trial) -> None:
    cases = 0
    while cases < trial.wanted(quick):
        cases += rule(trial.space, trial.rng)
    trial.result.tallies.append(Tally("drawn instances", cases))


def _pseudometric() -> Check:
    claim = LEDGER["pseudometric"]
    return Check(claim.id, claim.summary, Basis.EXACT, metric.pseudometric, formula=claim.statement)


def _stated(space: Space, stated: SplittingClaim) -> Check:
    claim = stated.claim
    is_exact = provides(space, "cells") and not stated.looks_at_points
    basis = Basis.EXACT if is_exact else Basis.STATISTICAL
    examine = partial(_examine, stated)
    return Check(claim.id, claim.summary, basis, examine, claim.reach, claim.statement)


def _examine(stated: SplittingClaim, trial: Trial) -> None:
    space, _, rng, result = trial
    meaning = Meaning(stated, space, rng)
    if stated.members.op == "defined":
        check_members(meaning, trial, geometry.draw_group(space, rng, trial.wanted(100)))
    CounterexampleSearch(meaning, trial).run()
    if result.refutations:
        return
    proof = check_proof(stated.claim)
    if isinstance(proof, Failure):
        result.failures.append(proof)
    else:
        result.proof = proof

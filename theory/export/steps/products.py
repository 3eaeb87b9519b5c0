"""Proving that polynomial constraints conflict, with `lra` as Coq's only decision procedure.

Products of the constraints are added until the conflict is linear. Failing that, the proof splits
on the sign of an unknown, or of a difference. This is not complete.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations, combinations_with_replacement, islice
from typing import NamedTuple

from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.steps.adviser import linear_conflict
from splitindex.theory.export.steps.polynomials import (
    Constraint,
    Polynomial,
    negative,
    product,
    unknowns_in,
)

MOST_FACTORS, MOST_PRODUCTS, MOST_SPLITS, MOST_ATTEMPTS = 6, 2500, 2, 120
_ONE = Fraction(1)


class _Known(NamedTuple):
    constraint: Constraint
    proof: str


def product_tactic(constraints: Sequence[Constraint]) -> str:
    """A proof of False, where the constraints on x0, x1, ... follow from the context by `lra`."""
    known = [_Known(constraint, f"G{k}") for k, constraint in enumerate(constraints)]
    prover = _Prover()
    for splits in range(MOST_SPLITS + 1):
        if tactic := prover.prove(known, splits):
            return "".join(map(_assertion, known)) + tactic
    raise NoReplay("no products of its facts make it linear")


class _Prover:
    def __init__(self) -> None:
        self._attempts = 0

    def prove(self, known: list[_Known], splits: int) -> str | None:
        self._attempts += 1
        if self._attempts > MOST_ATTEMPTS:
            return None
        if not splits:
            return _by_products(known)
        for p in _worth_splitting(known):
            cases = []
            for sign in (Constraint("<", p), Constraint("=", p), Constraint("<", negative(p))):
                case = _Known(sign, f"G{len(known)}")
                proofs = (self.prove([*known, case], fewer) for fewer in range(splits))
                if not (tactic := next(filter(None, proofs), None)):
                    break
                cases.append(_assertion(case) + tactic)
            else:
                return f"apply (by_sign {_write(p)}); intro; [{' | '.join(cases)}]"
        return None


def _by_products(known: list[_Known]) -> str | None:
    rows: list[_Known] = []
    for factors in range(1, MOST_FACTORS + 1):
        rows += islice(_products(known, factors), MOST_PRODUCTS - len(rows))
        if used := linear_conflict([row.constraint for row in rows]):
            return "".join(f"pose proof {rows[k].proof}; " for k in used) + "lra"
        if len(rows) == MOST_PRODUCTS:
            break
    return None


def _products(known: list[_Known], factors: int) -> Iterator[_Known]:
    """An equation times a monomial; inequalities times each other, and times one square."""
    unknowns = unknowns_in(fact.constraint for fact in known)
    for (relation, p), proof in known:
        if relation == "=":
            for monomial in combinations_with_replacement(unknowns, factors - 1):
                q = {monomial: _ONE}
                yield _Known(Constraint("=", product(p, q)), f"(zero_times _ {_write(q)} {proof})")
    signs = [fact for fact in known if fact.constraint.relation != "="]
    for chosen in combinations_with_replacement(signs, factors):
        yield reduce(_times, chosen)
    for chosen in combinations_with_replacement(signs, factors - 1):
        for x in unknowns:
            square = _Known(Constraint("<=", {(x, x): _ONE}), f"(square x{x})")
            yield reduce(_times, chosen, square)


def _times(first: _Known, second: _Known) -> _Known:
    p = product(first.constraint.polynomial, second.constraint.polynomial)
    if first.constraint.relation == second.constraint.relation == "<":
        return _Known(Constraint("<", p), f"(Rmult_lt_0_compat _ _ {first.proof} {second.proof})")
    return _Known(Constraint("<=", p), f"(Rmult_le_pos _ _ {_weakly(first)} {_weakly(second)})")


def _weakly(fact: _Known) -> str:
    return f"(Rlt_le _ _ {fact.proof})" if fact.constraint.relation == "<" else fact.proof


def _worth_splitting(known: list[_Known]) -> list[Polynomial]:
    """Factors of products, the commonest first; the weak inequalities; then x ± y and x ± 1."""
    constraints = [fact.constraint for fact in known]
    factors = [x for _, p in constraints for monomial in p if len(monomial) > 1 for x in monomial]
    ranked = [(x,) for x in sorted(dict.fromkeys(factors), key=factors.count, reverse=True)]
    candidates: list[Polynomial] = [{x: _ONE} for x in ranked]
    candidates += [p for relation, p in constraints if relation == "<=" and p not in candidates]
    candidates += [
        {x: _ONE, y: s} for s in (-_ONE, _ONE) for x, y in combinations([*ranked, ()], 2)
    ]
    settled = [p for relation, p in constraints if relation != "<="]
    return [p for p in candidates if p not in settled and negative(p) not in settled]


def _assertion(fact: _Known) -> str:
    relation, p = fact.constraint
    return f"assert ({fact.proof} : 0 {relation} {_write(p)}) by lra; "


def _write(p: Polynomial) -> str:
    terms = (" * ".join([f"({c})", *(f"x{x}" for x in monomial)]) for monomial, c in p.items())
    return f"({' + '.join(terms) or '0'})"

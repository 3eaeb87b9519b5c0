"""What z3 says of polynomial constraints. Its work is limited, and its process can be ended."""

import re
from collections.abc import Sequence
from fractions import Fraction

from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.steps.polynomials import Constraint, Monomial, degree, unknowns_in
from splitindex.theory.solvers import ask

WORK = 2_000_000
_METHODS = ("qfnra-nlsat", "smt")


def linear_conflict(constraints: Sequence[Constraint]) -> list[int] | None:
    """The positions of some constraints that conflict, even with each monomial an unknown."""
    numbers: dict[Monomial, int] = {}
    flat = [
        Constraint(
            relation, {m and (numbers.setdefault(m, len(numbers)),): c for m, c in p.items()}
        )
        for relation, p in constraints
    ]
    return _conflict(flat, "smt")


def least_conflict(constraints: Sequence[Constraint]) -> list[int] | None:
    """The positions of some constraints that conflict, and none that z3 can do without."""
    for method in _METHODS:
        if kept := _conflict(constraints, method):
            for position in sorted(kept, key=lambda k: -degree(constraints[k].polynomial)):
                rest = [k for k in kept if k != position]
                if position in kept and (
                    fewer := _conflict([constraints[k] for k in rest], method)
                ):
                    kept = [rest[k] for k in fewer]
            return kept
    return None


def solution(constraints: Sequence[Constraint]) -> dict[int, Fraction] | None:
    """A value for each unknown, rounded if it is irrational."""
    unknowns = unknowns_in(constraints)
    values = "".join(f'(echo "|")(eval x{x} :completion true)' for x in unknowns)
    rounded = f"(set-option :pp.decimal true)(set-option :pp.decimal_precision 40){values}"
    for method in _METHODS:
        verdict, rest = _ask(constraints, method, values + rounded)
        if verdict == "sat":
            printed = rest.split("|")[1:]
            both = zip(unknowns, printed, printed[len(unknowns) :], strict=False)
            return {x: _read(near if "root" in exact else exact) for x, exact, near in both}
    return None


def _conflict(constraints: Sequence[Constraint], method: str) -> list[int] | None:
    verdict, core = _ask(constraints, method, "(get-unsat-core)")
    return sorted(map(int, re.findall(r"c(\d+)", core))) if verdict == "unsat" else None


def _ask(constraints: Sequence[Constraint], method: str, question: str) -> tuple[str, str]:
    commands = [
        f"(set-option :produce-unsat-cores true)(set-option :rlimit {WORK})",
        *(f"(declare-const x{x} Real)" for x in unknowns_in(constraints)),
        *(f"(assert (! {_write(c)} :named c{k}))" for k, c in enumerate(constraints)),
        f"(check-sat-using {method}){question}",
    ]
    verdict, _, rest = ask("z3", "".join(commands)).partition("\n")
    if verdict.startswith("nothing"):  # going on would make the proof depend on the clock
        raise NoReplay(f"z3 answers {verdict}")
    return verdict, rest


def _write(constraint: Constraint) -> str:
    terms = []
    for monomial, coefficient in constraint.polynomial.items():
        size = f"(/ {abs(coefficient.numerator)}.0 {coefficient.denominator}.0)"
        factors = "".join(f" x{x}" for x in monomial)
        terms.append(f"(* {'(- 1.0)' if coefficient < 0 else '1.0'} {size}{factors})")
    return f"({constraint.relation} 0.0 (+ 0.0 {' '.join(terms)}))"


def _read(printed: str) -> Fraction:
    """z3 prints −1/2 as (- (/ 1.0 2.0))."""
    numerator, *denominator = map(Fraction, re.findall(r"[\d.]+", printed))
    size = numerator / denominator[0] if denominator else numerator
    return -size if "-" in printed else size

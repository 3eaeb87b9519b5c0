"""Small steps that try no ∀ of their own accord, as `uniform` has too many instances."""

from functools import reduce
from operator import add, mul
from typing import Any

import sympy

from splitindex.theory.definitions import *
from splitindex.theory.tactics import *
from splitindex.theory.tactics.advice import atoms

_a, _b = variable("a", REAL), variable("b", REAL)


def follows(proof: Proof, name: str, goal: Term, *facts: Theorem) -> None:
    """As `Proof.have`, but no ∀ is tried anywhere."""
    proof.know(proof.step(name, goal, *facts))


def multiply(proof: Proof, goal: Term, *premises: Term) -> None:
    """A nonlinear step from these premises alone. They must follow linearly when it is used."""
    proof.know(solve(given(premises, goal)))


def instance(universal: Term, *values: Operand) -> Theorem:
    """If a formula holds for all values, it holds for these."""
    return discharge(universal, use(assume(universal), *values))


def at_each_point(goal: Term, *facts: Theorem) -> Theorem:
    """A linear relation between means, which the facts give at the point x."""
    return solve(goal, termwise(Expectation(x), goal, *facts, at=None))


_SIGNS = all_of(
    equal(_a * _b > 0, ((_a > 0) & (_b > 0)) | ((_a < 0) & (_b < 0))),
    equal(_a * _b < 0, ((_a > 0) & (_b < 0)) | ((_a < 0) & (_b > 0))),
)


@lemma(_a, _b, states=_SIGNS)
def _signs(goal: Term) -> Theorem:
    return solve(goal)


def signs(first: Operand, second: Operand) -> Theorem:
    """The sign of their product is the product of their signs."""
    return _signs(first, second)


def identity(goal: Term, *equations: Term) -> Theorem:
    """The equations give the goal, whose two sides differ by a sum of multiples of theirs.

    The solvers are slow to find the multipliers, and quick to check them.
    """
    letters = list(dict.fromkeys(atoms(all_of(goal, *equations))))
    symbols = sympy.symbols(f"z:{len(letters)}")
    operations = {"+": sympy.Add, "*": sympy.Mul, "-": lambda left, right: left - right}

    def polynomial(term: Term) -> Any:
        if term.op in operations:
            return operations[term.op](*map(polynomial, term.args))
        return sympy.Rational(term.data) if term.op == "number" else symbols[letters.index(term)]

    def written(poly: Any) -> Term:
        products = []
        for powers, factor in sympy.Poly(poly, *symbols).terms():
            repeated = (
                letter for letter, times in zip(letters, powers, strict=True) for _ in range(times)
            )
            products.append(reduce(mul, repeated, as_term(factor)))
        return reduce(add, products)

    difference, *zeros = (each.args[0] - each.args[1] for each in (goal, *equations))
    found, _ = sympy.reduced(polynomial(difference), list(map(polynomial, zeros)), *symbols)
    pairs = list(zip(map(written, found), zeros, strict=True))
    checked = solve(equal(difference, reduce(add, (mul(*pair) for pair in pairs))))
    return solve(given(equations, goal), [checked, *(signs(*pair) for pair in pairs)])

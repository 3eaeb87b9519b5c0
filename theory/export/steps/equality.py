"""Equality: it is transitive, and a function takes equal arguments to equal values."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from itertools import combinations

from splitindex.theory.export.steps.context import Context, Signed
from splitindex.theory.export.terms import Holes, as_equation, call
from splitindex.theory.kernel.terms import BOOL, INT, REAL, Term
from splitindex.theory.language.logic import equal

_Chains = dict[Term, list[Term]]


class Equality:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._by_shape: dict[str, list[tuple[Term, Holes]]] = defaultdict(list)

    def register(self, term: Term) -> list[Term]:
        """Note an application of an unknown function, and return its arguments."""
        shape, holes = self._context.terms.shape(term)
        self._by_shape[shape].append((term, holes))
        return [argument for argument, _ in holes]

    def object_to(self, equations: list[Signed], value: Callable[[Term], Fraction]) -> bool:
        """Add clauses that are broken by these equations between objects, and these numbers."""
        chains = cache(partial(_chains, [equation for equation, holds in equations if holds]))

        def agree(a: Term, b: Term) -> bool | None:
            if a is b:
                return True
            if a.sort == BOOL:
                first, second = self._context.truth(a), self._context.truth(b)
                return None if first is None or second is None else first == second
            return value(a) == value(b) if a.sort in (INT, REAL) else b in chains(a)

        added = [
            self._transitivity(equation, chains(equation.args[0])[equation.args[1]])
            for equation, holds in equations
            if not holds and agree(*equation.args)
        ]
        for shape, group in self._by_shape.items():
            for (a, these), (b, those) in combinations(group, 2):
                if agree(a, b) is False and all(
                    agree(x, y) is not False for (x, _), (y, _) in zip(these, those, strict=True)
                ):
                    added.append(self._congruence(shape, equal(a, b), these, those))
        return any(added)

    def _transitivity(self, equation: Term, chain: list[Term]) -> bool:
        def proof() -> str:
            reached = equation.args[0]
            text = call("eq_refl", self._context.name(reached))
            for k, link in enumerate(chain):
                left, right = link.args
                text = call("eq_trans", text, f"q{k}" if left is reached else f"(eq_sym q{k})")
                reached = right if left is reached else left
            return text

        return self._context.exclude_by_equation([(link, True) for link in chain], equation, proof)

    def _congruence(self, shape: str, equation: Term, these: Holes, those: Holes) -> bool:
        name = self._context.name
        pairs = [(x, y, sort) for (x, sort), (y, _) in zip(these, those, strict=True)]
        links = list(dict.fromkeys(equal(x, y) for x, y, _ in pairs if x is not y))

        def proof() -> str:
            text = call("eq_refl", shape)
            for x, y, sort in pairs:
                if x is y:
                    same = call("eq_refl", name(x, sort))
                else:
                    same = f"q{links.index(equal(x, y))}"
                    if sort in (INT, BOOL):
                        lemma = "int_equal" if sort == INT else "equal_of_iff"
                        same = call(lemma, name(x, sort), name(y, sort), same)
                text = call("congruent", text, same)
            return as_equation(text, equation.args[0].sort)

        return self._context.exclude_by_equation([(link, True) for link in links], equation, proof)


def _chains(equations: list[Term], start: Term) -> _Chains:
    """Each term that the equations join to `start`, with those that lead there."""
    chains: _Chains = {start: []}
    reached = [start]
    for term in reached:
        for equation in equations:
            for near, far in (equation.args, equation.args[::-1]):
                if near is term and far not in chains:
                    chains[far] = [*chains[term], equation]
                    reached.append(far)
    return chains

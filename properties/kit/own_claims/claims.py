"""A user's claim that a class, or each ball in it, is splittable."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from textwrap import fill
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact, proportion
from splitindex.properties.kit.check import EdgeSet
from splitindex.theory.claims.claim import Claim, Status
from splitindex.theory.definitions import H, ball, epsilon, h, label, splittable
from splitindex.theory.kernel.rules import Theorem
from splitindex.theory.kernel.terms import BOOL, HYPOTHESIS, POINT, Sort, Term, as_term
from splitindex.theory.language.logic import PI
from splitindex.theory.language.logic import given as implication
from splitindex.theory.language.printing import as_latex, as_text
from splitindex.theory.language.syntax import definitions_in


@dataclass(frozen=True)
class SplittingClaim:
    """What `splitting_claim` returns. `claim` holds the one statement that is tested and proved."""

    claim: Claim
    rho: Term
    tau: Term
    radius: Term | None
    premises: tuple[Term, ...]
    members: Term
    meaning: Mapping[Term, Any]
    epsilons: tuple[Fraction, ...]
    edge_sets: tuple[EdgeSet, ...] = ()

    @property
    def statement(self) -> Term:
        return self.claim.statement

    def __repr__(self) -> str:
        return fill(f"{self.claim.id}: {as_text(self.statement)}", 100, max_lines=20)

    def _repr_latex_(self) -> str:
        return f"${as_latex(self.statement)}$"

    @cached_property
    def looks_at_points(self) -> bool:
        """Whether a premise or a constant tells points apart otherwise than by h's label."""
        terms = *self.premises, self.rho, self.tau, self.rho if self.radius is None else self.radius
        own = {word for term in terms for word in term.free} & self.meaning.keys()
        return any(_reaches_points(word.sort) for word in own)

    def with_edges(
        self, pairs: Iterable[tuple[Any, Any]], epsilon: Number, centre: Any = None
    ) -> "SplittingClaim":
        """The claim, to be tried first on these edges. List a pair twice for it to count twice."""
        listed = list(pairs)
        if not listed or any(not hasattr(pair, "__len__") or len(pair) != 2 for pair in listed):
            raise InputError("an edge set is a list of one or more pairs of hypotheses")
        if centre is None and h in self.statement.free:
            raise InputError(f"{self.claim.id} speaks of h, so its edge sets need a centre")
        edges = EdgeSet(listed, proportion(epsilon, "epsilon"), centre)
        return replace(self, edge_sets=(*self.edge_sets, edges))


def splitting_claim(
    name: str,
    rho: Term | Number,
    tau: Term | Number,
    *,
    radius: Term | Number | None = None,
    given: Term | Iterable[Term] = (),
    epsilons: Iterable[Number] = (),
    proof: Callable[[Term], Theorem] | None = None,
    members: Term = H,
    meaning: Mapping[str, Any] | None = None,
) -> SplittingClaim:
    """For all 0 < ε < 1 and h that meet the premises `given`, B(h, radius) is (ρ, ε, τ)-splittable.

    Parameters
    ----------
    name : str
        The id of the claim's check, in lower case.
    rho, tau : number or term
        Terms are built from `splitindex.logic`, and may speak of ε and h.
    radius : number or term, optional
        With none, the claim is about the whole class.
    given : formula or list of formulas
        The premises on ε and h.
    epsilons : list of numbers
        Search at these values, in place of the claim's whole range.
    proof : function, optional
        From the statement to a theorem of the kernel.
    members : definition
        For a proof: a definition that every hypothesis of the class meets.
    meaning : dict
        A Python value or function for each variable of your own, by its name.

    Returns
    -------
    SplittingClaim
        Pass it to `check_class`, or list it in the class's `claims`.

    Examples
    --------
    >>> from splitindex import Thresholds, check_class, splitting_claim
    >>> from splitindex.logic import epsilon
    >>> greedy = splitting_claim("greedy", rho="2/3", tau=epsilon, radius=4 * epsilon)
    >>> report = check_class(Thresholds, [greedy], only="greedy", raises=False)
    >>> print(report["greedy"].status)
    refuted
    """
    if not (isinstance(name, str) and re.fullmatch(r"[a-z0-9][a-z0-9._-]*", name)):
        raise InputError(f"a claim's name is in lower case, such as 'heavy-balls', not {name!r}")
    premises = (
        list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    )
    if not all(isinstance(premise, Term) and premise.sort == BOOL for premise in premises):
        raise InputError("a premise is a formula, such as mass(h) > 4 * epsilon")
    is_defined = isinstance(members, Term) and members.op == "defined"
    if members is not H and not (is_defined and members.sort == (HYPOTHESIS, BOOL)):
        raise InputError("members is a definition, such as define('Mine', [h], formula)")
    if _has_mean(members):
        raise InputError("members must speak of labels point by point, and not of probabilities")
    if proof is not None and not callable(proof):
        raise InputError("a proof is a function from the statement to a theorem")
    if isinstance(epsilons, str) or not isinstance(epsilons, Iterable):
        raise InputError("epsilons is a list, such as ['1/10', '1/100']")
    share, useful = _term(rho, "rho"), _term(tau, "tau")
    reach = None if radius is None else _term(radius, "the radius")
    subset = members if reach is None else ball(members, h, reach)
    conclusion = splittable(subset, share, epsilon, useful)
    centred = [members(h)] if h in implication(premises, conclusion).free else []
    statement = implication([epsilon > 0, epsilon < 1, *centred, *premises], conclusion)
    meanings = _by_variable(name, statement, meaning or {})
    status = Status.TESTED if proof is None else Status.PROVED
    claim = Claim(name, statement, as_text(statement), reach=status, proof=proof)
    values = tuple(proportion(value, "epsilon") for value in epsilons)
    return SplittingClaim(
        claim,
        share,
        useful,
        reach,
        (epsilon > 0, epsilon < 1, *premises),
        members,
        meanings,
        values,
    )


def _by_variable(name: str, statement: Term, meaning: Mapping[str, Any]) -> dict[Term, Any]:
    """`meaning` goes by name, so no name may stand for two of the user's variables."""
    own = sorted(statement.free - {H, h, epsilon, label, PI}, key=lambda word: word.data[0])
    names = [word.data[0] for word in own]
    for unknown in names:
        if unknown not in meaning:
            raise InputError(f"{name} speaks of {unknown}: say what it is in `meaning`")
        if names.count(unknown) > 1:
            raise InputError(f"{name} has two variables called {unknown}: rename one")
    for definition in definitions_in(statement):
        if (taken := definition.data.name) in meaning and taken not in names:
            raise InputError(f"{taken} is a definition, so `meaning` cannot give it another")
    return {word: meaning[word.data[0]] for word in own}


def _reaches_points(sort: Sort) -> bool:
    """Whether a variable of this sort reads a point, or gives a point or another hypothesis."""
    if isinstance(sort, tuple):
        return sort[0] == POINT or _reaches_points(sort[1])
    return sort in (POINT, HYPOTHESIS)


def _has_mean(term: Term) -> bool:
    return term.op == "expect" or any(map(_has_mean, term.args))


def _term(value: Term | Number, name: str) -> Term:
    return value if isinstance(value, Term) else as_term(exact(value, name))

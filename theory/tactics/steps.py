"""Single steps: the solvers' step with help on quantifiers, and induction."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from splitindex.theory.kernel.rules import (
    Theorem,
    assume,
    discharge,
    generalise,
    induction,
    restate,
    solve,
    specialise,
)
from splitindex.theory.kernel.terms import (
    BOOL,
    KernelError,
    Operand,
    Term,
    as_term,
    bind,
    fits,
    normal,
    variable,
)
from splitindex.theory.language.derivation import StepNote
from splitindex.theory.tactics.advice import atoms, failure, needed

MOST_INSTANCES = 5000  # nested quantifiers multiply them


def fresh_names(*terms: Term) -> Iterator[str]:
    """Names that no variable of these terms has."""
    taken = {word.data[0] for term in terms for word in term.free}
    return (name for number in itertools.count() if (name := f"#{number}") not in taken)


def named(name: str, theorem: Theorem) -> Theorem:
    """Mark a step for `show`, if it has a name."""
    return restate(theorem, theorem.conclusion, StepNote(name)) if name else theorem


def use(theorem: Theorem, *values: Operand) -> Theorem:
    """Specialise the leading ∀ to each value in turn.

    >>> from splitindex.logic import *
    >>> use(assume(forall(h, S(h))), g)
    <Theorem (1 open) ⊢ S(g)>
    """
    for value in values:
        theorem = specialise(theorem, value)
    return theorem


def for_all(names: Sequence[Term], theorem: Theorem) -> Theorem:
    """Generalise over each variable, the first one outermost.

    >>> from splitindex.logic import *
    >>> for_all([epsilon], by(epsilon <= epsilon))
    <Theorem ⊢ ∀ε: ε ≤ ε>
    """
    for name in reversed(names):
        theorem = generalise(name, theorem)
    return theorem


def by(
    goal: Term,
    *facts: Theorem,
    at: Iterable[Operand] | None = None,
    rounds: int = 1,
    name: str = "",
) -> Theorem:
    """Prove the goal from the facts in one solver step.

    The solvers see no quantifiers. With `at` (which may be empty) they get help: each outermost
    ∃ of the facts and ∀ of the goal is given a witness, and then each ∀ of the facts and ∃ of
    the goal is tried at those witnesses and at the listed terms. Each further round does the
    same for the quantifiers that this uncovers.

    >>> from splitindex.logic import *
    >>> by(forall(h, S(h)) >> S(g), at=[g])
    <Theorem ⊢ (∀h: S(h)) ⇒ S(g)>
    """
    choices: dict[Term, Term] = {}
    known = list(facts)
    try:
        if at is not None:
            choices, instances = _quantifier_help(goal, facts, at, rounds)
            known += [*map(assume, choices.values()), *instances]
        theorem = solve(goal, needed(goal, known))
    except KernelError as error:
        formulas = [fact.conclusion for fact in facts]
        words = {atom: atom for formula in (goal, *formulas) for atom in atoms(formula)}
        false = [*(fact.conclusion for fact in known), ~goal]
        raise failure(error, name, goal, false, words) from None
    for y, choice in reversed(choices.items()):
        if normal(choice) in theorem.hypotheses:
            theorem = _forget_choice(y, choice, theorem)
    return named(name, theorem)


def _quantifier_help(
    goal: Term, facts: Sequence[Theorem], at: Iterable[Operand], rounds: int
) -> tuple[dict[Term, Term], list[Theorem]]:
    """For each witness the hypothesis that chooses it, and the instances of the quantifiers."""
    values = [normal(as_term(value)) for value in at]
    asserted = [normal(formula) for formula in (~goal, *(fact.conclusion for fact in facts))]
    names = fresh_names(*values, *asserted, *(held for fact in facts for held in fact.hypotheses))
    witnesses: dict[Term, Term] = {}
    instances: dict[Term, Theorem] = {}
    for _ in range(rounds):
        for formula in [*asserted, *(instance.args[1] for instance in instances)]:
            _name_witnesses(formula, True, names, witnesses)
        asserted += [~universal.args[0](y) for universal, y in witnesses.items()]
        instances = {}
        for formula in asserted:
            _instantiate(formula, True, [*values, *witnesses.values()], instances)
    choices = {y: universal.args[0](y) >> universal for universal, y in witnesses.items()}
    return choices, list(instances.values())


def _quantifiers(term: Term, true: bool) -> Iterator[tuple[Term, bool]]:
    """The outermost ∀ in a term that is asserted true or false, each with how it is asserted."""
    if term.op == "forall":
        yield term, true
    elif term.op in ("not", "and", "or", "=>"):
        for position, arg in enumerate(term.args):
            flips = term.op == "not" or (term.op, position) == ("=>", 0)
            yield from _quantifiers(arg, true != flips)
    elif term.op != "lambda":
        for arg in term.args:
            yield from _quantifiers(arg, True)
            if arg.sort == BOOL:  # a condition, or a side of an equivalence, counts both ways
                yield from _quantifiers(arg, False)


def _name_witnesses(
    formula: Term, true: bool, names: Iterator[str], witnesses: dict[Term, Term]
) -> None:
    for universal, holds in _quantifiers(formula, true):
        if not holds and universal not in witnesses:
            witnesses[universal] = y = variable(next(names), universal.args[0].sort[0])
            _name_witnesses(universal.args[0](y), False, names, witnesses)


def _instantiate(formula: Term, true: bool, pool: list[Term], found: dict[Term, Theorem]) -> None:
    for universal, holds in _quantifiers(formula, true):
        for value in pool if holds else ():
            if fits(value.sort, universal.args[0].sort[0]):
                case = specialise(assume(universal), value)
                if (key := universal >> case.conclusion) not in found:
                    if len(found) >= MOST_INSTANCES:
                        raise KernelError(f"`at` makes over {MOST_INSTANCES:,} instances")
                    found[key] = discharge(universal, case)
                    _instantiate(case.conclusion, True, pool, found)


def _forget_choice(y: Term, choice: Term, theorem: Theorem) -> Theorem:
    """Drop the hypothesis A(y) ⇒ ∀A, which says that y is a counterexample if there is one."""
    goal, doubt = theorem.conclusion, assume(~theorem.conclusion)
    if_choice = discharge(choice, theorem)
    universal = generalise(y, solve(choice.args[0], [if_choice, doubt]))
    return solve(goal, [discharge(~goal, universal), if_choice])


def by_induction(
    k: Term,
    formula: Term,
    *facts: Theorem,
    at: Sequence[Operand] | None = None,
    rounds: int = 1,
    name: str = "",
) -> Theorem:
    """∀k ≥ 0: formula, if the facts give both the case 0 and the step from k to k+1.

    >>> from splitindex.logic import *
    >>> by_induction(n, n * n >= n)
    <Theorem ⊢ ∀n: n ≥ 0 ⇒ n^2 ≥ n>
    """
    holds = bind(k, formula)
    base = by(holds(0), *facts, at=at)
    step = by(((k >= 0) & formula) >> holds(k + 1), *facts, at=at, rounds=rounds)
    return named(name, induction(k, formula, base, generalise(k, step)))

"""Ways to combine the kernel's rules. Nothing here is trusted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from theory.kernel.rules import Theorem, assume, discharge, generalise, induction, solve, specialise
from theory.kernel.smt import INTERPRETED
from theory.kernel.terms import (
    BOOL,
    INT,
    REAL,
    KernelError,
    Operand,
    Sort,
    Term,
    as_term,
    bind,
    fits,
    normal,
    variable,
)
from theory.logic import given
from theory.syntax import bound_variable, conjuncts, expose

MOST_INSTANCES = 5000  # nested quantifiers multiply them
_SERIALS = count()


def fresh(sort: Sort) -> Term:
    return variable(f"#{next(_SERIALS)}", sort)


def use(theorem: Theorem, *values: Operand) -> Theorem:
    """Specialise the leading ∀ to each value in turn."""
    for value in values:
        theorem = specialise(theorem, value)
    return theorem


def for_all(names: Sequence[Term], theorem: Theorem) -> Theorem:
    """Generalise over each variable, the first one outermost."""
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
    """
    if at is None:
        return solve(goal, facts, name)
    values = [normal(as_term(value)) for value in at]
    asserted = [normal(formula) for formula in (~goal, *(fact.conclusion for fact in facts))]
    witnesses: dict[Term, Term] = {}
    instances: dict[Term, Theorem] = {}
    for _ in range(rounds):
        for formula in [*asserted, *(instance.args[1] for instance in instances)]:
            _name_witnesses(formula, True, witnesses)
        asserted += [~universal.args[0](y) for universal, y in witnesses.items()]
        instances = {}
        for formula in asserted:
            _instantiate(formula, True, [*values, *witnesses.values()], instances)
    choices = {y: universal.args[0](y) >> universal for universal, y in witnesses.items()}
    theorem = solve(goal, [*facts, *map(assume, choices.values()), *instances.values()], name)
    for y, choice in reversed(choices.items()):
        theorem = _forget_choice(y, choice, theorem)
    return theorem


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


def _name_witnesses(formula: Term, true: bool, witnesses: dict[Term, Term]) -> None:
    for universal, holds in _quantifiers(formula, true):
        if not holds and universal not in witnesses:
            witnesses[universal] = y = fresh(universal.args[0].sort[0])
            _name_witnesses(universal.args[0](y), False, witnesses)


def _instantiate(formula: Term, true: bool, pool: list[Term], found: dict[Term, Theorem]) -> None:
    for universal, holds in _quantifiers(formula, true):
        for value in pool if holds else ():
            if fits(value.sort, universal.args[0].sort[0]):
                case = specialise(assume(universal), value)
                if (key := universal >> case.conclusion) not in found:
                    if len(found) >= MOST_INSTANCES:
                        raise KernelError(f"by: `at` makes over {MOST_INSTANCES:,} instances")
                    found[key] = discharge(universal, case)
                    _instantiate(case.conclusion, True, pool, found)


def _forget_choice(y: Term, choice: Term, theorem: Theorem) -> Theorem:
    """Drop the hypothesis A(y) ⇒ ∀A, which says that y is a counterexample if there is one."""
    goal, doubt = theorem.conclusion, assume(~theorem.conclusion)
    if_choice = discharge(choice, theorem)
    universal = generalise(y, solve(choice.args[0], [if_choice, doubt]))
    return solve(goal, [discharge(~goal, universal), if_choice])


def algebra(goal: Term, *facts: Theorem, name: str = "") -> Theorem:
    """Prove a nonlinear step as a law of the real numbers.

    Sums, probabilities and integers become plain real variables. The solvers are complete for
    such problems, and often lost in the same ones with integers about. Give it few facts.
    """
    atoms: dict[Term, Term] = {}

    def abstracted(term: Term) -> Term:
        if term.op in (*INTERPRETED, "number") and all(
            a.sort in (BOOL, INT, REAL) for a in term.args
        ):
            return term.func(*map(abstracted, term.args))
        if term not in atoms:
            atoms[term] = fresh(BOOL if term.sort == BOOL else REAL)
        return atoms[term]

    claim = abstracted(normal(given([fact.conclusion for fact in facts], goal)))
    try:
        law = for_all(list(atoms.values()), solve(claim))
    except KernelError as error:
        raise type(error)(f"{error} (in {name or 'algebra'!r})") from None
    return solve(goal, [use(law, *atoms), *facts], name)


def by_induction(
    k: Term,
    formula: Term,
    *facts: Theorem,
    at: Sequence[Operand] | None = None,
    rounds: int = 1,
    name: str = "",
) -> Theorem:
    """∀k ≥ 0: formula, if the facts give both the case 0 and the step from k to k+1."""
    holds = bind(k, formula)
    base = by(holds(0), *facts, at=at)
    step = by(((k >= 0) & formula) >> holds(k + 1), *facts, at=at, rounds=rounds, name=name)
    return induction(k, formula, base, generalise(k, step))


class Proof:
    """A proof in progress. It starts by fixing the goal's variables and assuming its premises.

    Variables keep the names that the goal gives them. Every step may use the premises, and
    what `obtain` and `know` have added to them.
    """

    def __init__(self, goal: Term, *known: Theorem) -> None:
        self.known = list(known)
        self._layers: list[Term] = []
        self._witnesses: list[tuple[Term, Term, Theorem]] = []
        while (layer := expose(goal)).op in ("forall", "=>"):
            self._layers.append(layer)
            if layer.op == "forall":
                goal = layer.args[0](bound_variable(layer.args[0]))
            else:
                self.known += map(assume, conjuncts(layer.args[0]))
                goal = layer.args[1]
        self.goal = goal

    def know(self, *facts: Theorem) -> None:
        self.known += facts

    def step(
        self, name: str, goal: Term, *facts: Theorem, at: Iterable[Operand] | None = None
    ) -> Theorem:
        """Prove one step, which `splitindex show` lists if it has a name."""
        return by(goal, *facts, *self.known, at=at, name=name)

    def obtain(self, witness: Term, existence: Theorem) -> Theorem:
        """From ∃v A(v), let the new variable `witness` be such a v. Returns A(witness)."""
        negated = expose(existence.conclusion)
        if negated.op != "not" or negated.args[0].op != "forall":
            raise KernelError("obtain: the theorem must start with ∃")
        formula = negated.args[0].args[0](witness).args[0]
        self._witnesses.append((witness, formula, existence))
        self.know(assume(formula))
        return self.known[-1]

    def qed(self, name: str, *facts: Theorem, at: Iterable[Operand] | None = None) -> Theorem:
        """The last step, which proves what is left of the goal. Returns the whole goal."""
        theorem = self.step(name, self.goal, *facts, at=at)
        for witness, formula, existence in reversed(self._witnesses):
            absurd = solve(~formula, [discharge(formula, theorem), assume(~self.goal)])
            theorem = solve(
                self.goal, [discharge(~self.goal, generalise(witness, absurd)), existence]
            )
        for layer in reversed(self._layers):
            if layer.op == "forall":
                theorem = generalise(bound_variable(layer.args[0]), theorem)
            else:
                for premise in conjuncts(layer.args[0]):
                    theorem = discharge(premise, theorem)
                theorem = solve(layer, [theorem])
        return theorem

"""The outline of a proof: its premises, its witnesses, and named steps that build on each other.

Each of `have`, `count`, `average`, `calculate`, `induct`, `choose` and `showing` takes the step in
words and as a formula. It proves the formula from all that is known so far and from any hints,
and adds it to what is known.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from splitindex.theory.definitions.draws import omega
from splitindex.theory.definitions.splitting import i, j, k, s, t, x
from splitindex.theory.kernel.rules import (
    Theorem,
    assume,
    discharge,
    generalise,
    induction,
    restate,
    solve,
)
from splitindex.theory.kernel.terms import (
    HYPOTHESIS,
    OUTCOME,
    POINT,
    KernelError,
    Operand,
    Term,
    bind,
    normal,
)
from splitindex.theory.language.derivation import LemmaNote, WitnessNote
from splitindex.theory.language.logic import all_of, exists
from splitindex.theory.language.syntax import conjuncts, expose, unclashing
from splitindex.theory.tactics.advice import atoms
from splitindex.theory.tactics.arithmetic import algebra
from splitindex.theory.tactics.lemma import Lemma
from splitindex.theory.tactics.steps import by, named
from splitindex.theory.tactics.termwise import Expectation, Functional, Sum, termwise

Hint = Theorem | Lemma | Callable[[Term], Iterable[Theorem]]
"""A theorem, a lemma as it is stated, or a function that gives facts about the step's terms."""


class Proof:
    """A proof in progress. It starts by fixing the goal's variables and assuming its premises.

    Variables keep the names that the goal gives them. Every step may use the premises, and what
    has been added to them. Each ∀ that is known is tried at the step's own points, hypotheses,
    outcomes, indices and witnesses, and at the terms in `at`.

    >>> from splitindex.logic import *
    >>> proof = Proof(distance(h, g) <= mass(h) + mass(g))
    >>> proof.average("where they differ, one of them is 1", proof.goal)
    >>> proof.qed("")
    <Theorem ⊢ d(h, g) ≤ Mass(h) + Mass(g)>
    """

    def __init__(self, goal: Term, *known: Theorem) -> None:
        self.statement, self.known = goal, list(known)
        self._layers: list[tuple[Term, Term | None]] = []
        self._witnesses: list[tuple[Term, Term, Theorem]] = []
        self._indices = {i, j, k, s, t}
        while (layer := expose(goal)).op in ("forall", "=>"):
            if layer.op == "forall":
                name = unclashing(layer.args[0], self.statement, layer)
                self._layers.append((layer, name))
                goal = layer.args[0](name)
            else:
                self._layers.append((layer, None))
                self.known += map(assume, conjuncts(layer.args[0]))
                goal = layer.args[1]
        self.goal = goal

    def know(self, *facts: Theorem | Lemma) -> None:
        self.known += [fact() if isinstance(fact, Lemma) else fact for fact in facts]

    def step(
        self, name: str, goal: Term, *facts: Theorem, at: Iterable[Operand] | None = None
    ) -> Theorem:
        """Prove one step, and return it. It tries each ∀ at `at` alone, and adds nothing."""
        return by(goal, *self.known, *facts, at=at, name=name)

    def have(
        self, name: str, goal: Term, *hints: Hint, at: Iterable[Operand] = (), rounds: int = 1
    ) -> None:
        """One solver step. More `rounds` reach quantifiers that lie within others."""
        facts, terms = self._facts(goal, hints), self._terms(goal, at)
        self.know(by(goal, *self.known, *facts, at=terms, rounds=rounds, name=name))

    def count(self, name: str, goal: Term, *hints: Hint, at: Iterable[Operand] = ()) -> None:
        """A linear ≤, ≥ or = between sums, which holds between their terms at each index i.

        The sums share their size, which itself counts as a sum of ones.
        """
        self._termwise(name, goal, hints, [i, *at], lambda sum_: Sum(i, sum_.args[1]), "sum")

    def average(self, name: str, goal: Term, *hints: Hint, at: Iterable[Operand] = ()) -> None:
        """A linear ≤, ≥ or = between means, which holds at each point x, or each outcome ω."""

        def over(mean: Term) -> Functional:
            return Expectation(x if mean.args[0].sort[0] == POINT else omega)

        self._termwise(name, goal, hints, [x, omega, *at], over, "expect")

    def calculate(self, name: str, goal: Term, *hints: Hint, last: int = 1) -> None:
        """A nonlinear step, from the hints and the `last` so many facts.

        Of the other facts it takes those that speak only of the same quantities.
        """
        facts = [*self.known[len(self.known) - last :], *self._facts(goal, hints)]
        quantities = set(atoms(normal(all_of(goal, *(fact.conclusion for fact in facts)))))
        bounds = [
            fact
            for fact in self.known
            if fact not in facts and quantities.issuperset(atoms(normal(fact.conclusion)))
        ]
        self.know(algebra(goal, *bounds, *facts, name=name))

    def induct(
        self, name: str, index: Term, formula: Term, *hints: Hint, at: Iterable[Operand] = ()
    ) -> None:
        """The formula for every index ≥ 0. What is known, at `index`, must give the step."""
        # What rests on a premise about the index holds for that one value alone.
        known = [fact for fact in self.known if index not in all_of(*fact.hypotheses).free]
        holds, facts = bind(index, formula), [*known, *self._facts(formula, hints)]
        terms = self._terms(formula, [index, *at])
        base = by(holds(0), *facts, at=[0, *terms], name=f"{name}, at first")
        step = ((index >= 0) & formula) >> holds(index + 1)
        step_proved = by(step, *facts, at=[index + 1, *terms], name=f"{name}, one step on")
        proved = induction(index, formula, _unnamed(base), generalise(index, _unnamed(step_proved)))
        self.know(named(name, proved))

    def choose(
        self, name: str, witness: Term, formula: Term, *hints: Hint, at: Iterable[Operand] = ()
    ) -> None:
        """Show that some value of the new variable meets the formula, and let it be one."""
        self.have(name, exists(witness, formula), *hints, at=at)
        self.obtain(witness, self.known.pop())

    @contextmanager
    def showing(self, name: str, goal: Term, *, at: Iterable[Operand] = ()) -> Iterator["Proof"]:
        """A proof within the proof, with premises of its own. It ends with the `with` block."""
        inner = self._inner(goal)
        yield inner
        self.know(named(name, inner.conclude("", at=at)))

    def obtain(self, witness: Term, existence: Theorem) -> Theorem:
        """From ∃v A(v), let the new variable `witness` be such a v. Returns A(witness)."""
        negated = expose(existence.conclusion)
        if negated.op != "not" or negated.args[0].op != "forall":
            raise KernelError("obtain: the theorem must start with ∃")
        formula = negated.args[0].args[0](witness).args[0]
        self._witnesses.append((witness, formula, existence))
        self._indices.add(witness)
        self.know(restate(assume(formula), formula, WitnessNote(witness)))
        return self.known[-1]

    def conclude(self, name: str, *hints: Hint, at: Iterable[Operand] = ()) -> Theorem:
        """`have` what is left of the goal. Returns the whole goal."""
        self.have(name, self.goal, *hints, at=at)
        return self._closed(self.known.pop())

    def qed(self, name: str, *facts: Theorem, at: Iterable[Operand] | None = None) -> Theorem:
        """The last `step`, which proves what is left of the goal. Returns the whole goal."""
        return self._closed(self.step(name, self.goal, *facts, at=at))

    def _closed(self, theorem: Theorem) -> Theorem:
        """Close the witnesses, and then the premises and variables."""
        for witness, formula, existence in reversed(self._witnesses):
            if normal(formula) in theorem.hypotheses:
                absurd = solve(~formula, [discharge(formula, theorem), assume(~self.goal)])
                never = discharge(~self.goal, generalise(witness, absurd))
                theorem = solve(self.goal, [existence, never])
        for layer, name in reversed(self._layers):
            if name is not None:
                theorem = generalise(name, theorem)
                continue
            premises = conjuncts(layer.args[0])
            for premise in premises:
                theorem = discharge(premise, theorem)
            theorem = theorem if len(premises) == 1 else solve(layer, [theorem])
        return restate(theorem, self.statement)

    def _inner(self, goal: Term) -> "Proof":
        inner = Proof(goal, *self.known)
        inner._indices |= self._indices
        return inner

    def _facts(self, goal: Term, hints: Iterable[Hint]) -> list[Theorem]:
        facts, sources = [], []
        for hint in hints:
            if isinstance(hint, Theorem | Lemma):
                facts.append(hint() if isinstance(hint, Lemma) else hint)
            else:
                sources.append(hint)
        terms = all_of(goal, *(fact.conclusion for fact in facts))
        return facts + [fact for source in sources for fact in source(terms)]

    def _terms(self, goal: Term, at: Iterable[Operand]) -> list[Operand]:
        kinds = POINT, HYPOTHESIS, OUTCOME
        own = [word for word in goal.free if word.sort in kinds or word in self._indices]
        return list(dict.fromkeys([*at, *sorted(own, key=lambda word: str(word.data))]))

    def _termwise(
        self,
        name: str,
        goal: Term,
        hints: Iterable[Hint],
        at: Iterable[Operand],
        over: Callable[[Term], Functional],
        op: str,
    ) -> None:
        inner, lifted = self._inner(goal), []
        facts, terms = [*inner.known, *self._facts(goal, hints)], self._terms(inner.goal, at)
        for relation in conjuncts(normal(inner.goal)):
            found = next((atom for atom in atoms(relation) if atom.op == op), None)
            if found is None:
                raise KernelError(f"the step {name!r} has a part with no {op} in it")
            lifted += termwise(over(found), relation, *facts, at=terms, name=name)
        proved = by(inner.goal, *facts, *lifted, name=name)
        self.know(named(name, inner._closed(_unnamed(proved) if name else proved)))


def _unnamed(step: Theorem) -> Theorem:
    """The step had a name only in case it failed."""
    return step.premises[0]


def by_parts(statement: Term, *proofs: Callable[[Term], Theorem]) -> Theorem:
    """A statement A & B & ..., from a proof of each part. `show` sets the parts apart."""
    parts = [
        restate(prove(part), part, LemmaNote(f"part {number}"))
        for number, (part, prove) in enumerate(zip(conjuncts(statement), proofs, strict=True), 1)
    ]
    return solve(statement, parts)

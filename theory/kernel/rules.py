"""Theorems, and the only ways to make one: six rules and eight axiom schemas."""

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass
from functools import wraps
from typing import NamedTuple, ParamSpec

from splitindex.theory.kernel.smt import Script
from splitindex.theory.kernel.solvers import ask
from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    KernelError,
    Operand,
    Term,
    as_term,
    bind,
    make,
    normal,
)

_SEAL = object()
_Arguments = ParamSpec("_Arguments")


class Countermodel(KernelError):
    """A solver found values under which a step does not follow from the facts given to it."""


class Obligation(NamedTuple):
    """A step that both solvers accepted. The steps worth reading have a name."""

    name: str
    goal: Term
    script: str


@dataclass(frozen=True, eq=False)
class Theorem:
    """The conclusion holds wherever the open hypotheses do."""

    seal: InitVar[object]
    conclusion: Term
    hypotheses: frozenset[Term]
    axioms: frozenset[str]
    obligations: tuple[Obligation, ...]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise KernelError("only the kernel's rules make theorems")
        if self.conclusion.sort != BOOL or self.conclusion.loose:
            raise KernelError("a theorem states a whole formula")
        normal(self.conclusion)  # refuses an unbounded expectation


def _derive(
    conclusion: Term, *sources: Theorem, step: Iterable[Obligation] = (), drop: Iterable[Term] = ()
) -> Theorem:
    if any(type(source) is not Theorem for source in sources):
        raise KernelError("a rule takes theorems")
    hypotheses = frozenset().union(*(source.hypotheses for source in sources)).difference(drop)
    axioms = frozenset().union(*(source.axioms for source in sources))
    obligations = dict.fromkeys([*(o for source in sources for o in source.obligations), *step])
    return Theorem(_SEAL, conclusion, hypotheses, axioms, tuple(obligations))


def _forall(name: Term, formula: Term) -> Term:
    return make("forall", bind(name, formula))


def _expect(sample: Term, value: Term) -> Term:
    return make("expect", bind(sample, value))


def assume(formula: Term) -> Theorem:
    """A ⊢ A."""
    return Theorem(_SEAL, formula, frozenset([normal(formula)]), frozenset(), ())


def discharge(formula: Term, theorem: Theorem) -> Theorem:
    """From Γ, A ⊢ B conclude Γ ⊢ A ⇒ B."""
    return _derive(formula >> theorem.conclusion, theorem, drop=[normal(formula)])


def generalise(name: Term, theorem: Theorem) -> Theorem:
    """From Γ ⊢ A(v) conclude Γ ⊢ ∀v A(v), if v is not free in Γ."""
    if any(name in hypothesis.free for hypothesis in theorem.hypotheses):
        raise KernelError(f"generalise: {name.data[0]} is free in an open hypothesis")
    return _derive(_forall(name, theorem.conclusion), theorem)


def specialise(theorem: Theorem, value: Operand) -> Theorem:
    """From Γ ⊢ ∀v A(v) conclude Γ ⊢ A(value)."""
    formula = theorem.conclusion
    formula = formula if formula.op == "forall" else normal(formula)
    if formula.op != "forall" or as_term(value).loose:
        raise KernelError("specialise: needs a theorem that starts with ∀, and a whole term")
    return _derive(formula.args[0](value), theorem)


def induction(k: Term, formula: Term, base: Theorem, step: Theorem) -> Theorem:
    """From A(0) and ∀k (k ≥ 0 ∧ A(k) ⇒ A(k+1)) conclude ∀k (k ≥ 0 ⇒ A(k))."""
    if k.sort != INT:
        raise KernelError("induction: needs an integer variable")
    holds = bind(k, formula)
    if normal(base.conclusion) != normal(holds(0)):
        raise KernelError("induction: the base must read A(0)")
    if normal(step.conclusion) != normal(_forall(k, ((k >= 0) & formula) >> holds(k + 1))):
        raise KernelError("induction: the step must read ∀k (k ≥ 0 ∧ A(k) ⇒ A(k+1))")
    return _derive(_forall(k, (k >= 0) >> formula), base, step)


def solve(goal: Term, facts: Iterable[Theorem] = (), name: str = "") -> Theorem:
    """Conclude the goal, if z3 and cvc5 both find its negation inconsistent with the facts."""
    sources = list(facts)
    script = Script([*(fact.conclusion for fact in sources), ~goal])
    step = f"the step {name!r}" if name else "a step"
    answer, model = ask(script.text)
    if answer == "sat":
        shown = {term.data[0]: model[key] for key, term in script.variables.items() if key in model}
        values = ", ".join(f"{key} = {value}" for key, value in shown.items())
        raise Countermodel(f"solve: {step} has a countermodel: {values}")
    if answer != "unsat":
        raise KernelError(f"solve: {answer} on {step}")
    return _derive(goal, *sources, step=[Obligation(name, goal, script.text)])


def _axiom(schema: Callable[_Arguments, Term]) -> Callable[_Arguments, Theorem]:
    @wraps(schema)
    def instance(*args: _Arguments.args, **options: _Arguments.kwargs) -> Theorem:
        used = frozenset([schema.__name__])
        return Theorem(_SEAL, schema(*args, **options), frozenset(), used, ())

    return instance


@_axiom
def empty_sum(summand: Term, n: Operand) -> Term:
    """Σ_{i<n} f(i) = 0 if n ≤ 0."""
    return make("<=", n, 0) >> make("=", make("sum", summand, n), 0)


@_axiom
def successor_sum(summand: Term, n: Term) -> Term:
    """Σ_{i<n+1} f(i) = Σ_{i<n} f(i) + f(n) if n ≥ 0."""
    return (n >= 0) >> make("=", make("sum", summand, n + 1), make("sum", summand, n) + summand(n))


@_axiom
def constant_expectation(sample: Term, constant: Term) -> Term:
    """E[c] = c."""
    if sample in constant.free:
        raise KernelError("constant_expectation: the constant depends on the random variable")
    return make("=", _expect(sample, constant), constant)


@_axiom
def linear_expectation(sample: Term, factor: Term, first: Term, second: Term) -> Term:
    """E[c·f + g] = c·E[f] + E[g]."""
    if sample in factor.free:
        raise KernelError("linear_expectation: the factor depends on the random variable")
    parts = factor * _expect(sample, first) + _expect(sample, second)
    return make("=", _expect(sample, factor * first + second), parts)


@_axiom
def nonnegative_expectation(sample: Term, value: Term) -> Term:
    """E[f] ≥ 0 if f ≥ 0 everywhere."""
    return _forall(sample, value >= 0) >> (_expect(sample, value) >= 0)


@_axiom
def exp_of_sum(a: Operand, b: Operand) -> Term:
    """exp(a + b) = exp a · exp b."""
    return make("=", make("exp", make("+", a, b)), make("exp", a) * make("exp", b))


@_axiom
def exp_above_tangent(a: Operand) -> Term:
    """exp a ≥ 1 + a."""
    return make("exp", a) >= make("+", 1, a)


@_axiom
def exp_of_log(y: Operand) -> Term:
    """exp(log y) = y if y > 0."""
    return make(">", y, 0) >> make("=", make("exp", make("log", y)), y)


AXIOMS: tuple[Callable[..., Theorem], ...] = (
    empty_sum,
    successor_sum,
    constant_expectation,
    linear_expectation,
    nonnegative_expectation,
    exp_of_sum,
    exp_above_tangent,
    exp_of_log,
)


def establishes(theorem: Theorem, statement: Term, allowed: Iterable[Term] = ()) -> bool:
    """Whether the theorem has exactly this statement, and no open hypothesis but allowed ones."""
    return (
        type(theorem) is Theorem
        and normal(theorem.conclusion) == normal(statement)
        and theorem.hypotheses <= set(map(normal, allowed))
    )

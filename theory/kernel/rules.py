"""Theorems, and the only ways to make one: seven rules and ten axiom schemas."""

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass
from functools import wraps
from typing import Any

from splitindex.theory.kernel.smt import Script, decide
from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    REAL,
    KernelError,
    Operand,
    Term,
    as_term,
    bind,
    make,
    normal,
    variable,
)

_SEAL = object()
AXIOMS: list[Callable[..., "Theorem"]] = []  # for readers: `_axiom` lists each one here


class Countermodel(KernelError):
    """A solver found values under which a step does not follow from the facts given to it."""


@dataclass(frozen=True, eq=False, repr=False)
class Theorem:
    """The conclusion holds wherever the open hypotheses do.

    It keeps its derivation: the `rule` that made it, from these `premises` and `arguments`.

    >>> from splitindex.logic import *
    >>> by(epsilon < epsilon + 1).rule
    'solve'
    """

    seal: InitVar[object]
    conclusion: Term
    hypotheses: frozenset[Term]
    rule: str
    premises: tuple["Theorem", ...]
    arguments: tuple[Any, ...]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise KernelError("only the kernel's rules make theorems")
        if self.conclusion.sort != BOOL or self.conclusion.loose:
            raise KernelError("a theorem states a whole formula")


def _derive(rule: str, conclusion: Term, premises: Iterable[Theorem], *arguments: Any) -> Theorem:
    premises = tuple(premises)
    if any(type(premise) is not Theorem for premise in premises):
        raise KernelError("a rule takes theorems")
    hypotheses = frozenset().union(*(premise.hypotheses for premise in premises))
    if rule == "discharge":
        hypotheses -= {normal(arguments[0])}
    return Theorem(_SEAL, conclusion, hypotheses, rule, premises, arguments)


def _forall(name: Term, formula: Term) -> Term:
    return make("forall", bind(name, formula))


def _expect(sample: Term, value: Term) -> Term:
    return make("expect", bind(sample, value))


def bounded(sample: Term, value: Operand) -> Term:
    """The formula: some B has −B ≤ value ≤ B, whatever the sample."""
    f, most = variable("f", sample.sort, REAL), variable("B", REAL)
    point = variable("t", sample.sort)
    has_bound = ~_forall(most, ~_forall(point, (-most <= f(point)) & (f(point) <= most)))
    return bind(f, has_bound)(bind(sample, value))


def assume(formula: Term) -> Theorem:
    """A ⊢ A.

    >>> from splitindex.logic import *
    >>> assume(epsilon > 0)
    <Theorem (1 open) ⊢ ε > 0>
    """
    return Theorem(_SEAL, formula, frozenset([normal(formula)]), "assume", (), ())


def discharge(formula: Term, theorem: Theorem) -> Theorem:
    """From Γ, A ⊢ B conclude Γ ⊢ A ⇒ B.

    >>> from splitindex.logic import *
    >>> discharge(epsilon > 0, assume(epsilon > 0))
    <Theorem ⊢ ε > 0 ⇒ ε > 0>
    """
    return _derive("discharge", formula >> theorem.conclusion, [theorem], formula)


def generalise(name: Term, theorem: Theorem) -> Theorem:
    """From Γ ⊢ A(v) conclude Γ ⊢ ∀v A(v), if v is not free in Γ."""
    if any(name in hypothesis.free for hypothesis in theorem.hypotheses):
        raise KernelError(f"generalise: {name.data[0]} is free in an open hypothesis")
    return _derive("generalise", _forall(name, theorem.conclusion), [theorem], name)


def specialise(theorem: Theorem, value: Operand) -> Theorem:
    """From Γ ⊢ ∀v A(v) conclude Γ ⊢ A(value)."""
    formula = theorem.conclusion
    formula = formula if formula.op == "forall" else normal(formula)
    if formula.op != "forall" or as_term(value).loose:
        raise KernelError("specialise: needs a theorem that starts with ∀, and a whole term")
    return _derive("specialise", formula.args[0](value), [theorem], as_term(value))


def induction(k: Term, formula: Term, base: Theorem, step: Theorem) -> Theorem:
    """From A(0) and ∀k (k ≥ 0 ∧ A(k) ⇒ A(k+1)) conclude ∀k (k ≥ 0 ⇒ A(k))."""
    if k.sort != INT:
        raise KernelError("induction: needs an integer variable")
    holds = bind(k, formula)
    if normal(base.conclusion) != normal(holds(0)):
        raise KernelError("induction: the base must read A(0)")
    if normal(step.conclusion) != normal(_forall(k, ((k >= 0) & formula) >> holds(k + 1))):
        raise KernelError("induction: the step must read ∀k (k ≥ 0 ∧ A(k) ⇒ A(k+1))")
    return _derive("induction", _forall(k, (k >= 0) >> formula), [base, step], holds)


def solve(goal: Term, facts: Iterable[Theorem] = ()) -> Theorem:
    """Conclude the goal, if z3 and cvc5 both find its negation inconsistent with the facts."""
    premises = list(facts)
    script = Script([*(fact.conclusion for fact in premises), ~goal]).text
    if (verdict := decide(script)) != "unsat":
        raise Countermodel("it has a countermodel") if verdict == "sat" else KernelError(verdict)
    return _derive("solve", goal, premises, script)


def restate(theorem: Theorem, formula: Term, note: object = None) -> Theorem:
    """From Γ ⊢ A conclude A in other words, which unfold to the same. The note is for readers."""
    if normal(formula) != normal(theorem.conclusion):
        raise KernelError("restate: the theorem says something else")
    return _derive("restate", formula, [theorem], note)


def _axiom(schema: Callable[..., Term]) -> Callable[..., Theorem]:
    @wraps(schema)
    def instance(*operands: Operand) -> Theorem:
        arguments = list(map(as_term, operands))
        if any(argument.loose for argument in arguments):
            raise KernelError(f"{schema.__name__}: needs whole terms")
        return _derive(schema.__name__, schema(*arguments), [], *arguments)

    AXIOMS.append(instance)
    return instance


@_axiom
def empty_sum(summand: Term, n: Term) -> Term:
    """Σ_{i<n} f(i) = 0 if n ≤ 0."""
    return (n <= 0) >> make("=", make("sum", summand, n), 0)


@_axiom
def successor_sum(summand: Term, n: Term) -> Term:
    """Σ_{i<n+1} f(i) = Σ_{i<n} f(i) + f(n) if n ≥ 0."""
    return (n >= 0) >> make("=", make("sum", summand, n + 1), make("sum", summand, n) + summand(n))


@_axiom
def iterate_start(step: Term, start: Term, n: Term, *at: Term) -> Term:
    """iterate(step, start, n) = start if n ≤ 0. Functions are compared at any arguments."""
    return (n <= 0) >> make("=", make("iterate", step, start, n)(*at), start(*at))


@_axiom
def iterate_step(step: Term, start: Term, n: Term, *at: Term) -> Term:
    """iterate(step, start, n+1) = step(n, iterate(step, start, n)) if n ≥ 0."""
    after = step(n, make("iterate", step, start, n), *at)
    return (n >= 0) >> make("=", make("iterate", step, start, n + 1)(*at), after)


@_axiom
def constant_expectation(sample: Term, constant: Term) -> Term:
    """E[c] = c."""
    if sample in constant.free:
        raise KernelError("constant_expectation: the constant depends on the random variable")
    return make("=", _expect(sample, constant), constant)


@_axiom
def linear_expectation(sample: Term, factor: Term, first: Term, second: Term) -> Term:
    """E[c·f + g] = c·E[f] + E[g] if f and g are bounded."""
    if sample in factor.free:
        raise KernelError("linear_expectation: the factor depends on the random variable")
    parts = factor * _expect(sample, first) + _expect(sample, second)
    whole = _expect(sample, factor * first + second)
    return (bounded(sample, first) & bounded(sample, second)) >> make("=", whole, parts)


@_axiom
def nonnegative_expectation(sample: Term, value: Term) -> Term:
    """E[f] ≥ 0 if f is bounded, and f ≥ 0 everywhere."""
    return (bounded(sample, value) & _forall(sample, value >= 0)) >> (_expect(sample, value) >= 0)


@_axiom
def exp_of_sum(a: Term, b: Term) -> Term:
    """exp(a + b) = exp a · exp b."""
    return make("=", make("exp", a + b), make("exp", a) * make("exp", b))


@_axiom
def exp_above_tangent(a: Term) -> Term:
    """exp a ≥ 1 + a."""
    return make("exp", a) >= 1 + a


@_axiom
def exp_of_log(y: Term) -> Term:
    """exp(log y) = y if y > 0."""
    return (y > 0) >> make("=", make("exp", make("log", y)), y)


def establishes(theorem: Theorem, statement: Term) -> bool:
    """Whether the theorem has exactly this statement, and no open hypothesis."""
    is_closed = type(theorem) is Theorem and not theorem.hypotheses
    return is_closed and normal(theorem.conclusion) == normal(statement)

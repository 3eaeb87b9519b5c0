"""The axioms are true, and the solvers are told what the terms mean."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from splitindex.theory import definitions as the
from splitindex.theory import solvers
from splitindex.theory.kernel import rules, smt
from splitindex.theory.kernel.terms import bind, normal
from splitindex.theory.language import enclosure
from splitindex.theory.language.enclosure import Enclosure, Undecided
from splitindex.theory.language.evaluation import SHORTCUTS, evaluate, slack
from splitindex.theory.language.logic import (
    ceiling,
    count,
    equal,
    every,
    if_else,
    lg,
    log,
    power,
    ratio,
    root,
    some,
)
from tests.theory.terms import a, b, event, formulas, i, models, n, numbers, rationals, x

constants = numbers(a, b, n)
simple_functions = st.builds(if_else, st.just(event(x, 0)), constants, constants) | constants.map(
    lambda factor: factor * count(i, n, event(x, i))
)
summands = numbers(a, i).map(lambda body: bind(i, body))
family = the.variable("f", the.INT, the.REAL)
iterations = st.tuples(
    numbers(a, b, i).map(lambda body: the.function([i, a], body)), st.just(b), st.just(n)
) | st.just((the.function([i, family, n], family(n + i) - n), bind(i, a * i), n, n - 1))
INSTANCES = {
    rules.empty_sum: st.tuples(summands, st.just(n)),
    rules.successor_sum: st.tuples(summands, st.just(n)),
    rules.iterate_start: iterations,
    rules.iterate_step: iterations,
    rules.constant_expectation: st.tuples(st.just(x), constants),
    rules.linear_expectation: st.tuples(st.just(x), constants, simple_functions, simple_functions),
    rules.nonnegative_expectation: st.tuples(st.just(x), simple_functions),
    rules.exp_of_sum: st.just((a, b)),
    rules.exp_above_tangent: st.just((a,)),
    rules.exp_of_log: st.just((a,)),
}


def consistent(formula, model):
    """True; or, for an equation of irrationals, true as far as 160-bit enclosures can tell."""
    try:
        return evaluate(formula, model)
    except Undecided:
        equation = formula.args[1] if formula.op == "=>" else formula
        gap = evaluate(equation.args[0] - equation.args[1], model)
        return equation.op == "=" and gap.low <= 0 <= gap.high and gap.high - gap.low < 2**-100


@pytest.mark.parametrize("axiom", rules.AXIOMS)
@given(st.data(), models())
def test_each_axiom_holds(axiom, data, model):
    formula = axiom(*data.draw(INSTANCES[axiom])).conclusion
    model[the.REAL] = [10**30]  # a bound on every function of these finite models
    assert all(consistent(formula, {**model, n: size}) for size in (model[n], -1, 0, 1))


@given(formulas(a, b, n), models())
def test_the_solvers_agree_with_direct_evaluation(formula, model):
    fixed = [equal(name, model[name]) for name in (a, b, n)]
    text = smt.Script([*fixed, formula]).text
    expected = "sat" if evaluate(formula, model) else "unsat"
    assert {solvers.ask(solver, f"{text}(check-sat)") for solver in ("z3", "cvc5")} == {expected}


@given(models())
def test_bounded_quantifiers_mean_what_they_unfold_to(model):
    values = {**model, x: 0, the.INT: range(-3, 9)}
    for formula in (every(i, n, event(x, i)), some(i, n, event(x, i))):
        assert evaluate(formula, values) == evaluate(normal(formula), values)


@given(rationals.map(abs), rationals.map(abs).filter(bool))
def test_shortcuts_lie_within_what_they_unfold_to(first, second):
    values = {a: first, b: second}
    terms = ratio(a, b), lg(b), root(b), power(b, a), power(a, b)
    for term in terms:
        quick, slow = (enclosure.enclose(evaluate(t, values)) for t in (term, normal(term)))
        assert quick.low <= slow.high
        assert slow.low <= quick.high
    assert set(SHORTCUTS) == {the.PI, the.EVERY, the.SOME, ratio, lg, root, power}


def test_known_values():
    assert [evaluate(ceiling(lg(a)), {a: m}) for m in (1, 7, 8, 9, Fraction(1, 4))] == [
        0,
        3,
        3,
        4,
        -2,
    ]
    assert Fraction(314159, 10**5) < enclosure.PI < Fraction(314160, 10**5)
    assert Fraction(693147, 10**6) < enclosure.log(2) < Fraction(693148, 10**6)
    assert slack((a >= b) & (b <= 4), {a: 4, b: 3}) == Fraction(1, 4)
    assert slack(a < b, {a: 4, b: 3}) == Fraction(-1, 4)


def test_a_wide_enclosure_decides_nothing():
    values = {a: Enclosure(Fraction(1), Fraction(3))}
    for formula in (a < 2, a <= 2, a > 2, a >= 2, a < 3, a > 1, equal(a, 2), ceiling(a) > 0):
        with pytest.raises(Undecided):
            evaluate(formula, values)
    assert evaluate((a <= 3) & (a >= 1) & ~(a > 3) & ~equal(a, 4), values)


@pytest.mark.parametrize(
    "term",
    [ratio(1, a), log(a), lg(a), root(a - 1), power(a - 2, 2), power(a, -1), normal(ratio(1, a))],
)
def test_undefined_values_are_errors(term):
    with pytest.raises(ArithmeticError):
        evaluate(term, {a: 0})


def test_a_huge_exponent_is_bounded_or_refused():
    assert evaluate(power(a, 10**19) < Fraction(1, 10**100), {a: Fraction(1, 2)})
    assert evaluate(power(a, 10**19), {a: 1}) == 1
    with pytest.raises(OverflowError):
        evaluate(power(a, 10**19), {a: 2})

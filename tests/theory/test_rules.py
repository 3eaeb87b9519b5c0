"""Each rule refuses misuse, and each known way to a fake proof is closed."""

import copy
import dataclasses
import pickle
from fractions import Fraction
from functools import reduce

import pytest
import sympy

from splitindex.theory.kernel import rules, smt
from splitindex.theory.kernel.rules import (
    Countermodel,
    Theorem,
    assume,
    discharge,
    establishes,
    generalise,
    induction,
    restate,
    solve,
    specialise,
)
from splitindex.theory.kernel.terms import (
    BOOL,
    INT,
    POINT,
    REAL,
    KernelError,
    as_term,
    bind,
    make,
    normal,
    variable,
)
from splitindex.theory.language.derivation import axioms_of
from splitindex.theory.language.evaluation import evaluate
from splitindex.theory.language.logic import (
    FALSE,
    define,
    equal,
    exists,
    exp,
    expectation,
    forall,
    if_else,
    indicator,
    iterate,
    log,
    power,
    probability,
    ratio,
    root,
    total,
)
from splitindex.theory.library.exponentials import exp_of_zero, exp_positive
from splitindex.theory.tactics import Proof, by
from splitindex.theory.tactics.bounds import boundedness

a, b = variable("a", REAL), variable("b", REAL)
i, k = variable("i", INT), variable("k", INT)
x, y = variable("x", POINT), variable("y", POINT)
f, event = variable("f", POINT, REAL), variable("A", POINT, BOOL)


def test_only_rules_make_theorems():
    with pytest.raises(KernelError, match="only the kernel"):
        Theorem(object(), FALSE, frozenset(), "solve", (), ())
    true = solve(a <= a)
    with pytest.raises(dataclasses.FrozenInstanceError):
        true.conclusion = FALSE
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(true, conclusion=FALSE)


def test_rules_refuse_a_lookalike():
    class Lookalike:
        conclusion, hypotheses = FALSE, frozenset()

    with pytest.raises(KernelError, match="takes theorems"):
        solve(FALSE, [Lookalike()])
    assert not establishes(Lookalike(), FALSE)


def test_assume_takes_formulas_and_stays_open():
    with pytest.raises(KernelError):
        assume(a + 1)
    with pytest.raises(KernelError):
        assume(make("bound", data=(0, BOOL)))
    assert not establishes(assume(a > 0), a > 0)
    assert not establishes(solve(a > -1, [assume(a > 0)]), a > -1)


def test_discharge_closes_only_its_own_hypothesis():
    both = solve(a + b > 0, [assume(a > 0), assume(b > 0)])
    assert discharge(a > 0, both).hypotheses == {normal(b > 0)}
    assert discharge(a > 1, both).hypotheses == both.hypotheses


def test_generalise_refuses_a_variable_of_a_hypothesis():
    with pytest.raises(KernelError, match="free in an open hypothesis"):
        generalise(a, assume(a > 0))
    with pytest.raises(KernelError, match="free in an open hypothesis"):
        generalise(a, assume(define("Hidden", [], a > 0)))
    with pytest.raises(KernelError, match="only a variable"):
        generalise(a + 1, solve(a <= a))


def test_specialise_refuses_other_formulas_and_other_sorts():
    with pytest.raises(KernelError, match="specialise"):
        specialise(assume(exists(a, a > 0)), 0)
    whole = generalise(k, solve((k <= 0) | (k >= 1)))
    for value in (Fraction(1, 2), a, x):
        with pytest.raises(KernelError, match="does not apply"):
            specialise(whole, value)


def test_specialise_does_not_capture():
    larger = specialise(assume(forall(a, exists(b, b > a))), b)
    assert normal(larger.conclusion) == normal(exists(a, a > b))
    assert normal(larger.conclusion) != normal(exists(b, b > b))


def test_substituting_a_function_does_not_capture():
    relation = variable("R", INT, BOOL)
    general = assume(forall(relation, forall(i, relation(i))))
    special = specialise(general, bind(k, exists(a, a + i > k)))
    assert normal(special.conclusion) == normal(forall(k, exists(b, b + i > k)))


def _step(formula, name=k):
    return assume(forall(name, ((name >= 0) & formula) >> bind(name, formula)(name + 1)))


def test_induction_checks_its_base_its_step_and_its_variable():
    assert induction(k, k > 3, assume(make(">", 0, 3)), _step(k > 3)).hypotheses
    with pytest.raises(KernelError, match="the base"):
        induction(k, k > 3, solve(make(">", 4, 3)), _step(k > 3))
    with pytest.raises(KernelError, match="the step"):
        induction(k, k < 3, solve(make("<", 0, 3)), _step(k > 3))
    with pytest.raises(KernelError, match="the step"):
        induction(k, k < 3, solve(make("<", 0, 3)), generalise(k, solve((k < 3) >> (k < 3))))
    with pytest.raises(KernelError, match="integer"):
        induction(a, a >= 0, solve(make(">=", 0, 0)), _step(a >= 0, a))


def test_restate_changes_only_the_words():
    assert restate(assume(a > 0), define("Positive", [a], a > 0)(a)).hypotheses == {normal(a > 0)}
    with pytest.raises(KernelError, match="restate"):
        restate(assume(a > 0), a > 1)


@pytest.mark.parametrize(
    "false",
    [
        equal(total(i, k, i), total(i, k, 2 * i)),
        equal(total(i, k, a), total(i, k, b)),
        equal(total(i, k, total(k, 3, i)), total(i, k, total(k, 3, k))),
        equal(forall(i, i * i >= i), forall(a, a * a >= a)),
        equal(probability(x, event(x)), probability(x, event(y))),
        equal(exp(a), log(a)),
        equal(variable("a", INT), a),
        (total(i, k, a) <= 0) | (total(i, k, a) >= 1),
    ],
)
def test_different_atoms_stay_different(false):
    with pytest.raises(Countermodel):
        solve(false)


def test_names_never_reach_the_solvers():
    hostile = variable("a) (assert false) (", REAL)
    assert "false" not in smt.Script([hostile > 0]).text
    with pytest.raises(Countermodel):
        solve(hostile > 0)


@pytest.mark.parametrize(
    "unbounded",
    [
        f(x),
        exp(f(x)) * indicator(event(x)),
        if_else(event(x), f(x), 0),
        total(i, variable("N", POINT, INT)(x), 1),
        log(probability(y, f(y) < f(x))),
        define("Hidden", [x], f(x))(x),
    ],
)
def test_no_mean_is_known_of_a_function_that_may_be_unbounded(unbounded):
    mean, square = expectation(x, unbounded), unbounded * unbounded
    positive = rules.nonnegative_expectation(x, square), generalise(x, by(square >= 0))
    with pytest.raises(Countermodel):
        solve(expectation(x, square) >= 0, positive)
    with pytest.raises(Countermodel):
        solve(equal(expectation(x, 2 * unbounded + 0), 2 * mean), _linearity(unbounded))


def _linearity(value):
    return [rules.linear_expectation(x, 2, value, 0), rules.constant_expectation(x, 0)]


def test_the_mean_of_a_bounded_function_is_linear():
    value = total(i, k, a * indicator(event(x)))
    facts = *_linearity(value), *boundedness(x, value), *boundedness(x, as_term(0))
    assert solve(equal(expectation(x, 2 * value + 0), 2 * expectation(x, value)), facts)


def test_the_bound_is_not_a_variable_of_the_function():
    most = variable("B", REAL)
    assert most in rules.bounded(x, most * f(x)).free


def test_iterate_keeps_the_sort_of_its_state():
    with pytest.raises(KernelError, match="does not apply"):
        iterate(i, k, k / 2, 1, 3)
    halved = iterate(i, a, a / 2, 8, k)
    assert halved.sort == REAL
    assert evaluate(halved, {k: 4}) == Fraction(1, 2)


def test_constants_of_the_expectation_axioms_are_constant():
    varying = indicator(event(x))
    with pytest.raises(KernelError, match="depends"):
        rules.constant_expectation(x, varying)
    with pytest.raises(KernelError, match="depends"):
        rules.linear_expectation(x, varying, varying, varying)


@pytest.mark.parametrize(
    "build",
    [
        lambda: a + 0.5,
        lambda: a / b,
        lambda: a / 0,
        lambda: a + sympy.Symbol("p", positive=True),
        lambda: a + sympy.Float(1),
        lambda: (a > 0) & (a == b),
        lambda: 0 < a < 1,
        lambda: make("number", data=0.123),
        lambda: make("/", a, b),
    ],
)
def test_floats_division_and_slips_of_python_are_refused(build):
    with pytest.raises(KernelError):
        build()


def test_half_of_an_integer_is_not_rounded():
    assert establishes(solve(equal(k / 2 + k / 2, k)), equal(k / 2 + k / 2, k))
    with pytest.raises(Countermodel):
        solve(equal(k, 1) >> equal(k / 2, 0))


def test_the_solvers_know_that_no_integer_lies_between_neighbours():
    assert solve((i <= k) | (i >= k + 1)).rule == "solve"


def test_nothing_is_simplified_as_it_is_built():
    assert a in (a - a).free
    assert a in (0 * a).free
    with pytest.raises(Countermodel):
        solve(equal(ratio(a, a), 1))


def test_a_definition_cannot_speak_of_itself():
    liar = variable("Liar", BOOL)
    defined = define("Liar", [], ~liar)
    with pytest.raises(Countermodel):
        solve(equal(defined, ~defined))


def test_the_axioms_are_ten_and_there_is_no_way_to_add_one():
    public = {
        name
        for name, value in vars(rules).items()
        if callable(value) and name[0] != "_" and value.__module__ == rules.__name__
    }
    seven = {"restate", "assume", "discharge", "generalise", "specialise", "induction", "solve"}
    axioms = {axiom.__name__ for axiom in rules.AXIOMS}
    assert len(axioms) == 10
    assert public == seven | axioms | {"Theorem", "bounded", "Countermodel", "establishes"}


def test_a_theorem_records_what_it_rests_on():
    tangent = rules.exp_above_tangent(a)
    theorem = solve(exp(a) > a, [tangent])
    assert (theorem.rule, theorem.premises, tangent.arguments) == ("solve", (tangent,), (a,))
    assert axioms_of(theorem) == ["exp_above_tangent"]
    assert repr(theorem) == "<Theorem ⊢ exp(a) > a>"
    assert not establishes(theorem, exp(a) >= a)


def test_a_witness_cannot_escape_its_proof():
    proof = Proof(b > 0)
    proof.obtain(b, by(exists(a, a > 0), at=[1]))
    with pytest.raises(KernelError, match="free in an open hypothesis"):
        proof.qed("")


@pytest.mark.parametrize(
    "unfounded",
    [
        ratio(1, -1) > 0,
        ratio(1, 0) > 0,
        equal(ratio(0, 0), 0),
        equal(ratio(2, 0), 2 * ratio(1, 0)),
        root(0) > 0,
        root(-1) > 0,
        equal(power(-2, 2), 0),
        equal(power(-2, 0), 1),
        equal(power(0, -1), 0),
        equal(power(-2, 2), ratio(-2, -2)),
    ],
    ids=str,
)
def test_nothing_follows_outside_a_domain(unfounded):
    facts = [exp_positive(c * log(base)) for base in (0, -1) for c in (1, Fraction(1, 2))]
    facts += [exp_positive(-log(base)) for base in (0, -1)]
    for formula in (unfounded, ~unfounded):
        with pytest.raises(Countermodel):
            solve(formula, facts)


def test_inside_its_domain_a_function_is_known():
    facts = exp_positive(-log(b)), exp_positive(log(b) / 2), exp_of_zero()
    known = (ratio(1, b) > 0) & (root(b) > 0) & equal(power(b, 0), 1) & equal(power(0, b), 0)
    assert establishes(solve((b > 0) >> known, facts), (b > 0) >> known)


def test_a_copy_of_a_term_is_that_term():
    term = probability(x, event(x)) >= ratio(a, b)
    assert copy.deepcopy(term) is term
    assert pickle.loads(pickle.dumps(term)) is term


def test_a_term_too_large_to_write_out_is_refused():
    with pytest.raises(KernelError, match="at most 1,000,000 parts"):
        reduce(lambda term, _: term * term, range(40), a)


def test_too_many_instances_are_refused():
    names = [variable(f"a{place}", REAL) for place in range(8)]
    with pytest.raises(KernelError, match="over 5,000 instances"):
        by(b > 0, assume(forall(names, sum(names) > b)), at=range(10))


def test_a_term_cannot_be_changed():
    with pytest.raises(KernelError, match="cannot be changed"):
        as_term(12345).data = Fraction(-1)

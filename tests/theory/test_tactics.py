"""A step is written once, a false one says why, and the account shows what each step assumes."""

import pytest

from splitindex.theory.definitions import (
    BOOL,
    INT,
    POINT,
    REAL,
    TRUE,
    count,
    define,
    equal,
    exists,
    forall,
    given,
    h,
    i,
    k,
    mass,
    n,
    probability,
    variable,
    x,
)
from splitindex.theory.kernel.rules import Countermodel, establishes
from splitindex.theory.language.account import Deduction, Supposition, account
from splitindex.theory.language.derivation import solver_scripts
from splitindex.theory.language.printing import as_text
from splitindex.theory.library.probability import ranges
from splitindex.theory.tactics import Proof, lemma

price, profit = variable("price", REAL), variable("profit", REAL)
red, round_ = variable("Red", INT, BOOL), variable("Round", INT, BOOL)
wet, cold = variable("Wet", POINT, BOOL), variable("Cold", POINT, BOOL)
width = define("Width", [h], 2 * mass(h), "twice the mass")


def values_in(error):
    lines = str(error).partition("countermodel:\n")[2].splitlines()
    return dict(line.strip().rsplit(" = ", 1) for line in lines)


@pytest.mark.parametrize("tactic", ["have", "calculate"])
def test_a_false_step_names_its_goal_and_gives_values_in_the_users_words(tactic):
    proof = Proof(given([equal(2 * width(h), -1), equal(price, 3)], profit > 0))
    with pytest.raises(Countermodel) as failure:
        getattr(proof, tactic)("it pays", price * width(h) > 0)
    assert str(failure.value).startswith("the step 'it pays' does not follow\n  goal: price·Width")
    assert values_in(failure.value).items() >= {("price", "3"), ("Width(h)", "−1/2")}


def test_counts_are_compared_index_by_index():
    both, either = (count(i, n, formula) for formula in (red(i) & round_(i), red(i) | round_(i)))
    reds, rounds = count(i, n, red(i)), count(i, n, round_(i))
    proof = Proof((n >= 0) >> (reds + rounds - n <= both))
    proof.count("inclusion and exclusion", equal(both + either, reds + rounds) & (either <= n))
    assert establishes(proof.qed(""), proof.statement)
    with pytest.raises(Countermodel, match="term by term in 'too many'") as failure:
        proof.count("too many", both >= reds)
    assert values_in(failure.value)["Round(i)"] == "false"


def test_means_are_compared_point_by_point():
    chances = probability(x, wet(x)), probability(x, cold(x))
    proof = Proof(forall(x, wet(x) >> cold(x)) >> (chances[0] <= chances[1]))
    proof.average("wet points are cold", proof.goal)
    assert establishes(proof.qed(""), proof.statement)
    with pytest.raises(Countermodel):
        proof.average("cold points are wet", chances[1] <= chances[0])


def test_a_hint_gives_facts_about_the_step():
    proof = Proof(mass(h) <= 1)
    with pytest.raises(Countermodel):
        proof.have("", proof.goal)
    assert establishes(proof.conclude("", ranges), mass(h) <= 1)


def test_induction_needs_its_base():
    f = variable("f", INT, REAL)
    proof = Proof(given([forall(k, f(k + 1) >= f(k)), f(0) >= 0, n >= 0], f(n) >= 0))
    with pytest.raises(Countermodel, match="it is positive, at first"):
        proof.induct("it is positive", k, f(k) > 0)
    proof.induct("it never falls", k, f(k) >= 0)
    assert establishes(proof.conclude("", at=[n]), proof.statement)


def test_a_lemma_must_prove_what_it_states():
    @lemma(price, states=price > 0)
    def wishful(goal):
        return Proof(price >= price).qed("")

    with pytest.raises(Countermodel):
        wishful(1)


@lemma(states=mass(h) <= 1)
def mass_is_small(goal):
    """No mass is over 1."""
    proof = Proof(goal)
    proof.average("a label is at most 1", goal)
    return proof.qed("")


def example():
    proof = Proof((price > 0) >> exists(profit, profit > mass(h)))
    part = variable("part", REAL)
    proof.choose("go past 1", part, equal(part, 1 + price), at=[1 + price])
    return proof.conclude("done", mass_is_small, at=[part])


def test_the_account_sets_lemmas_apart_and_gives_each_step_its_hypotheses():
    small, main = account(example())
    assert (small.name, small.words) == ("mass_is_small", "No mass is over 1.")
    assert [line.words for line in small.lines] == ["a label is at most 1"]
    assert list(map(as_text, main.premises)) == ["price > 0"]
    first, chosen, last = main.lines
    assert (type(first), first.words, first.under) == (Deduction, "go past 1", [])
    assert (type(chosen), as_text(chosen.witness)) == (Supposition, "part")
    assert (last.words, last.under, last.lemmas) == ("done", [chosen.label], ["mass_is_small"])


def test_a_step_within_a_case_is_shown_under_that_case():
    proof, always = Proof(TRUE), forall(x, wet(x))
    with proof.showing("all wet", always >> (probability(x, wet(x)) >= 1)) as case:
        case.average("so its chance is 1", case.goal)
    theorem = proof.step("", ~always | (probability(x, wet(x)) >= 1))
    supposed, inside, closed = account(theorem)[-1].lines
    assert supposed.formula == always
    assert (inside.under, closed.under) == ([supposed.label], [])


def test_a_proof_does_not_depend_on_what_was_proved_before():
    assert solver_scripts(example()) == solver_scripts(example())
    assert repr(example()) == "<Theorem ⊢ price > 0 ⇒ (∃profit: profit > Mass(h))>"

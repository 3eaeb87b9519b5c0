"""Coq accepts what is proved, and nothing else."""

from dataclasses import replace
from fractions import Fraction

import pytest

from splitindex.theory.export import project as projects
from splitindex.theory.export.project import Project
from splitindex.theory.kernel import rules
from splitindex.theory.kernel.terms import BOOL, HYPOTHESIS, INT, OUTCOME, POINT, REAL, variable
from splitindex.theory.language.logic import (
    equal,
    exists,
    expectation,
    floor,
    forall,
    function,
    given,
    if_else,
    total,
)
from splitindex.theory.ledger import LEDGER
from tests.theory.export.claims import claim_of, objections, step

pytestmark = pytest.mark.usefixtures("coq")

a, b, c = (variable(name, REAL) for name in "abc")
i, m, n = (variable(name, INT) for name in "imn")
x, y, z = (variable(name, POINT) for name in "xyz")
p, q = variable("p", BOOL), variable("q", BOOL)
f, size, test = variable("f", POINT, REAL), variable("size", INT, INT), variable("test", BOOL, BOOL)
omega, sample = variable("ω", OUTCOME), variable("s", INT, POINT)


def test_every_proof_of_the_ledger():
    assert objections(*(claim for claim in LEDGER.values() if claim.proof)) == {}


def test_every_axiom_at_every_kind_of_sort():
    update = function([i, sample, m], if_else(equal(m, i), x, sample(m)))
    score, start = variable("score", (INT, POINT), REAL), variable("start", (INT, POINT), INT)
    average = function([i, score, sample], expectation(x, score(update(i, sample))))
    recursions = [
        (function([i, m], m * i), 1, n),
        (function([i, a], i + 1), m, n),
        (function([i, p], ~p), q, n),
        (update, sample, n, m),
        (average, start, n, sample),
    ]
    theorems = [
        *(rule(*args) for rule in (rules.iterate_start, rules.iterate_step) for args in recursions),
        *(rule(size, n) for rule in (rules.empty_sum, rules.successor_sum)),
        rules.constant_expectation(omega, n),
        rules.linear_expectation(x, n, f(x), if_else(f(x) > 0, m, 0)),
        rules.nonnegative_expectation(x, f(x)),
        rules.exp_of_sum(a, n),
        rules.exp_above_tangent(n),
        rules.exp_of_log(a),
    ]
    assert {theorem.rule for theorem in theorems} == {axiom.__name__ for axiom in rules.AXIOMS}
    assert objections(*(claim_of(f"axiom-{k}", t) for k, t in enumerate(theorems))) == {}


STEPS = {
    "transitivity": given([equal(x, y), equal(z, y)], equal(f(x), f(z))),
    "truth-values": given([equal(p, q), test(p)], test(q)),
    "choice-of-points": (f(x) > 0) >> (f(if_else(f(y) > 0, y, x)) > 0),
    "choice-of-formulas": given([p, q], if_else(a > 0, p, q)),
    "under-binders": equal(m, n + 0) >> equal(total(i, m, a * size(i)), total(i, n, a * size(i))),
    "integer-for-real": equal(a, n) >> equal(forall(x, f(x) > a), forall(x, f(x) > n)),
    "parity": ~equal(2 * m + 4 * i, 2 * n + 1),
    "floors": floor(a + b) <= floor(a) + floor(b) + 1,
    "products-as-arguments": equal(m, n) >> equal(size(m * i), size(i * n)),
    "cancelling": given([equal(a * c, b * c), ~equal(c, 0)], equal(a, b)),
    "a-square": a * a + b * b >= 2 * a * b,
    "integer-square": n * n >= n,
    "cubes": given([a >= 0, a < b], a * a * a < b * b * b),
    "irrational-cases": given([equal(a * a, 2), equal(a, b)], equal(f(x) * a, b * f(x))),
    "tiny": given([a > 0, a < Fraction(1, 10**60)], a * 10**60 < 1),
}


def test_steps_of_every_kind():
    assert objections(*(step(name, goal) for name, goal in STEPS.items())) == {}


def test_variables_that_drop_out_get_values():
    sorts = [POINT, OUTCOME, HYPOTHESIS, BOOL, INT, REAL]
    spare = [variable("spare", sort, sort)(variable("at", sort)) for sort in sorts]
    facts = [rules.solve(equal(term, term)) for term in spare]
    assert objections(claim_of("plain", rules.solve(a <= a, facts))) == {}


def test_a_strengthened_statement_is_rejected(monkeypatch):
    project = Project.of([LEDGER["lemma-1"], LEDGER["pseudometric"]])
    text = project.document.text
    assert text.count("ε (α * ε).") == 1
    monkeypatch.setattr(
        type(project.document), "text", text.replace("ε (α * ε).", "ε (2 * α * ε).")
    )
    found = objections(project=project)
    assert list(found) == ["lemma-1"]
    assert found["lemma-1"].startswith("Coq rejects")


def test_an_unsound_rule_fails_just_the_claims_that_use_it():
    # Generalising without the side condition gives a > 0 ⇒ ∀a a > 0.
    everything = rules._derive("generalise", forall(a, a > 0), [rules.assume(a > 0)], a)
    unsound = rules.discharge(a > 0, everything)
    shared = rules.solve(b <= b)
    user = rules.solve(unsound.conclusion & (b <= b), [unsound, shared])
    found = objections(claim_of("unsound", unsound), claim_of("user", user), claim_of("ok", shared))
    assert set(found) == {"unsound", "user"}
    assert all(objection.startswith("Coq rejects") for objection in found.values())


@pytest.mark.parametrize("false", [a * a > 0, ~equal(2 * m, 4 * n + 2), exists(x, f(x) > 0)])
def test_a_step_that_both_solvers_get_wrong_fails(monkeypatch, false):
    monkeypatch.setattr(rules, "decide", lambda _: "unsat")
    found = objections(step("false", false), step("true", a <= a))
    assert list(found) == ["false"]
    assert f"goal: {false}" in found["false"]


@pytest.mark.parametrize(
    "cheat", ["Axiom classic : forall A : Prop, A.", "Lemma classic (A : Prop) : A. Admitted."]
)
def test_any_other_assumption_fails(monkeypatch, cheat):
    def modules(project, honest=Project.modules):
        for module in honest(project):
            if module.name == project.module_of("cheat"):
                text = module.text.replace("Lemma holds", f"{cheat}\nLemma holds")
                module = replace(
                    module, text=text.replace("exact_no_check", "apply classic || exact")
                )
            yield module

    monkeypatch.setattr(projects.Project, "modules", modules)
    found = objections(step("cheat", a <= a), step("honest", b <= b + 1))
    assert found == {"cheat": "its proof assumes Claim1.classic"}

"""A status follows from the evidence, and nothing short of it reads as verified."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from splitindex.impl.sampling.confidence import clopper_pearson
from splitindex.properties.engine.judge import Cause
from splitindex.properties.engine.property import Binding, Floor, Property
from splitindex.properties.engine.seeding import isolated
from splitindex.properties.engine.status import verify_claim
from splitindex.properties.engine.trials import Trials
from splitindex.report import wording
from splitindex.theory.claims.claim import Claim, Counterexample, Status
from splitindex.theory.kernel.rules import assume
from splitindex.theory.kernel.terms import REAL, variable
from splitindex.theory.language.enclosure import Enclosure
from splitindex.theory.language.logic import define, given
from splitindex.theory.tactics import by

a = variable("a", REAL)
NUMBERS = Property(
    "numbers", st.integers(0, 10**6), lambda value, _: Binding({a: value}), Floor(30, 30)
)
TRUE = Claim("true", given([a > 0], a * a > 0))


def outcome(claim, *properties):
    result = verify_claim(claim, properties or [NUMBERS])
    return result.status, [failure.cause for failure in result.failures]


def test_the_ladder_of_statuses():
    assert outcome(TRUE) == (Status.TESTED, [])
    assert outcome(replace(TRUE, proof=by)) == (Status.PROVED, [])


def test_a_clause_with_few_cases_is_not_hidden_by_another():
    both = Claim("both", TRUE.statement & given([a > 0], a + a > 0))
    two = replace(NUMBERS, instances=lambda _: [1, 2], floor=Floor(2, 2), clause=1)
    many = replace(NUMBERS, instances=lambda _: range(1, 31))
    result = verify_claim(both, [two, many, many])
    assert result.cases_by_clause == [60, 2]
    assert "62 cases (60 + 2 by clause)" in wording.evidence(result)


def test_each_confidence_interval_is_counted():
    def bind(value, _):
        return Binding({a: Enclosure(*clopper_pearson(50 + value, 100))})

    sampled = Property("sampled", lambda _: range(30), bind, Floor(30, 30))
    results = [verify_claim(TRUE, [prop]) for prop in (sampled, NUMBERS, sampled)]
    assert [result.intervals for result in results] == [30, 0, 30]
    assert wording.footnotes(results, {}) == [
        "confidence intervals: 60, so the chance that any errs is at most 6e-11"
    ]


def test_a_claim_must_reach_its_status():
    assert not verify_claim(replace(TRUE, reach=Status.PROVED), [NUMBERS]).ok
    assert not verify_claim(replace(TRUE, reach=Status.REFUTED), [NUMBERS]).ok
    assert verify_claim(replace(TRUE, proof=by), [NUMBERS]).ok
    assert not Status.REFUTED.reaches(Status.TESTED)
    assert not Status.FAILED.reaches(Status.FAILED)


@pytest.mark.parametrize("proof", [assume, lambda goal: by(a <= a)])
def test_a_proof_of_something_else_fails(proof):
    assert outcome(replace(TRUE, proof=proof)) == (Status.FAILED, [Cause.NO_PROOF])


def test_contradictory_premises_prove_anything_and_fail():
    vacuous = Claim("vacuous", given([a > 1, a < 0], a > a), proof=by)
    assert outcome(vacuous) == (Status.FAILED, [Cause.TOO_FEW_CASES])


@pytest.mark.parametrize(
    "starved",
    [
        replace(NUMBERS, instances=st.integers(1, 5)),
        replace(NUMBERS, instances=lambda profile: [1] * 100),
        replace(NUMBERS, instances=None, floor=Floor(0, 0)),
        replace(NUMBERS, bind=lambda value, _: Binding({a: value}, trivial=True)),
    ],
)
def test_repeated_and_trivial_cases_do_not_count(starved):
    assert outcome(TRUE, starved) == (Status.FAILED, [Cause.TOO_FEW_CASES])


def test_every_clause_needs_a_property():
    two = Claim("two", TRUE.statement & (a < 0))
    assert outcome(two) == (Status.FAILED, [Cause.TOO_FEW_CASES])


def test_an_inconclusive_bound_and_a_crash_fail():
    wide = Enclosure(Fraction(-1), Fraction(1))
    assert outcome(TRUE, replace(NUMBERS, bind=lambda *_: Binding({a: wide})))[1] == [
        Cause.INCONCLUSIVE
    ]
    assert outcome(TRUE, replace(NUMBERS, bind=lambda *_: 1 / 0)) == (Status.FAILED, [Cause.CRASH])


def test_a_counterexample_is_shrunk_and_exact():
    (failure,) = verify_claim(Claim("false", a / 3 < 100), [NUMBERS]).failures
    assert (
        failure.message
        == "numbers: the conclusion fails: a/3 < 100, whose sides are 100 and 100\non 300"
    )


def test_an_inner_step_can_fail_a_true_claim():
    assert outcome(replace(TRUE, inner_steps={"a step": a < 5}))[1] == [Cause.COUNTEREXAMPLE]


@pytest.mark.parametrize(
    ("value", "status"), [(5, Status.REFUTED), (1, Status.FAILED), (-5, Status.FAILED)]
)
def test_a_refutation_needs_true_premises_and_a_false_conclusion(value, status):
    claim = Claim(
        "false",
        given([a > 0], a * a < 4),
        counterexamples=(Counterexample("it", {"a": value}, ""),),
    )
    assert outcome(claim, Property("", None, lambda data, _: Binding({a: data["a"]})))[0] is status


def test_the_search_climbs_toward_the_least_slack():
    claim = Claim("near", (a - 654_321) * (a - 654_321) + 10**12 >= 10**12)
    search = Trials(claim, replace(NUMBERS, floor=Floor()), seed=0).run("quick")
    assert search.least_slack < Fraction(
        100**2, 10**12
    )  # blind draws come that near 4 times in 100


def test_one_seed_gives_one_run_whatever_is_imported(monkeypatch):
    def cases(seed):
        return list(Trials(TRUE, NUMBERS, seed).run("quick").verdicts)

    first = cases(1)
    local = providers.Constants(integers=set(range(1000, 2000)))
    monkeypatch.setattr(providers, "_get_local_constants", lambda: local)
    assert cases(1) == first != cases(2)
    with isolated():
        assert not len(providers._get_local_constants())


def test_a_key_that_is_no_word_fails_the_claim():
    misspelt = replace(NUMBERS, bind=lambda value, _: Binding({a: value, "Splitz": None}))
    (failure,) = verify_claim(TRUE, [misspelt]).failures
    assert "'Splitz' is no variable, definition or sort" in failure.message


def test_definitions_of_one_name_keep_their_own_meanings():
    double, half = (define("F", [a], factor * a) for factor in (2, Fraction(1, 2)))
    bound = replace(NUMBERS, bind=lambda value, _: Binding({a: value, double: lambda v: 2 * v}))
    assert outcome(Claim("true", given([a > 0], half(a) < double(a))), bound) == (Status.TESTED, [])


def test_instances_that_numpy_abridges_alike_are_different_cases():
    arrays = [np.where(np.arange(2000) == 1000, value, 0) for value in range(1, 31)]
    listed = Property("", lambda _: arrays, lambda array, _: Binding({a: int(array.sum())}))
    assert Trials(TRUE, listed, seed=0).run("quick").cases == 30

"""A user's claims: true ones pass, false ones get a real counterexample, starved ones say so."""

from fractions import Fraction

import pytest

from examples.conjunctions import Conjunctions
from examples.rectangles import Hopeful, Rectangles
from examples.unions import Unions
from splitindex import (
    Circle,
    Edges,
    InputError,
    Intervals,
    LiftedCircle,
    Sphere,
    Thresholds,
    check_class,
    splitting_claim,
)
from splitindex.logic import H, Proof, Q, epsilon, h, mass, theorem, thresholds, variable
from tests.properties.kit.classes import Bare, Cube, Full, Near
from tests.properties.kit.own_claims.stating import BALL, claim, result_of

HEAVY = {**BALL, "given": mass(h) > 4 * epsilon}
AS_THRESHOLDS = {"members": thresholds, "meaning": {"position": float, "w": lambda g: g[0]}}


def assert_refutes(result, exact, rho, tau_share):
    """Recheck the counterexample on a class with exact cells, without the kit."""
    assert result.status == "refuted"
    assert not result.ok
    pairs, accuracy, centre = result.counterexample
    assert all(exact.distance(centre, end) <= 4 * accuracy for pair in pairs for end in pair)
    assert Edges(exact, pairs).longer_than(accuracy).splitting_mass(rho) < tau_share * accuracy


@pytest.mark.parametrize(
    ("example", "status"), [(Rectangles, "tested"), (Unions, "tested"), (Conjunctions, "proved")]
)
def test_the_examples_pass(example, status):
    own = check_class(example).results[-1]
    assert (own.status, own.cases >= 200) == (status, True)
    assert {"stars", "disjoint edges", "weighted edge sets"} <= {t.name for t in own.tallies}


def test_the_plausible_claim_on_rectangles_is_refuted_by_a_least_star():
    result = check_class(Hopeful, only="all-balls", raises=False)["all-balls"]
    assert (result.status, result.basis) == ("refuted", "statistical")
    assert 8 < len(result.counterexample.pairs) <= 12  # a point of an edge 1/8-splits 8 of them


@pytest.mark.parametrize("space", [Near, Full])
@pytest.mark.parametrize(("rho", "share", "edges"), [("0.51", Fraction(1, 2), 2), ("1/2", 2, 1)])
def test_a_false_constant_gets_a_real_and_least_counterexample(space, rho, share, edges):
    result = result_of(space, claim(rho, share * epsilon, **BALL))
    assert_refutes(result, Full(), rho, share)
    assert len(result.counterexample.pairs) == edges


def test_cells_expose_a_constant_that_is_barely_false():
    share = Fraction(101, 100)
    assert_refutes(result_of(Full, claim("1/2", share * epsilon, **BALL)), Full(), "1/2", share)


def test_the_papers_star_of_intervals_is_found():
    result = result_of(Intervals, claim("1/32", epsilon / 8, **BALL, epsilons=["1/100"]))
    assert_refutes(result, Intervals(), "1/32", Fraction(1, 8))


def test_sampling_does_not_refute_a_claim_that_is_just_true():
    result = result_of(Near, claim("1/2", epsilon, **BALL, epsilons=["1/10"]))
    assert (result.status, result.basis) == ("tested", "statistical")


def test_what_sampling_cannot_settle_does_not_pass():
    exactly = claim("1/2", "1/2", epsilons=["0.49"]).with_edges([([0.25], [0.75])], "1/4")
    assert "inconclusive" in [failure.cause for failure in result_of(Bare, exactly).failures]


def test_one_starved_scale_fails_the_claim():
    result = result_of(Cube, claim(epsilon / 2, epsilon / 2, **BALL, epsilons=["1/4", "1/200"]))
    (failure,) = result.failures
    assert (result.status, failure.cause) == ("failed", "too few cases")
    assert "0 at ε ≈ 1/200" in failure.message
    assert "draw_near" in failure.message


def test_premises_that_nothing_meets_fail_the_claim():
    result = result_of(Near, claim("1/2", epsilon, given=mass(h) > 2))
    assert "no drawn h meets the premises" in result.failures[0].message


def test_an_edge_set_of_ones_own_refutes_what_the_draws_miss():
    centre = [0.0, 0.5, 0.5, 0.5]  # the second interval is empty, so it may appear anywhere
    spokes = [(centre, [0.0, 0.5, k / 32, (k + 1) / 32]) for k in range(17, 29)]
    result = result_of(
        Unions, claim("1/8", epsilon / 4, **HEAVY).with_edges(spokes, "1/40", centre)
    )
    assert_refutes(result, Unions(), "1/8", Fraction(1, 4))
    assert len(result.counterexample.pairs) == 9


def test_an_edge_set_outside_the_ball_is_no_counterexample():
    outside = claim("1/2", epsilon, **BALL, epsilons=["1/10"])
    result = result_of(Full, outside.with_edges([([0.1], [0.9])], "1/100", [0.1]))
    assert result.status == "failed"
    assert "your edge set 1 is no case" in result.failures[0].message


def test_a_proof_of_something_else_is_no_proof():
    def lemma_1(statement):
        return Proof(statement).qed("", theorem("lemma-1", alpha=Fraction(1, 2), S=H), at=Q)

    result = result_of(Full, claim("1/2", epsilon, proof=lemma_1, epsilons=["1/10"]))
    assert (result.status, result.failures[0].cause) == ("failed", "countermodel")


def test_a_class_must_meet_the_definition_that_its_proof_uses():
    class Reversed(Near):
        def label(self, hypothesis, points):
            return points < hypothesis[0]

    result = result_of(Reversed, claim("1/2", epsilon, **AS_THRESHOLDS))
    assert "must meet the definition Thresholds" in result.failures[0].message


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: claim("half", epsilon), "rho must be a number"),
        (lambda: claim("1/2", epsilon, given=True), "a premise is a formula"),
        (lambda: claim("1/2", variable("t", "Real")), "say what it is in `meaning`"),
        (lambda: claim("1/2", epsilon, **BALL).with_edges([(0, 1)], "1/8"), "need a centre"),
        (lambda: check_class(Bare, [splitting_claim("labels", 1, 1)]), "two checks are called"),
        (lambda: check_class(Bare, ["B(h, 4ε) splits"]), "splitting_claim"),
        (lambda: check_class("thresholds"), "instance of a HypothesisClass"),
        (lambda: theorem("theorem-2"), "no proof"),
    ],
)
def test_bad_input_is_explained(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(
    "space", [Thresholds(), Intervals(), Circle(), LiftedCircle(), Sphere(2), Sphere(3)], ids=repr
)
def test_small_balls_of_our_own_classes_do_not_starve(space):
    lemma_1 = claim(epsilon / 2, epsilon / 2, **BALL, epsilons=["1/200"])
    assert result_of(space, lemma_1).status == "tested"

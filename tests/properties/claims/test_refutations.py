"""What the explanations of the counterexamples say, and the adversary's reach."""

from dataclasses import replace
from fractions import Fraction

import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index import splitting_index
from splitindex.impl.learners import passive
from splitindex.impl.learners.catalogue import LEARNERS
from splitindex.properties.engine.judge import Cause, judge
from splitindex.properties.engine.property import Profile, Property
from splitindex.properties.engine.status import verify_claim
from splitindex.properties.experiments.counterexamples import tables_of
from splitindex.properties.ledger import PROPERTIES
from splitindex.properties.models.adversary import bind_duel, duels
from splitindex.theory import definitions as the
from splitindex.theory import ledger
from splitindex.theory.claims.claim import masses
from splitindex.theory.claims.corollary_3 import corollary_3_labels
from splitindex.theory.claims.theorem_2 import theorem_2
from splitindex.theory.definitions import epsilon, h
from splitindex.theory.definitions.learner import success
from splitindex.theory.language.evaluation import evaluate


@pytest.mark.parametrize(
    ("claim_id", "position", "chance", "labels"),
    [
        ("theorem-2", 0, 1, 0),
        ("theorem-2", 1, Fraction(7, 9), 1),
        ("corollary-3-labels", 0, 1, 1),
        ("corollary-3-labels", 1, Fraction(4, 5), 3),
    ],
)
def test_the_learners_do_as_explained(claim_id, position, chance, labels):
    example = ledger.LEDGER[claim_id].counterexamples[position].instance
    values, _ = PROPERTIES[claim_id][0].bind(example, None)
    assert values[the.k] == labels
    for target in filter(values[the.S], values[the.HYPOTHESIS]):
        assert evaluate(success(h, epsilon), {**values, h: target}) == chance


@pytest.mark.parametrize(
    ("claim_id", "position", "arithmetic"),
    [
        ("footnote-2", 0, ["1/2 = ε", "0", "2 × 1/2 = 1 = τ", "1/2 < τ = 1"]),
        (
            "theorem-2",
            0,
            [
                *("2 × 1/5 = 2/5 > ε = 1/5", "2 × 1/5 = 2/5 < τ = 9/20", "1 > 3/4"),
                *("0 < 1/τ = 20/9", "0 < 1/ρ = 2"),
            ],
        ),
        (
            "theorem-2",
            1,
            [
                "1/3 > ε = 1/4",
                "1/3 < τ = 2/5",
                "7 × 1/9 = 7/9 > 3/4",
                "2 < 1/τ = 5/2",
                "1 < 1/ρ = 2",
            ],
        ),
        ("corollary-3-labels", 0, ["1/2 > ε = 1/4", "1 > 3/4", "1 < N = 2"]),
        ("corollary-3-labels", 1, ["1/4 > ε = 1/5", "16 × 1/20 = 4/5 > 3/4", "3 < N = 4"]),
        ("intervals-star", 0, ["1/4 = 1/N", "0 < N = 4"]),
    ],
)
def test_the_arithmetic_that_a_reader_sees(claim_id, position, arithmetic):
    claim = ledger.LEDGER[claim_id]
    example = claim.counterexamples[position]
    _, *lines = tables_of(claim, example).arithmetic
    assert [value for _, value, _ in lines] == arithmetic
    assert [so for *_, so in lines] == [comparison.so for comparison in example.arithmetic]


def test_the_tables_follow_the_instance():
    claim = ledger.LEDGER["theorem-2"]
    example = claim.counterexamples[0]
    heavier = replace(example, instance={**example.instance, "P": masses(1, 2, 2)})
    hypotheses, arithmetic = tables_of(claim, heavier)
    assert hypotheses[2] == ["110", "1", "1", "0", "yes", "2/5"]
    assert hypotheses[-1][:4] == ["P", "1/5", "2/5", "2/5"]
    assert arithmetic[2][1:] == [
        "1/5 + 2/5 = 3/5 > τ = 9/20",
        "it does NOT follow that S is not splittable",
    ]


@pytest.mark.parametrize("printed", [theorem_2, corollary_3_labels])
def test_halving_the_accuracy_removes_only_the_first_example(printed):
    claim = printed(accuracy=epsilon / 2)
    result = verify_claim(claim, PROPERTIES[claim.id])
    assert list(result.refutations) == ["confidence"]
    assert [failure.cause for failure in result.failures] == [Cause.NOT_REFUTED]


@pytest.mark.parametrize("reading", ["set", "ordered", "multiset"])
def test_theorem_2_fails_under_each_reading_of_an_edge_set(reading):
    for example in ledger.LEDGER["theorem-2"].counterexamples:
        data = example.instance
        table = Table([list(map(int, row)) for row in data["S"]], data["P"])
        assert splitting_index(table, data["ε"], data["τ"], edges=reading).upper < data["ρ"]


def test_the_adversary_meets_every_learner():
    assert {duel.learner for duel in duels(Profile.QUICK)} == set(LEARNERS)


def test_the_adversary_exposes_a_learner_that_peeks(monkeypatch):
    honest = passive.passive

    def peeking(oracle, *goals):
        return replace(honest(oracle, *goals), hypothesis=oracle._Oracle__label.args[0])

    monkeypatch.setitem(LEARNERS, "passive", LEARNERS["passive"]._replace(function=peeking))
    duel = next(duel for duel in duels(Profile.QUICK) if duel.learner == "passive")
    claim = ledger.LEDGER["theorem-2-adversary"]
    verdict = judge(claim, Property("duels", duels, bind_duel), duel, seed=0)
    assert verdict.failure.cause is Cause.COUNTEREXAMPLE

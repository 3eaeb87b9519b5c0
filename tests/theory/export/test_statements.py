"""Statements.v: it is current, it reads well, and Coq reads it as the kernel does."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from splitindex.theory.export.document.statements import Document
from splitindex.theory.export.project import Project
from splitindex.theory.kernel.terms import BOOL, INT, POINT, REAL, as_term, variable
from splitindex.theory.language import logic
from splitindex.theory.language.logic import define, equal, exists, forall, ratio, root
from splitindex.theory.ledger import LEDGER
from tests.theory.export.claims import objections, stating

COMMITTED = Path(__file__).parents[3] / "coq" / "Statements.v"
a, b = variable("a", REAL), variable("b", REAL)
i, n, x = variable("i", INT), variable("n", INT), variable("x", POINT)
g, holds = variable("g", INT, REAL, INT), variable("A", POINT, BOOL)


def test_the_committed_file_is_current():
    claims = [claim for claim in LEDGER.values() if claim.proof]
    document = Document(claims)
    for claim in claims:
        document.state(claim, claim.statement)
    assert document.text == COMMITTED.read_text("utf-8"), "run `make statements`"
    assert max(map(len, document.text.splitlines())) <= 100


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ((a > 0) & (b > 0) & (n >= 1), "a > 0 ∧ b > 0 ∧ n ≥ 1"),
        (ratio(a + 1, 2 * b) <= root(b) / 2 - (a - n), "(a + 1) / (2 * b) ≤ √b / 2 - (a - n)"),
        (equal(n, g(n + 1, -a)), "n = g (n + 1) (-a)"),
        (logic.probability(x, holds(x)) < Fraction(1, 2), "ℙ[x : Point | A x] < 1/2"),
        (exists(a, logic.total(i, n, i * a) > 0), "(∃ a : R, ∑[i < n] i * a > 0)"),
    ],
)
def test_notation(formula, text):
    document = Project.of([stating("claim", formula)]).document.text
    assert f":= {text} → " in " ".join(document.split())


def test_names_and_words_of_a_user_stay_names_and_words(coq):
    names = [
        "fun",
        "R",
        "λ",
        "setting",
        "S",
        "a b",
        "a_b",
        "2",
        "",
        "误差",
        "ε⁺",
        "_",
        "exp",
        "end",
    ]
    words = 'it ends *) Axiom lie : False. (* "here (*) \n\0\ud800 (*'
    letters = [variable(name, REAL) for name in names]
    claims = [
        stating(
            name,
            define(name, [v], v > a, words)(a) & forall(v, v > a) & (v > 0),
            summary=words,
            letters={v: words},
        )
        for name, v in zip(names, letters, strict=True)
    ]
    like_ours = define("Ratio", [a, b], a - b)(a, b) > define("Exists", [], b)
    twins = variable("a", INT) > a
    assert objections(*claims, stating("like-ours", like_ours), stating("twins", twins)) == {}


def test_a_quantifier_may_bind_the_letter_of_a_definition(coq):
    large = define("Large", [a], a > b)
    claim = stating("captured", large(1) & forall(b, large(b + 1)) & logic.bind(b, large(a))(2))
    assert objections(claim) == {}


def random_term(rng, sort, depth):
    def of(wanted):
        return random_term(rng, wanted, depth - 1)

    leaves = {
        INT: [i, n, as_term(2), as_term(-1)],
        REAL: [a, b, n, as_term(Fraction(-1, 3)), as_term(Fraction(1, 2)), as_term(-1)],
        BOOL: [holds(x), logic.TRUE, logic.FALSE],
    }
    shared = [
        lambda: of(sort) + of(sort),
        lambda: of(sort) - of(sort),
        lambda: of(sort) * of(sort),
        lambda: -of(sort),
        lambda: logic.if_else(of(BOOL), of(sort), of(sort)),
        lambda: logic.total(i, of(INT), of(sort)),
        lambda: logic.iterate(i, n if sort == INT else a, of(sort), of(sort), of(INT)),
    ]
    nodes = {
        INT: [
            *shared,
            lambda: rng.choice([logic.floor, logic.ceiling])(of(REAL)),
            lambda: g(of(INT), of(REAL)),
            lambda: logic.count(i, of(INT), of(BOOL)),
            lambda: logic.indicator(of(BOOL)),
        ],
        REAL: [
            *shared,
            lambda: of(INT),
            lambda: of(REAL) / 4,
            lambda: rng.choice([ratio, logic.power, logic.least, logic.greatest])(
                of(REAL), of(REAL)
            ),
            lambda: rng.choice([root, logic.lg, logic.exp, logic.log])(of(REAL)),
            lambda: logic.expectation(x, of(REAL)),
            lambda: logic.probability(x, of(BOOL)),
        ],
        BOOL: [
            lambda: of(REAL) <= of(REAL),
            lambda: equal(of(INT), of(REAL)),
            lambda: equal(of(BOOL), of(BOOL)),
            lambda: equal(logic.if_else(of(BOOL), x, x), x),
            lambda: of(BOOL) & of(BOOL),
            lambda: of(BOOL) | of(BOOL),
            lambda: of(BOOL) >> of(BOOL),
            lambda: ~of(BOOL),
            lambda: logic.if_else(of(BOOL), of(BOOL), of(BOOL)),
            lambda: rng.choice([forall, exists])(rng.choice([a, n, g, holds]), of(BOOL)),
            lambda: rng.choice([logic.every, logic.some])(i, of(INT), of(BOOL)),
        ],
    }
    return rng.choice(nodes[sort])() if depth else rng.choice(leaves[sort])


def test_random_formulas_mean_the_same_to_coq(coq):
    rng = Random(0)
    formulas = [
        forall(g, random_term(rng, REAL, 4) > 0) & random_term(rng, BOOL, 4) for _ in range(60)
    ]
    claims = [stating(f"random-{k}", logic.all_of(*formulas[k::6])) for k in range(6)]
    assert objections(*claims) == {}

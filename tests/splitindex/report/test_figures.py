"""The figures' numbers say what their captions do."""

from fractions import Fraction
from itertools import pairwise
from math import pi, sin
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
from scipy.special import betainc

from splitindex.properties.experiments.figures import pictures
from splitindex.properties.experiments.figures.interval_ball import (
    PAPERS_RHO,
    PAPERS_SHARE,
    best_bound,
)
from splitindex.report.figures import readme_figure
from splitindex.theory import ledger
from splitindex.theory.language.printing import as_text


def test_the_figure_of_the_readme_is_true():
    def numbers(text):
        return ElementTree.fromstring(text).findtext(".//{*}description")

    path = Path(__file__).parents[3] / "docs" / "images" / "interval-ball.svg"
    stored, fresh = path.read_text("utf-8"), readme_figure()
    assert numbers(stored) == numbers(fresh)
    assert "1/4 at k = 1" in numbers(stored)
    if f"Matplotlib v{matplotlib.__version__}," in stored:  # another release draws other bytes
        assert stored.splitlines() == fresh.splitlines()


def test_the_constants_drawn_are_those_of_the_ledger():
    assert f"{PAPERS_RHO}, ε, ε/{1 / PAPERS_SHARE})" in as_text(
        ledger.LEDGER["intervals"].statement
    )
    assert "(2·ε − 2·τ)/(10·ε − 3·τ)" in as_text(ledger.LEDGER["intervals-best"].statement)
    assert best_bound(PAPERS_SHARE) == Fraction(2, 11)


def test_no_exact_index_is_below_what_is_proved(results):
    for row in results["figures"]["interval-ball"]["indices"]:
        assert best_bound(Fraction(row["share"])) <= Fraction(row["rho"]) <= Fraction(1, 4)


def test_the_separators_cut_off_disjoint_arcs_and_halve_the_trace():
    data = pictures.circles()
    assert [bits.count("1") * 8 for bits in data["labels"]] == [pictures.DOTS] * 3
    assert max(column.count("1") for column in zip(*data["labels"], strict=True)) == 1
    assert [pictures.DOTS / bits.count("1") for bits in data["lifted_labels"]] == [2, 8]


def test_the_cut_leaves_the_edges_that_are_drawn_as_left(results):
    data = results["figures"]["cut"]
    x = Fraction(data["point"])
    inside = [Fraction(low) <= x <= Fraction(high) for low, high in data["members"]]
    assert inside == [bit == "1" for bit in data["labels"]]
    ones = [inside[first] + inside[second] for first, second in data["edges"]]
    assert (ones.count(2), ones.count(0)) == (data["left_by_1"], data["left_by_0"])
    assert Fraction(data["rho"]) == 1 - Fraction(max(ones.count(2), ones.count(0)), len(ones))


def test_edges_run_out_just_when_the_diameter_falls_to_their_length(results):
    data = results["figures"]["shrinking"]
    diameters = [*map(Fraction, data["diameters"])]
    assert diameters[0] == 1
    assert diameters[-1] <= Fraction(data["epsilon"])
    for length, counts in zip(data["lengths"], data["edges"], strict=True):
        assert [count > 0 for count in counts] == [d > Fraction(length) for d in diameters]
        assert all(before >= after for before, after in pairwise(counts))


def test_every_run_finished_and_kept_to_any_sure_bound(results):
    by_class = results["figures"]["labels-by-epsilon"]
    assert len(by_class) == 5
    for runs in [*by_class.values(), results["figures"]["labels-by-mass"]["runs"]]:
        assert all(run["labels"] for run in runs)
        assert all(run["labels"] <= run["bound"] for run in runs if run["bound_sense"] == "always")


def test_labels_on_the_sphere_are_within_twice_the_least_possible(results):
    for row in results["figures"]["labels-by-dimension"]["rows"]:
        ball = betainc((row["dimension"] - 1) / 2, 1 / 2, sin(pi / 100) ** 2) / 2
        assert 2 ** row["least"] * ball <= 1
        assert row["least"] < sum(row["labels"]) / len(row["labels"]) < 2 * row["least"]


def test_more_draws_buy_fewer_labels(results):
    few, *_, many = results["figures"]["labels-by-draws"]["batches"]
    assert max(few["draws"]) < min(many["draws"])
    assert max(many["labels"]) < max(few["labels"])

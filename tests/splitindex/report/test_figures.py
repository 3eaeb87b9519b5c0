"""The figures' numbers say what their captions do."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise
from math import pi, sin
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure
from scipy.special import betainc

from splitindex.plots.costs import draw_by_epsilon
from splitindex.properties.experiments.figures import interval_ball, pictures
from splitindex.properties.experiments.figures.interval_ball import (
    PAPERS_RHO,
    PAPERS_SHARE,
    best_bound,
)
from splitindex.properties.experiments.sweep import SweepRecord
from splitindex.report.figures import FIGURES, readme_figure
from splitindex.theory import ledger
from splitindex.theory.language.printing import as_text
from tests.splitindex.report.stand_ins import page_of, part, text_of


def test_the_figure_of_the_readme_is_true(results, monkeypatch):
    rows = results["figures"]["interval-ball"]["indices"][: len(interval_ball.SIZES)]
    exact = [{**row, "share": Fraction(row["share"]), "rho": Fraction(row["rho"])} for row in rows]
    found = [interval_ball.Certified(**row) for row in exact]
    monkeypatch.setattr(interval_ball, "by_size", lambda: found)  # the report has computed them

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


def test_the_separators_are_0_on_disjoint_slices_and_halve_the_trace():
    """As in the paper and in circle-lower, where h0 labels every point 1."""
    data = pictures.circles()
    assert [bits.count("0") * 8 for bits in data["labels"]] == [pictures.DOTS] * 3
    assert data["distances"] == [Fraction(1, 8)] * 3
    assert max(column.count("0") for column in zip(*data["labels"], strict=True)) == 1
    assert [pictures.DOTS / bits.count("0") for bits in data["lifted_labels"]] == [2, 8]
    (trace_start, half), (start, length) = data["lifted_arcs"]
    assert (trace_start + half / 2 - start - length / 2) % 1 == 0  # they have one centre


def caption(report, name):
    return text_of(part(page_of(report), f"figure-{name}").partition("<figcaption>")[2])


def test_each_caption_opens_with_what_to_conclude(report):
    for name in FIGURES:
        assert re.search(r"<figcaption>\s*<strong>", part(page_of(report), f"figure-{name}")), name


def test_the_captions_give_the_numbers_of_the_runs(report, results):
    runs = results["figures"]["labels-by-mass"]["runs"]
    heavy, light = (
        sorted(run["labels"] for run in runs if (run["learner"], run["mass"]) == ("circle", mass))
        for mass in ("1/2", "1/64")
    )
    said = caption(report, "labels-by-mass")
    assert f"median of {len(light)} runs" in said
    assert f"takes {heavy[3]} labels at mass 1/2, and {light[3]} at mass 1/64" in said
    assert heavy[3] < light[3]
    assert "median of 5 runs" in caption(report, "labels-by-epsilon")
    assert "CAL, after Cohn, Atlas and Ladner" in caption(report, "labels-by-epsilon")


def test_the_gap_between_passive_and_active_learning_widens(results):
    for runs in results["figures"]["labels-by-epsilon"].values():
        labels = defaultdict(list)
        for run in runs:
            labels[run["learner"], run["epsilon"]].append(run["labels"])
        for active in "cal", "splitting":
            coarse, fine = (
                median(labels["passive", at]) / median(labels[active, at])
                for at in ("1/4", "1/256")
            )
            assert 1 < coarse < fine


@pytest.mark.parametrize("space", ["thresholds", "intervals"])
def test_each_entry_of_a_legend_has_a_line_that_shows_and_a_look_of_its_own(results, space):
    records = [
        SweepRecord(**{**run, "epsilon": Fraction(run["epsilon"])})
        for run in results["figures"]["labels-by-epsilon"][space]
    ]
    axes = Figure().subplots()
    draw_by_epsilon(axes, records, space)
    entries = [text.get_text() for text in axes.figure.legends[0].get_texts()]
    assert "CAL" in entries
    assert len({line.get_xydata().tobytes() for line in axes.lines}) == len(entries)
    assert len({(line.get_marker(), line.get_linestyle()) for line in axes.lines}) == len(entries)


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

"""The commands `learn` and `sweep`, and the bounds that a sweep draws."""

import csv
import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from splitindex import Arc, Circle, LiftedCircle, Table, Thresholds, learn
from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.line.hypotheses import Intervals
from splitindex.impl.classes.line.interval import Interval
from splitindex.impl.classes.sphere.hypotheses import Sphere
from splitindex.impl.learners.bounds import ALWAYS
from splitindex.plots.sweep import draw_sweep
from splitindex.properties.experiments.label_bounds import best_constants, label_bound
from splitindex.properties.experiments.sweep import Sweep
from tests.impl.classes.spaces import OwnThresholds, OwnThresholdsWithCells
from tests.support import commands

TABLE = "h,a,b,c\n=A1,0,0,0\nq,1,0,0\nr,1,1,0\ns,1,1,1\n"

TWENTIETH = Fraction(1, 20)


@pytest.fixture
def command(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)

    def run(line):
        status, out, err = commands.run(line)
        return status, out + err

    return run


@pytest.mark.parametrize(
    ("space", "own"),
    [
        ("thresholds", ["binary-search"]),
        ("intervals", ["warm-up"]),
        ("circle", ["circle"]),
        ("lifted --trace-mass 1/4", ["three-stage"]),
        ("sphere", []),
        ("sphere --dimension 2", []),
        ("t.csv", []),
    ],
)
def test_every_learner_runs_on_its_classes(command, space, own):
    for learner in [*own, "passive", "cal", "splitting", "splitting --sampled", "gbs"]:
        line = f"learn --class {space} --learner {learner} --epsilon 1/4 --delta 1e-9 --trace"
        status, text = command(f"{line} --json")
        run = json.loads(text)
        assert status == 0
        assert Fraction(run["error"]) <= Fraction(1, 4)
        assert len(run["trace"]) == run["labels"] <= run["draws"]
        assert f"labels      {run['labels']:,}" in command(line)[1]


def test_the_command_makes_the_run_of_the_function(command):
    line = "learn --class circle --learner circle --epsilon 0.01 --target 1/3,1/5 --seed 4 --json"
    shown = json.loads(command(line)[1])
    run = learn(Circle(), "circle", "1/100", target=Arc("1/3", "1/5"), seed=4)
    assert [shown[key] for key in ("labels", "draws", "error")] == [run.labels, 877, str(run.error)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("learn --class cube --learner cal --epsilon 0.1", "no class 'cube'"),
        ("learn --class circle --learner cal --epsilon 0.1 --dimension 3", "for the class sphere"),
        ("learn --class circle --learner cal --epsilon 0.1 --target 1", "START,LENGTH"),
        ("sweep --class circle --learner warm-up", "runs only on Intervals"),
        ("sweep --class t.csv --csv t.csv", "would overwrite"),
        ("sweep --class t.csv --csv a.png", "would overwrite"),
        ("sweep --class t.csv --csv missing/a.csv", "cannot write"),
        ("sweep --class t.csv --plot a.doc", "must end in"),
        ("sweep --class t.csv --epsilon 1e-900", "at least 1e-15"),
        ("sweep --class t.csv --jobs 0", "jobs"),
        ("sweep --class t.csv --learner passive --epsilon 1e-9 --jobs 1", "every run was refused"),
    ],
)
def test_bad_input_is_one_line_and_loses_nothing(command, line, message):
    Path("sweep.csv").write_text("earlier")
    status, text = command(line)
    assert (status, text.count("\n")) == (2, 1)
    assert message in text
    assert (Path("t.csv").read_text(), Path("sweep.csv").read_text()) == (TABLE, "earlier")


def test_a_sweep_writes_every_run_and_outlives_a_refusal(command):
    line = "sweep --class t.csv --learner passive,gbs --epsilon 0.4..0.15,1e-9 --target =A1"
    status, text = command(f"{line} --seeds 2 --jobs 1")
    rows = list(csv.DictReader(Path("sweep.csv").read_text().splitlines()))
    assert (status, len(rows), "passive refused" in text) == (0, 16, True)
    assert [row["epsilon"] for row in rows[:8:2]] == ["0.4", "0.2", "0.15", "1e-09"]
    assert [row["labels"] for row in rows if row["outcome"] == "refused"] == ["", ""]
    assert {row["target"] for row in rows} == {"'=A1"}
    assert Path("sweep.png").read_bytes().startswith(b"\x89PNG")


def test_the_records_do_not_depend_on_the_jobs():
    alone, together = (list(Sweep(Thresholds(), ["1/8"], seeds=[0, 1], jobs=n)) for n in (1, 2))
    assert alone == together


@pytest.mark.parametrize("space", [Thresholds(), LiftedCircle(), Table([[0, 0], [0, 1], [1, 1]])])
def test_runs_keep_to_the_bounds_that_always_hold(space):
    runs = [
        run for run in Sweep(space, ["1/4", "1/9"], seeds=range(3)) if run.bound_sense == ALWAYS
    ]
    assert len(runs) >= 12
    assert all(run.labels <= run.bound for run in runs)


@pytest.mark.parametrize(
    ("space", "learner", "target", "labels"),
    [
        (Thresholds(), "binary-search", 0, 7),  # m = 74
        (Thresholds(), "cal", 0, 11),
        (Circle(), "circle", Arc(0, "7/8"), 24 + 16),  # m = 176
        (Circle(), "circle", Arc(0, 0), 176 + 16),
        (LiftedCircle(), "three-stage", None, 4 + 21),  # J = 80
    ],
)
def test_the_bounds_are_the_explicit_ones(space, learner, target, labels):
    assert label_bound(space, learner, target, TWENTIETH, TWENTIETH).labels == labels


def test_the_plot_shows_medians_and_bounds():
    (run,) = Sweep(Thresholds(), ["1/20"], ["binary-search"], seeds=[0])
    axes = Figure().subplots()
    draw_sweep(axes, [replace(run, labels=labels) for labels in (0, 3, 5, None)], "$\\broken$")
    axes.figure.draw_without_rendering()
    assert [line.get_xydata().tolist() for line in axes.lines] == [[[20, 3]], [[20, 7]]]
    assert axes.lines[0].get_label() == "binary-search (1 refused)"


def test_confirmation_is_a_stage_of_its_own(command):
    line = "learn --class thresholds --learner binary-search --epsilon 1/50 --json"
    run = json.loads(command(f"{line} --confirm")[1])
    assert (run["outcome"], list(run["stages"])) == ("finished", ["search", "confirmation"])
    assert sum(run["stages"].values()) == run["labels"]
    assert command(f"{line} --no-confirm") == command(line)


@pytest.mark.parametrize(
    ("space", "target", "length", "constants"),
    [
        (Thresholds(), 0, "1/4", ("1/2", "1/4")),
        (Intervals(), Interval(0, 0.5), "1/16", ("1/32", "1/128")),
        (Intervals(), Interval(0, 0.5), "1/8", ("1/16", "1/16")),
        (Circle(), Arc(0, "3/4"), "1/32", ("1/32", "1/256")),
        (Circle(), Arc(0, "3/4"), "1/16", ("1/32", "1/32")),
        (Sphere(2), 0, "1/16", ("1/2", "1/16")),
        (Sphere(3), (1, 0, 0), "1/128", ("1/8", "1/512")),
        (Sphere(3), (1, 0, 0), "1/64", ("1/128", "1/128")),
        (Sphere(1), (1,), "1/128", ("1/256", "1/256")),
    ],
)
def test_a_claim_gives_its_constants_only_under_its_premises(space, target, length, constants):
    assert best_constants(space, target, Fraction(length)) == tuple(map(Fraction, constants))


class Cuts(OwnThresholds):
    def cover(self, radius):
        assert radius > 1e-7, "this cover would fill the memory"
        return range(int(1 / radius))


class CountedByBuilding(Cuts):
    def cover_size(self, radius):
        return len(self.cover(radius))


@pytest.mark.parametrize("space", [Cuts(), CountedByBuilding()])
def test_a_sweep_builds_no_huge_cover_for_a_bound(space):
    records = list(Sweep(space, ["1e-15"], seeds=[0]))
    assert [(record.outcome, record.bound) for record in records] == [("refused", None)] * 4


def test_a_cover_that_is_counted_by_a_formula_gives_its_bound():
    class Counted(Cuts):
        def cover_size(self, radius):
            return int(1 / radius)

    assert label_bound(Counted(), "splitting", 0, TWENTIETH, TWENTIETH).sense == "Theorem 4"
    with pytest.raises(InputError, match="too many"):
        label_bound(Cuts(), "splitting", 0, TWENTIETH, TWENTIETH)


@pytest.mark.parametrize("base", [OwnThresholdsWithCells, Thresholds])
def test_a_class_may_have_a_grid_and_a_metric_of_its_own(base):
    class Own(base):
        grid, metric, version_space, members = [0.25, 0.75], "euclidean", None, 3

    def runs(space):
        return list(Sweep(space, ["1/4"], seeds=[0]))

    assert runs(Own()) == runs(base())

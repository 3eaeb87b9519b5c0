"""The true labels of a table's points: how they are read, and what a run on them reports."""

import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from splitindex import InputError, Sweep, Table, Thresholds, learn
from tests.support import commands

ROWS = [[0, 0, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0], [1, 1, 1, 1]]
TABLE = Table(ROWS, [1, 2, 3, 4], names=["none", "d", "ab", "all"], point_names="abcd")
LABELS = [True, True, False, True]

FORMS = [
    "1,1,0,1",
    "1 1 0 1\n",
    "yes;yes;no;yes\r\n",
    "truth\t+1\t+1\t-1\t+1",
    "a,b,c,d\n1,1,0,1",
    "d,c,b,a\n1,0,1,1",
    "Labels, second try\n\nhypothesis,a,b,c,d\ntruth,1,1,0,1,,",
    ",a,b,c,d\n0,1,1,0,1",
    '"a" "b" "c" "d"\n"truth" TRUE TRUE FALSE TRUE',
    "0,1,2,3\n1,1,0,1",
    "1\n1\n0\n1\n",
    "1.000e+00\n1.000e+00\n0.000e+00\n1.000e+00\n",
    "y\n1\n1\n0\n1",
    "label,remark\n1,seen\n1,seen\n0,seen\n1,seen",
    "Labels of run 1\n1\n1\n0\n1",
    "a,b,c,d\n-,-,-,-\n1,1,0,1",
    "y\ny\nn\ny",
    "\ufefftrue label\nTrue\nTrue\nFalse\nTrue",
    "c,0\nd,1\na,1\nb,1",
    "1,a\n1,b\n0,c\n1,d",
    "My labels\npoint;label\na;1\nb;1\nc;0\nd;1\n;\n",
    ",0\na,1\nb,1\nc,0\nd,1",
    ",label\n2,0\n0,1\n1,1\n3,1",
    '"","x"\n"1",1\n"2",1\n"3",0\n"4",1',
    ",point,label\n0,c,0\n1,a,1\n2,b,1\n3,d,1",
]
FAULTS = {
    "": "no labels",
    "spam\nham\nspam\nham": "no labels",
    "1,1,0": "4 points, but there are 3 labels",
    "0\n1\n1\n0\n1": "if line 1 is a heading",
    "1\n2\n0\n1": "line 2: '2' is not a label",
    "1,,0,1": "line 1, column 2: the cell is empty",
    "1,-1,0,1": "holds -1",
    "a,?\nb,1\nc,0\nd,1": "line 1: '.' is not a label",
    "a,1\nb,\nc,0\nd,1": "line 2",
    "a,1\nb,1\nc,0\ne,1": "line 4: the table has no point 'e'",
    "a,1\nb,1\nc,0": "'d' has no label",
    "a,1\nb,1\nc,0\nd,1\na,0": "line 5: a second label for 'a'",
    "1,0\n1,0\n0,0\n1,0": "several columns of labels",
    "a,0\nb,0\nc,0\nb,1": "a second label for 'b'",
    "1,1,0,1\n0,0,1,0": "rows of labels",
    "a,1,0\nb,1,0\nc,0,0\nd,1,1": "several columns of labels",
    "h,a,b,c,d\nf,1,1,0,1\ng,0,0,1,0": "rows of labels",
}


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def read(text, table=TABLE):
    Path("y.csv").write_bytes(text.encode())
    return table.read_labels("y.csv").tolist()


@pytest.mark.parametrize("text", FORMS)
def test_a_file_is_read_as_people_save_it(text):
    assert read(text) == LABELS


@pytest.mark.parametrize(("text", "message"), FAULTS.items())
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=f"y.csv: .*{message}"):
        read(text)


@pytest.mark.parametrize("text", ["1,0", "1\n0", "a,b\n1,0", "b,0\na,1", ",y\n0,1\n1,0", "y,1,0"])
def test_two_points(text):
    assert read(text, Table([[0, 0]], point_names="ab")) == [True, False]


def test_names_may_look_like_labels():
    assert read("y,t,n,f\n1,0,0,0", Table([[0] * 4], point_names="fnty")) == [0, 0, 0, 1]


def test_names_that_the_table_lacks_or_repeats_go_by_order():
    assert read("q,1\np,0\nr,0", Table([[0, 0, 0]])) == [True, False, False]
    assert read("a,1\na,0\nb,0", Table([[0, 0, 0]], point_names="aab")) == [True, False, False]


@pytest.mark.parametrize(
    "labels",
    [LABELS, np.array([1.0, 1, -1, 1]), pd.Series([0, 1, 1, 1], list("cabd")), pd.Series(LABELS)],
)
def test_labels_in_python(labels):
    assert TABLE.read_labels(labels).tolist() == LABELS


@pytest.mark.parametrize("learner", ["splitting", "gbs", "cal", "passive"])
def test_a_run_reports_both_errors(learner):
    run = learn(TABLE, learner, "1/20", labels=LABELS)
    assert (run.best, run.best_error, run.fits, run.target) == (1, F(3, 10), False, None)
    assert run.error == [F(7, 10), F(3, 10), F(4, 10), F(3, 10)][run.hypothesis]
    assert run.outcome in ("unconfirmed", "inconsistent")
    assert all(step.answer == LABELS[step.point] for step in run.trace)
    run = learn(TABLE, learner, "1/20", labels=ROWS[2])
    assert (run.hypothesis, run.error, run.fits, run.outcome) == (2, 0, True, "finished")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learn(TABLE, "cal", 0.1, labels=LABELS, target=0), "not both"),
        (lambda: Sweep(TABLE, [0.1], labels=LABELS, targets=[0]), "not both"),
        (lambda: learn(Thresholds(), "cal", 0.1, labels=LABELS), "points of a table"),
        (lambda: learn(TABLE, "cal", 0.1, labels=3), "a path, a sequence or a mapping"),
        (lambda: learn(TABLE, "cal", 0.1, labels="missing.csv"), "cannot be read"),
    ],
)
def test_bad_requests(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_commands():
    Path("t.csv").write_text("h,a,b,c,d\nnone,0,0,0,0\nab,1,1,0,0\n")
    Path("y.csv").write_text("1\n1\n0\n1\n")
    line = "--class t.csv --labels y.csv --learner cal --epsilon 1/10"
    found = json.loads(commands.run(f"learn {line} --json")[1])
    assert [found[key] for key in ("best", "best_error", "fits")] == ["ab", "1/4", False]
    assert found["error"] == {"ab": "1/4", "none": "3/4"}[found["hypothesis"]]
    assert "ab, with error 0.25: the labels fit no row" in commands.run(f"learn {line}")[1]
    sweep = f"sweep {line} --seeds 2 --jobs 1"
    assert "errs by 0.25: the labels fit no row" in commands.run(sweep)[1]
    assert pd.read_csv("sweep.csv")[["best_error", "fits"]].values.tolist() == [[0.25, False]] * 2
    assert "would overwrite y.csv" in commands.run(f"{sweep} --csv y.csv")[2]

"""`new-class`, and FILE.py:NAME in each command that takes a class."""

import json
import shlex
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"


def edit(old, new):
    path = Path("Mine.py")
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_json_gives_each_basis_and_survives_a_print(run):
    edit("return rng.uniform(0, 1.5)", "return print('noise') or rng.uniform(0, 1.5)")
    status, out, _ = run("verify variety balls-split cover --class Mine.py:Mine --jobs 1 --json")
    found = json.loads(out)
    assert (status, found["ok"]) == (0, True)
    assert all(claim["status"] == "tested" and claim["cases"] for claim in found["claims"])
    bases = {claim["id"]: claim["basis"] for claim in found["claims"]}
    assert (bases["variety"], bases["balls-split"]) == ("exact", "statistical")
    assert "cover" in found["not_checked"]


@pytest.mark.parametrize(
    "name", ["Mine", "SplitIndex", "splitindex", "numpy", "random", "class", "../up", "np"]
)
def test_new_class_refuses_and_writes_nothing(run, name):
    Path("Mine.py").write_text("precious", encoding="utf-8")
    status, _, err = run(f"new-class {name}")
    assert (status, err.count("\n")) == (2, 1)
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == ["precious"]


def test_a_failure_is_reproduced_by_its_command_whatever_the_jobs(run):
    edit('rho="1/4"', 'rho="3/4"')
    status, out, _ = run("verify variety balls-split --class Mine.py:Mine --seed 5 --jobs 2")
    failure, command = out.partition("balls-split must be")[2].split("to reproduce: splitindex")
    assert (status, "but is refuted" in failure) == (1, True)
    status, again, _ = run(command.splitlines()[0])
    assert (status, failure in again) == (1, True)


@pytest.mark.parametrize(
    ("old", "new", "verify_status"),
    [
        ("import numpy as np", "import no_such_module", 2),
        ("vc_dimension = 1", "vc_dimension = = 1", 2),
        ('rho="1/4"', 'rho="a quarter"', 2),
        ("points[:, 1]", "points[:, 2]", 1),
    ],
)
def test_an_error_points_at_the_users_line(run, old, new, verify_status):
    line = edit(old, new)
    for command, expected in [
        ("verify --class Mine.py:Mine --jobs 1", verify_status),
        ("learn --class Mine.py:Mine --learner cal --epsilon 1/10", 2),
        ("index Mine.py:Mine --epsilon 1/10", 2),
    ]:
        status, out, err = run(command)
        assert status == expected
        assert f"Mine.py, line {line}" in out + err
        assert "Traceback" not in out + err


@pytest.mark.parametrize(
    ("name", "message"),
    [("Mine.py", "try Mine.py:Mine"), ("Mine.py:np", "try Mine.py:Mine"), ("No.py:No", "No.py")],
)
def test_a_wrong_name_is_explained(run, name, message):
    status, _, err = run(f"verify --class {name}")
    assert (status, message in err) == (2, True)


def test_a_missing_method_is_named(run):
    edit("def label(", "def labels(")
    assert "Mine must define label" in run("verify --class Mine.py:Mine")[2]


def test_learn_runs_on_the_class_itself(run):
    unions = shlex.quote(str(EXAMPLES / "unions.py:Unions"))
    line = f"learn --class {unions} --target 0.1,0.2,0.5,0.9 --learner splitting --epsilon 1/10"
    _, out, err = run(f"{line} --json")
    found = json.loads(out)
    assert (found["target"], found["accurate"], err) == ("0.1,0.2,0.5,0.9", True, "")
    assert (found["outcome"], found["error"] != "0") == ("finished", True)
    assert found["stages"] == {"splitting": found["learning"], "confirmation": found["confirming"]}
    assert f"(learning {found['learning']}, confirmation {found['confirming']})" in run(line)[1]
    found = json.loads(run(f"{line} --json --no-confirm")[1])
    assert (found["outcome"], found["confirming"]) == ("unconfirmed", 0)


def test_an_error_that_can_only_be_sampled_is_an_interval(run):
    line = "learn --class Mine.py:Mine --learner cal --epsilon 1/10 --target h3"
    found = json.loads(run(f"{line} --json")[1])
    radii = float(found["target"]), float(found["hypothesis"])
    assert radii[0] == np.random.default_rng(3).uniform(0, 1.5)
    low, high = map(Fraction, found["error_bounds"])
    assert low < np.pi * abs(radii[0] ** 2 - radii[1] ** 2) / 4 < high < low + Fraction(1, 40)
    assert (found["error"], found["accurate"]) == (None, True)
    assert f"{float(low)} to {float(high):.6g}, but for a chance of 1e-12" in run(line)[1]


def test_index_bounds_the_class_itself(run):
    found = json.loads(run("index Mine.py:Mine --epsilon 1/16 --ball h0 --radius 1/4 --json")[1])
    assert (found["lower"], found["upper"]) == ("7/127", "1/2")  # thresholds on the radius
    assert (found["tau"], found["claim"], found["risk"]) == ("1/128", "lemma-1-sharp", "1/1000000")
    assert [(len(edge["ends"]), edge["count"]) for edge in found["witness"]] == [(2, 1), (2, 1)]
    assert "discretisation" not in found


def test_index_says_that_a_ball_is_starved(run):
    status, out, _ = run("index thresholds --epsilon 1/8 --ball 0.5 --radius 1/16")
    assert (status, out.startswith("starved"), "over ε/2" in out) == (1, True, True)


def test_measure_gives_no_upper_bound_that_the_class_does_not_declare(run):
    found = json.loads(run("measure Mine.py:Mine --json")[1])
    assert (found["vc_dimension"], found["star_number"], found["optimal_queries"]) == (
        1,
        None,
        None,
    )
    assert found["brackets"]["star_number"] == {"lower": 2, "upper": None}


def test_only_a_table_has_a_certificate_and_a_drawn_one_says_so(run):
    assert "need a table" in run("index Mine.py:Mine --epsilon 1/8 --certificate c.json")[2]
    with Path("Mine.py").open("a", encoding="utf-8") as file:
        file.write("from splitindex import discretise\ntable = discretise(Mine(), 5, 6)\n")
    assert run("index Mine.py:table --epsilon 1/8 --certificate c.json")[0] == 0
    assert "only for a discretisation of Mine" in run("check c.json")[1]


def test_sweep_takes_a_class_and_spares_its_file(run):
    command = "sweep --class Mine.py:Mine --learner cal --epsilon 1/8 --seeds 2 --jobs 1 --json"
    found = json.loads(run(command)[1])
    assert [record["outcome"] for record in found["runs"]] == ["finished"] * 2
    assert all(30 <= record["confirming"] < record["labels"] for record in found["runs"])
    found = json.loads(run(f"{command} --no-confirm")[1])
    assert [record["outcome"] for record in found["runs"]] == ["unconfirmed"] * 2
    assert "would overwrite Mine.py" in run(f"{command} --csv Mine.py")[2]

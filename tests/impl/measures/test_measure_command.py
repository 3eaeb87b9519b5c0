"""`splitindex measure`, as its output is read."""

import json

import pytest

from tests.support import commands

ROWS = {"frog #1": "000", "frog #2": "100", "猫": "010", "[b]owl": "001"}


@pytest.fixture
def run(tmp_path):
    path = tmp_path / "star.csv"
    path.write_text("name,a,b,c\nfrog,0,0,0\nfrog,1,0,0\n猫,0,1,0\n[b]owl,0,0,1\n", "utf-8")

    def invoke(*options):
        result = commands.run("measure", path, *options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return invoke


def test_json_gives_values_and_witnesses_by_name(run):
    found = json.loads(run("--json", "--epsilon", "0.4"))
    assert [found[key] for key in found["brackets"]] == [1, 3, 3, 3, 3, "5/2"]
    star = found["witnesses"]["star_number"]
    assert star["centre"] == "frog #1"
    leaves = dict(zip(star["points"], star["leaves"], strict=True))
    assert leaves == {"a": "frog #2", "b": "猫", "c": "[b]owl"}
    steps = found["witnesses"]["optimal_queries"]
    for name, labels in ROWS.items():
        step = steps[0]
        while "ask" in step:
            step = steps[step["if_" + labels["abc".index(step["ask"])]]]
        assert step["answer"] == name


def test_text_names_each_measure_and_its_witness(run):
    text = run()
    assert "teaching dimension: 3\n    frog #1 is taught by a=0, b=0, c=0" in text
    assert "[b]owl at c" in text
    assert "disagreement" not in text
    assert "time limit" not in text


def test_a_stopped_search_never_reads_as_a_value(run):
    found = json.loads(run("--json", "--time-limit", "0"))
    assert found["star_number"] is None
    assert found["brackets"]["star_number"] == {"lower": 0, "upper": 3}
    text = run("--time-limit", "0", "--epsilon", "1/3")
    assert "star number: between 0 and 3" in text
    assert "Stopped at the time limit" in text

"""`index` and `measure` say what table they read."""

import json

import pytest

from tests.support.commands import run

ROWS = "h,a,b\nant,0,0\nbee,0,1\nwasp,0,1\ncow,1,1\n"


@pytest.mark.parametrize(
    "command",
    [
        "measure",
        "index --epsilon 1/8",
        "index --epsilon 1/8 --ball ant --radius 1/2",
        "index --epsilon 1/8 --scales --target ant",
    ],
)
@pytest.mark.parametrize(("masses", "words"), [("", "no masses"), ("mass,1,1", "with masses")])
def test_says_what_it_read(tmp_path, command, masses, words):
    (path := tmp_path / "t.csv").write_text(ROWS + masses)
    assert f"3 hypotheses in 4 rows, 2 points, {words}" in run(command, path).stdout
    found = json.loads(run(command, path, "--json").stdout)
    assert found["table"] == {"rows": 4, "hypotheses": 3, "points": 2, "masses": bool(masses)}

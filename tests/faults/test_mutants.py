"""What the figure of `make mutants` rests on."""

import pytest

from tests.faults.mutants import scope
from tests.faults.planting import IMPL, Change, Check, first_catch


@pytest.mark.parametrize("pattern", [*scope.FILES, *scope.FILES_LEFT_OUT])
def test_the_scope_names_files_that_exist(pattern):
    assert list(IMPL.glob(pattern))


def test_messages_and_annotations_are_left_out_and_no_more():
    source = "def f(ε: int | None = 1):\n    if ε < 2:\n        raise E(ε + 3)\n"
    lines = source.encode().split(b"\n")
    parts = [
        lines[line - 1][start:stop] for (line, start), (_, stop) in scope.spans_left_out(source)
    ]
    assert {part.decode() for part in parts} == {"raise E(ε + 3)", "int | None"}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("max(lengths", None),
        ("max(iter(int, 1)", "runaway"),
        ("max(__import__('os')._exit(1)", "crash"),
    ],
)
def test_a_trial_tells_a_pass_from_a_runaway_and_a_dead_process(wrong, cause):
    source = (IMPL / "core/geometry.py").read_text("utf-8")
    change = Change("core/geometry.py", source.replace("max(lengths", wrong))
    catch = first_catch(change, [Check("diameter", 0, seconds=60 if cause != "runaway" else 1)])
    assert (catch and catch.cause) == cause

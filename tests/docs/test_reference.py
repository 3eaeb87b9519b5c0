"""The API reference misses no name and no parameter."""

import inspect
import re
from pathlib import Path

import pytest

import splitindex
from splitindex import logic

API = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("module", [splitindex, logic])
def test_the_reference_has_every_public_name(module):
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", API, re.MULTILINE))
    assert set(module.__all__) <= set(re.findall(r"`(\w+)", first_cells))


@pytest.mark.parametrize("name", splitindex.__all__)
def test_the_reference_has_the_true_parameters(name):
    for listed in re.findall(rf"^\| `{name}\((.*?)\)` \|", API.partition("## Claims and")[0], re.M):
        parameters = [
            part.partition("=")[0].lstrip("*") for part in listed.split(", ") if part not in "*"
        ]
        assert parameters == list(inspect.signature(getattr(splitindex, name)).parameters)
    assert getattr(splitindex, name).__name__ == name

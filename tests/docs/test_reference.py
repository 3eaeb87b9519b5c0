"""The reference misses no name, parameter or command, and invents no option."""

import inspect
import re

import pytest

import splitindex
from splitindex import logic
from tests.docs.pages import PAGES
from tests.support.commands import run

API = PAGES["docs/api.md"]
OF_CVC5 = {"--nl-cov", "--nl-ext"}


@pytest.mark.parametrize("module", [splitindex, logic])
def test_the_reference_has_every_public_name(module):
    assert set(module.__all__) <= set(re.findall(r"`(\w+)", API))


@pytest.mark.parametrize("name", splitindex.__all__)
def test_the_reference_has_the_true_parameters(name):
    for listed in re.findall(rf"^\| `{name}\((.*?)\)` \|", API.partition("## The logic")[0], re.M):
        parameters = [
            part.partition("=")[0].lstrip("*") for part in listed.split(", ") if part not in "*"
        ]
        assert parameters == list(inspect.signature(getattr(splitindex, name)).parameters)
    assert getattr(splitindex, name).__name__ == name


def test_the_commands_and_their_options():
    commands = re.findall(r"^  ([a-z-]+)  ", run("--help").stdout.partition("Commands:")[2], re.M)
    assert sorted(re.findall(r"^\| `([a-z-]+)", PAGES["docs/commands.md"], re.M)) == commands
    helps = "".join(run(f"{command} --help").stdout for command in commands)
    manual = "".join(text for page, text in PAGES.items() if page.startswith("docs/"))
    option = re.compile(r"--[a-z][a-z-]+")
    assert set(option.findall(manual)) - set(option.findall(helps)) <= OF_CVC5

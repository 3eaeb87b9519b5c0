"""`splitindex new-class`: start a class of your own."""

import keyword
import os
import sys
from importlib.machinery import PathFinder
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import write_whole

# The template uses these, so a class of such a name would hide one.
TAKEN = ("np", "float", "max", "HypothesisClass", "splitting_claim", "epsilon")


def new_class(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A Python name, such as Discs.")],
) -> None:
    """Write NAME.py, a small class that passes the checks, for you to change."""
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name[0] == "_":
        raise InputError(f"{name!r} cannot name a class: use letters, digits and _, a letter first")
    if name.lower() == "splitindex":
        raise InputError(f"{name}.py would hide the package splitindex; choose another name")
    path = Path(f"{name}.py")
    if os.path.lexists(path):
        raise InputError(f"{path} exists already, and is left as it is")
    if name in TAKEN or name in sys.stdlib_module_names or PathFinder.find_spec(name):
        raise InputError(f"{name} would hide a name that Python needs; choose another")
    template = files(__package__).joinpath("new_class.txt").read_text(encoding="utf-8")
    write_whole({path: Template(template).substitute(name=name).encode()})
    print(f"Wrote {path}. Check it with: splitindex verify --class {path}:{name}")

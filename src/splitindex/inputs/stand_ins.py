"""The table that stands in for a user's class in `learn`, `sweep`, `index` and `measure`."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.sampling.discretisation import Discretisation, discretise
from splitindex.inputs.user_files import running_user_code

SOLVER_HYPOTHESES, SOLVER_POINTS = 16, 32


def for_learning(
    space: HypothesisClass[Any], targets: Sequence[str]
) -> tuple[HypothesisClass[Any], list[str]]:
    """The class itself if it has a cover and distances, or else a table that holds the targets."""
    if provides(space, "cover") and (provides(space, "cells") or provides(space, "distance")):
        return space, list(targets)
    with running_user_code():
        members = [_find(space, text) for text in targets]
        table = discretise(space, include=members)
        return table, [table.names[row] for row in table.rows_of_drawn[: len(members)]]


def for_solver(
    space: HypothesisClass[Any], centre: str | None = None, radius: str | None = None
) -> tuple[Table, str | None]:
    """A table that is small enough to solve, drawn near the centre if there is a radius."""
    if isinstance(space, Table):
        return space, centre
    with running_user_code():
        members = [] if centre is None else [_find(space, centre)]
        near = radius if members else None
        table = discretise(space, SOLVER_HYPOTHESES, SOLVER_POINTS, include=members, radius=near)
        return table, None if centre is None else table.names[0]


def caveat(space: HypothesisClass[Any]) -> dict[str, str]:
    """What a JSON result must add about the class that it was computed on."""
    return {"discretisation": space.caveat} if isinstance(space, Discretisation) else {}


def _find(space: HypothesisClass[Any], text: str) -> Any:
    if provides(space, "parse"):
        return space.parse(text)
    if not re.fullmatch(r"h[0-9]{1,9}", text):
        raise InputError(
            f"{type(space).__name__} cannot read {text!r}: give it a parse method, "
            "or write h0, h1, ... for the hypothesis that the seed 0, 1, ... draws"
        )
    return space.draw_hypothesis(np.random.default_rng(int(text[1:])))

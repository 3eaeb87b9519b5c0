"""The table that stands in for a user's class in `learn` and `sweep`."""

from collections.abc import Sequence
from typing import Any

from splitindex.impl.core.hypothesis_class import HypothesisClass, provides
from splitindex.impl.sampling.discretisation import discretise
from splitindex.inputs.user_files import running_user_code


def for_learning(
    space: HypothesisClass[Any], targets: Sequence[str]
) -> tuple[HypothesisClass[Any], list[str]]:
    """The class itself if it has a cover and distances, or else a table that holds the targets."""
    if provides(space, "cover") and (provides(space, "cells") or provides(space, "distance")):
        return space, list(targets)
    with running_user_code():
        members = [space.parse(text) for text in targets]
        table = discretise(space, include=members)
        return table, [table.names[row] for row in table.rows_of_drawn[: len(members)]]

"""Looking for witnesses around each hypothesis in turn. A hard edge set tends to have a hub."""

from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.index.depth_first import DepthFirst
from splitindex.impl.index.kernel.cases import ZERO
from splitindex.impl.index.relaxation import Solved
from splitindex.impl.index.witnesses import Witnesses


class AroundHub(DepthFirst):
    """Gives each point the hub's answer, and branches only on whether it splits."""

    def __init__(self, witnesses: Witnesses, hub: int) -> None:
        answers = (ZERO + witnesses.problem.labels[hub]).astype(np.int8)
        super().__init__(witnesses, witnesses.relaxation.start(), answers, witnesses.target)

    def _settle(self, solved: Solved, parts: list[Array]) -> int:
        return -1


def look_around_hubs(witnesses: Witnesses) -> Iterator[None]:
    """Yields after each short step.

    The hub of rank r gets about 1/r of the first one's turns. One with a witness ranks first.
    """
    hubs = _most_central_first(witnesses.problem.labels, witnesses.problem.long)
    queue = [(rank, 1, rank, hub) for rank, hub in enumerate(hubs, 1)]
    while queue:
        _, turns, rank, hub = heappop(queue)
        before = witnesses.upper
        if turns == 1:
            witnesses.polish(star(witnesses, hub))
            yield
        if not witnesses.relaxation.budget:
            continue
        search = AroundHub(witnesses, hub)
        for _ in range(turns):
            search.advance()
            yield
            if search.done:
                break
        else:
            rank = 1 if witnesses.upper < before else rank
            heappush(queue, (4 * turns * rank, 4 * turns, rank, hub))


def star(witnesses: Witnesses, hub: int) -> Array:
    """Mock survivors that favour the hub's answers, least along its shortest long edge."""
    labels, long = witnesses.problem.labels, witnesses.problem.long
    answers, masses = np.array([1 - labels[hub], labels[hub]]), witnesses.relaxation.masses
    if not witnesses.relaxation.budget:
        return answers
    differ, partners = labels != labels[hub], long[hub, : len(labels)] | long[:, hub]
    nearest = np.where(partners, differ @ masses, np.inf).argmin()
    return np.asarray(answers * (1 + ~differ[nearest] + masses / (2 * masses.max() + 1) / 1e3))


def _most_central_first(labels: Array, long: Array) -> list[int]:
    """By the number of long edges, and then by the mean distance to the others."""
    edges = -long.sum(axis=1, dtype=np.int32) - long.sum(axis=0, dtype=np.int32)[: len(labels)]
    distances = labels @ (1 - 2 * labels.mean(axis=0, dtype=np.float32))
    return list(np.lexsort([distances, edges]).tolist())

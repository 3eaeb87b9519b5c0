"""The optimal worst-case number of queries: the least depth of a tree that finds the target."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from splitindex.impl.base.bracket import Bracket
from splitindex.impl.measures.columns import Columns, Side, first, minorities
from splitindex.impl.measures.ruling_out import at_least
from splitindex.impl.measures.search import AnytimeSearch, Task, race, steps
from splitindex.impl.measures.teaching import ExtendedTeachingSearch

HEAD_START = 2_000
"""Steps before the extended teaching dimension is called on for a lower bound. Small classes are
settled by then, so on them the inequality between the two is tested and not assumed."""

MEMORY_BYTES = 200_000_000
"""Roughly how much is remembered about version spaces before starting afresh."""


class Query(NamedTuple):
    """Ask for the point's label and go on. A strategy that is an integer names the target."""

    point: int
    if_0: "Strategy"
    if_1: "Strategy"
    depth: int

    def __repr__(self) -> str:
        return f"<Query of point {self.point}, in a tree of depth {self.depth}>"


Strategy = Query | int


def _depth(strategy: Strategy) -> int:
    return strategy.depth if isinstance(strategy, Query) else 0


class QuerySearch(AnytimeSearch[int, Strategy | None]):
    """The witness takes `upper` queries. It is None if the search stopped before it had one."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._strategies: dict[int, Strategy] = {}
        self._too_few: dict[int, int] = {}
        self._hardest: list[Side] = []
        self._capacity = MEMORY_BYTES // (columns.size // 8 + 200)
        self.bracket = Bracket((columns.size - 1).bit_length(), columns.ceiling, None)

    def is_done(self) -> bool:
        return self.bracket.exact and self.bracket.witness is not None

    def task(self) -> Task[None]:
        halving = yield self._halve(self.columns.everyone, self.columns.useful)
        self.update(upper=_depth(halving), witness=halving)
        adversary = ExtendedTeachingSearch(self.columns)
        its_steps = chain(repeat(None, HEAD_START), steps(adversary.task()), repeat(None))
        while not self.bracket.exact:
            ends = {self.bracket.lower, self.bracket.upper - 1}
            yield race(*map(self._decide, sorted(ends)), self._heed(adversary, its_steps))

    def _decide(self, most: int) -> Task[None]:
        found = yield self._within(self.columns.everyone, self.columns.useful, most)
        if found is None:
            self.update(lower=most + 1)
        else:
            self.update(upper=_depth(found), witness=found)

    def _heed(self, adversary: ExtendedTeachingSearch, its_steps: Iterator[None]) -> Task[None]:
        """Answering by a fixed labelling forces as many queries as that labelling needs points."""
        while adversary.bracket.lower <= self.bracket.lower:
            yield next(its_steps)
        self.update(lower=adversary.bracket.lower)
        labelling = adversary.bracket.witness.labelling
        self._hardest = [
            (x, self.columns.dissenters(x, labelling[x])) for x, _ in self.columns.useful
        ]

    def _halve(self, alive: int, sides: list[Side]) -> Task[Strategy]:
        """Always ask the point that cuts most evenly."""
        if alive.bit_count() == 1:
            return first(alive)
        cuts = minorities(alive, sides)
        x, minority = cuts[0]
        few = yield self._halve(minority, cuts)
        many = yield self._halve(alive ^ minority, cuts)
        return self._remember(alive, x, minority, few, many)

    def _within(self, alive: int, sides: list[Side], most: int) -> Task[Strategy | None]:
        """A strategy of at most `most` queries for this version space, if there is one."""
        size = alive.bit_count()
        if size == 1:
            return first(alive)
        if size > 1 << most or self._too_few.get(alive, 0) >= most:
            return None
        known = self._strategies.get(alive)
        if known is not None and _depth(known) <= most:
            return known
        cuts = minorities(alive, sides)
        # From here on an adversary may answer by the majority, or by the hardest labelling known.
        labellings = filter(None, (self._hardest, cuts))
        if all(at_least(alive, answers, 1, most + 1) <= most for answers in labellings):
            too_hard: list[int] = []
            for x, minority in cuts:
                majority = alive ^ minority
                if majority.bit_count() > 1 << (most - 1):
                    break
                if any(hard & minority in (0, hard) for hard in too_hard):
                    continue
                if (few := (yield self._within(minority, cuts, most - 1))) is None:
                    too_hard.append(minority)
                elif (many := (yield self._within(majority, cuts, most - 1))) is None:
                    too_hard.append(majority)
                else:
                    return self._remember(alive, x, minority, few, many)
        self._make_room()
        self._too_few[alive] = most
        return None

    def _remember(self, alive: int, x: int, minority: int, few: Strategy, many: Strategy) -> Query:
        if_0, if_1 = (many, few) if minority & self.columns.ones[x] else (few, many)
        self._make_room()
        self._strategies[alive] = query = Query(x, if_0, if_1, 1 + max(_depth(few), _depth(many)))
        return query

    def _make_room(self) -> None:
        if len(self._strategies) + len(self._too_few) > self._capacity:
            self._strategies.clear()
            self._too_few.clear()

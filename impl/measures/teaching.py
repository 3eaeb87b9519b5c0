"""The teaching dimension (Goldman and Kearns 1995) and its extension (Hegedüs 1995)."""

from collections.abc import Callable
from typing import NamedTuple

from splitindex.impl.base.bracket import Bracket, W
from splitindex.impl.measures.columns import Columns, Side, minorities
from splitindex.impl.measures.ruling_out import at_least, greedy, within
from splitindex.impl.measures.search import AnytimeSearch, Task


class TeachingSet(NamedTuple):
    """A hypothesis that needs `lower` points or more, and points that tell it from all others."""

    hypothesis: int
    points: list[int]


class SpecifyingSet(NamedTuple):
    """A labelling that needs `lower` points or more, and points where at most one agrees."""

    labelling: list[int]
    points: list[int]


class _HardestLabelling(AnytimeSearch[int, W]):
    """The most points that any of some labellings needs."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns

    def _challenge(
        self, alive: int, sides: list[Side], spare: int, witness: Callable[[list[int]], W]
    ) -> Task[list[int]]:
        """Raise the lower bound until it is enough for this labelling. Return its points."""
        points: list[int] = (yield greedy(alive, sides, spare, len(sides)))[0]
        if len(points) <= self.bracket.lower:
            return points
        before = self.bracket.lower
        needed = at_least(alive, sides, spare, len(points))
        while len(points) > self.bracket.lower:
            if needed > self.bracket.lower:
                self.update(lower=needed, witness=witness(points))
            elif (fewer := (yield within(alive, sides, spare, self.bracket.lower))) is None:
                needed = self.bracket.lower + 1
            else:
                points = fewer
        if self.bracket.lower > before:
            self.update(witness=witness(points))
        return points


class TeachingSearch(_HardestLabelling[TeachingSet]):
    def __init__(self, columns: Columns) -> None:
        super().__init__(columns)
        self.bracket = Bracket(0, columns.ceiling, TeachingSet(0, [x for x, _ in columns.useful]))

    def task(self) -> Task[None]:
        # Greedy sets bound the answer from above, and show which hypotheses to try first.
        sizes: list[int] = []
        for h in range(self.columns.size):
            others, sides = self._lesson(h)
            points, _ = yield greedy(others, sides, 0, len(sides))
            sizes.append(len(points))
            if len(points) == self.columns.ceiling > self.bracket.lower:
                yield self._teach(h)  # it may settle the search at once
            elif not h:
                self.update(lower=1, witness=TeachingSet(h, points))
        for h in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
            self.update(upper=max(self.bracket.lower, sizes[h]))
            yield self._teach(h)
        self.update(upper=self.bracket.lower)

    def _lesson(self, h: int) -> tuple[int, list[Side]]:
        """The hypotheses other than h, and those that each of its labels rules out."""
        everyone, own = self.columns.everyone, 1 << h
        sides = [(x, everyone ^ ones if ones & own else ones) for x, ones in self.columns.useful]
        return everyone ^ own, sides

    def _teach(self, h: int) -> Task[list[int]]:
        return self._challenge(*self._lesson(h), 0, lambda points: TeachingSet(h, points))


class ExtendedTeachingSearch(_HardestLabelling[SpecifyingSet]):
    """Labels the points one by one, and turns back once those labelled hold a small enough set."""

    def __init__(self, columns: Columns) -> None:
        super().__init__(columns)
        witness = SpecifyingSet([0] * len(columns.ones), [x for x, _ in columns.useful])
        self.bracket = Bracket(0, columns.ceiling, witness)

    def task(self) -> Task[None]:
        columns = self.columns
        yield self._specify(minorities(columns.everyone, columns.useful))  # the majority vote
        yield self._extend([], columns.everyone)
        self.update(upper=self.bracket.lower)

    def _specify(self, labelled: list[Side]) -> Task[list[int]]:
        everyone, ones = self.columns.everyone, self.columns.ones
        # A point that is not useful takes the label that rules out what its useful twin does.
        ruled_out = {0, *(side for _, side in labelled)}
        labelling = [int(side not in ruled_out) for side in ones]
        return self._challenge(everyone, labelled, 1, lambda xs: SpecifyingSet(labelling, xs))

    def _extend(self, labelled: list[Side], agreeing: int) -> Task[set[int]]:
        """Try each completion. Return points whose labels alone make all of them easy enough."""
        columns, enough = self.columns, self.bracket.lower
        if len(labelled) == len(columns.useful):
            return set((yield self._specify(labelled)))
        if agreeing.bit_count() <= 1:
            points, left = yield greedy(columns.everyone, labelled, 1, enough)
            if left.bit_count() > 1:
                points = yield within(columns.everyone, labelled, 1, enough)
            if points is not None:
                return set(points)
        focus = agreeing
        if len(labelled) >= enough:
            _, focus = yield greedy(columns.everyone, labelled, 1, enough - 1)

        taken = {x for x, _ in labelled}
        free = [side for side in columns.useful if side[0] not in taken]
        x, _ = (minorities(focus, free) or free)[0]
        sides = [columns.dissenters(x, label) for label in (0, 1)]
        reasons: set[int] = set()
        for side in sorted(sides, key=lambda side: (side & focus).bit_count()):
            reason: set[int] = yield self._extend([*labelled, (x, side)], agreeing & ~side)
            if x not in reason:
                return reason
            reasons |= reason
        return reasons - {x}

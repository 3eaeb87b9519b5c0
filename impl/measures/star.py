"""The star number (Hanneke and Yang 2015)."""

from collections.abc import Callable
from typing import NamedTuple

from splitindex.impl.base.bracket import Bracket
from splitindex.impl.measures.columns import Columns, Side, first
from splitindex.impl.measures.search import AnytimeSearch, Task


class StarSet(NamedTuple):
    """Among the points, leaf i differs from the centre at point i and nowhere else."""

    centre: int
    points: list[int]
    leaves: list[int]


class _Growing(NamedTuple):
    """Labelled points, with all that could be the centre and each leaf.

    A candidate is a point that could join, with the centres that its label would rule out.
    """

    centres: int
    points: list[int]
    leaves: list[int]
    candidates: list[Side]


class StarSearch(AnytimeSearch[int, StarSet]):
    """Branch and bound as for a largest clique, since any part of a star is a star."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.bracket = Bracket(0, columns.ceiling, StarSet(0, [], []))

    def task(self) -> Task[None]:
        columns = self.columns
        sides = [(x, columns.dissenters(x, label)) for x, _ in columns.useful for label in (0, 1)]
        root = _Growing(columns.everyone, [], [], sides)
        # Points that rule out very few can block many others, so try without them too.
        for least in sorted({side.bit_count().bit_length() for _, side in sides}):
            heavy = [c for c in sides if c[1].bit_count().bit_length() >= least]
            yield self._dive(root._replace(candidates=heavy))
        yield self._grow(root)
        self.update(upper=self.bracket.lower)

    def _dive(self, star: _Growing) -> Task[None]:
        """A good star to beat: always keep as many centres as possible."""
        while star.candidates:
            star = self._joined(star, min(star.candidates, key=_loss(star)), star.candidates, 0)
            yield

    def _grow(self, star: _Growing) -> Task[None]:
        size = len(star.points)
        groups: list[list[Side]] = []
        for candidate in sorted(star.candidates, key=_loss(star)):
            _place(candidate, groups, star.centres)
            yield
        # A star takes at most one candidate of each group.
        waiting = [(rank, side) for rank, group in enumerate(groups, 1) for side in group]
        candidates = [side for _, side in waiting]
        for rank, _ in reversed(waiting):
            more = self.bracket.lower - size
            if rank <= more:
                return
            if not size:
                self.update(upper=min(self.bracket.upper, rank))
            larger = self._joined(star, candidates.pop(), candidates, more)
            if larger.candidates and len(larger.candidates) >= more:
                yield self._grow(larger)
            else:
                yield

    def _joined(self, star: _Growing, new: Side, candidates: list[Side], more: int) -> _Growing:
        """The star with one more point. Keep the candidates that leave room for `more` in all."""
        x, side = new
        kept = ~side
        centres, leaf = star.centres & kept, star.centres & side
        leaves = [*(old & kept for old in star.leaves), leaf]
        points = [*star.points, x]
        if len(points) > self.bracket.lower:
            witness = StarSet(first(centres), points, [first(leaf) for leaf in leaves])
            self.update(lower=len(points), witness=witness)

        # Every later leaf, and the centre, must come out of the present centres.
        most = centres.bit_count() - max(more, 1)
        candidates = [c for c in candidates if 0 < (c[1] & centres).bit_count() <= most]
        for changed in [leaf, *(old & kept for old in star.leaves if old & side)]:
            candidates = [c for c in candidates if c[1] & changed != changed]
        return _Growing(centres, points, leaves, candidates)


def _loss(star: _Growing) -> Callable[[Side], int]:
    return lambda candidate: (candidate[1] & star.centres).bit_count()


def _place(candidate: Side, groups: list[list[Side]], centres: int) -> None:
    """Put it in the first group whose members all exclude it, or in a new one.

    Two candidates exclude each other if together they leave no centre, or no leaf for one of them.
    The members rule out no more centres than the newcomer does.
    """
    kept = centres & ~candidate[1]
    for group in groups:
        for _, side in group:
            if 0 != side & kept != kept:
                break
        else:
            group.append(candidate)
            return
    groups.append([candidate])

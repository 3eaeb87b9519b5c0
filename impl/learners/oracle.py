"""A learner's only access to the target: unlabeled draws, and the labels of drawn points."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from numbers import Integral
from typing import Any, Generic

import numpy as np

from splitindex.impl.base.arrays import Labels, Points
from splitindex.impl.base.describing import contents
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import brief, whole
from splitindex.impl.core.hypothesis_class import H, HypothesisClass

MAX_DRAWS = 10**8

Draw = Callable[[np.random.Generator, int], Points]


class PoolExhausted(InputError):
    """A learner asked for more unlabeled points than the oracle may give."""


def point_keys(points: Points) -> list[Hashable]:
    """Each point as a value that can be compared and hashed: a number, or a tuple of them."""
    if points.dtype == object:
        points = np.asarray(np.frompyfunc(_hashable, 1, 1)(points))
    if points.ndim == 1:
        return list(points.tolist())
    return [tuple(point.ravel().tolist()) for point in points]


def _hashable(value: object) -> Hashable:
    return value if isinstance(value, Hashable) else contents(value)


class Pool:
    """Points that an oracle drew. A label is asked for by position, so only theirs can be."""

    def __init__(self, points: Points, ask: Callable[[Points], Labels]) -> None:
        self.__points = points
        self.__ask = ask
        self.queried: list[int] = []  # the positions given to `query`

    def __len__(self) -> int:
        return len(self.__points)

    @property
    def points(self) -> Points:
        view = self.__points.view()
        view.flags.writeable = False
        return view

    def query(self, position: int) -> bool:
        """The target's label of `points[position]`."""
        if not (isinstance(position, Integral) and 0 <= position < len(self)):
            raise InputError(f"only drawn points have labels: no point {position} of {len(self)}")
        self.queried.append(position)
        return bool(self.__ask(self.points[position : position + 1])[0])

    def query_all(self) -> Labels:
        """The target's label of every point."""
        return self.__ask(self.points)


class Oracle(Generic[H]):
    """Draws points from the class's distribution, and labels them with `function(point)`.

    It counts `draws` and `labels`. The function is asked once for each distinct point: a repeat
    is free, and gets the first answer. The target is no attribute, so a learner cannot read it by
    accident. `has_target` says whether the answers are known to be those of a member of the class.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    function : callable
        Gives the label of one point, as 0 or 1.
    seed : int
        Fixes the draws, and the learner's own `coins`, as separate streams.
    max_draws : int
        The most points that it gives.
    draw : callable, optional
        A source of points, in place of the class's `draw_points`.
    log : list, optional
        Receives each pool that is drawn, which has `points` and the positions `queried`.

    Examples
    --------
    >>> from splitindex import Oracle, Thresholds
    >>> oracle = Oracle(Thresholds(), lambda x: x >= 0.3)
    >>> pool = oracle.draw(10)
    >>> pool.query(0) == bool(pool.points[0] >= 0.3)
    True
    >>> oracle
    <Oracle on Thresholds: labels=1, draws=10>
    """

    def __init__(
        self,
        space: HypothesisClass[H],
        function: Callable[[Any], Any],
        *,
        seed: int = 0,
        max_draws: int = MAX_DRAWS,
        draw: Draw | None = None,
        log: list[Pool] | None = None,
    ) -> None:
        if not callable(function):
            raise InputError("an oracle needs a function of a point; for a target, use of_target")
        self.space: HypothesisClass[H] = space
        self.max_draws: int = max_draws
        self.has_target: bool = False
        self.__nature: np.random.Generator
        self.coins: np.random.Generator
        self.__nature, self.coins = np.random.default_rng(whole(seed, "the seed")).spawn(2)
        self.__label: Callable[[Points], Labels] = partial(_one_by_one, function)
        self.__draw: Draw = draw or space.draw_points
        self.__log = log
        self.__draws: int = 0
        self.__repeats: int = 0
        self.__known: dict[Hashable, bool] = {}
        self.__asked: list[Points] = []

    @classmethod
    def of_target(
        cls,
        space: HypothesisClass[H],
        target: H,
        *,
        seed: int = 0,
        max_draws: int = MAX_DRAWS,
        draw: Draw | None = None,
        log: list[Pool] | None = None,
        label: Callable[[H, Points], Labels] | None = None,
    ) -> "Oracle[H]":
        """The oracle that answers as this member of the class does, by `label` or the class's."""
        answer = partial(label or space.label, target)
        oracle = cls(space, answer, seed=seed, max_draws=max_draws, draw=draw, log=log)
        oracle.__label = answer  # it takes a whole batch of points
        oracle.has_target = True
        return oracle

    def __repr__(self) -> str:
        costs = f"labels={self.labels}, draws={self.draws}"
        return f"<Oracle on {type(self.space).__name__}: {costs}>"

    @property
    def draws(self) -> int:
        return self.__draws

    @property
    def labels(self) -> int:
        return len(self.__known) + self.__repeats

    def answers(self) -> tuple[Points, Labels]:
        """The distinct points queried so far, in order, and their labels."""
        points = np.concatenate(self.__asked) if self.__asked else np.empty(0)
        return points, np.fromiter(self.__known.values(), bool, len(self.__known))

    def draw(self, count: int) -> Pool:
        """`count` fresh points. Past `max_draws` it draws none, and raises `PoolExhausted`."""
        if count < 0:
            raise InputError(f"cannot draw {count} points")
        if self.__draws + count > self.max_draws:
            raise PoolExhausted(
                f"the learner needs {brief(self.__draws + count)} unlabeled points, "
                f"but the oracle gives at most {self.max_draws:,}"
            )
        pool = Pool(np.asarray(self.__draw(self.__nature, count)), self.__ask)
        self.__draws += count
        if self.__log is not None:
            self.__log.append(pool)
        return pool

    def sample(self, count: int) -> tuple[Points, Labels]:
        """`count` fresh points with fresh labels. Each is asked and charged, even a repeat.

        A remembered answer may be the very mistake that misled the learner. New points join
        `answers`.
        """
        points = self.draw(count).points
        labels = np.asarray(self.__label(points), dtype=bool)
        new = self.__new(points)
        self.__remember(new, points, labels[list(new.values())])
        self.__repeats += count - len(new)
        return points, labels

    def __ask(self, points: Points) -> Labels:
        if new := self.__new(points):
            self.__remember(new, points, self.__label(points[list(new.values())]))
        return np.array([self.__known[key] for key in point_keys(points)], dtype=bool)

    def __new(self, points: Points) -> dict[Hashable, int]:
        """The points that have no answer yet, each with a position."""
        keys = enumerate(point_keys(points))
        return {key: position for position, key in keys if key not in self.__known}

    def __remember(self, new: dict[Hashable, int], points: Points, labels: Labels) -> None:
        self.__known.update(zip(new, map(bool, labels), strict=True))
        self.__asked.append(points[list(new.values())])


def _one_by_one(function: Callable[[Any], Any], points: Points) -> Labels:
    own = points.copy()  # the function may write to its argument
    return np.array([_as_label(function(point)) for point in own], dtype=bool)


def _as_label(answer: Any) -> bool:
    with suppress(TypeError, ValueError):  # some values, such as pandas.NA, cannot be compared
        if np.ndim(answer) == 0 and answer in (0, 1):
            return bool(answer)
    raise InputError(f"an oracle must answer 0 or 1 (False or True), not {answer!r}")

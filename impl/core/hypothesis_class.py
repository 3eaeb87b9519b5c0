"""The interface that every hypothesis class shares."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from splitindex.impl.base.arrays import Counts, Labels, Points
from splitindex.impl.base.describing import contents, form_of
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact
from splitindex.impl.core.convex import ConvexVersions
from splitindex.impl.core.grids import Grid
from splitindex.impl.core.version_space import VersionSpace
from splitindex.impl.metrics.distances import Metric
from splitindex.impl.metrics.distributions import Cells

H = TypeVar("H")


class HypothesisClass(ABC, Generic[H]):
    """A class H of hypotheses together with the distribution P of the points.

    A hypothesis is any value. A subclass writes the three abstract methods. `cells` makes
    distances and splitting masses exact, and `cover` can spare a learner its confirmation.
    `parse` and `describe` serve the command line. The other methods are there to be made faster.

    Attributes
    ----------
    vc_dimension : int or None
        An upper bound, if one is known.

    Examples
    --------
    >>> from splitindex import HypothesisClass
    >>> import numpy as np
    >>> class Cuts(HypothesisClass):
    ...     def draw_points(self, rng, count):
    ...         return rng.random(count)
    ...
    ...     def draw_hypothesis(self, rng):
    ...         return rng.random()
    ...
    ...     def label(self, hypothesis, points):
    ...         return points >= hypothesis
    >>> space = Cuts()
    >>> space.predict([0.2, 0.8], np.array([0.5])).tolist()
    [[True], [False]]
    """

    vc_dimension: int | None = None
    paper_claims: tuple[str, ...] = ()  # the ids of the paper's claims that its balls split well

    def __init_subclass__(cls) -> None:
        """Our code reads labels through `predict`, so a class's own version is checked too."""
        super().__init_subclass__()
        if cls.predict is not HypothesisClass.predict and not hasattr(cls.predict, "is_checked"):
            cls.predict = _checking(cls.predict)  # type: ignore[method-assign]

    @abstractmethod
    def draw_points(self, rng: np.random.Generator, count: int) -> Points:
        """`count` independent points from P."""

    @abstractmethod
    def draw_hypothesis(self, rng: np.random.Generator) -> H:
        """Some member of the class. Every kind of member should turn up."""

    @abstractmethod
    def label(self, hypothesis: H, points: Points) -> Labels:
        """The label of each point."""

    def draw_near(self, rng: np.random.Generator, centre: H, radius: Fraction) -> H:
        """A member that is often within `radius` of the centre, for claims about small balls."""
        return self.draw_hypothesis(rng)

    def draw_consistent(self, rng: np.random.Generator, points: Points, labels: Labels) -> H | None:
        """A member that gives the points these labels, or None if there is none.

        It may be random, or always the same. Without it, the learners search for such members.
        """
        raise NotImplementedError

    def all_hypotheses(self) -> Sequence[H]:
        """Every member of a finite class. With `cells`, it shows where a claim has no cases."""
        raise InputError(f"{type(self).__name__} does not list its hypotheses")

    def cells(self, hypotheses: Sequence[H]) -> Cells:
        """A partition of the space on whose cells each of these hypotheses is constant."""
        raise NotImplementedError(
            f"{type(self).__name__} has no exact cells: give it a cells(hypotheses) method, "
            "or use distance_bounds(space, h, g) or the table discretise(space)"
        )

    def predict(self, hypotheses: Sequence[H], points: Points) -> Labels:
        """The labels, hypotheses by points."""
        rows = [checked_labels(self, hypothesis, points) for hypothesis in hypotheses]
        return np.array(rows, dtype=bool).reshape(len(rows), len(points))

    def distance(self, first: H, second: H) -> Fraction:
        """d(h, h') = P{h ≠ h'} (section 2.2)."""
        cells = self.cells([first, second])
        labels = self.predict([first, second], cells.points)
        return cells.where(labels[0] != labels[1]).mass

    def survivors(
        self, pairs: Sequence[tuple[H, H]], weights: Counts, points: Points
    ) -> tuple[Counts, Counts]:
        """For each point, the weight of the pairs with both ends 1, and with both ends 0."""
        first = self.predict([pair[0] for pair in pairs], points)
        second = self.predict([pair[1] for pair in pairs], points)
        return weights @ (first & second), weights @ ~(first | second)

    def cover(self, radius: Number) -> Sequence[H]:
        """Hypotheses such that every member of the class is within `radius` of one of them."""
        raise InputError(
            f"{type(self).__name__} has no cover: give it a cover(radius) method, "
            "or use the table discretise(space)"
        )

    def cover_size(self, radius: Number) -> int:
        """At least `len(cover(radius))`. Write it if a cover might be too large to build."""
        return len(self.cover(radius))

    def parse(self, text: str) -> H:
        """The hypothesis that `describe` writes as this text.

        Unless a class writes this method, h0, h1, ... are what the seeds 0, 1, ... draw.
        """
        if not re.fullmatch(r"h[0-9]{1,9}", text):
            raise InputError(
                f"{type(self).__name__} cannot read {text!r}: give it a parse method, "
                "or write h0, h1, ... for the hypothesis that the seed 0, 1, ... draws"
            )
        return self.draw_hypothesis(np.random.default_rng(int(text[1:])))

    def describe(self, hypothesis: H) -> str:
        return str(hypothesis)

    # What the built-in classes know of their own shape. Ask `provides` before a call.

    def distance_bounds(self, first: H, second: H) -> tuple[Fraction, Fraction]:
        """Rationals on either side of a distance that `distance` can only round."""
        raise NotImplementedError

    def offer_version_space(self) -> VersionSpace[H]:
        """The whole class, before any answer."""
        raise NotImplementedError

    def offer_convex(self, epsilon: Fraction) -> ConvexVersions[H]:
        """The whole class, if its version spaces are convex and can be proved to have radius ε."""
        raise NotImplementedError

    def offer_metric(self, hypotheses: Sequence[H]) -> Metric:
        """The distances among these hypotheses, faster than `cells` gives them."""
        raise NotImplementedError

    def offer_grid(self, steps: int) -> Grid[H]:
        """A cover that can be refined, with each parameter cut into so many steps."""
        raise NotImplementedError


def checked_labels(space: HypothesisClass[H], hypothesis: H, points: Points) -> Labels:
    """The one call of a class's `label`. Signs and scores must not be read as all true."""
    given = space.label(hypothesis, points)
    if np.shape(given) != (len(points),):
        raise InputError(
            f"label must return one label a point, but for {len(points)} it gave {form_of(given)}"
        )
    return np.array(_as_labels(space, [hypothesis], points, np.asarray(given)[None])[0])


def _checking(predict: Callable[..., Any]) -> Callable[..., Labels]:
    @wraps(predict)
    def checked(space: HypothesisClass[H], hypotheses: Sequence[H], points: Points) -> Labels:
        given, shape = predict(space, hypotheses, points), (len(hypotheses), len(points))
        if np.shape(given) != shape:
            raise InputError(
                f"predict must return a boolean array of shape {shape} here, not {form_of(given)}"
            )
        return _as_labels(space, hypotheses, points, np.asarray(given))

    checked.is_checked = True  # type: ignore[attr-defined]
    return checked


def _as_labels(
    space: HypothesisClass[H], hypotheses: Sequence[H], points: Points, given: NDArray[Any]
) -> Labels:
    if given.dtype == bool:
        return given
    for row, column in np.argwhere((given != 0) & (given != 1))[:1].tolist():
        raise InputError(
            f"a label must be False or True (0 or 1), but {shown(space, hypotheses[row])} gives "
            f"{given.item(row, column)!r} at the point {points[column : column + 1].tolist()[0]}"
        )
    return given.astype(bool)


def shown(space: HypothesisClass[H], hypothesis: H) -> str:
    """A hypothesis on one line, with all its digits. Different ones may yet look alike."""
    with np.printoptions(floatmode="unique", legacy="1.25"):
        text = space.describe(hypothesis) if provides(space, "describe") else contents(hypothesis)
    line = " ".join(str(text).split())
    return line if line.isprintable() else ascii(line)


def nudge(rng: np.random.Generator, reach: Fraction) -> Fraction:
    """A number between −reach and reach, for `draw_near`.

    It is often 0, since the hardest edges move one parameter and hold the others quite still.
    """
    steps = int(rng.integers(-1250, 1251))
    return reach * Fraction(steps if abs(steps) <= 1000 else 0, 1000)


def provides(space: HypothesisClass[Any], method: str) -> bool:
    """Whether the class has its own version of one of the optional methods."""
    return getattr(type(space), method) is not getattr(HypothesisClass, method)


def read_numbers(text: str, count: int, form: str) -> list[Fraction]:
    """Read `count` numbers with commas between them. `form` tells the user what is expected."""
    parts = text.split(",")
    if len(parts) != count:
        raise InputError(f"cannot read {text!r}: {form}")
    numbers = [exact(part, f"{form}, and each part") for part in parts]
    if any(abs(number) > 10**300 for number in numbers):
        raise InputError(f"cannot read {text!r}: a number is beyond 1e300")
    return numbers

"""Balls, version spaces and diameters in the metric d(h, h') = P{h ≠ h'} (section 2.2)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from splitindex.impl.base.arrays import Points
from splitindex.impl.base.errors import InputError
from splitindex.impl.base.exact import Number, exact
from splitindex.impl.core.covers import ListCover
from splitindex.impl.core.hypothesis_class import H, HypothesisClass
from splitindex.impl.metrics.distributions import Cells


def ball(space: HypothesisClass[H], hypotheses: Iterable[H], centre: H, radius: Number) -> list[H]:
    """Those of the hypotheses that lie in the closed ball B(centre, radius).

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    hypotheses : sequence
        Members of the class.
    centre : hypothesis
        The centre of the ball.
    radius : number
        Its radius.

    Examples
    --------
    >>> from splitindex import Thresholds, ball
    >>> ball(Thresholds(), [0.1, 0.4, 0.6, 0.9], 0.5, "1/10")
    [0.4, 0.6]
    """
    reach = exact(radius, "the radius")
    return [member for member in hypotheses if space.distance(centre, member) <= reach]


def version_space(
    space: HypothesisClass[H], hypotheses: Sequence[H], points: Points, answers: Sequence[bool]
) -> list[H]:
    """Those of the hypotheses that give each point its answer.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    hypotheses : sequence
        Members of the class.
    points : array
        The points that were queried.
    answers : sequence of bool
        The label of each.

    Examples
    --------
    >>> from splitindex import Thresholds, version_space
    >>> version_space(Thresholds(), [0.1, 0.4, 0.6], [0.2, 0.5], [False, True])
    [0.4]
    """
    if len(points) != len(answers):
        raise InputError(f"each of the {len(points)} points needs one answer")
    return list(ListCover(space, hypotheses).allowing(points, np.asarray(answers, bool)).members)


def diameter(space: HypothesisClass[H], hypotheses: Sequence[H]) -> Fraction:
    """The greatest distance between two of the hypotheses, or 0 if there are fewer.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    hypotheses : sequence
        Members of the class.

    Examples
    --------
    >>> from splitindex import Thresholds, diameter
    >>> diameter(Thresholds(), [0.1, 0.4, 0.6])
    Fraction(1, 2)
    """
    lengths = (space.distance(*pair) for pair in combinations(hypotheses, 2))
    return max(lengths, default=Fraction(0))


def disagreement_region(space: HypothesisClass[H], hypotheses: Sequence[H]) -> Cells:
    """The cells on which some two of the hypotheses differ.

    Parameters
    ----------
    space : HypothesisClass
        The class, with its distribution.
    hypotheses : sequence
        Members of the class.

    Examples
    --------
    >>> from splitindex import Thresholds, disagreement_region
    >>> disagreement_region(Thresholds(), [0.1, 0.4, 0.6]).mass
    Fraction(1, 2)
    """
    cells = space.cells(hypotheses)
    labels = space.predict(hypotheses, cells.points)
    return cells.where(np.any(labels != labels[:1], axis=0))
